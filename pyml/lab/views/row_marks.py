"""Where the stage draws a row, and marks that stand for rows."""

from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.lab.dataset import Dataset
from pyml.lab.planes import Plane
from pyml.lab.views.context import Context
from pyml.lab.views.marks import Mark, Points, Role


def places_on(plane: Plane, X: Matrix, targets: Any) -> Matrix:
    """(2, rows). On a plane with one axis, the target is the second."""
    places = plane.places(X) if len(X) else np.empty((len(plane.axes), 0))
    return places if len(places) == 2 else np.vstack([places, targets])


def places_of(context: Context, X: Matrix, y: Vector) -> Matrix | None:
    """Where the stage draws these rows, (2, rows), or None where it scatters them in bands."""
    plane = context.plane
    striped = len(plane.axes) == 1 and context.data.classify
    if striped or any(axis["kind"] == "category" for axis in plane.axes):
        return None
    return places_on(plane, X, y)


def row_places(context: Context, rows: Indices) -> Matrix | None:
    return places_of(context, context.data.X[rows], context.data.y[rows])


def marks_on_rows(context: Context, rows: Indices, size: Any, **style: Any) -> list[Mark]:
    """A mark on each of these rows of the dataset that the stage shows."""
    shown = np.zeros(len(context.data.X), dtype=bool)
    shown[context.data.on_stage] = True
    kept = shown[rows]
    if not kept.any() or (places := row_places(context, rows[kept])) is None:
        return []
    if style.pop("by_class", False) and context.data.classify:
        style["classes"] = context.data.y[rows[kept]]
    sizes = np.broadcast_to(size, len(rows))[kept]
    return [Points(places[0], places[1], sizes, **style)]


def rings(
    context: Context, rows: Indices, color: Role = "ink", size: float = 7, *, dashed: bool = False
) -> list[Mark]:
    return marks_on_rows(context, rows, size, hollow=True, color=color, dashed=dashed)


def dots(data: Dataset, rows: Indices, x: Vector, y: Vector, **look: Any) -> Points:
    """These rows of the dataset on a chart, in their classes' colours."""
    classes = data.y[rows] if data.classify else None
    return Points(x, y, rows=rows, classes=classes, color="muted", **look)
