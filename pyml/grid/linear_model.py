"""A linear score on a grid is an outer sum: one term for the pixel's column, one for its row.

s(xs[j], ys[i]) = w₁·xs[j] + (w₂·ys[i] + the rest, which is the same everywhere)
"""

from pyml.arrays import Matrix
from pyml.grid.lattice import Grid
from pyml.grid.outer_sum import linear_scores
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


@shortcut(
    LinearRegression, Ridge, Lasso, ElasticNet, SGDRegressor, LogisticRegression, SGDClassifier
)
def _scores(model: LinearModel, grid: Grid) -> Matrix:
    return linear_scores(*model._weights(), grid)
