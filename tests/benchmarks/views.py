"""How long each view takes to follow a new sample of 300 points, through the page."""

from statistics import median

from tests.browser.playground import catalogue

RUNS = 5
COLUMNS = ["View", "Model", "After the stage's fit (ms)", "First figure of a slow view (ms)"]
FALLBACK = {"classification": "LogisticRegression", "regression": "LinearRegression"}
EXAMPLE = {"classification": "moons", "regression": "sine"}

# The clock starts when the stage is painted.
_FOLLOW = """async (scene) => {
    const shows = (selector) => new Promise((resolve) => {
        const look = () => document.querySelector(selector) && (watch.disconnect(), resolve());
        const watch = new MutationObserver(look);
        watch.observe(document.body, { subtree: true, childList: true, attributes: true });
        look();
    });
    await pyml.setScene(scene);
    const start = performance.now();
    await shows("view-figure :is(figure-panels, .view-message):not(.stale)");
    const first = performance.now() - start;
    await shows(".view-main[aria-busy=false]");
    await new Promise((resolve) => setTimeout(resolve));
    const refused = document.querySelector("view-figure .view-message")?.textContent;
    return { first, all: performance.now() - start, refused };
}"""


def measure(page, words):
    tasks = {model["name"]: model["task"] for model in catalogue()["models"]}
    for view in catalogue()["views"]:
        if not any(word in view["name"] for word in words):
            continue
        suited = [name for name in view["models"] if view["task"] in (None, tasks[name])]
        model = suited[0] if suited else FALLBACK[view["task"] or "classification"]
        slow = view["slow"] is True
        runs = []
        for seed in range(2 if slow else 1 + RUNS):
            scene = {
                "data": {"generator": EXAMPLE[tasks[model]], "n": 300, "seed": seed},
                "model": {"name": model, "params": {"C": "inf"} if "odds" in view["name"] else {}},
                "panel": {"tab": view["tab"], "view": view["name"]},
            }
            runs.append(page.evaluate(_FOLLOW, scene))
        if refused := runs[-1]["refused"]:
            yield [view["title"], model, f"not drawn: {refused.strip()[:40]}", ""]
            continue
        first, whole = (median(run[key] for run in runs[1:]) for key in ("first", "all"))
        yield [view["title"], model, f"{whole:.0f}", f"{first:.0f}" if slow else ""]
