"""pyml beside scikit-learn with no browser: both natively, on one thread, on the same rows."""

import time
import tracemalloc
import warnings
from statistics import median

from tests.benchmarks import samples
from tests.benchmarks.job import build
from tests.benchmarks.report import figure, mean_speed_up, speed_up

PACKAGES = ("sklearn", "pyml")
LARGE_COLUMNS = [
    "Model",
    "scikit-learn (ms)",
    "pyml (ms)",
    "of which fit",
    "Speed-up",
    "Score, scikit-learn",
    "Score, pyml",
]
SMALL_COLUMNS = [
    "Model",
    "Fit, scikit-learn (ms)",
    "Fit, pyml (ms)",
    "Speed-up",
    "One row, scikit-learn (ms)",
    "One row, pyml (ms)",
    "Speed-up",
]
GROWTH_COLUMNS = [
    "Model",
    "Seconds, 10,000",
    "100,000",
    "Ratio",
    "Peak MB, 10,000",
    "100,000",
    "Ratio",
]


def milliseconds(work, *arguments):
    with warnings.catch_warnings(action="ignore"):
        start = time.perf_counter()
        work(*arguments)
        return 1000 * (time.perf_counter() - start)


def _fit_and_predict(package, case, X, y):
    """Fit on the first half of the rows, and predict the second."""
    model, half = build(package, case.model), len(y) // 2
    fit = milliseconds(model.fit, X[:half], y[:half])
    return fit + milliseconds(model.predict, X[half:]), fit, model.score(X[half:], y[half:])


def _medians(runs):
    return [median(values) for values in zip(*runs, strict=True)]


def large(cases, runs):
    ratios = []
    for case in cases:
        for package in PACKAGES:  # imports are not counted
            _fit_and_predict(package, case, *samples.classes(200, 20))
        tables = [samples.classes(20_000, 20) for _ in range(runs)]
        (theirs, _, their_score), (ours, fit, score) = (
            _medians([_fit_and_predict(package, case, *table) for table in tables])
            for package in PACKAGES
        )
        ratios.append(theirs / ours)
        times = map(figure, (theirs, ours, fit))
        yield [case.title, *times, speed_up(ratios[-1]), f"{their_score:.3f}", f"{score:.3f}"]
    yield ["**Geometric mean**", "", "", "", mean_speed_up(ratios)]


def _fit_and_one_row(package, case, X, y):
    model = build(package, case.model)
    # The first prediction pays for anything that the fit put off, so it counts with the fit.
    fit = milliseconds(lambda: model.fit(X, y).predict(X[-1:]))
    return fit, median(milliseconds(model.predict, X[row : row + 1]) for row in range(5))


def small(cases, runs):
    fits, rows = [], []
    for case in cases:
        tables = [samples.classes(150, 4, 3) for _ in range(1 + runs)]
        theirs, ours = (
            _medians([_fit_and_one_row(package, case, *table) for table in tables][1:])
            for package in PACKAGES
        )
        cells = [case.title]
        for ratios, their_ms, our_ms in zip((fits, rows), theirs, ours, strict=True):
            ratios.append(their_ms / our_ms)
            cells += [figure(their_ms), figure(our_ms), speed_up(ratios[-1])]
        yield cells
    yield ["**Geometric mean**", "", "", mean_speed_up(fits), "", "", mean_speed_up(rows)]


def _cost(case, X, y):
    """Seconds, and peak megabytes. Tracing slows the work, so that is a run of its own."""

    def work():
        model = build("pyml", case.model)
        if "early_stopping" in model.get_params():  # by default it would stop only on many rows
            model.set_params(early_stopping=False)
        model.fit(X, y).predict(X)

    seconds = milliseconds(work) / 1000
    if seconds < 1:
        seconds = median(milliseconds(work) for _ in range(5)) / 1000
    tracemalloc.start()
    milliseconds(work)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return seconds, peak


def growth(cases):
    X, y = samples.classes(100_000, 20)
    for case in cases:
        _cost(case, X[:100], y[:100])
        cells = [case.title]
        for few, many in zip(_cost(case, X[:10_000], y[:10_000]), _cost(case, X, y), strict=True):
            cells += [figure(few), figure(many), f"{many / few:.1f}"]
        yield cells
