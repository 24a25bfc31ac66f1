"""The row to explain: as the file has it, as the model sees it, and on the stage."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.lab.fitting import Fit
from pyml.lab.planes import Plane
from pyml.lab.preparation import spell_term
from pyml.lab.views import Mark, Points, Rule, Segments
from pyml.lab.views.explain.working import Cell
from pyml.lab.views.row_marks import places_on
from pyml.lab.views.spelling import spell
from pyml.lab.views.term_names import names_of


@dataclass(frozen=True)
class Case:
    fit: Fit
    row: Matrix  # (1, features), like the dataset's X
    plane: Plane
    window: dict[str, Any]
    part: str | None = None  # the title of the sum that the user asked to see

    @property
    def classes(self) -> Labels | None:
        return self.fit.core.classes_ if self.fit.data.classify else None

    @property
    def labels(self) -> list[str]:
        return [str(label) for label in self.fit.core.classes_.tolist()]

    @cached_property
    def inputs(self) -> Any:
        """The row as the model's core takes it."""
        return self.fit.inputs(self.row)

    @cached_property
    def values(self) -> Vector:
        return np.asarray(self.inputs, dtype=np.float64).ravel()

    def name(self, column: int) -> str:
        """Of one of `values`."""
        names = self._expanded_names
        if names is not None:
            return names[column]
        field, value = self.fit.terms[column]
        only_text = field.kind == "text" and len(self.fit.data.fields) == 1
        return f"“{value}”" if only_text else spell_term(field, value)

    def given(self, column: int) -> Cell:
        """What the file holds for one of `values`, unless it was made from other columns."""
        if self._expanded_names is not None:
            return None
        field, value = self.fit.terms[column]
        if value is not None:
            return "yes" if self.values[column] else "no"
        return self.cell(self.fit.data.fields.index(field))

    def cell(self, feature: int) -> float | str:
        """The row's value of one of the dataset's features."""
        field = self.fit.data.fields[feature]
        (cell,) = field.decode(self.row[:, feature])
        if cell is not None and field.kind == "date" and 1 <= cell < 9999:  # or no calendar has it
            from pyml.lab.tables.dates import spell_date

            return spell_date(cell).partition(" ")[0]
        return "missing" if cell is None else cell

    def entering(self, column: int) -> list[Cell]:
        """Its name, its value in the file, and the number that enters the model."""
        return [
            self.name(column),
            self.given(column) if self._is_changed else None,
            self.values[column],
        ]

    @cached_property
    def _is_changed(self) -> bool:
        return not np.array_equal(self.values, self.row[0])

    @cached_property
    def _expanded_names(self) -> list[str] | None:
        """The names of the powers or splines, if there are any."""
        return None if self.fit.expansion is None else names_of(self.fit, " × ")

    def training_rows(self, positions: Indices) -> Indices:
        return np.flatnonzero(self.fit.data.train)[positions]

    def row_name(self, row: int) -> str:
        data = self.fit.data
        if data.is_table:
            return f"Row {row + 1:,}"
        return f"({', '.join(spell(round(value, 2)) for value in data.X[row, :3].tolist())})"

    @property
    def _is_striped(self) -> bool:
        """With one axis, the stage scatters each class along a stripe, so a row has no height."""
        return len(self.plane.axes) == 1 and self.fit.data.classify

    @cached_property
    def place(self) -> tuple[Vector, Vector]:
        on_curve = len(self.plane.axes) == 1 and not self._is_striped
        x, y = places_on(self.plane, self.row, self.fit.model.predict(self.row) if on_curve else 0)
        return x, y

    def marker(self) -> Mark:
        if self._is_striped:
            return Rule(x=self.place[0], color="ink", dashed=True)
        return Points(*self.place, size=5, color="ink")

    def ties_to(self, rows: Indices, strengths: Vector) -> list[Mark]:
        """Lines to some of the dataset's rows, and rings whose areas follow their strengths."""
        if not len(rows) or self._is_striped:
            return []
        data = self.fit.data
        x, y = places_on(self.plane, data.X[rows], data.y[rows])
        classes = data.y[rows] if data.classify else None
        sizes = 5 + 3 * np.sqrt(strengths / (strengths.max() or 1))
        return [
            Segments(*self.place, x, y, classes=classes, color="ink"),
            Points(x, y, size=sizes, hollow=True, classes=classes, color="ink"),
        ]
