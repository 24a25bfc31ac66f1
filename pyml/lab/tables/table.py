"""A file's cells as a table."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pyml.lab.tables.columns import Column, ColumnReader
from pyml.lab.tables.layout import find_layout
from pyml.lab.tables.spelling import quote

_LONG_COUNT = 30  # a shorter run of 1, 2, 3, … is likelier to be a measurement typed by hand


@dataclass(frozen=True, eq=False)
class Table:
    rows: int
    columns: list[Column]
    notices: list[str]  # whatever was left out or had to be assumed

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        raise ValueError(f'The table has no column named "{name}". Choose another.')


def read_table(cells: Mapping[str, str]) -> Table:
    """`cells` comes from web/src/files/read.js.

    Its "text" has a line for each row and tabs between cells. Its "separator" and "encoding" say
    how the file itself was written.
    """
    separator = cells["separator"]
    layout = find_layout(cells["text"], separator)
    written = layout.names or [""] * len(layout.columns)
    readers = [
        ColumnReader(name, text, layout.row_numbers)
        for name, text in zip(_unique_names(written), layout.columns, strict=True)
    ]
    marks = {reader.mark for reader in readers} - {None}
    file_mark = marks.pop() if len(marks) == 1 else None

    rows = len(layout.row_numbers)
    notices = _doubt_encoding(cells["text"], cells["encoding"]) + layout.notices
    columns: list[Column] = []
    empty, first_is_unnamed = [], False
    for name, reader in zip(written, readers, strict=True):
        column = reader.read(file_mark, separator)
        if column.missing < rows:
            first_is_unnamed |= not columns and not name and bool(layout.names)
            columns.append(column)
            notices += reader.notices
        elif name:
            empty.append(column.name)
    if empty:
        others = f" and {len(empty) - 1:,} more" if len(empty) > 1 else ""
        notices.append(f"Left out for having no values: the column {quote(empty[0])}{others}.")
    if len(columns) < 2:
        raise ValueError("The file has values in fewer than two columns, so it is not a table.")
    if _numbers_the_rows(columns, rows, first_is_unnamed):
        columns[0].kind = "identifier"
    return Table(rows, columns, notices)


def _doubt_encoding(text: str, encoding: str) -> list[str]:
    """The encodings older than Unicode can only be guessed, from how often each letter comes."""
    if encoding.startswith("UTF") or text.isascii():
        return []
    letters = re.search(r"[^\s\x00-\x7f€£]\S{0,15}", text)
    if letters is None:
        return []
    before = re.split(r"\s", text[max(letters.start() - 15, 0) : letters.start()])[-1]
    return [
        f"The file's encoding is taken to be {encoding}. If {quote(before + letters[0])} looks "
        "wrong, save it as CSV in UTF-8."
    ]


def _unique_names(written: list[str]) -> list[str]:
    """Blank names become "Column 3", and a second "age" becomes "age (2)"."""
    written = [" ".join(name.split()) for name in written]
    reserved, copies = set(written), Counter[str]()
    names: dict[str, None] = {}
    for place, given in enumerate(written, start=1):
        name = stem = given or f"Column {place}"
        while name in names or (name in reserved and name != given):
            copies[stem] += 1
            name = f"{stem} ({copies[stem] + 1})"
        names[name] = None
    return list(names)


def _numbers_the_rows(columns: list[Column], rows: int, unnamed: bool) -> bool:
    """Whether the first column is an index, as pandas and R write one, whatever its name."""
    first = columns[0]
    if unnamed:
        return first.distinct == rows and (first.is_whole or first.kind == "text")
    if first.numbers is None or rows < _LONG_COUNT:
        return False
    counts = first.numbers[0] in (0, 1) and bool((np.diff(first.numbers) == 1).all())
    return counts and sum(column.kind == "number" for column in columns) > 2
