"""Bernoulli naive Bayes: each column is present (b = 1) or absent (b = 0), and both are evidence.

    log p(x | c) = Σ_j log(1 − θ_cj)  +  Σ_j b_j log(θ_cj / (1 − θ_cj))

θ_cj is the smoothed share of class c's rows that have column j. Written this way, the sum visits
only what is present, which keeps sparse rows cheap.
"""

import math
from typing import Any, ClassVar

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.generative.statistics import Groups
from pyml.naive_bayes.discrete import DiscreteNB, draw_rows, smoothed_log_shares
from pyml.parameters import Finite, estimator
from pyml.sparse import SparseMatrix


class Bernoullis:
    def __init__(
        self, X: Matrix | SparseMatrix, groups: Groups, alpha: float, threshold: float
    ) -> None:
        self._threshold, self._sparse = threshold, isinstance(X, SparseMatrix)
        self.counts = groups.sums(self._presences(X))
        absences = np.maximum(groups.totals[:, None] - self.counts, 0)
        log_shares = smoothed_log_shares(np.dstack([absences, self.counts]), alpha)
        self.log_absent, self.log_present = log_shares[..., 0].copy(), log_shares[..., 1].copy()

    def _presences(self, X: Matrix | SparseMatrix) -> Matrix | SparseMatrix:
        if not isinstance(X, SparseMatrix):
            return np.greater(X, self._threshold).astype(np.float64)
        if self._threshold < 0:
            raise ValueError(
                f"binarize is {self._threshold:g}, which would make every empty cell of a sparse "
                "matrix present. Use 0 or more."
            )
        return X.with_data((X.data > self._threshold).astype(np.float64))

    def of_rows(self, X: Matrix | SparseMatrix) -> Matrix:
        log_odds = self.log_present - self.log_absent
        return np.asarray((self._presences(X) @ log_odds.T + self.log_absent.sum(axis=1)).T)

    def of_cells(self, values: Vector, columns: Indices) -> Matrix:
        present = values > self._threshold
        return np.where(present, self.log_present[:, columns], self.log_absent[:, columns])

    def sample(self, codes: Indices, rng: np.random.Generator) -> Any:
        """0s and 1s or, if the threshold is not between those, a value on each side of it."""
        chances = np.exp(self.log_present)
        absent, present = min(0, self._threshold), max(1, math.floor(self._threshold) + 1)

        def draw(block: Indices) -> Matrix:
            return np.where(rng.random(chances[block].shape) < chances[block], present, absent)

        return draw_rows(draw, codes, chances.shape[1], self._sparse)


@estimator
class BernoulliNB(DiscreteNB):
    """Naive Bayes for yes-or-no columns: a value above `binarize` is a yes.

    With `binarize=None` the columns must already be 0 or 1. `feature_log_prob_` is log θ.
    """

    binarize: Finite | None = 0.0

    _allows_sparse: ClassVar[bool] = True

    def _check_X(self, X: Any) -> Any:
        checked = super()._check_X(X)
        if self.binarize is None:
            values = checked.data if isinstance(checked, SparseMatrix) else checked
            if len(others := values[(values != 0) & (values != 1)]):
                raise ValueError(
                    f"X holds {others[0]:g}, but with binarize=None it may hold only 0 and 1. "
                    "Set binarize to a threshold."
                )
        return checked

    def _fit_likelihood(self, X: Matrix | SparseMatrix, groups: Groups) -> Bernoullis:
        fitted = Bernoullis(X, groups, self.alpha, self.binarize or 0.0)
        self.feature_count_, self.feature_log_prob_ = fitted.counts, fitted.log_present
        return fitted

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags
