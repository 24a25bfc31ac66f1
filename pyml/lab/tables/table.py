"""A file's cells as a table."""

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

    Its "text" has a line for each row and tabs between cells, and its "separator" is the character
    that separated them in the file.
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

    rows, notices = len(layout.row_numbers), list(layout.notices)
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


def _unique_names(written: list[str]) -> list[str]:
    """Blank names become "Column 3", and a second "age" becomes "age (2)"."""
    written = [" ".join(name.split()) for name in written]
    taken, seen, names = set(written), Counter[str](), []
    for place, given in enumerate(written, start=1):
        name = stem = given or f"Column {place}"
        if seen[stem] or not given:
            while name in taken:
                seen[stem] = max(seen[stem], 1) + 1
                name = f"{stem} ({seen[stem]})"
        seen[stem] = max(seen[stem], 1)
        taken.add(name)
        names.append(name)
    return names


def _numbers_the_rows(columns: list[Column], rows: int, unnamed: bool) -> bool:
    """Whether the first column is an index, as pandas and R write one, whatever its name."""
    first = columns[0]
    if unnamed:
        return first.distinct == rows and (first.is_whole or first.kind == "text")
    if first.numbers is None or rows < _LONG_COUNT:
        return False
    counts = first.numbers[0] in (0, 1) and bool((np.diff(first.numbers) == 1).all())
    return counts and sum(column.kind == "number" for column in columns) > 2
