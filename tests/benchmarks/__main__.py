"""`python build.py bench`: times pyml beside its peers, and prints tables in Markdown."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

import sklearn
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from tests.benchmarks.parts import PARTS, Bench


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument("--part", nargs="+", choices=PARTS, default=PARTS, help="default: all")
    parser.add_argument("--only", default="", help="words in the names to time, as in tree,svm")
    parser.add_argument("--rows", type=int, default=300, help="for the models")
    parser.add_argument("--example", default="moons", help="a classification example, or five")
    parser.add_argument("--runs", type=int, default=25, help="each on a new sample")
    return parser.parse_args()


def main():
    options = parse_arguments()
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        threadpool_limits(1),
    ):
        browser = playwright.chromium.launch(executable_path=os.environ["PYML_CHROMIUM"])
        print(
            f"\nChromium {browser.version}, scikit-learn {sklearn.__version__}, "
            f"{os.cpu_count()} cores, {platform.machine()}."
        )
        for part in options.part:
            PARTS[part](Bench(browser, Path(tempfile.mkdtemp(dir=folder)), options))


main()
