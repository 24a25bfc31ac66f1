"""From a file to a score, and the work that follows, through the page."""

import io
import os
import time
from pathlib import Path
from statistics import median

import numpy as np

RUNS = 3
COLUMNS = ["Job", "Seconds"]
_A_MODEL_IS_SCORED = """[...document.querySelectorAll("view-figure tbody tr")].some(
    ({ textContent }) => textContent.includes("%") && !textContent.includes("Baseline"))"""


def made_up_csv(rows, columns=20):
    rng = np.random.default_rng()
    X = rng.normal(size=(rows, columns))
    y = X @ rng.normal(size=columns) + rng.normal(size=rows) > 0
    names = [*(f"measure {i}" for i in range(columns)), "label"]
    text = io.BytesIO()
    formats = ["%.4f"] * columns + ["%d"]
    np.savetxt(text, np.column_stack([X, y]), formats, ",", header=",".join(names), comments="")
    return text.getvalue()


def seconds_to_score(page, path, model):
    """From choosing the file to its test score, on a page that has seen no table."""
    address = page.url.split("#")[0]
    page.goto("about:blank")
    page.goto(address)
    page.evaluate("pyml.setScene({})")
    page.wait_for_selector("#stage[data-picture=sharp]")
    start = time.perf_counter()
    page.set_input_files("#open-file", path)
    results = page.evaluate("pyml.getResults()")
    seconds = time.perf_counter() - start
    assert results["scores"]["test"] > results["baseline"], results
    assert page.evaluate("pyml.getScene().model.name") == model
    return seconds


def seconds_to_compare(page):
    """To the first score that is not the baseline's, and to the last."""
    start = time.perf_counter()
    page.get_by_role("tab", name="Compare").click()
    page.wait_for_function(_A_MODEL_IS_SCORED)
    first = time.perf_counter() - start
    page.wait_for_selector(".view-main[aria-busy=false]", timeout=120_000)
    return first, time.perf_counter() - start


def measure(page, folder):
    path = Path(folder) / "made-up.csv"
    for rows in (10_000, 100_000):
        times = []
        for _ in range(RUNS):
            path.write_bytes(made_up_csv(rows))
            times.append(seconds_to_score(page, path, "LogisticRegression"))
        yield [f"Open {rows:,} × 20 and score a logistic regression", f"{median(times):.2f}"]
    if not (reference := os.environ.get("PYML_REFERENCE_DATA")):
        yield ["The SMS and Titanic tables need PYML_REFERENCE_DATA", ""]
        return
    sms, titanic = (
        Path(reference) / "tables" / name for name in ("SMSSpamCollection", "titanic.csv")
    )
    times = [seconds_to_score(page, sms, "MultinomialNB") for _ in range(RUNS)]
    yield ["Open 5,574 SMS messages and score naive Bayes", f"{median(times):.2f}"]
    pairs = []
    for _ in range(RUNS):
        seconds_to_score(page, titanic, "LogisticRegression")
        pairs.append(seconds_to_compare(page))
    for which, times in zip(("first result", "all models"), zip(*pairs, strict=True), strict=True):
        yield [f"Compare on Titanic, five folds: {which}", f"{median(times):.2f}"]
