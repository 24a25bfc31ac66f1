"""Each file format in, and each export out, through the page, beside pandas natively."""

import time
from pathlib import Path

import numpy as np
import pandas as pd

from tests.benchmarks.native import milliseconds
from tests.benchmarks.report import figure
from tests.benchmarks.tables import seconds_to_score

SIZES = (500, 50_000)
COLUMNS = ["Job", "500 × 12 (s)", "50,000 × 12 (s)", "pandas, reading that alone (s)"]
EXPORTS = ["image", "data", "scene", "script", "notebook"]
TABS = {"Table": "data-grid [role=gridcell]", "Columns": "columns-tab tbody tr"}


def _table(rows):
    """Numbers, some with gaps, two categories and a date."""
    rng = np.random.default_rng()
    numbers = rng.normal(50, 10, size=(rows, 8)).round(3)
    label = numbers[:, :3].sum(axis=1) + rng.normal(0, 5, rows) > 150
    numbers[rng.random(numbers.shape) < 0.02] = np.nan
    table = pd.DataFrame(numbers, columns=[f"measure_{i}" for i in range(8)])
    table["region"] = rng.choice(["north", "south", "east", "west"], rows)
    table["size"] = rng.choice(["small", "medium", "large"], rows)
    table["day"] = (np.datetime64("2020-01-01") + rng.integers(1500, size=rows)).astype(str)
    table["label"] = np.where(label, "yes", "no")
    return table


def _write_arff(table, path):
    def kind(name):
        if table[name].dtype == float:
            return "numeric"
        return "string" if name == "day" else "{" + ",".join(table[name].unique()) + "}"

    head = ["@relation made-up", *(f"@attribute {name} {kind(name)}" for name in table), "@data\n"]
    path.write_text("\n".join(head) + table.to_csv(header=False, index=False, na_rep="?"))


def _delimited(**options):
    return (
        lambda table, path: table.to_csv(path, index=False, **options),
        lambda path: pd.read_csv(path, **options),
    )


# A format's title, and its file's ending, writer and reader.
FORMATS = {
    "XLSX": ("xlsx", lambda table, path: table.to_excel(path, index=False), pd.read_excel),
    "JSON": ("json", lambda table, path: table.to_json(path, orient="records"), pd.read_json),
    "ARFF": ("arff", _write_arff, None),
    "TSV in UTF-16": ("tsv", *_delimited(sep="\t", encoding="utf-16")),
    "CSV with decimal commas": ("csv", *_delimited(sep=";", decimal=",")),
    "CSV": ("csv", *_delimited()),
}


def _seconds_to_open(page, tab, selector):
    start = time.perf_counter()
    page.get_by_role("tab", name=tab, exact=True).click()
    page.locator(selector).first.wait_for()
    return time.perf_counter() - start


def _seconds_to_save(page, what):
    start = time.perf_counter()
    with page.expect_download(timeout=120_000) as saving:
        page.get_by_role("button", name=f"Save the {what}", exact=True).click()
    saving.value.path()
    return time.perf_counter() - start


def _measure(page, folder, rows):
    table, seconds, peers = _table(rows), {}, {}
    for title, (ending, write, read) in FORMATS.items():
        path, job = Path(folder) / f"made-up.{ending}", f"Open {title}, to its first score"
        write(table, path)
        seconds[job] = seconds_to_score(page, path, "LogisticRegression")
        peers[job] = figure(milliseconds(read, path) / 1000) if read else ""
    for tab, selector in (TABS | {"Export": "export-tab pre"}).items():
        seconds[f"Show the {tab} tab"] = _seconds_to_open(page, tab, selector)
    for what in EXPORTS:
        seconds[f"Save the {what}"] = _seconds_to_save(page, what)
    return seconds, peers


def measure(page, folder):
    (small, _), (large, peers) = (_measure(page, folder, rows) for rows in SIZES)
    for job in small:
        yield [job, f"{small[job]:.2f}", f"{large[job]:.2f}", peers.get(job, "")]
