"""The parts of the benchmark. Each opens what it needs, and prints its tables."""

import threading
from argparse import Namespace
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser

from pyml.serving import Server
from tests.benchmarks import (
    files,
    job,
    memory,
    models,
    native,
    on_page,
    search,
    start,
    tables,
    views,
    wide,
)
from tests.benchmarks.cases import ELEVEN, OTHER_CLASSIFIERS, REGRESSORS, chosen
from tests.benchmarks.report import print_table
from tests.browser.bridge.bare_page import write_bare_page
from tests.browser.embedding import Embed
from web.build.paths import DIST

LAPTOP = {"width": 1366, "height": 768}
GROUPS = {"The eleven": ELEVEN, "Other classifiers": OTHER_CLASSIFIERS, "Regressors": REGRESSORS}


@contextmanager
def serving(folder):
    with Server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.address
        server.shutdown()


@dataclass
class Bench:
    browser: Browser
    folder: Path
    options: Namespace

    @property
    def words(self):
        return self.options.only.lower().split(",")

    @property
    def few_runs(self):
        """For work that takes seconds."""
        return min(self.options.runs, 3)

    @contextmanager
    def worker(self):
        """A page whose Python answers the requests of job.py."""
        bare = write_bare_page(self.folder, Path(job.__file__))
        with serving(bare) as address, self.browser.new_page() as page:
            page.goto(address)
            page.evaluate("async () => { window.python = await startPython(await loadProbes()); }")
            yield page

    @contextmanager
    def page(self):
        with serving(DIST) as site, self.browser.new_page(viewport=LAPTOP) as page:
            page.goto(site)
            page.evaluate("pyml.ready")
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")  # it has stopped caching
            yield page

    @contextmanager
    def embed(self):
        """The playground in a frame of another origin's page."""
        with (
            serving(DIST) as site,
            serving(self.folder) as course,
            self.browser.new_page(viewport=LAPTOP, service_workers="block") as page,
        ):
            frame = f'<iframe src="{site}" width="1300" height="740"></iframe>'
            (self.folder / "index.html").write_text(frame)
            page.goto(course)
            yield Embed(page).page


def time_start(bench):
    rows = start.measure(bench.browser, serving, bench.folder, bench.few_runs)
    print_table("A first visit, from an empty cache.", start.COLUMNS, rows)


def time_models(bench):
    example, rows, runs = bench.options.example, bench.options.rows, bench.options.runs
    with bench.worker() as worker:
        for title, group in GROUPS.items():
            if cases := chosen(group, bench.words):
                figures = models.measure(worker, cases, example, rows, runs)
                print_table(f"{title}, on {rows} rows of {example}.", models.COLUMNS, figures)


def time_shapes(bench):
    groups = (ELEVEN, models.CLASS_SHAPES), (REGRESSORS, models.REGRESSION_SHAPES)
    with bench.worker() as worker:
        for group, shapes in groups:
            if cases := chosen(group, bench.words):
                figures = models.across_shapes(worker, cases, shapes, bench.few_runs)
                columns = ["Model", *shapes, "Largest gap in score"]
                print_table("Speed-up (pyml's ms) on other data.", columns, figures)


def time_pointer(bench):
    places = {"page": (bench.page, ELEVEN + OTHER_CLASSIFIERS), "embed": (bench.embed, ELEVEN)}
    for place, (opened, cases) in places.items():
        with opened() as page:
            figures = on_page.measure(getattr(page, "main_frame", page), chosen(cases, bench.words))
            print_table(f"Dragging one of 300 points in the {place}.", on_page.COLUMNS, figures)


def time_large(bench):
    figures = native.large(chosen(ELEVEN, bench.words), bench.few_runs)
    print_table("Natively: fit on 10,000 × 20, and predict 10,000.", native.LARGE_COLUMNS, figures)


def time_small(bench):
    figures = native.small(chosen(ELEVEN, bench.words), bench.options.runs)
    print_table("Natively, on 150 × 4 with three classes.", native.SMALL_COLUMNS, figures)


def time_growth(bench):
    figures = native.growth(chosen(ELEVEN, bench.words))
    print_table("Natively: pyml's fit and predict, by rows.", native.GROWTH_COLUMNS, figures)


def time_wide(bench):
    figures = wide.measure(bench.words, bench.few_runs)
    print_table("Natively: the rest of the library.", wide.COLUMNS, figures)


def time_search(bench):
    print_table("Five neighbours, natively.", search.COLUMNS, search.measure(job.search_ms))
    with bench.worker() as worker:
        call = "args => python.call('search_ms', args)"
        figures = search.measure(lambda **arguments: worker.evaluate(call, arguments))
        print_table("Five neighbours, in Chromium.", search.COLUMNS, figures)


def time_tables(bench):
    with bench.page() as page:
        print_table("Tables.", tables.COLUMNS, tables.measure(page, bench.folder))


def time_files(bench):
    with bench.page() as page:
        print_table("Formats and exports.", files.COLUMNS, files.measure(page, bench.folder))


def time_views(bench):
    with bench.page() as page:
        print_table("Views, on 300 points.", views.COLUMNS, views.measure(page, bench.words))


def time_views_on_table(bench):
    with bench.page() as page:
        figures = views.measure_on_table(page, bench.words)
        print_table(f"Views, on {views.TABLE_ROWS:,} rows.", views.TABLE_COLUMNS, figures)


def watch_memory(bench):
    with bench.page() as page:
        print_table("Memory, after collecting garbage.", memory.COLUMNS, memory.measure(page))


PARTS = {
    "models": time_models,
    "shapes": time_shapes,
    "pointer": time_pointer,
    "large": time_large,
    "small": time_small,
    "growth": time_growth,
    "wide": time_wide,
    "search": time_search,
    "tables": time_tables,
    "files": time_files,
    "views": time_views,
    "long-views": time_views_on_table,
    "memory": watch_memory,
    "start": time_start,
}
