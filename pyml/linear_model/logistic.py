"""Logistic regression: a linear score, turned into probabilities.

    two classes:  p(second | x) = σ(wᵀx + b)        more:  p(c | x) ∝ exp(w_cᵀx + b_c)

    minimise  C·Σ weightᵢ·(−log p(yᵢ | xᵢ)) + r·‖w‖₁ + (1 − r)/2·‖w‖₂²        r = l1_ratio

With C = ∞ this is maximum likelihood, which has no answer if the classes are separable.
"""

import dataclasses
import warnings
from typing import Any, Literal, Self

import numpy as np

from pyml.arrays import Data, Labels, Vector
from pyml.base import ProbabilisticClassifier
from pyml.exceptions import ConvergenceWarning
from pyml.linear_model.base import DescentSolvers, LinearClassifier
from pyml.linear_model.design import standardise
from pyml.linear_model.newton import newton
from pyml.linear_model.objective import Objective
from pyml.linear_model.separation import Separation, separation_of
from pyml.losses import log_loss_for
from pyml.parameters import Count, NonNegative, PositiveOrInfinite, Proportion, Whole, estimator

# scikit-learn's solvers all aim at the same optimum, so their names mean Newton's method here.
_Exact = Literal["newton", "lbfgs", "liblinear", "newton-cg", "newton-cholesky", "sag", "saga"]


@estimator
class LogisticRegression(DescentSolvers, LinearClassifier, ProbabilisticClassifier):
    """`separation_` says how the classes are separable, if they are and there is no penalty.

    `loss_curve_` is the objective over C·Σ weightᵢ: the mean log loss, plus the penalty.
    """

    penalty: Literal["deprecated", "l1", "l2", "elasticnet"] | None = dataclasses.field(
        default="deprecated", kw_only=False
    )
    C: PositiveOrInfinite = 1.0
    l1_ratio: Proportion | None = 0.0
    solver: _Exact | Literal["gd", "sgd"] = "newton"
    max_iter: Count = 100
    tol: NonNegative = 1e-4
    n_jobs: int | None = None
    verbose: Whole | bool = 0

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        self._minimise(self._objective(*self._read(X, y, sample_weight)))
        self.n_iter_ = np.array([self.n_iter_])
        if self.separation_ is not None:
            self.converged_ = False
            message = self.separation_.describe(getattr(self, "feature_names_in_", None))
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def _objective(self, X: Any, y: Labels, weights: Vector) -> Objective:
        design = standardise(X, weights, self.fit_intercept)
        strength = 0.0 if self.penalty is None else 1 / (self.C * float(weights.sum()))
        ratio = {"l1": 1.0, "l2": 0.0}.get(str(self.penalty), self.l1_ratio or 0.0)
        loss = log_loss_for(len(self.classes_))
        return Objective(design, y, loss, strength * ratio, strength * (1 - ratio))

    def _minimise(self, objective: Objective) -> None:
        self.separation_: Separation | None
        unpenalised = not (objective.has_l1 or objective.has_l2)
        if len(self.classes_) == 1:
            self.separation_ = None
            self._keep_nothing(objective)
        elif self.solver in ("gd", "sgd"):
            self.separation_ = separation_of(objective) if unpenalised else None
            self._descend(objective, self.solver == "sgd", self.max_iter, self.tol)
        else:
            trace = newton(objective, self.max_iter, self.tol)
            last = trace.theta if trace.outcome == "converged" and self.tol <= 1e-4 else None
            self.separation_ = separation_of(objective, last) if unpenalised else None
            self._keep(objective, trace)

    def _has_optimum(self) -> bool:
        return self.separation_ is None
