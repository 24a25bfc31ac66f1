"""`python build.py bench`: pyml in Chromium beside native scikit-learn on one thread."""

import argparse
import os
import platform
import secrets
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import sklearn
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from tests.benchmarks import job, on_page
from tests.benchmarks.cases import CASES
from tests.browser.bridge.bare_page import write_bare_page
from web.build.paths import DIST
from web.build.server import Server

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


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument("--rows", type=int, default=300)
    parser.add_argument("--example", default="moons", help="a classification example")
    parser.add_argument("--runs", type=int, default=15, help="each on a new sample")
    parser.add_argument(
        "--only", default="", help="models whose title has one of these, as in tree,svm"
    )
    return parser.parse_args()


@contextmanager
def serving(folder):
    with Server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.address
        server.shutdown()


def measure(case, options, worker, page):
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


def print_row(cells):
    print("|", " | ".join(cells), "|", flush=True)


def main():
    options = parse_arguments()
    words = options.only.lower().split(",")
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
        print(
            f"\n{options.rows} rows of {options.example}, median of {options.runs} samples. "
            f"Chromium {browser.version}, scikit-learn {sklearn.__version__}, "
            f"{os.cpu_count()} cores, {platform.machine()}.\n"
        )
        print_row(COLUMNS)
        print_row(["---", *["---:"] * (len(COLUMNS) - 1)])
        for case in CASES:
            if any(word in case.title.lower() for word in words):
                print_row(measure(case, options, worker, page))


main()
