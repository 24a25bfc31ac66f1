"""A linear score on a grid is an outer sum: one term for the pixel's column, one for its row.

s(xs[j], ys[i]) = w₁·xs[j] + (w₂·ys[i] + the rest, which is the same everywhere)
"""

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.grid.lattice import Grid
from pyml.grid.registry import shortcut
from pyml.linear_model import (
    ElasticNet,
    Lasso,
    LinearRegression,
    LogisticRegression,
    Ridge,
    SGDClassifier,
    SGDRegressor,
)
from pyml.linear_model.base import LinearModel


def linear_scores(coef: Matrix, intercept: Vector | float, grid: Grid) -> Matrix:
    """`grid.points() @ coef.T + intercept`. `coef` is (columns,) or (classes, columns)."""
    across, down = grid.columns
    fixed = grid.anchor.copy()
    fixed[across] = fixed[down] = 0
    rest = np.asarray(coef @ fixed + intercept)
    by_column = coef[..., across, None, None] * grid.xs
    by_row = coef[..., down, None, None] * grid.ys[:, None] + rest[..., None, None]
    return (by_row + by_column).reshape(*coef.shape[:-1], grid.size).T


@shortcut(
    LinearRegression, Ridge, Lasso, ElasticNet, SGDRegressor, LogisticRegression, SGDClassifier
)
def _scores(model: LinearModel, grid: Grid) -> Matrix:
    return linear_scores(*model._weights(), grid)
