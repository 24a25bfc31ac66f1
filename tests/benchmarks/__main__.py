"""`python build.py bench`: times pyml in Chromium, and prints tables in Markdown."""

import argparse
import os
import platform
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import sklearn
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from pyml.serving import Server
from tests.benchmarks import job, models, start, tables, views
from tests.browser.bridge.bare_page import write_bare_page
from web.build.paths import DIST

PARTS = ["start", "models", "tables", "views"]


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument("--part", choices=PARTS, help="default: all")
    parser.add_argument("--only", default="", help="words in the names to time, as in tree,svm")
    parser.add_argument("--rows", type=int, default=300, help="for the models")
    parser.add_argument("--example", default="moons", help="a classification example")
    parser.add_argument("--runs", type=int, default=15, help="each on a new sample")
    return parser.parse_args()


@contextmanager
def serving(folder):
    with Server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.address
        server.shutdown()


def print_table(caption, columns, rows):
    print(f"\n{caption}\n")
    for cells in (columns, ["---"] * len(columns)):
        print("|", " | ".join(cells), "|")
    for cells in rows:
        print("|", " | ".join(cells), "|", flush=True)


def main():
    options = parse_arguments()
    words, parts = options.only.lower().split(","), [options.part] if options.part else PARTS
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(write_bare_page(Path(folder), Path(job.__file__))) as bare,
        serving(DIST) as site,
        sync_playwright() as playwright,
        threadpool_limits(1),
    ):
        browser = playwright.chromium.launch(executable_path=os.environ["PYML_CHROMIUM"])
        worker, page = browser.new_page(), browser.new_page(viewport={"width": 1366, "height": 768})
        worker.goto(bare)
        worker.evaluate("async () => { window.python = await startPython(await loadProbes()); }")
        page.goto(site)
        page.evaluate("pyml.ready")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")  # it has stopped caching
        print(
            f"\nChromium {browser.version}, scikit-learn {sklearn.__version__}, "
            f"{os.cpu_count()} cores, {platform.machine()}."
        )
        if "start" in parts:
            runs = min(options.runs, 5)
            caption = f"A first visit, from an empty cache, median of {runs}."
            print_table(caption, start.COLUMNS, start.measure(browser, serving, folder, runs))
        if "models" in parts:
            caption = f"{options.rows} rows of {options.example}, median of {options.runs} samples."
            print_table(caption, models.COLUMNS, models.measure(worker, page, options, words))
        if "tables" in parts:
            print_table("Tables.", tables.COLUMNS, tables.measure(page, folder))
        if "views" in parts:
            print_table("Views, on 300 points.", views.COLUMNS, views.measure(page, words))


main()
