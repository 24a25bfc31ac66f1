"""Support vector regression: the flattest function that keeps the points within a tube.

    minimise  ½‖w‖² + C Σ max(0, |yᵢ − f(xᵢ)| − ε)

In the dual each row has two variables. One lies in [0, C] and pulls f up towards yᵢ − ε; the other
lies in [−C, 0] and pulls it down towards yᵢ + ε. For a row inside the tube both are zero.
"""

from typing import Self

import numpy as np

from pyml.arrays import Data
from pyml.base import Regressor
from pyml.parameters import NonNegative, Positive, estimator
from pyml.svm.machine import Machine, SupportVectorModel
from pyml.validation import check_targets, check_weights


@estimator
class SVR(SupportVectorModel, Regressor):
    """Beyond scikit-learn's attributes, a fit gives:

    slack_    how far each training row lies outside the tube
    gamma_    the γ that "scale" or "auto" came to
    """

    C: Positive = 1.0
    epsilon: NonNegative = 0.1

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        rows = len(X)
        y, weights = check_targets(y, rows), check_weights(sample_weight, rows)
        level = float(weights @ y / weights.sum())  # taken out, so that it costs no digits
        y = y - level
        prices, zeros = self.C * weights, np.zeros(rows)
        solution = self._solve(
            self._choose_kernel(X, weights),
            targets=np.concatenate((y - self.epsilon, y + self.epsilon)),
            lower=np.concatenate((zeros, -prices)),
            upper=np.concatenate((prices, zeros)),
        )

        beta = solution.beta[:rows] + solution.beta[rows:]
        support = beta.nonzero()[0]
        intercept = solution.intercept + level
        machine = Machine(np.arange(len(support)), beta[support], intercept, solution.squared_norm)
        self._keep(X, support, [machine])
        self.dual_coef_ = beta[None, support]
        self.n_support_ = np.array([len(support)])
        self.n_iter_ = solution.steps
        self.slack_ = np.maximum(np.abs(y - solution.scores[:rows]) - self.epsilon, 0)
        self._check_convergence([solution])
        return self
