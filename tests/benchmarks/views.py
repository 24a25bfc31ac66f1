"""How long each view takes through the page: on 300 points, and on a long table."""

import time
from statistics import median

import numpy as np

from tests.browser.playground import catalogue

RUNS = 5
COLUMNS = ["View", "Model", "After the stage's fit (ms)", "First figure of a slow view (ms)"]
TABLE_COLUMNS = ["View", "Model", "First figure (ms)", "Last (ms)", "Longest task (ms)"]
TABLE_ROWS, PATIENCE_MS = 20_000, 10_000
FALLBACK = {"classification": "LogisticRegression", "regression": "LinearRegression"}
EXAMPLE = {"classification": "moons", "regression": "sine"}

# The clock starts when the stage is painted. A time is null if patience ran out.
_FOLLOW = """async ({ scene, patience }) => {
    const shows = (selector) => new Promise((resolve) => {
        const end = (time) => (watch.disconnect(), resolve(time));
        const look = () => document.querySelector(selector) && end(performance.now() - start);
        const watch = new MutationObserver(look);
        watch.observe(document.body, { subtree: true, childList: true, attributes: true });
        setTimeout(end, start + patience - performance.now(), null);
        look();
    });
    let longest = 0;
    const tasks = new PerformanceObserver((list) => {
        longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
    });
    await pyml.setScene(scene);
    tasks.observe({ type: "longtask" });
    const start = performance.now();
    const first = await shows("view-figure :is(figure-panels, .view-message):not(.stale)");
    const finished = await shows(".view-main[aria-busy=false]");
    await new Promise((resolve) => setTimeout(resolve));
    const all = finished === null ? null : performance.now() - start;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    tasks.disconnect();
    const refused = document.querySelector("view-figure .view-message")?.textContent;
    return { first, all, longest, refused };
}"""


def _with_models(words):
    """Each view, with a model that it suits, that model's task, and the scene's part for both."""
    tasks = {model["name"]: model["task"] for model in catalogue()["models"]}
    for view in catalogue()["views"]:
        if any(word in view["name"] for word in words):
            suited = [name for name in view["models"] if view["task"] in (None, tasks[name])]
            model = suited[0] if suited else FALLBACK[view["task"] or "classification"]
            part = {
                "model": {"name": model, "params": {"C": "inf"} if "odds" in view["name"] else {}},
                "panel": {"tab": view["tab"], "view": view["name"]},
            }
            yield view, model, tasks[model], part


def _not_drawn(run):
    return f"not drawn: {run['refused'].strip()[:40]}"


def measure(page, words):
    for view, model, task, part in _with_models(words):
        slow = view["slow"] is True
        runs = []
        for seed in range(2 if slow else 1 + RUNS):
            scene = part | {"data": {"generator": EXAMPLE[task], "n": 300, "seed": seed}}
            runs.append(page.evaluate(_FOLLOW, {"scene": scene, "patience": 60_000}))
        if runs[-1]["refused"]:
            yield [view["title"], model, _not_drawn(runs[-1])]
            continue
        first, whole = (median(run[key] for run in runs[1:]) for key in ("first", "all"))
        yield [view["title"], model, f"{whole:.0f}", f"{first:.0f}" if slow else ""]


def _long_table(task):
    """Eight columns of numbers, one of categories, and the target."""
    rng = np.random.default_rng()
    X, kind = rng.normal(size=(TABLE_ROWS, 8)), rng.integers(4, size=TABLE_ROWS)
    y = X @ rng.normal(size=8) + X[:, 0] * X[:, 1] + kind - 1.5 + rng.normal(size=TABLE_ROWS)
    target = np.where(y > 0, "yes", "no") if task == "classification" else y.round(3)
    lines = [",".join([*(f"measure {i}" for i in range(8)), "season", "target"])]
    seasons = np.array(["spring", "summer", "autumn", "winter"])[kind]
    lines += map(",".join, np.column_stack([X.round(3).astype(str), seasons, target]))
    return {"name": f"{task}.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}


def measure_on_table(page, words):
    """One run each: the view is opened on a fit that is already there."""
    for wanted in EXAMPLE:
        page.set_input_files("#open-file", _long_table(wanted))
        page.evaluate("pyml.getResults()")
        opened = page.evaluate("pyml.getScene()")
        opened.pop("panel", None)
        for view, model, task, part in _with_models(words):
            if task != wanted or "a known truth" in view["needs"]:
                continue
            page.evaluate("scene => pyml.setScene(scene)", opened | {"model": part["model"]})
            page.evaluate("pyml.getResults()")
            run = page.evaluate(_FOLLOW, {"scene": opened | part, "patience": PATIENCE_MS})
            if run["refused"]:
                yield [view["title"], model, _not_drawn(run)]
                continue
            times = (run["first"], run["all"])
            cells = [f"over {PATIENCE_MS}" if ms is None else f"{ms:.0f}" for ms in times]
            yield [view["title"], model, *cells, f"{run['longest']:.0f}" if run["longest"] else ""]
            if run["all"] is None:
                page.evaluate("scene => pyml.setScene(scene)", opened)
                time.sleep(3)  # while the abandoned work's worker is replaced
