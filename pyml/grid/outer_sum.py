"""A linear score on a grid is the outer sum of a row and a column. Several families share it."""

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.grid.lattice import Grid


def linear_scores(coef: Matrix, intercept: Vector | float, grid: Grid) -> Matrix:
    """`grid.points() @ coef.T + intercept`. `coef` is (columns,) or (classes, columns)."""
    across, down = grid.columns
    fixed = grid.anchor.copy()
    fixed[across] = fixed[down] = 0
    rest = np.asarray(coef @ fixed + intercept)
    by_column = coef[..., across, None, None] * grid.xs
    by_row = coef[..., down, None, None] * grid.ys[:, None] + rest[..., None, None]
    return (by_row + by_column).reshape(*coef.shape[:-1], grid.size).T
