"""Linear regression: the w and b with the least squared error.

    minimise  Σ weightᵢ·(yᵢ − wᵀxᵢ − b)²

The exact solution comes from a QR factorisation. Descent reaches the same one step by step.
"""

from typing import Any, Literal, Self

from pyml.arrays import Data, Labels, Vector
from pyml.linear_model.base import DescentSolvers, LinearRegressor
from pyml.linear_model.design import standardise
from pyml.linear_model.factorisation import Factorisation
from pyml.linear_model.newton import newton
from pyml.linear_model.objective import Objective
from pyml.losses import SquaredLoss
from pyml.parameters import Count, NonNegative, estimator
from pyml.sparse import SparseMatrix


@estimator
class LinearRegression(DescentSolvers, LinearRegressor):
    """An exact fit to dense X also gives `rank_` and `singular_`, both of the centred X, and
    `dependent_`, which marks the columns whose coefficients the data do not determine.

    `loss_curve_` is the mean squared error.
    """

    solver: Literal["exact", "gd", "sgd"] = "exact"
    max_iter: Count = 1000
    tol: NonNegative = 1e-6
    copy_X: bool = True
    n_jobs: int | None = None

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X, y, weights = self._read(X, y, sample_weight)
        if self.solver == "exact" and not isinstance(X, SparseMatrix):
            factors = Factorisation(X, weights, self.fit_intercept, y)
            self.coef_, self.intercept_ = factors.solve()
            self.rank_ = factors.rank - self.fit_intercept
            self.singular_, self.dependent_ = factors.singular_values(), factors.dependent
            self.n_iter_ = 1
            return self
        objective = self._objective(X, y, weights)
        if self.solver == "exact":
            self._keep(objective, newton(objective, self.max_iter, self.tol))
        else:
            self._descend(objective, self.solver == "sgd", self.max_iter, self.tol)
        return self

    def _objective(self, X: Any, y: Labels, weights: Vector) -> Objective:
        return Objective(standardise(X, weights, self.fit_intercept), y, SquaredLoss())
