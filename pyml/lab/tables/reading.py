"""From a file's cells to a table."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from pyml import progress
from pyml.lab.tables.columns import Column
from pyml.lab.tables.kinds import ColumnReader
from pyml.lab.tables.layout import find_layout
from pyml.lab.tables.spelling import listing, quote
from pyml.lab.tables.table import Table

_LONG_COUNT = 30  # a shorter run of 1, 2, 3, … is likelier to be a measurement typed by hand
_LONGEST_NAME = 990  # UTF-16 units: a scene holds 1,000


def read_table(cells: Mapping[str, Any], header_row: int | None = None) -> Table:
    """`cells` comes from web/src/files/. `header_row` counts from 1, and 0 means no names.

    The "text" of `cells` has a line for each row and tabs between cells. Its "separator" and
    "encoding" say how the file itself was written. A format that declares its columns also gives
    "headerRow", and the places of its "categories". "rules" and "matchCase" are the scene's.
    """
    separator, mend = cells["separator"], cells.get("rules") != 1
    match_case = cells.get("matchCase") or (None if mend else False)
    if header_row is None:
        header_row = cells.get("headerRow")
    with progress.part(0, 0.4):
        layout = find_layout(cells["text"], separator, header_row, mend)
    written = layout.names or [""] * len(layout.columns)
    readers = [
        ColumnReader(name, text, layout.row_numbers, match_case)
        for name, text in zip(unique_names(written), layout.columns, strict=True)
    ]
    marks = {reader.mark for reader in readers} - {None}
    file_mark = marks.pop() if len(marks) == 1 else None
    with progress.part(0.4, 1):
        every = [reader.read(file_mark, separator) for reader in progress.each(readers)]

    rows = len(layout.row_numbers)
    columns = [column for column in every if column.missing < rows]
    if len(columns) < 2:
        raise ValueError("The file has values in fewer than two columns, so it is not a table.")
    first_is_unnamed = bool(layout.names) and not written[every.index(columns[0])]
    if _numbers_the_rows(columns, rows, first_is_unnamed):
        columns[0].kind = "identifier"

    notices = _doubt_encoding(cells["text"], cells["encoding"]) + cells.get("notices", [])
    notices += layout.notices
    notices += [notice for column in columns for notice in column.notices]
    if empty := [
        c.name for c, name in zip(every, written, strict=True) if name and c.missing == rows
    ]:
        notices.append(f"Left out for having no values: the column {listing(empty, 1)}.")
    table = Table(rows, columns, notices, layout.header_row, layout.row_numbers, match_case)
    declared = [every[place] for place in cells.get("categories", ()) if place < len(every)]
    return table.with_kinds([(c.name, "category") for c in declared if c.missing < rows])


def _doubt_encoding(text: str, encoding: str) -> list[str]:
    """The encodings older than Unicode can only be guessed, from how often each letter comes."""
    if encoding.startswith(("UTF", "ASCII")) or text.isascii():
        return []
    letters = re.search(r"[^\s\x00-\x7f€£]\S{0,15}", text)
    if letters is None:
        return []
    before = re.split(r"\s", text[max(letters.start() - 15, 0) : letters.start()])[-1]
    return [
        f"The file's encoding is taken to be {encoding}. If {quote(before + letters[0])} looks "
        "wrong, choose another encoding under Columns."
    ]


def unique_names(written: list[str]) -> list[str]:
    """Blank names become "Column 3", and a second "age" becomes "age (2)"."""
    written = [_shortened(" ".join(name.split())) for name in written]
    reserved, copies = set(written), Counter[str]()
    names: dict[str, None] = {}
    for place, given in enumerate(written, start=1):
        name = stem = given or f"Column {place}"
        while name in names or (name in reserved and name != given):
            copies[stem] += 1
            name = f"{stem} ({copies[stem] + 1})"
        names[name] = None
    return list(names)


def _shortened(name: str) -> str:
    fits = len(name.encode("utf-16-le", "replace")) <= 2 * _LONGEST_NAME
    return name if fits else f"{name[:100]}…"


def _numbers_the_rows(columns: list[Column], rows: int, unnamed: bool) -> bool:
    """Whether the first column is an index, as pandas and R write one, whatever its name."""
    first = columns[0]
    if unnamed:
        return first.distinct == rows and (first.is_whole or first.kind == "text")
    if first.numbers is None or rows < _LONG_COUNT:
        return False
    counts = first.numbers[0] in (0, 1) and bool((np.diff(first.numbers) == 1).all())
    return counts and sum(column.kind == "number" for column in columns) > 2
