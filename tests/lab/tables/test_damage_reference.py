"""Damaged files go through the page's reader, and what it accepts through Python's."""

import json
import re
import subprocess
import traceback
from pathlib import Path

import numpy as np
import pytest

from pyml.lab.table_source import table_source
from pyml.lab.tables import describe, read_table, suggest

PRINTER = Path(__file__).parents[2] / "web" / "damage" / "print-cells.js"
SENTENCE = re.compile(r'[A-Z"].{15,400}\.', re.DOTALL)


def open_and_use(cells, header_row):
    table = read_table(cells, header_row)
    names = [column.name for column in table.columns]
    assert len(set(names)) == len(names)
    assert max(len(name.encode("utf-16-le", "replace")) for name in names) <= 2000
    assert {column.rows for column in table.columns} == {table.rows}
    describe(table.with_kinds((each["name"], each["kinds"][0]) for each in describe(table)))
    chosen = suggest(table)
    data = {"target": chosen.target, "features": chosen.features}
    source = table_source({"task": chosen.task, "data": data, "testShare": 0.25}, table)
    assert source.X.shape == (table.rows, len(chosen.features))
    assert not np.isinf(source.X).any()


def refusal_of(cells, header_row):
    """NumPy and Python raise ValueError too, so a refusal must come from a `raise` in pyml."""
    try:
        open_and_use(cells, header_row)
    except ValueError as error:
        origin = traceback.extract_tb(error.__traceback__)[-1]
        if "pyml" not in Path(origin.filename).parts or not origin.line.startswith("raise "):
            raise
        return str(error)
    return None


def test_a_damaged_file_gives_a_table_or_a_sentence():
    printed = subprocess.run(["node", PRINTER], capture_output=True, check=True).stdout
    outcomes = [
        refusal_of(json.loads(line), (None, None, None, 0, 2)[case % 5])
        for case, line in enumerate(printed.splitlines())
    ]
    assert 100 < outcomes.count(None) < len(outcomes)
    assert [text for text in outcomes if text and not SENTENCE.fullmatch(text)] == []


def test_too_many_columns_are_refused_before_any_is_read(read):
    with pytest.raises(ValueError, match="Row 2 has 100,001 cells"):
        read("a|b", "1|" * 100_000 + "1")
