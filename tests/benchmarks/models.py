"""Each model's fit and surface: pyml in Chromium beside native scikit-learn on one thread."""

import secrets
from statistics import median

from tests.benchmarks import job, on_page
from tests.benchmarks.cases import CASES

WARM_UP = 3  # runs that are not counted, while imports load and the browser compiles
TEST_ROWS = 1000
COLUMNS = [
    "Model",
    "scikit-learn (ms)",
    "pyml (ms)",
    "of which fit",
    "Speed-up",
    "Score, scikit-learn",
    "Score, pyml",
    "Page (ms)",
    "Drag (frames/s)",
]


def _measure(case, options, worker, page):
    first = secrets.randbelow(2**30)
    seeds = range(first, first + WARM_UP + options.runs)
    samples = [case.data(options.example, options.rows, seed) for seed in seeds]
    X_test, y_test = case.data(options.example, TEST_ROWS, seeds.stop)
    jobs = [
        {
            "spec": case.model,
            "X": X.tolist(),
            "y": y.tolist(),
            "X_test": X_test.tolist(),
            "y_test": y_test.tolist(),
        }
        for X, y in samples
    ]
    theirs = [job.fit_and_paint("sklearn", **each) for each in jobs][WARM_UP:]
    call = "args => python.call('fit_and_paint', { package: 'pyml', ...args })"
    ours = [worker.evaluate(call, each) for each in jobs][WARM_UP:]

    def middle(runs, key):
        return median(run[key] for run in runs)

    row = [
        case.title,
        *(f"{ms:.1f}" for ms in (middle(theirs, "ms"), middle(ours, "ms"), middle(ours, "fit_ms"))),
        f"{middle(theirs, 'ms') / middle(ours, 'ms'):.1f}×",
        *(f"{middle(runs, 'score'):.3f}" for runs in (theirs, ours)),
    ]
    if case.on_page is None:
        return [*row, "", ""]
    return [
        *row,
        f"{on_page.edit_ms(page, case, samples):.0f}",
        f"{on_page.frames_per_second(page):.0f}",
    ]


def measure(worker, page, options, words):
    for case in CASES:
        if any(word in case.title.lower() for word in words):
            yield _measure(case, options, worker, page)
