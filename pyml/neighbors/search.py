"""Estimators that remember their training rows and look up the nearest ones."""

import dataclasses
from typing import Any, Literal, Self

import numpy as np

from pyml.arrays import Data, Indices, Matrix
from pyml.base import BaseEstimator, check_is_fitted
from pyml.neighbors.automatic import Automatic
from pyml.neighbors.brute import BruteForce
from pyml.neighbors.distance import Metric, MetricName, Power
from pyml.neighbors.hashing import LSHIndex
from pyml.neighbors.index import Index, array_of_arrays
from pyml.neighbors.trees import BallTree, KDTree
from pyml.parameters import Count, NonNegative, Seed, check_parameter, estimator


@estimator
class NeighborSearch(BaseEstimator):
    algorithm: Literal["auto", "brute", "kd_tree", "ball_tree", "lsh"] = "auto"
    leaf_size: Count = 30
    metric: MetricName = "minkowski"
    p: Power = 2
    n_jobs: int | None = None  # accepted for scripts that pass it; the search uses one thread
    random_state: Seed = None  # only hashing is random

    def kneighbors(
        self, X: Data = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> Any:
        """The distances and the numbers, each (rows, k), of the nearest training rows, in order.

        Without X, the neighbours of each training row among the others.
        """
        check_is_fitted(self)
        check_parameter("n_neighbors", n_neighbors, Count | None)
        k = n_neighbors or self.n_neighbors_
        if X is None:
            self._check_enough_rows(k, others=True)
            distances, rows = self._nearest_others(np.arange(self.n_samples_fit_), k)
        else:
            self._check_enough_rows(k)
            distances, rows = self.index_.nearest(self._check_query(X), k)
        return (distances, rows) if return_distance else rows

    @property
    def algorithm_(self) -> str:
        """`algorithm`, or the one that "auto" takes for many queries."""
        check_is_fitted(self)
        return self.index_.faster if isinstance(self.index_, Automatic) else self.algorithm

    def _remember(self, X: Matrix, k: int) -> None:
        metric = Metric.named(self.metric, self.p)
        self.index_ = self._build_index(X, metric.p, k)
        self.effective_metric_ = metric.name
        self.n_samples_fit_ = len(X)
        self.n_neighbors_ = k

    def _build_index(self, X: Matrix, p: float, k: int) -> Index:
        if self.algorithm == "auto":
            return Automatic(X, self.leaf_size, p, k)
        if self.algorithm == "brute":
            return BruteForce(X, p=p)
        if self.algorithm == "lsh":
            return LSHIndex(X, p=p, random_state=self.random_state)
        return (KDTree if self.algorithm == "kd_tree" else BallTree)(X, self.leaf_size, p=p)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_neighbors_")

    def _check_enough_rows(self, k: int, others: bool = False) -> None:
        if k > (rows := self.n_samples_fit_ - others):
            kind = "other training" if others else "training"
            there = f"is only 1 {kind} row" if rows == 1 else f"are only {rows} {kind} rows"
            raise ValueError(f"n_neighbors is {k} but there {there}. Lower it or add rows.")

    def _nearest_others(self, own: Indices, k: int) -> tuple[Matrix, Indices]:
        """The neighbours of these training rows, leaving each row itself out."""
        distances, rows = self.index_.nearest(self.index_.data[own], k + 1)
        other = rows != own[:, None]
        other[other.all(axis=1), -1] = False  # its earlier copies crowded this row out
        return distances[other].reshape(-1, k), rows[other].reshape(-1, k)


@estimator
class NearestNeighbors(NeighborSearch):
    """The search alone, with no labels."""

    n_neighbors: Count = dataclasses.field(default=5, kw_only=False)
    radius: NonNegative = 1.0

    def fit(self, X: Data, y: Data = None) -> Self:
        self._remember(self._start_fit(X), self.n_neighbors)
        return self

    def radius_neighbors(
        self,
        X: Data = None,
        radius: float | None = None,
        return_distance: bool = True,
        sort_results: bool = False,
    ) -> Any:
        """For each row, an array of distances and one of the training rows within the radius.

        Without X, those around each training row among the others.
        """
        check_is_fitted(self)
        check_parameter("radius", radius, NonNegative | None)
        rows, distances = self.index_.query_radius(
            self.index_.data if X is None else self._check_query(X),
            self.radius if radius is None else radius,
            return_distance=True,
            sort_results=sort_results,
        )
        if X is None:
            others = [found != row for row, found in enumerate(rows)]
            rows, distances = (
                array_of_arrays([found[other] for found, other in zip(each, others, strict=True)])
                for each in (rows, distances)
            )
        return (distances, rows) if return_distance else rows
