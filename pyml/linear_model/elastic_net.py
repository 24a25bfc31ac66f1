"""The lasso and the elastic net: least squares with a penalty that sets coefficients to zero.

    minimise  Σ weightᵢ·(yᵢ − wᵀxᵢ − b)² / (2·Σ weightᵢ) + α·r·‖w‖₁ + α·(1 − r)/2·‖w‖₂²

r is `l1_ratio`, and 1 for the lasso. w_j stays exactly 0 as long as its column's covariance with
the residuals is no more than α·r.
"""

import dataclasses
from typing import Literal, Self

import numpy as np

from pyml.arrays import Data, Matrix
from pyml.linear_model.base import LinearRegressor
from pyml.linear_model.design import standardise
from pyml.linear_model.newton import newton
from pyml.linear_model.objective import Objective, soft_threshold
from pyml.losses import SquaredLoss
from pyml.parameters import Count, NonNegative, Proportion, Seed, estimator


@estimator
class _Selecting(LinearRegressor):
    """`dual_gap_` bounds how far the objective is above its minimum."""

    alpha: NonNegative = dataclasses.field(default=1.0, kw_only=False)
    max_iter: Count = 1000
    tol: NonNegative = 1e-4
    selection: Literal["cyclic", "random"] = "cyclic"
    copy_X: bool = True
    random_state: Seed = None

    def _l1_ratio(self) -> float:
        return 1.0

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X, y, weights = self._read(X, y, sample_weight)
        l1, l2 = self.alpha * self._l1_ratio(), self.alpha * (1 - self._l1_ratio())
        design = standardise(X, weights, self.fit_intercept)
        objective = Objective(design, y, SquaredLoss(0.5), l1, l2)
        trace = newton(objective, self.max_iter, self.tol)
        self._keep(objective, trace)
        self.dual_gap_ = duality_gap(objective, trace.theta)
        return self


@estimator
class Lasso(_Selecting):
    """The penalty is α·‖w‖₁."""


@estimator
class ElasticNet(_Selecting):
    """The L2 part shares the weight among correlated columns, where the lasso picks one."""

    l1_ratio: Proportion = 0.5

    def _l1_ratio(self) -> float:
        return self.l1_ratio


def duality_gap(objective: Objective, theta: Matrix) -> float:
    """The objective minus a lower bound on its minimum, which the residuals provide."""
    value, scores = objective.evaluate(theta)
    loss = float(objective.design.shares @ objective.loss.value(objective.y, scores))
    pull = -objective.loss_gradient(scores)[1:]  # each column's covariance with the residuals
    l1, l2, penalty = objective.l1[1:], objective.l2[1:], value - loss
    if objective.has_l2:
        beyond = soft_threshold(pull, l1) ** 2 / np.maximum(2 * l2, 1e-300)
        gap = penalty - pull @ theta[1:] + beyond.sum()
    else:
        # The bound holds only for residuals shrunk until no column pulls harder than its l1.
        over = np.abs(pull) > l1
        shrink = (l1[over] / np.abs(pull[over])).min(initial=1.0)
        gap = penalty - shrink * (pull @ theta[1:]) + (1 - shrink) ** 2 * loss
    return max(float(gap), 0.0) * objective.y_scale * objective.y_scale
