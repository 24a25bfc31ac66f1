"""Stochastic gradient descent with a choice of loss, penalty and schedule.

    minimise  Σ weightᵢ·L(yᵢ, wᵀxᵢ + b) / Σ weightᵢ + α·r·‖w‖₁ + α·(1 − r)/2·‖w‖₂²

The step for one row, after t rows:

    "constant"      eta0                "adaptive"    eta0, halved whenever the loss rises
    "invscaling"    eta0 / t^power_t    "optimal"     the largest safe step, halved likewise

Rows are taken in small batches, whose steps add up as far as that is safe.
"""

import dataclasses
from typing import Literal, Self

import numpy as np

from pyml.arrays import Data, Labels, Matrix
from pyml.base import ProbabilisticClassifier
from pyml.composite import offered_if
from pyml.linear_model import descent
from pyml.linear_model.base import LinearClassifier, LinearModel, LinearRegressor
from pyml.linear_model.design import standardise
from pyml.linear_model.objective import Objective
from pyml.losses import HingeLoss, SlopedLoss, SquaredLoss, log_loss_for
from pyml.parameters import Count, NonNegative, Positive, Proportion, Seed, Whole, estimator

_Schedule = Literal["constant", "optimal", "invscaling", "adaptive"]


@estimator
class _Stochastic(LinearModel):
    penalty: Literal["l2", "l1", "elasticnet"] | None = "l2"
    alpha: NonNegative = 1e-4
    l1_ratio: Proportion = 0.15
    learning_rate: _Schedule = "optimal"
    eta0: Positive = 0.01
    power_t: NonNegative = 0.5
    max_iter: Count = 1000
    tol: NonNegative | None = 1e-3
    n_iter_no_change: Count = 5
    shuffle: bool = True
    random_state: Seed = None
    verbose: Whole | bool = 0

    def _minimise(self, X: Data, y: Labels, weights: Matrix, loss: SlopedLoss) -> None:
        alpha = 0.0 if self.penalty is None else self.alpha
        ratio = {"l1": 1.0, "l2": 0.0}.get(str(self.penalty), self.l1_ratio)
        design = standardise(X, weights, self.fit_intercept)
        objective = Objective(design, y, loss, alpha * ratio, alpha * (1 - ratio))
        rng = np.random.default_rng(self.random_state)
        schedule = self._schedule(objective)
        trace = descent.stochastic_descent(objective, schedule, self.max_iter, self.tol, rng)
        advice = "Raise max_iter."
        if trace.outcome == "diverged":
            advice = f"Lower the step: eta0 is {self.eta0:g}, and {schedule.safe_rate:.2g} is safe."
        self._keep(objective, trace, advice)

    def _schedule(self, objective: Objective) -> descent.Schedule:
        size = descent.default_batch_size(len(objective.y))
        safe = descent.safe_rate(objective, size)

        def rate(seen: int) -> float:
            if self.learning_rate == "optimal":
                return safe
            power = self.power_t if self.learning_rate == "invscaling" else 0
            for_one_row = self.eta0 * float(seen + 1) ** -power
            return float(max(for_one_row, min(size * for_one_row, safe)))

        adaptive = self.learning_rate in ("optimal", "adaptive")
        return descent.Schedule(size, rate, safe, adaptive, self.n_iter_no_change, self.shuffle)


@estimator
class SGDRegressor(_Stochastic, LinearRegressor):
    """L is half the squared error."""

    loss: Literal["squared_error"] = dataclasses.field(default="squared_error", kw_only=False)
    learning_rate: _Schedule = "invscaling"
    power_t: NonNegative = 0.25

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        self._minimise(*self._read(X, y, sample_weight), SquaredLoss(0.5))
        self.intercept_, self.intercept_path_ = self.intercept_[None], self.intercept_path_[:, None]
        return self


def _has_probabilities(model: "SGDClassifier", _: str) -> bool:
    return model.loss == "log_loss"


@estimator
class SGDClassifier(_Stochastic, LinearClassifier, ProbabilisticClassifier):
    """The hinge loss gives a linear SVM, and the log loss logistic regression."""

    loss: Literal["hinge", "log_loss"] = dataclasses.field(default="hinge", kw_only=False)
    n_jobs: int | None = None

    predict_proba = offered_if(_has_probabilities)(ProbabilisticClassifier.predict_proba)
    predict_log_proba = offered_if(_has_probabilities)(ProbabilisticClassifier.predict_log_proba)

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X, codes, weights = self._read(X, y, sample_weight)
        classes = len(self.classes_)
        if classes == 1:
            self._keep_nothing(Objective(standardise(X, weights, False), codes, HingeLoss()))
        elif self.loss == "log_loss":
            self._minimise(X, codes, weights, log_loss_for(classes))
        else:
            loss = HingeLoss() if classes == 2 else _EachAgainstTheRest(classes)
            self._minimise(X, codes, weights, loss)
        return self


class _EachAgainstTheRest(SlopedLoss):
    """The sum of one hinge loss for each class, on that class's score."""

    def __init__(self, classes: int) -> None:
        self.classes, self.score_shape = classes, (classes,)

    def value(self, y: Labels, z: Matrix) -> Matrix:
        return np.asarray(HingeLoss().value(y[:, None] == np.arange(self.classes), z).sum(axis=1))

    def gradient(self, y: Labels, z: Matrix) -> Matrix:
        return HingeLoss().gradient(y[:, None] == np.arange(self.classes), z)
