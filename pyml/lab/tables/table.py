"""Named columns of one length, and the changes that a scene can make to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from pyml.arrays import Indices
from pyml.lab.tables.columns import Column, Value
from pyml.lab.tables.kinds import ColumnReader

_MOST_NEW_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Table:
    rows: int
    columns: list[Column]
    notices: list[str]  # whatever was left out or had to be assumed
    header_row: int  # counted from 1, or 0 if the file has no names
    row_numbers: Indices = field(repr=False)  # where each row is in the file
    match_case: bool | None = None  # in labels; with None, each column's cells decide

    def column(self, name: str) -> Column:
        if name not in self._by_name:
            raise ValueError(f'The table has no column named "{name}". Choose another.')
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def with_kinds(self, pairs: Iterable[Sequence[Any]]) -> "Table":
        """The table with each (column, kind) read as that kind."""
        columns, notices = dict(self._by_name), self.notices
        for name, kind in pairs:
            if kind not in ("number", "category", "date", "text"):
                raise ValueError(f"{kind!r} is not a kind. Use number, category, date or text.")
            old = self.column(name)
            if kind == old.kind:
                columns[name] = replace(old, chosen=True)
                continue
            reader = ColumnReader(name, "\n".join(old.written()), self.row_numbers, self.match_case)
            new = columns[name] = reader.read_as(kind, old.mark)
            new.chosen = True
            notices = [notice for notice in notices if notice not in old.notices] + new.notices
        return replace(self, columns=list(columns.values()), notices=notices)

    def with_edits(self, triples: Iterable[Sequence[Any]]) -> "Table":
        """The table with each (row, column, value) written in. A row past the end is a new one."""
        values: dict[Column, dict[int, Value]] = {}
        rows = self.rows
        for row, name, value in triples:
            if not 0 <= row < self.rows + _MOST_NEW_ROWS:
                raise ValueError(f"Row {row:,} cannot be edited: the table has {self.rows:,}.")
            values.setdefault(self.column(name), {})[row] = value
            rows = max(rows, row + 1)
        if not values:
            return self
        columns = [column.with_values(values.get(column, {}), rows) for column in self.columns]
        added = self.row_numbers[-1] + 1 + np.arange(rows - self.rows)
        return replace(
            self, rows=rows, columns=columns, row_numbers=np.concatenate([self.row_numbers, added])
        )
