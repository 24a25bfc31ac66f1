"""Between the stage and the space in which a model measures, whose columns may be scaled."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.lab.dataset import Dataset
from pyml.lab.planes import Slice, focused_row
from pyml.lab.views import Context, Mark, Points
from pyml.lab.views.marks import Role


def some_of(count: int, most: int) -> Indices:
    """Positions from 0 to count − 1: all of them, or always the same `most`, in order."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False)).astype(np.intp)


def sampling_note(used: int, count: int) -> str:
    return f"On {used:,} of the {count:,} training rows." if used < count else ""


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def focused_input(context: Context) -> tuple[Matrix, Matrix]:
    """The row that the user points at, (1, columns), and the same as the model sees it."""
    context.reads |= {"focus", "plane"}
    row = context.fit.complete(focused_row(context.scene, context.data, context.window))
    return row, context.fit.inputs(row)


def places_of(context: Context, X: Matrix, y: Vector) -> Matrix | None:
    """Where the stage draws these rows, (2, rows), or None where it scatters them in bands."""
    plane = context.plane
    if any(axis["kind"] == "category" for axis in plane.axes):
        return None
    if len(plane.axes) == 1 and context.data.classify:
        return None
    places = plane.places(X) if len(X) else np.empty((len(plane.axes), 0))
    return places if len(places) == 2 else np.vstack([places, y])


def rings(context: Context, rows: Indices, color: Role = "ink", size: float = 7) -> list[Mark]:
    """A ring around each of these rows of the dataset, for the stage."""
    places = places_of(context, context.data.X[rows], context.data.y[rows])
    if places is None or not len(rows):
        return []
    return [Points(places[0], places[1], size=size, hollow=True, color=color)]


def dots(data: Dataset, rows: Indices, x: Vector, y: Vector, **look: Any) -> Points:
    """These rows of the dataset on a chart, in their classes' colours."""
    classes = data.y[rows] if data.classify else None
    return Points(x, y, rows=rows, classes=classes, color="muted", **look)


@dataclass(frozen=True)
class Frame:
    """A place s on the stage is the model's input `origin + (s − corner) @ stretch`."""

    corner: Vector
    origin: Vector
    stretch: Matrix  # (the stage's axes, the model's columns)
    is_whole: bool  # whether the stage shows every column, so that each input has one place

    def to_model(self, places: Matrix) -> Matrix:
        return np.asarray(self.origin + (places - self.corner) @ self.stretch)

    def to_stage(self, Z: Matrix) -> Matrix:
        """(…, columns) to (…, axes). Only for a whole frame."""
        return np.asarray(self.corner + (Z - self.origin) @ np.linalg.inv(self.stretch))


def shows_the_space(context: Context) -> bool:
    """Whether the stage has every column that the model measures in."""
    frame = frame_of(context)
    return frame is not None and frame.is_whole


def frame_of(context: Context) -> Frame | None:
    """None unless the stage's axes are columns of numbers."""
    plane, data = context.plane, context.data
    if not isinstance(plane, Slice) or not all(data.fields[c].is_number for c in plane.columns):
        return None
    columns = plane.columns

    def measure() -> Frame:
        corner = data.typical[columns]
        steps = np.maximum(np.abs(corner), 1)
        probes = np.tile(data.typical, (len(columns) + 1, 1))
        probes[1:, columns] += np.diag(steps)
        Z = context.fit.inputs(probes)
        stretch = (Z[1:] - Z[0]) / steps[:, None]
        is_square = len(data.fields) == len(columns) == Z.shape[1]
        return Frame(corner, Z[0], stretch, bool(is_square and np.linalg.det(stretch)))

    return context.remembered("frame", measure, columns)
