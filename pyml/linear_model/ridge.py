"""Ridge regression: least squares that also keeps w short.

    minimise  Σ weightᵢ·(yᵢ − wᵀxᵢ − b)² + α·‖w‖₂²

This is least squares with one more row for each column, which asks that √α·w_j be 0. The data
are factored once, and every α then needs only the small factor.
"""

import dataclasses
from typing import Literal, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Matrix, Vector
from pyml.linear_model.base import LinearRegressor
from pyml.linear_model.design import standardise
from pyml.linear_model.factorisation import Factorisation
from pyml.linear_model.newton import newton
from pyml.linear_model.objective import Objective
from pyml.losses import SquaredLoss
from pyml.parameters import Count, NonNegative, Seed, estimator
from pyml.sparse import SparseMatrix

_Exact = Literal["auto", "svd", "cholesky", "lsqr", "sparse_cg", "sag", "saga"]


@estimator
class Ridge(LinearRegressor):
    """Every `solver` gives the exact solution. `max_iter` and `tol` serve sparse X."""

    alpha: NonNegative = dataclasses.field(default=1.0, kw_only=False)
    solver: _Exact = "auto"
    max_iter: Count | None = None
    tol: NonNegative = 1e-4
    copy_X: bool = True
    random_state: Seed = None

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X, y, weights = self._read(X, y, sample_weight)
        if isinstance(X, SparseMatrix):
            design = standardise(X, weights, self.fit_intercept)
            objective = Objective(design, y, SquaredLoss(), l2=2 * self.alpha / weights.sum())
            self._keep(objective, newton(objective, self.max_iter or 100, self.tol))
            return self
        factors = Factorisation(X, weights, self.fit_intercept, y)
        self.coef_ = ridge_coefficients(factors, np.array([self.alpha], dtype=np.float64))[0]
        self.intercept_ = float(factors.y_centre - self.coef_ @ factors.centre)
        self.n_iter_ = 1
        return self


def ridge_coefficients(factors: Factorisation, alphas: Vector) -> Matrix:
    """w for each α, (alphas, columns)."""
    R = factors.strengths[:, None] * factors.directions  # (rank, columns)
    rank, columns = R.shape
    penalties = alphas / factors.total_weight
    if columns > 2 * rank:
        # With so many columns, work in the span of the rows, where each direction shrinks alone.
        U, s, Vt = np.linalg.svd(R * factors.scale, full_matrices=False)
        shrunk = s / (s**2 + np.maximum(penalties, 1e-300)[:, None])
        coefs = (shrunk * (factors.y_along @ U)) @ Vt
    else:
        coefs = np.zeros((len(alphas), columns))
        stacked = np.zeros((rank + columns, columns + 1))
        stacked[:rank, :-1], stacked[:rank, -1] = R, factors.y_along
        for k in progress.each(np.flatnonzero(alphas).tolist()):
            np.fill_diagonal(stacked[rank:], penalties[k] ** 0.5 / factors.scale)
            triangle = np.asarray(np.linalg.qr(stacked, mode="r"))[:columns]
            coefs[k] = np.linalg.solve(triangle[:, :-1], triangle[:, -1]) / factors.scale
    if not alphas.all():
        coefs[alphas == 0] = factors.solve()[0]
    return np.asarray(coefs)
