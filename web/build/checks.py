"""The stages of `python build.py test`, and `bench`."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from web.build import chromium, installs, runtime, site
from web.build.commands import BuildError, in_pyodide, python_module, run
from web.build.paths import BIOME, CACHE, NODE_MODULES, ROOT, WEB, in_venv

# Test processes already fill the cores, so BLAS threads on top would only compete.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_NATIVE_ONLY = (
    "--ignore-glob=*_reference.py",
    *(f"--ignore=tests/{folder}" for folder in ("browser", "benchmarks", "web")),
    # The sweep of every view of every model would take half an hour there.
    "--ignore=tests/lab/views/test_every_view.py",
)


def test(*, slow: bool) -> None:
    installs.for_testing()
    chosen = ["-q"] if slow else ["-q", "-m", "not slow"]
    # Pyodide and the browser each use about one core, so they run side by side.
    pool, aside = ThreadPoolExecutor(1), list[Future[None]]()
    log = CACHE / "pytest-in-pyodide.log"

    def in_chromium() -> None:
        aside.append(pool.submit(_test_in_pyodide, chosen, log))
        _test_in_chromium(chosen)

    def await_pyodide() -> None:
        pool.shutdown()
        print(log.read_text("utf-8"), flush=True)
        aside[0].result()

    run_stages(
        {
            "build": site.build,  # First, because tsc reads the files that it generates.
            "ruff check": lambda: python_module("ruff", "check"),
            "ruff format": lambda: python_module("ruff", "format", "--check"),
            "biome": lambda: run("node", BIOME, "check", "--error-on-warnings"),
            "import-linter": lambda: run(in_venv("lint-imports"), "--no-cache", "--no-logo"),
            "mypy": lambda: python_module("mypy"),
            "tsc": lambda: run("node", NODE_MODULES / "typescript" / "bin" / "tsc", cwd=WEB),
            "node --test": _test_javascript,
            "pytest": lambda: _test_natively(chosen),
            "pytest in Chromium": in_chromium,
            "pytest in Pyodide": await_pyodide,
        }
    )


def bench(arguments: list[str]) -> None:
    installs.for_testing()
    site.build()
    env = {"PYML_CHROMIUM": chromium.find_or_install(), **_ONE_THREAD}
    python_module("tests.benchmarks", *arguments, env=env)


def run_stages(stages: Mapping[str, Callable[[], object]]) -> None:
    """Run every stage, whatever became of those before it, then fail if any did."""
    summary, failed = [], []
    for name, stage in stages.items():
        print(f"\n=== {name} ===", flush=True)
        start = time.monotonic()
        try:
            stage()
        except (BuildError, OSError) as error:
            print(error, flush=True)
            failed.append(name)
        verdict = "FAILED" if name in failed else "passed"
        summary.append(f"{verdict}  {name} ({time.monotonic() - start:.0f} s)")
    print("", *summary, sep="\n", flush=True)
    if failed:
        raise BuildError(f"These stages failed: {', '.join(failed)}.")


def _test_javascript() -> None:
    # Node 20 takes no patterns.
    run("node", "--test", "--test-reporter=dot", *sorted(ROOT.glob("tests/web/**/*.test.js")))


def _test_natively(options: list[str]) -> None:
    everything_else = ("--ignore=tests/browser", "--numprocesses=auto")
    python_module("pytest", *everything_else, *options, env=_ONE_THREAD)


def _test_in_pyodide(options: list[str], log: Path) -> None:
    with log.open("w", encoding="utf-8") as output:
        installs.for_building()
        runtime.compile_libraries()
        needs = (runtime.COMPILED / "numpy.zip", installs.PYTEST_FOR_PYODIDE)
        in_pyodide("run_pytest", *needs, *_NATIVE_ONLY, *options, output=output)


def _test_in_chromium(options: list[str]) -> None:
    env = {"PYML_CHROMIUM": chromium.find_or_install(), **_ONE_THREAD}
    python_module("pytest", "tests/browser", "--durations=10", *options, env=env)
