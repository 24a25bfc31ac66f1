"""k-nearest neighbours: the k training rows nearest to x vote, or are averaged.

    p(c | x) = Σ_i w_i [y_i = c] / Σ_i w_i          f(x) = Σ_i w_i y_i / Σ_i w_i

The sums run over the neighbours, with w_i = 1 or w_i = 1 / d(x, x_i). Of rows at the same distance
the earlier is the nearer. Neighbours are held as (…, neighbours, queries), so that the long axis
is last.
"""

import dataclasses
import math
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any, Literal, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import ProbabilisticClassifier, Regressor, check_is_fitted
from pyml.neighbors.index import CELLS_PER_BLOCK, in_steps
from pyml.neighbors.search import NeighborSearch
from pyml.parameters import Count, check_parameter, estimator
from pyml.scores import first_largest
from pyml.validation import check_labels, check_targets

# "cv" tries every k up to 2√n, but at least and at most this many.
_FEWEST_TRIED, _MOST_TRIED = 25, 100
# Shares that differ by less than this are a tie that rounding has blurred.
_SAME_SHARE = 1e-12


@estimator
class KNeighbors(NeighborSearch):
    n_neighbors: Count | Literal["sqrt", "cv"] = dataclasses.field(default=5, kw_only=False)
    weights: Literal["uniform", "distance"] | Callable[[Matrix], Matrix] = "uniform"

    def _tally(self, rows: Indices, weights: Labels) -> Matrix:
        """The weighted sums over neighbours: (classes, …, queries), or (1, …, queries)."""
        raise NotImplementedError

    def _average(self, totals: Matrix, total_weight: Matrix) -> Matrix:
        return totals / total_weight

    def _raw_from(self, averages: Matrix) -> Matrix:
        """The model's primitive, from averages that are (classes or 1, queries)."""
        raise NotImplementedError

    def _loss(self, raw: Matrix, targets: Labels) -> float:
        """The summed loss of these answers."""
        raise NotImplementedError

    def _as_targets(self, y: Data, rows: int) -> Labels:
        """New rows' y, in the form that `_loss` takes."""
        return check_targets(y, rows)

    def _learn(self, X: Matrix, targets: Labels) -> Self:
        self._targets = targets
        root = math.sqrt(len(X))
        if self.n_neighbors == "cv":
            most = min(max(round(2 * root), _FEWEST_TRIED), _MOST_TRIED, len(X) - 1)
            if most == 0:
                raise ValueError(
                    'n_neighbors is "cv" but 1 sample leaves nothing to validate on. Add rows.'
                )
            self._remember(X, most)
            self.cv_errors_ = self.leave_one_out_errors(most)
            self.n_neighbors_ = int(self.cv_errors_.argmin()) + 1
        else:
            self._remember(X, round(root) if self.n_neighbors == "sqrt" else self.n_neighbors)
        return self

    def _raw(self, X: Matrix) -> Matrix:
        k = self.n_neighbors_
        self._check_enough_rows(k)
        averages = []
        for part in progress.each(in_steps(len(X), CELLS_PER_BLOCK // k)):
            distances, rows = self.index_.nearest(X[part], k)
            averages.append(self._vote(rows.T, self._weigh(distances.T)))
        return self._raw_from(np.hstack(averages))

    def _vote(self, rows: Indices, weights: Matrix) -> Matrix:
        return self._average(self._tally(rows, weights), weights.sum(axis=-2))

    def _weigh(self, distances: Matrix) -> Matrix:
        if callable(self.weights):
            return _check_custom_weights(self.weights(distances.T), distances.T.shape).T
        return np.ones_like(distances) if self.weights == "uniform" else inverse_distance(distances)

    def errors_by_k(self, X: Data, y: Data, most: int) -> Vector:
        """The error rate, or mean squared error, on these rows for k = 1 … most."""
        self._check_most(most, others=False)
        queries = self._check_query(X)
        targets = self._as_targets(y, len(queries))
        return self._mean_losses(
            lambda part: self.index_.nearest(queries[part], most), targets, most
        )

    def leave_one_out_errors(self, most: int, rows: Indices | None = None) -> Vector:
        """The same for the training rows, or some of them, each judged by the others."""
        self._check_most(most, others=True)
        own = np.arange(self.n_samples_fit_)[slice(None) if rows is None else rows]
        return self._mean_losses(
            lambda part: self._nearest_others(own[part], most), self._targets[own], most
        )

    def _check_most(self, most: int, others: bool) -> None:
        check_is_fitted(self)
        check_parameter("most", most, Count)
        self._check_enough_rows(most, others)

    def _mean_losses(
        self, search: Callable[[slice], tuple[Matrix, Indices]], targets: Labels, most: int
    ) -> Vector:
        """One search serves every k, since k + 1 only adds a neighbour."""
        losses = np.zeros(most)
        for part in progress.each(in_steps(len(targets), CELLS_PER_BLOCK // most)):
            distances, rows = search(part)
            for k, averages in enumerate(self._growing_votes(rows.T, distances.T)):
                losses[k] += self._loss(self._raw_from(averages), targets[part])
        return losses / len(targets)

    def _growing_votes(self, rows: Indices, distances: Matrix) -> Iterator[Matrix]:
        """The vote of the nearest neighbour, then of the nearest two, and so on."""
        if callable(self.weights):  # it may weigh a neighbour by the others, so start afresh
            for k in range(1, len(rows) + 1):
                yield self._vote(rows[:k], self._weigh(distances[:k]))
            return
        weights = self._weigh(distances)
        tallies = map(self._tally, rows[:, None], weights[:, None])
        yield from map(self._average, accumulate(tallies), accumulate(weights))


@estimator
class KNeighborsClassifier(KNeighbors, ProbabilisticClassifier):
    """With `n_neighbors="cv"`, `cv_errors_[k − 1]` is the leave-one-out error rate of k."""

    def fit(self, X: Data, y: Data) -> Self:
        X = self._start_fit(X)
        return self._learn(X, self._read_labels(y, len(X)))

    def _as_targets(self, y: Data, rows: int) -> Labels:
        labels, codes = check_labels(y, rows)
        known = {label: code for code, label in enumerate(self.classes_.tolist())}
        return np.array([known.get(label, -1) for label in labels.tolist()])[codes]

    def _tally(self, rows: Indices, weights: Labels) -> Matrix:
        *outer, _, last = weights.shape
        classes, queries = len(self.classes_), math.prod(outer) * last
        cells = self._targets[rows] * queries + np.arange(queries).reshape(*outer, 1, last)
        votes: Any = np.bincount(cells.ravel(), weights.ravel(), classes * queries)
        return np.asarray(votes.reshape(classes, *outer, last))

    def _average(self, totals: Matrix, total_weight: Matrix) -> Matrix:
        # The same total, but added so that a unanimous vote is exactly 1.
        return np.asarray(totals / totals.sum(axis=0))

    def _raw_from(self, averages: Matrix) -> Matrix:
        return averages.T

    def _proba_from(self, raw: Matrix) -> Matrix:
        return raw

    def _codes_from(self, raw: Matrix) -> Indices:
        if self.weights != "uniform":
            raw = np.minimum(raw, raw.max(axis=1, keepdims=True) - _SAME_SHARE)
        return first_largest(raw)

    def _loss(self, raw: Matrix, targets: Labels) -> float:
        return float(np.count_nonzero(self._codes_from(raw) != targets))


@estimator
class KNeighborsRegressor(KNeighbors, Regressor):
    """With `n_neighbors="cv"`, `cv_errors_[k − 1]` is the leave-one-out mean squared error of k."""

    def fit(self, X: Data, y: Data) -> Self:
        X = self._start_fit(X)
        return self._learn(X, check_targets(y, len(X)).copy())

    def _tally(self, rows: Indices, weights: Labels) -> Matrix:
        return np.asarray((weights * self._targets[rows]).sum(axis=-2)[None])

    def _raw_from(self, averages: Matrix) -> Vector:
        return np.asarray(averages[0])

    def _loss(self, raw: Matrix, targets: Labels) -> float:
        return float(np.square(raw - targets).sum())


def inverse_distance(distances: Matrix) -> Matrix:
    """Weights in proportion to 1/d. Neighbours at distance 0 share all the weight."""
    nearest = distances.min(axis=-2, keepdims=True)
    if nearest.all():
        return np.asarray(nearest / distances)
    return np.asarray(np.divide(nearest, distances, np.ones_like(distances), where=distances > 0))


def _check_custom_weights(given: Data, shape: tuple[int, ...]) -> Matrix:
    weights = np.asarray(given, dtype=np.float64)
    if weights.shape != shape:
        raise ValueError(
            f"weights returned shape {weights.shape} for distances of shape {shape}. "
            "Return one weight for each distance."
        )
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any(axis=1).all()):
        raise ValueError(
            "weights returned a negative or non-finite weight, or only zeros for some row. "
            "Return finite weights of at least 0, with one above 0 in each row."
        )
    return weights
