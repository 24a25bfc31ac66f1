"""A box of points in three dimensions, seen from a chosen side, as marks for a flat chart."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.views import Axis, Labels, Mark, Segments

# One blank category gives an axis from −½ to ½ with no ticks. On y it runs downwards.
BLANK = Axis("", categories=[""])

_SHIFT = 0.08  # to the right, which leaves room for the upright axis's name
_CORNERS = np.array(list(product([-1.0, 1.0], repeat=3)))
_EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit])


@dataclass(frozen=True)
class Camera:
    """The box is drawn as a cube, whatever its sides. The third axis points up."""

    centre: Vector
    half_sides: Vector
    turn: float  # degrees about the third axis
    tilt: float  # degrees above the floor

    @classmethod
    def around(cls, points: Matrix, turn: float, tilt: float) -> "Camera":
        low, high = points.min(axis=0), points.max(axis=0)
        return cls((low + high) / 2, np.where(high > low, 0.52 * (high - low), 1), turn, tilt)

    def in_cube(self, points: Matrix) -> Matrix:
        """The box becomes the cube from −1 to 1."""
        return (points - self.centre) / self.half_sides

    def towards(self) -> Vector:
        """The direction from the cube to the eye."""
        return np.asarray(np.cross(*self._right_and_up()))

    def project(self, cube: Matrix) -> tuple[Matrix, Matrix]:
        """The chart's x and y of (…, 3). The scale allows for every turn, so turning keeps it."""
        right, up = self._right_and_up()
        tilt = math.radians(self.tilt)
        tallest = math.cos(tilt) + math.sqrt(2) * math.sin(tilt)
        return _SHIFT + cube @ right * (0.38 / math.sqrt(2)), cube @ up * (-0.48 / tallest)

    def box(self, names: list[str]) -> list[Mark]:
        """The cube's edges, with a name beside the lowest or leftmost edge along each axis."""
        x, y = self.project(_CORNERS[_EDGES])  # (edges, 2)
        marks: list[Mark] = [
            Segments(x[:, 0], y[:, 0], x[:, 1], y[:, 1], color="muted", width=1, opacity=0.35)
        ]
        x, y = x.mean(axis=1), y.mean(axis=1)
        for bit, name in zip((4, 2, 1), names, strict=True):
            edges = np.flatnonzero(_EDGES[:, 1] - _EDGES[:, 0] == bit)
            at = edges[(-x if bit == 1 else y)[edges].argmax()]
            label = Labels(x[at], y[at], name, "end" if x[at] < _SHIFT else "start", color="ink")
            label.dy = 0 if bit == 1 else 6
            marks.append(label)
        return marks

    def _right_and_up(self) -> tuple[Vector, Vector]:
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        right = np.array([math.cos(turn), -math.sin(turn), 0])
        away = np.array([math.sin(turn), math.cos(turn), 0])
        return right, away * math.sin(tilt) + [0, 0, math.cos(tilt)]


def plane_in_cube(normal: Vector, offset: float) -> Matrix:
    """The corners, in order, of the part of the plane normalᵀp + offset = 0 inside the cube."""
    heights = (_CORNERS @ normal + offset)[_EDGES]
    cut = (heights[:, 0] > 0) != (heights[:, 1] > 0)
    if not cut.any():
        return np.empty((0, 3))
    starts, ends = _CORNERS[_EDGES[cut].T]
    shares = heights[cut, 0] / (heights[cut, 0] - heights[cut, 1])
    corners = starts + shares[:, None] * (ends - starts)
    u, v = np.delete(corners - corners.mean(axis=0), np.abs(normal).argmax(), axis=1).T
    return np.asarray(corners[np.arctan2(v, u).argsort()])
