"""A linear model on powers or splines of the columns, without making those for every pixel.

Splines treat each column alone, so the score is an outer sum. Powers give a polynomial in the
two axes, which is two small products:

    s(x, y) = Σ c_ij·yⁱxʲ = [1 y y² …]·C·[1 x x² …]ᵀ
"""

from functools import reduce
from typing import Any

import numpy as np

from pyml.arrays import Matrix
from pyml.base import check_is_fitted
from pyml.grid.lattice import Grid
from pyml.linear_model.base import LinearModel
from pyml.preprocessing import PolynomialFeatures, SplineTransformer


def expanded_scores(steps: list[Any], model: LinearModel, grid: Grid) -> Matrix:
    """`model._raw` after these steps: one expansion, with any scalers before and after it."""
    check_is_fitted(model)
    at = next(i for i, s in enumerate(steps) if type(s) in (PolynomialFeatures, SplineTransformer))
    grid = grid.mapped(lambda X: _through(steps[:at], X))
    if isinstance(steps[at], PolynomialFeatures):
        image = _polynomial(steps[at], *_unscaled(model, steps[at + 1 :]), grid)
    else:
        image = _additive(steps[at:], model, grid)
    return image.reshape(*image.shape[:-2], grid.size).T


def _through(steps: list[Any], X: Matrix) -> Matrix:
    return reduce(lambda rows, step: step.transform(rows), steps, X)


def _unscaled(model: LinearModel, scalers: list[Any]) -> tuple[Matrix, Any]:
    """The w and b that act on the terms as they are before scaling."""
    coef, intercept = model._weights()
    for scaler in reversed(scalers):
        if hasattr(scaler, "_map"):  # an imputer changes nothing here
            centre, scale = scaler._map()
            low, high = getattr(scaler, "feature_range", (0, 1))
            intercept = intercept + low * coef.sum(axis=-1)
            coef = coef * (high - low) / scale
            intercept = intercept - (coef * centre).sum(axis=-1)
    return coef, intercept


def _polynomial(features: PolynomialFeatures, coef: Matrix, intercept: Any, grid: Grid) -> Matrix:
    across, up = grid.columns
    powers, exponents = features.powers_, np.arange(features.degree + 1)
    fixed = grid.anchor.copy()
    fixed[across] = fixed[up] = 1
    C = np.zeros((*coef.shape[:-1], len(exponents), len(exponents)))
    cells: Any = (..., powers[:, up], powers[:, across])
    np.add.at(C, cells, coef * (fixed**powers).prod(axis=1))
    C[..., 0, 0] += intercept
    by_power_of_y = C @ grid.xs ** exponents[:, None]
    return np.asarray(np.einsum("yi,...ix->...yx", grid.ys[:, None] ** exponents, by_power_of_y))


def _additive(steps: list[Any], model: LinearModel, grid: Grid) -> Matrix:
    """The scores along the first row, plus how they change up the first column."""
    row, column = (
        model._raw(_through(steps, Grid(xs, ys, grid.columns, grid.anchor).points())).T
        for xs, ys in ((grid.xs, grid.ys[:1]), (grid.xs[:1], grid.ys))
    )
    return np.add((column - column[..., :1])[..., None], row[..., None, :], order="C")
