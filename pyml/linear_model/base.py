"""What the linear models share: the score wᵀx + b, and taking their answer from a solver."""

import copy
import warnings
from typing import Any, ClassVar, Literal, Self

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import BaseEstimator, Regressor, ScoringClassifier, clone
from pyml.class_weights import ClassWeight, weigh_classes
from pyml.exceptions import ConvergenceWarning
from pyml.linear_model import descent
from pyml.linear_model.objective import Objective
from pyml.linear_model.trace import Trace
from pyml.parameters import Count, Positive, Seed, estimator
from pyml.validation import check_targets, check_weights


@estimator
class LinearModel(BaseEstimator):
    """After an iterative fit, these hold the solver's path, from its starting point on:

    coef_path_, intercept_path_    `coef_` and `intercept_` at each point
    loss_curve_                    the objective there
    path_steps_                    the iteration there; fractions lie within a pass of SGD
    """

    fit_intercept: bool = True

    _allows_sparse: ClassVar[bool] = True

    def _read(self, X: Data, y: Data, sample_weight: Data) -> tuple[Any, Labels, Vector]:
        raise NotImplementedError

    def at_iteration(self, iteration: float) -> Self:
        """A copy of the model as it was at the last point of its path up to this iteration."""
        point = max(int(np.searchsorted(self.path_steps_, iteration, side="right")) - 1, 0)
        then = copy.copy(self)
        then.coef_, then.intercept_ = self.coef_path_[point], self.intercept_path_[point]
        return then

    def _weights(self) -> tuple[Matrix, Any]:
        """w and b, in the shapes that make `X @ w.T + b` the model's primitive."""
        return self.coef_, self.intercept_

    def _raw(self, X: Any) -> Matrix:
        coef, intercept = self._weights()
        return np.asarray(X @ coef.T + intercept)

    def _keep(self, objective: Objective, trace: Trace, advice: str = "Raise max_iter.") -> None:
        """Take the answer and the path, and warn if the solver did not arrive."""
        steps, thetas, values = zip(*trace.points, strict=True)
        coefs, intercepts = objective.coefficients(np.array([*thetas, trace.theta]))
        if self._kind() == "classifier" and coefs.ndim == 2:
            coefs, intercepts = coefs[:, None], intercepts[:, None]
        self.coef_: Matrix = coefs[-1].copy()
        self.intercept_: Any = intercepts[-1].copy()
        self.coef_path_, self.intercept_path_ = coefs[:-1], intercepts[:-1]
        self.loss_curve_ = np.array(values) * objective.y_scale * objective.y_scale
        self.path_steps_ = np.array(steps, dtype=np.float64)
        self.n_iter_: Any = trace.iterations
        self.converged_ = trace.outcome == "converged"
        self.diverged_ = trace.outcome == "diverged"
        if self.diverged_:
            message = f"diverged: its steps overshoot, so it keeps its best point. {advice}"
        elif not self.converged_ and self._has_optimum():
            message = f"had not converged when it stopped at iteration {self.n_iter_}. {advice}"
        else:
            return
        warnings.warn(f"{type(self).__name__} {message}", ConvergenceWarning, stacklevel=3)

    def _has_optimum(self) -> bool:
        return True


class LinearRegressor(LinearModel, Regressor):
    def _read(self, X: Data, y: Data, sample_weight: Data) -> tuple[Any, Vector, Vector]:
        X = self._start_fit(X)
        return _counted_rows(X, check_targets(y, len(X)), check_weights(sample_weight, len(X)))


@estimator
class LinearClassifier(LinearModel, ScoringClassifier):
    class_weight: ClassWeight = None

    def _read(self, X: Data, y: Data, sample_weight: Data) -> tuple[Any, Indices, Vector]:
        X = self._start_fit(X)
        codes, weights = self._read_labels(y, len(X)), check_weights(sample_weight, len(X))
        by_class = weigh_classes(self.class_weight, self.classes_, codes, weights)
        return _counted_rows(X, codes, weights * by_class[codes])

    def _weights(self) -> tuple[Matrix, Any]:
        if len(self.classes_) == 2:
            return self.coef_[0], self.intercept_[0]
        return self.coef_, self.intercept_

    def _keep_nothing(self, objective: Objective) -> None:
        """With one class there is nothing to learn."""
        trace = Trace(objective.zeros(), 0.0)
        trace.outcome = "converged"
        self._keep(objective, trace)


@estimator
class DescentSolvers(LinearModel):
    """The settings of `solver="gd"` and `solver="sgd"`. Such a fit also gives `learning_rate_`."""

    learning_rate: Positive | Literal["auto"] = "auto"
    batch_size: Count | Literal["auto"] = "auto"
    random_state: Seed = None

    def loss_at(self, X: Data, y: Data, coefs: Data, intercepts: Data) -> Vector:
        """What `loss_curve_` would be on these rows, at each of a stack of coefficients.

        They are shaped like `coef_path_` and `intercept_path_`. The model need not be fitted.
        """
        blank = clone(self)
        objective = blank._objective(*blank._read(X, y, None))
        return objective.at_coefficients(np.asarray(coefs, float), np.asarray(intercepts, float))

    def _objective(self, X: Any, y: Labels, weights: Vector) -> Objective:
        raise NotImplementedError

    def _descend(self, objective: Objective, stochastic: bool, max_iter: int, tol: float) -> None:
        size = len(objective.y)
        if stochastic:
            size = (
                descent.default_batch_size(size) if self.batch_size == "auto" else self.batch_size
            )
        safe = descent.safe_rate(objective, size)
        rate = safe if self.learning_rate == "auto" else self.learning_rate
        if stochastic:
            rng = np.random.default_rng(self.random_state)
            schedule = descent.Schedule(size, lambda _: rate, safe, self.learning_rate == "auto")
            trace = descent.stochastic_descent(objective, schedule, max_iter, tol, rng)
        else:
            trace = descent.gradient_descent(objective, rate, max_iter, tol)
        self.learning_rate_ = rate
        advice = "Raise max_iter or learning_rate." if rate < safe else "Raise max_iter."
        if trace.outcome == "diverged":
            advice = f"Lower the step: learning_rate is {rate:g}, and {safe:.2g} is safe here."
        self._keep(objective, trace, advice)


def _counted_rows(X: Any, y: Labels, weights: Vector) -> tuple[Any, Labels, Vector]:
    """Leave out the rows without weight, so that they cannot even affect the columns' scales."""
    if weights.all():
        return X, y, weights
    counted = np.flatnonzero(weights)
    return X[counted], y[counted], weights[counted]
