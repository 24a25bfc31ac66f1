"""Naive Bayes takes the columns to be independent within a class, so their evidence adds up.

    log p(x, c) = log π_c + Σ_j log p(x_j | c)

The models differ only in the likelihood p(x_j | c).
"""

from typing import Any, Protocol, Self

import numpy as np

from pyml.arrays import Data, Indices, Matrix, Vector
from pyml.generative.base import GenerativeClassifier
from pyml.generative.statistics import Groups
from pyml.validation import check_weights, is_sparse


class Likelihood(Protocol):
    """A fitted p(x_j | c) for every class and some columns."""

    def of_rows(self, X: Any) -> Matrix:
        """Σ_j log p(x_j | c), (classes, rows)."""

    def of_cells(self, values: Vector, columns: Indices) -> Matrix:
        """log p(x_j | c) of each value, taken as a cell of its column: (classes, cells)."""

    def sample(self, codes: Indices, rng: np.random.Generator) -> Any:
        """One row for each class code."""


class NaiveBayes(GenerativeClassifier):
    def _choose_priors(self, counts: Vector) -> None:
        raise NotImplementedError

    def _fit_likelihood(self, X: Any, groups: Groups) -> Likelihood:
        raise NotImplementedError

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        codes = self._read_labels(y, len(X))
        weights = check_weights(sample_weight, len(X))
        if not weights.all():
            counted = weights > 0
            X, codes, weights = X[counted], codes[counted], weights[counted]
        groups = Groups(codes, weights, len(self.classes_))
        self._choose_priors(groups.totals)
        self._likelihood = self._fit_likelihood(X, groups)
        self.class_count_ = groups.totals
        self.class_prior_, self.class_log_prior_ = self._priors, self._log_priors
        return self

    def _log_joint(self, X: Any) -> Matrix:
        return self._likelihood.of_rows(X) + self._log_priors[:, None]

    def _sample_rows(self, codes: Indices, rng: np.random.Generator) -> Any:
        return self._likelihood.sample(codes, rng)

    def predict_joint_log_proba(self, X: Data) -> Matrix:
        """log π_c + Σ_j log p(x_j | c), (rows, classes)."""
        return self._log_joint(self._check_query(X)).T

    def log_likelihood_terms(self, X: Data) -> Matrix:
        """Each column's log p(x_j | c) for the one row in X, (classes, columns)."""
        row = self._check_query(X)
        if len(row) != 1:
            raise ValueError(f"X has {len(row)} rows, but terms are for one. Pass X[[i]].")
        values = (row.toarray() if is_sparse(row) else row)[0]
        return self._likelihood.of_cells(values, np.arange(len(values)))
