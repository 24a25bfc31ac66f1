"""A wrapper on a grid merges what its members answer there, each by its own shortcut."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Matrix
from pyml.grid.answers import OnGrid
from pyml.grid.lattice import Grid
from pyml.wrapping import Answers, OnRows, Wrapper


def through_members(model: Wrapper, grid: Grid) -> Matrix:
    return model._combine(GridQuery(grid))


@dataclass
class GridQuery:
    grid: Grid

    @property
    def size(self) -> int:
        return self.grid.size

    def points(self) -> Matrix:
        return self.grid.points()

    def ask(self, member: Any, columns: Indices | None = None) -> Answers:
        grid = self.grid
        if columns is None:
            return OnGrid(member, grid)
        across, down = ((columns == column).nonzero()[0] for column in grid.columns)
        if len(across) == len(down) == 1:
            axes = int(across[0]), int(down[0])
            return OnGrid(member, Grid(grid.xs, grid.ys, axes, grid.anchor[columns]))
        return _OnSomeAxes(member, grid, columns)


class _OnSomeAxes(OnRows):
    """A member whose columns form no grid. Along an axis that it lacks, its answer is constant."""

    def __init__(self, model: Any, grid: Grid, columns: Indices) -> None:
        xs = grid.xs if grid.columns[0] in columns else grid.xs[:1]
        ys = grid.ys if grid.columns[1] in columns else grid.ys[:1]
        self.model, self.columns = model, columns
        self.grid, self.seen = grid, Grid(xs, ys, grid.columns, grid.anchor)

    def _call(self, method: str) -> Labels:
        bands = self.seen.bands((1 << 20) // len(self.grid.anchor))
        answer = getattr(self.model, method)
        seen = np.concatenate([answer(band.points()[:, self.columns]) for band in bands])
        rest = seen.shape[1:]
        image = np.broadcast_to(seen.reshape(self.seen.shape + rest), self.grid.shape + rest)
        return image.reshape(self.grid.size, *rest)
