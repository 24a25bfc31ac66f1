"""Baselines that ignore X. A model that cannot beat one has learned nothing from it."""

from typing import Any, ClassVar, Literal, Self

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.base import BaseEstimator, ProbabilisticClassifier, Regressor
from pyml.losses import weighted_mean, weighted_quantile
from pyml.parameters import Finite, Proportion, Seed, estimator
from pyml.validation import (
    check_matrix,
    check_matrix_or_sparse,
    check_table,
    check_targets,
    check_weights,
    is_sparse,
)

__all__ = ["DummyClassifier", "DummyRegressor"]


class _Baseline(BaseEstimator):
    _allows_nan: ClassVar[bool] = True
    _allows_sparse: ClassVar[bool] = True

    def _check_X(self, X: Data) -> Any:
        """Whatever the model to be beaten takes: numbers, categories or documents."""
        if is_sparse(X):
            return check_matrix_or_sparse(X)
        cells = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
        if cells.ndim == 1 and len(cells) and isinstance(cells[0], str):
            return cells[:, None]
        table = check_table(X)
        return check_matrix(X, allow_nan=True) if table.dtype.kind == "f" else table

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        (tags.classifier_tags or tags.regressor_tags).poor_score = True
        tags.input_tags.string = True
        return tags


@estimator
class DummyClassifier(_Baseline, ProbabilisticClassifier):
    """Predict the commonest class, a `constant` one, or one drawn at random.

    "prior" gives the class shares as probabilities, where "most_frequent" is certain.
    "stratified" draws by those shares, and "uniform" gives every class the same chance.
    """

    strategy: Literal["prior", "most_frequent", "stratified", "uniform", "constant"] = "prior"
    constant: Any = None
    random_state: Seed = None

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        rows = len(self._start_fit(X))
        totals = np.bincount(self._read_labels(y, rows), check_weights(sample_weight, rows))
        if self.strategy == "constant" and self.constant not in self.classes_.tolist():
            raise ValueError(
                f"constant is {self.constant!r} but must be one of {self.classes_.tolist()}."
            )
        self.class_prior_ = totals / totals.sum()
        self.n_classes_ = len(totals)
        return self

    def _raw(self, X: Any) -> Matrix:
        return self._answer(len(X))

    def _answer(self, rows: int) -> Matrix:
        """The class shares, or a 1 for the class that is chosen."""
        if self.strategy == "prior":
            return np.repeat(self.class_prior_[:, None], rows, axis=1).T
        if self.strategy == "most_frequent":
            chosen = np.full(rows, self.class_prior_.argmax())
        elif self.strategy == "constant":
            chosen = np.full(rows, self.classes_.tolist().index(self.constant))
        else:
            chances = self.class_prior_ if self.strategy == "stratified" else None
            rng = np.random.default_rng(self.random_state)
            chosen = rng.choice(self.n_classes_, rows, p=chances)
        return np.asarray(np.arange(self.n_classes_)[:, None] == chosen, dtype=np.float64).T

    def _proba_from(self, raw: Matrix) -> Matrix:
        return np.full(raw.shape, 1 / self.n_classes_) if self.strategy == "uniform" else raw


@estimator
class DummyRegressor(_Baseline, Regressor):
    """Predict one number: the mean is the best for squared loss, the median for absolute loss."""

    strategy: Literal["mean", "median", "quantile", "constant"] = "mean"
    constant: Finite | None = None
    quantile: Proportion | None = None

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        rows = len(self._start_fit(X))
        targets, weights = check_targets(y, rows), check_weights(sample_weight, rows)
        if self.strategy == "mean":
            value = weighted_mean(targets, weights)
        elif self.strategy == "median":
            value = weighted_quantile(targets, 0.5, weights)
        elif (given := getattr(self, self.strategy)) is None:
            raise ValueError(f'strategy is "{self.strategy}", so {self.strategy} needs a value.')
        elif self.strategy == "constant":
            value = given
        else:
            value = weighted_quantile(targets, given, weights)
        self.constant_ = np.array([[value]], dtype=np.float64)
        return self

    def _raw(self, X: Any) -> Vector:
        return self._answer(len(X))

    def _answer(self, rows: int) -> Vector:
        return np.full(rows, self.constant_.item())
