"""One column: its values, and which kind of thing they are."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from pyml.arrays import Indices, Vector
from pyml.lab.tables import dates, numerals
from pyml.lab.tables.labels import Classes
from pyml.lab.tables.spelling import NO_NUMBER, quote, spread_sample

Kind: TypeAlias = Literal["number", "category", "date", "text", "identifier"]
Value: TypeAlias = float | str | None


@dataclass(eq=False)
class Column:
    """Either `numbers` or `classes` holds the values."""

    name: str
    kind: Kind
    cells: str = field(repr=False)  # as the file spells them, a line for each row
    numbers: Vector | None = field(default=None, repr=False)  # NaN where missing
    classes: Classes | None = field(default=None, repr=False)
    mark: str = "."  # the decimal mark
    day_first: bool = True
    chosen: bool = False  # whether the user chose the kind
    notices: list[str] = field(default_factory=list)
    edited: Mapping[int, str] = field(default_factory=dict)  # rows that `cells` is wrong about

    def __post_init__(self) -> None:
        self.absent = self.classes.codes < 0 if self.classes else np.isnan(np.asarray(self.numbers))
        self.rows = len(self.absent)
        self.missing = int(np.count_nonzero(self.absent))
        self._last_edit: tuple[tuple[int, Mapping[int, Value]], Column] | None = None

    @cached_property
    def distinct(self) -> int:
        """How many different values there are, not counting missing ones."""
        if self.numbers is None:
            return len(self.as_classes()[0])
        ordered = np.sort(self.numbers)[: self.rows - self.missing]
        return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + (len(ordered) > 0)

    @property
    def varies(self) -> bool:
        if self.numbers is None:
            return self.distinct > 1
        return bool(np.fmin.reduce(self.numbers) < np.fmax.reduce(self.numbers))

    @property
    def is_whole(self) -> bool:
        """Whether it holds numbers, none of which has a fraction."""
        return self.numbers is not None and not (self.numbers > np.floor(self.numbers)).any()

    @property
    def in_sentences(self) -> bool:
        """Whether its cells have five words or more, on average. Names have fewer."""
        sample = self.sample
        return sum(cell.count(" ") for cell in sample) >= 4 * max(len(sample), 1)

    @cached_property
    def sample(self) -> Sequence[str]:
        """Some of the cells that are not missing."""
        if self.classes is None:
            return [cell for cell in self.cells[:4000].split("\n") if cell not in NO_NUMBER]
        codes = spread_sample(range(self.rows - self.missing))
        return [self.classes.labels[code] for code in self.classes.codes[~self.absent][codes]]

    def as_classes(self) -> tuple[list[str], Indices]:
        """The sorted labels, as the file spells them, and each row's position there, or −1."""
        return (self.classes.labels, self.classes.codes) if self.classes else self._number_classes

    @cached_property
    def _number_classes(self) -> tuple[list[str], Indices]:
        cells = self.written()
        rows = np.flatnonzero(~self.absent)
        codes = np.full(self.rows, -1, dtype=np.intp)
        _, first, codes[rows] = np.unique(np.asarray(self.numbers)[rows], True, True)
        return [cells[row] for row in rows[first].tolist()], codes

    def written(self) -> list[str]:
        """Each row's cell, even where it counts as missing."""
        cells = self.cells.split("\n")
        cells += [""] * (self.rows - len(cells))
        for row, cell in self.edited.items():
            cells[row] = cell
        return cells

    def texts(self) -> list[str]:
        """Each row's cell as the file spells it, or "" if it is missing."""
        cells = self.written()
        for row in np.flatnonzero(self.absent).tolist():
            cells[row] = ""
        return cells

    def with_values(self, values: Mapping[int, Value], rows: int) -> "Column":
        """A column of `rows` rows with these changes. The same changes give the same object."""
        if not values and rows == self.rows:
            return self
        if self._last_edit is None or self._last_edit[0] != (rows, values):
            self._last_edit = (rows, values), self._rewritten(values, rows)
        return self._last_edit[1]

    def _rewritten(self, values: Mapping[int, Value], rows: int) -> "Column":
        cells = {row: self._spell(value) for row, value in values.items()}
        edited = {**self.edited, **cells}
        if self.classes:
            return replace(self, classes=self.classes.with_cells(cells, rows), edited=edited)
        numbers = np.concatenate([np.asarray(self.numbers), np.full(rows - self.rows, np.nan)])
        for row, value in values.items():
            numbers[row] = value if isinstance(value, int | float) else self.read_number(cells[row])
        return replace(self, numbers=numbers, edited=edited)

    def _spell(self, value: Value) -> str:
        if value is None or isinstance(value, str):
            return " ".join((value or "").split())
        if not math.isfinite(value):
            raise ValueError(f"{value} is not a finite number, which {quote(self.name)} needs.")
        if self.kind == "date":
            return dates.spell_date(value)
        return f"{value:.15g}".replace(".", self.mark)

    def read_number(self, cell: str) -> float:
        """What a cell would mean in this column of numbers or dates. NaN if it is missing."""
        if cell in NO_NUMBER:
            return math.nan
        if self.kind == "date":
            number = dates.to_years(cell, self.day_first)[0]
            problem = f"a date, which {quote(self.name)} needs. Write it as 2024-03-09"
        else:
            digits = numerals.strip_signs(cell)[0]
            number = numerals.to_numbers(digits, numerals.decimal_mark(digits) or self.mark)[0]
            problem = f"a number, which {quote(self.name)} needs. Leave it empty if it is missing"
        if math.isnan(number):
            raise ValueError(f"{quote(cell)} is not {problem}.")
        return float(number)
