"""Each model's fit and surface: pyml in Chromium beside native scikit-learn on one thread."""

import secrets
from statistics import median

from tests.benchmarks import job
from tests.benchmarks.report import figure, mean_speed_up, speed_up

WARM_UP = 5  # runs that are not counted, while imports load and the browser compiles
TEST_ROWS = 1000
COLUMNS = [
    "Model",
    "scikit-learn (ms)",
    "pyml (ms)",
    "of which fit",
    "Speed-up",
    "Score, scikit-learn",
    "Score, pyml",
]
# A column's title, and its example and rows.
CLASS_SHAPES = {
    "30 rows": ("moons", 30),
    "3,000 rows": ("moons", 3000),
    "Five classes": ("five", 300),
    "Spirals": ("spirals", 300),
    "XOR": ("xor", 300),
}
REGRESSION_SHAPES = {"30 rows": ("moons", 30), "3,000 rows": ("moons", 3000)}


def _compare(worker, case, example, rows, runs):
    """The medians of scikit-learn's figures, and of pyml's."""
    first = secrets.randbelow(2**30)
    X_test, y_test = case.data(example, TEST_ROWS, first - 1)
    call = "args => python.call('fit_and_paint', { package: 'pyml', ...args })"
    jobs = []
    for run in range(WARM_UP + runs):
        X, y = case.data(example, rows if run >= WARM_UP - 1 else min(rows, 300), first + run)
        arrays = {"X": X, "y": y, "X_test": X_test, "y_test": y_test}
        jobs.append({"spec": case.model} | {name: a.tolist() for name, a in arrays.items()})
    theirs = [job.fit_and_paint("sklearn", **each) for each in jobs][WARM_UP:]
    ours = [worker.evaluate(call, each) for each in jobs][WARM_UP:]
    return [{key: median(run[key] for run in side) for key in side[0]} for side in (theirs, ours)]


def measure(worker, cases, example, rows, runs):
    ratios = []
    for case in cases:
        theirs, ours = _compare(worker, case, example, rows, runs)
        ratios.append(theirs["ms"] / ours["ms"])
        times = map(figure, (theirs["ms"], ours["ms"], ours["fit_ms"]))
        scores = (f"{side['score']:.3f}" for side in (theirs, ours))
        yield [case.title, *times, speed_up(ratios[-1]), *scores]
    yield ["**Geometric mean**", "", "", "", mean_speed_up(ratios)]


def across_shapes(worker, cases, shapes, runs):
    """Each speed-up, with pyml's time and how far its score is from scikit-learn's."""
    ratios = {title: [] for title in shapes}
    for case in cases:
        cells, gaps = [case.title], []
        for title, shape in shapes.items():
            theirs, ours = _compare(worker, case, *shape, runs)
            ratios[title].append(theirs["ms"] / ours["ms"])
            cells.append(f"{speed_up(ratios[title][-1])} ({figure(ours['ms'])})")
            gaps.append(ours["score"] - theirs["score"])
        yield [*cells, f"{max(gaps, key=abs):+.3f}"]
    yield ["**Geometric mean**", *map(mean_speed_up, ratios.values())]
