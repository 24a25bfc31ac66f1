"""Between the stage and the space in which a model measures, whose columns may be scaled."""

from dataclasses import dataclass

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.planes import Slice, focused_row
from pyml.lab.views import Context


def focused_input(context: Context) -> tuple[Matrix, Matrix]:
    """The row that the user points at, (1, columns), and the same as the model sees it."""
    context.reads |= {"focus", "plane"}
    row = context.fit.complete(focused_row(context.scene, context.data, context.window))
    return row, context.fit.inputs(row)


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
