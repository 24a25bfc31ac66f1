"""A grid of query points: two columns vary, and any others stay at an anchor."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from pyml.arrays import Matrix, Vector


@dataclass(frozen=True, eq=False)
class Grid:
    """The points (xs[j], ys[i]), numbered i·len(xs) + j. Neither axis need be evenly spaced."""

    xs: Vector  # ascending values of columns[0]
    ys: Vector  # ascending values of columns[1]
    columns: tuple[int, int] = (0, 1)
    anchor: Vector = field(default_factory=lambda: np.zeros(2))  # one value for every column

    def __post_init__(self) -> None:
        for name in ("xs", "ys", "anchor"):
            values = np.asarray(getattr(self, name), dtype=np.float64)
            if values.ndim != 1 or not len(values) or not np.isfinite(values).all():
                raise ValueError(f"A grid's {name} must be a list of finite numbers.")
            if name != "anchor" and (values[1:] < values[:-1]).any():
                raise ValueError(f"A grid's {name} must be in ascending order.")
            object.__setattr__(self, name, values)
        if len({*self.columns} & {*range(len(self.anchor))}) != 2:
            raise ValueError(f"columns is {self.columns} but must name two columns of the anchor.")

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys), len(self.xs)

    @property
    def size(self) -> int:
        return len(self.ys) * len(self.xs)

    def points(self) -> Matrix:
        """Every point as a row, (size, columns)."""
        points = np.empty((*self.shape, len(self.anchor)))
        points[:] = self.anchor
        points[:, :, self.columns[0]] = self.xs
        points[:, :, self.columns[1]] = self.ys[:, None]
        return points.reshape(self.size, -1)

    def bands(self, most_points: int) -> list["Grid"]:
        """This grid cut into runs of whole rows, to bound memory."""
        step = max(1, most_points // len(self.xs))
        return [
            Grid(self.xs, self.ys[start : start + step], self.columns, self.anchor)
            for start in range(0, len(self.ys), step)
        ]

    def mapped(self, transform: Callable[[Matrix], Matrix]) -> "Grid":
        """The image of this grid under a map that treats each column alone and keeps its order."""
        width = len(self.xs)
        rows = np.tile(self.anchor, (1 + width + len(self.ys), 1))
        rows[1 : 1 + width, self.columns[0]] = self.xs
        rows[1 + width :, self.columns[1]] = self.ys
        rows = transform(rows)
        xs, ys = rows[1 : 1 + width, self.columns[0]], rows[1 + width :, self.columns[1]]
        return Grid(xs, ys, self.columns, rows[0])
