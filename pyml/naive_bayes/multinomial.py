"""Multinomial naive Bayes: a row counts words, each drawn on its own from its class's θ_c.

    log p(x | c) = Σ_j x_j log θ_cj  +  a term that is the same for every class

θ_cj is word j's smoothed share of all the words in class c.
"""

from typing import Any, ClassVar

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.generative.statistics import Groups
from pyml.naive_bayes.discrete import DiscreteNB, draw_rows, refuse_negatives, smoothed_log_shares
from pyml.parameters import estimator
from pyml.sparse import SparseMatrix


class Multinomials:
    def __init__(
        self, X: Matrix | SparseMatrix, groups: Groups, alpha: float, names: Labels | None
    ) -> None:
        refuse_negatives(X, names, "Counts cannot be negative: use GaussianNB for measurements.")
        self.counts = groups.sums(X)
        self.log_shares = smoothed_log_shares(self.counts, alpha)
        self._lengths = self.counts.sum(axis=1) / np.where(groups.totals > 0, groups.totals, 1)
        self._sparse = isinstance(X, SparseMatrix)

    def of_rows(self, X: Matrix | SparseMatrix) -> Matrix:
        return (X @ self.log_shares.T).T

    def of_cells(self, values: Vector, columns: Indices) -> Matrix:
        return values * self.log_shares[:, columns]

    def sample(self, codes: Indices, rng: np.random.Generator) -> Any:
        """A row's length is Poisson about its class's mean, which makes each count Poisson too."""
        rates = self._lengths[:, None] * np.exp(self.log_shares)
        return draw_rows(lambda c: rng.poisson(rates[c]), codes, rates.shape[1], self._sparse)


@estimator
class MultinomialNB(DiscreteNB):
    """Naive Bayes for word counts or tf-idf weights. `feature_log_prob_` is log θ."""

    _allows_sparse: ClassVar[bool] = True

    def _fit_likelihood(self, X: Matrix | SparseMatrix, groups: Groups) -> Multinomials:
        fitted = Multinomials(X, groups, self.alpha, self._column_names())
        self.feature_count_, self.feature_log_prob_ = fitted.counts, fitted.log_shares
        return fitted

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = tags.classifier_tags.poor_score = True
        return tags
