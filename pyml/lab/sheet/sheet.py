"""A table, an example or drawn points as columns of text. The target is the first column."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

import numpy as np

from pyml.arrays import Indices, Labels, Vector
from pyml.lab.dataset import Dataset
from pyml.lab.tables import Column, Table
from pyml.lab.workbench import Scene, Workbench

Cell: TypeAlias = tuple[str, bool, bool]  # the text, whether it is missing, whether it was edited


@dataclass(frozen=True, eq=False)
class TableSheet:
    table: Table
    target: str
    line_starts: dict[str, Indices] = field(repr=False)  # filled in as columns come into view

    @cached_property
    def columns(self) -> list[Column]:
        target = self.table.column(self.target)
        return [target, *(column for column in self.table.columns if column is not target)]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def rows(self) -> int:
        return self.table.rows

    def is_number(self, place: int) -> bool:
        return self.columns[place].numbers is not None

    def cells(self, place: int, rows: list[int]) -> list[Cell]:
        """Cut from the column's one string, so that the cost does not grow with the table."""
        column = self.columns[place]
        if column.name not in self.line_starts:
            lengths = np.fromiter(map(len, column.cells.split("\n")), np.intp)
            self.line_starts[column.name] = np.concatenate([[0], (lengths + 1).cumsum()])
        starts = self.line_starts[column.name]

        def text(row: int) -> str:
            return column.cells[starts[row] : starts[row + 1] - 1] if row + 1 < len(starts) else ""

        return [
            (column.edited.get(row, text(row)), bool(column.absent[row]), row in column.edited)
            for row in rows
        ]

    def sort_keys(self, place: int) -> Vector:
        column = self.columns[place]
        if column.numbers is not None:
            return column.numbers
        labels, codes = column.as_classes()
        return np.append(ranks(labels), np.nan)[codes]


@dataclass(frozen=True, eq=False)
class PointSheet:
    data: Dataset

    @property
    def names(self) -> list[str]:
        return [self.data.target, *self.data.features]

    @property
    def rows(self) -> int:
        return len(self.data.X)

    @property
    def first_listed(self) -> int:
        return len(self.data.source.X) if self.data.source else 0

    def is_number(self, place: int) -> bool:
        return place > 0 or not self.data.classify

    def values(self, place: int) -> Labels:
        return self.data.X[:, place - 1] if place else self.data.y

    def cells(self, place: int, rows: list[int]) -> list[Cell]:
        added = self.first_listed if self.data.source else self.rows
        return [
            (spell(value, 6), value != value, row >= added)
            for row, value in zip(rows, self.values(place)[rows].tolist(), strict=True)
        ]

    def sort_keys(self, place: int) -> Vector:
        return keys_of(self.values(place))


Sheet: TypeAlias = TableSheet | PointSheet


def sheet_for(bench: Workbench, scene: Scene) -> Sheet:
    data = scene["data"]
    if "table" not in data:
        return PointSheet(bench.dataset(scene))
    unedited = bench.table(data)
    starts: dict[str, Indices] = bench.remembered("line starts", unedited, dict)
    return bench.remembered(
        "sheet",
        (unedited, data.get("edits"), data["target"]),
        lambda: TableSheet(unedited.with_edits(data.get("edits", [])), data["target"], starts),
    )


def spell(value: object, figures: int = 15) -> str:
    """A label or a number as a cell. A large number keeps every digit of its whole part."""
    if not isinstance(value, float):
        return str(value).lower() if isinstance(value, bool) else str(value)
    if value != value:
        return ""
    return f"{value:.0f}" if 10**figures <= abs(value) < 1e15 else f"{value:.{figures}g}"


def ranks(labels: list[str]) -> Vector:
    """Each label's place in order: as numbers if they all are, or else regardless of case."""
    try:
        return np.array(labels, dtype=np.float64)
    except ValueError:
        order = sorted(range(len(labels)), key=lambda code: labels[code].casefold())
        return np.argsort(order).astype(np.float64)


def keys_of(values: Labels) -> Vector:
    """Numbers that sort as these labels or numbers do."""
    if values.dtype.kind in "biuf":
        return values.astype(np.float64)
    labels, codes = np.unique(values, return_inverse=True)
    return np.asarray(ranks(labels.tolist())[codes])
