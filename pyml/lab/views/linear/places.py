"""Where a model is asked so that its answers can be drawn: along one column, or over a plane."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.lab.boundary import Strength, trace_boundary
from pyml.lab.planes import Slice
from pyml.lab.surface import centres
from pyml.lab.views import Context, Line


@dataclass(frozen=True, eq=False)
class Sweep:
    """Rows that differ in one number."""

    name: str
    column: int
    x: Vector
    X: Matrix
    on_stage: bool  # whether the stage shows the target against this number
    note: str


def sweep_of(context: Context, count: int = 120) -> Sweep | None:
    """Along the stage's first number, or else the table's. None if there is no number."""
    data = context.data
    if not (numbers := data.columns("number", "date")):
        return None
    plane, anchor, shown = context.plane, data.typical, []
    if isinstance(plane, Slice):
        anchor, shown = np.where(np.isnan(plane.anchor), anchor, plane.anchor), plane.columns
    column = next((each for each in shown if each in numbers), numbers[0])
    on_stage = shown == [column] and not data.classify
    values = np.append(data.training[0][:, column], data.typical[column])
    low, high = context.window["x"] if on_stage else (np.nanmin(values), np.nanmax(values))
    X = np.tile(anchor, (count, 1))
    X[:, column] = x = np.linspace(low, high, count)
    note = "Curves hold the other columns fixed. " * (len(data.fields) > 1)
    return Sweep(data.features[column], column, x, X, on_stage, note)


@dataclass(frozen=True, eq=False)
class Lattice:
    """Evenly spaced places in a rectangle, with y changing slowest."""

    x: Sequence[float]
    y: Sequence[float]
    side: int

    @property
    def places(self) -> tuple[Vector, Vector]:
        xs, ys = centres(list(self.x), self.side), centres(list(self.y), self.side)
        return np.tile(xs, self.side), np.repeat(ys, self.side)

    def contours(self, values: Vector, levels: Any, **look: Any) -> Line:
        """Where `values`, one for each place, cross the rising `levels`."""
        below = np.append(0, np.cumsum(levels))
        bands = np.searchsorted(levels, values).reshape(self.side, self.side)

        def strength(at: Indices, band: Indices) -> Vector:
            """Neighbouring bands are equally strong just at the level between them."""
            return np.asarray(band * values[at] - below[band])

        return self._traced(bands, strength, look)

    def borders(self, scores: Matrix, **look: Any) -> Line:
        """Where the winner changes, given a classifier's `decision_function` at each place."""
        if scores.ndim == 1:
            return self.contours(scores, [0.0], **look)
        winners = scores.argmax(axis=1).reshape(self.side, self.side)
        return self._traced(winners, lambda at, code: scores[at, code], look)

    def _traced(self, codes: Indices, strength: Strength, look: dict[str, Any]) -> Line:
        ends = trace_boundary(codes, strength).astype(float) / self.side
        x, y = (
            low + ends[:, i::2] * (high - low) for i, (low, high) in enumerate((self.x, self.y))
        )
        return Line(x, y, **look)


def stage_lattice(context: Context, side: int = 56) -> tuple[Lattice, Matrix] | None:
    """Places over the stage, and the row at each. None if a place does not amount to a row."""
    lattice = Lattice(context.window["x"], context.window["y"], side)
    X = context.plane.rows_at(*lattice.places)
    return None if X is None else (lattice, context.fit.complete(X))
