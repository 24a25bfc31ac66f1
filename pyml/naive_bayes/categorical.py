"""Categorical naive Bayes: each column holds one of a few categories, numbered 0, 1, 2, …

    p(x_j = k | c) = (N_cjk + α) / (N_cj + α·K_j)

N_cjk counts class c's rows with category k in column j, which has K_j categories. A category
outside 0 … K_j − 1 is no evidence.
"""

import warnings
from typing import Any

import numpy as np

from pyml.arrays import Data, Indices, Matrix, Vector, pick
from pyml.exceptions import DataConversionWarning
from pyml.generative.statistics import Groups
from pyml.naive_bayes.discrete import DiscreteNB, refuse_negatives, smoothed_log_shares
from pyml.parameters import estimator
from pyml.validation import name_column

_MOST_PROBABILITIES = 1 << 23


class Categoricals:
    """The columns' log-probabilities lie side by side, with a last slot of 0 for the unknown."""

    def __init__(self, X: Matrix, groups: Groups, alpha: float, sizes: Indices) -> None:
        self._sizes, self._starts = sizes, np.cumsum(sizes) - sizes
        self.counts = []
        for column, size in zip(X.T, sizes.tolist(), strict=True):
            known = (column >= 0).nonzero()[0]
            self.counts.append(groups.tally(known, column[known].astype(np.intp), size))
        self.log_shares = [smoothed_log_shares(counts, alpha) for counts in self.counts]
        self._table = np.hstack([*self.log_shares, np.zeros((len(groups.totals), 1))])

    def of_rows(self, X: Matrix) -> Matrix:
        scores = np.zeros((len(self._table), len(X)))
        for column, values in enumerate(X.T):
            scores += self.of_cells(values, column)
        return scores

    def of_cells(self, values: Vector, columns: Indices | int) -> Matrix:
        known = (values >= 0) & (values < self._sizes[columns])
        slots = np.where(known, np.floor(values) + self._starts[columns], -1).astype(np.intp)
        return pick(self._table, slots, axis=1)

    def sample(self, codes: Indices, rng: np.random.Generator) -> Indices:
        X = np.empty((len(codes), len(self._sizes)), dtype=np.intp)
        for code in range(len(self._table)):
            rows = (codes == code).nonzero()[0]
            for column, log_shares in enumerate(self.log_shares):
                X[rows, column] = rng.choice(
                    self._sizes[column], len(rows), p=np.exp(log_shares[code])
                )
        return X


@estimator
class CategoricalNB(DiscreteNB):
    """Naive Bayes for category numbers. For text, or for missing values, see MixedNB."""

    min_categories: Data = None

    def _fit_likelihood(self, X: Matrix, groups: Groups) -> Categoricals:
        sizes = self._count_categories(X)
        fitted = Categoricals(X, groups, self.alpha, sizes)
        self.n_categories_ = sizes
        self.category_count_, self.feature_log_prob_ = fitted.counts, fitted.log_shares
        return fitted

    def _count_categories(self, X: Matrix) -> Indices:
        names, advice = self._column_names(), "Number the categories from 0, or use MixedNB."
        refuse_negatives(X, names, advice)
        sizes = np.maximum(np.floor(X.max(axis=0)) + 1, self._least_categories())
        if sizes.sum() * len(self.classes_) > _MOST_PROBABILITIES:
            raise ValueError(
                f"Column {name_column(int(sizes.argmax()), names)} would have {sizes.max():,.0f} "
                f"categories, which is too many. {advice}"
            )
        if (fractional := np.floor(X) != X).any():
            row, column = np.argwhere(fractional)[0]
            warnings.warn(
                f"Column {name_column(column, names)} holds {X[row, column]:g}, which is not a "
                f"category number, and was rounded down. {advice}",
                DataConversionWarning,
                stacklevel=4,
            )
        return np.asarray(sizes, dtype=np.intp)

    def _least_categories(self) -> Indices:
        least = np.asarray(1 if self.min_categories is None else self.min_categories)
        if least.dtype.kind not in "iu" or least.shape not in [(), (self.n_features_in_,)]:
            raise ValueError(
                f"min_categories is {self.min_categories!r} but must be a whole number, or one "
                f"for each of the {self.n_features_in_} columns."
            )
        return least

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = tags.input_tags.positive_only = True
        return tags
