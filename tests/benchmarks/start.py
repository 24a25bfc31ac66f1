"""A first visit, beside stock Pyodide loading and importing NumPy. Neither host compresses."""

import shutil
from pathlib import Path
from statistics import median

from web.build.installs import WHEELS
from web.build.paths import DIST, PYODIDE

COLUMNS = [
    *("Line", "Controls (ms)", "First boundary (ms)", "MB before it"),
    *("Stock Pyodide and NumPy (ms)", "Stock MB", "Share of stock's time"),
]
LINES = {"Loopback": -1, "10 Mbit/s": 10e6 / 8}  # bytes a second

STOCK = """<!doctype html>
<script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(new URL("WHEEL", location.href).href);
  pyodide.runPython("import numpy");
  window.finished = { ready: performance.now() };
</script>"""

# The controls respond once they are there and a frame has been painted.
WATCH = """
new MutationObserver((_, observer) => {
  if (!document.querySelector("select#model")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(async () => {
    const controls = performance.now();
    await pyml.ready;
    window.finished = { controls, ready: performance.now() };
  }));
}).observe(document, { childList: true, subtree: true });
"""
BYTES = """["navigation", "resource"]
    .flatMap((kind) => performance.getEntriesByType(kind))
    .filter((entry) => entry.startTime < finished.ready)
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def write_stock(folder):
    shutil.copytree(PYODIDE, folder)
    (wheel,) = WHEELS.glob("numpy-*.whl")
    shutil.copy(wheel, folder)
    (folder / "index.html").write_text(STOCK.replace("WHEEL", wheel.name))
    return folder


def visit(browser, address, speed):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        if speed > 0:
            line = {"downloadThroughput": speed, "uploadThroughput": speed, "latency": 20}
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", {"offline": False, **line})
        page.goto(address, wait_until="commit")
        times = page.wait_for_function("window.finished", polling=250, timeout=180_000).json_value()
        return times | {"megabytes": page.evaluate(BYTES) / 1e6}


def measure(browser, serving, folder, runs):
    with serving(DIST) as site, serving(write_stock(Path(folder, "stock"))) as plain:
        for line, speed in LINES.items():
            pairs = [[visit(browser, at, speed) for at in (site, plain)] for _ in range(runs)]
            ours, stock = (
                {key: median(each[key] for each in visits) for key in visits[0]}
                for visits in zip(*pairs, strict=True)
            )
            yield [
                *(line, f"{ours['controls']:.0f}", f"{ours['ready']:.0f}"),
                *(f"{ours['megabytes']:.1f}", f"{stock['ready']:.0f}", f"{stock['megabytes']:.1f}"),
                f"{ours['ready'] / stock['ready']:.2f}",
            ]
