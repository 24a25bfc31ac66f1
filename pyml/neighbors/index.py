"""What every way of searching for neighbours shares.

An index only proposes: for each query, a shortlist of rows that holds its neighbours, with their
distances. Ranking them happens here, so that in every index a tie goes to the earlier row.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.neighbors.distance import Metric, MetricName
from pyml.neighbors.shortlists import Shortlists
from pyml.parameters import Count, check_parameter
from pyml.validation import check_matrix, check_targets

CELLS_PER_BLOCK = 1 << 19


class Proposal(NamedTuple):
    """Shortlists, laid end to end, for the next few queries."""

    counts: Indices  # (queries,)
    rows: Indices  # (pairs,)
    reduced: Vector  # (pairs,)


class Index:
    def __init__(self, X: Data, metric: MetricName = "minkowski", p: float = 2) -> None:
        self.metric = Metric.named(metric, p)
        self.columns = check_matrix(X).T.copy()  # (columns, rows)
        self._low, self._high = self.columns.min(axis=1), self.columns.max(axis=1)
        self.metric.check_spans(self._high - self._low)
        self._distances_computed = 0

    @property
    def data(self) -> Matrix:
        """The indexed rows."""
        return self.columns.T

    def __len__(self) -> int:
        return int(self.columns.shape[1])

    def get_n_calls(self) -> int:
        """How many distances from a query to a row or a node were computed since the last reset."""
        return self._distances_computed

    def reset_n_calls(self) -> None:
        self._distances_computed = 0

    def query(self, X: Data, k: int = 1, return_distance: bool = True) -> Any:
        """The distances and the numbers, each (queries, k), of the k nearest rows, in order."""
        self._check_k(k)
        distances, rows = self.nearest(self._check_queries(X), k)
        return (distances, rows) if return_distance else rows

    def query_radius(
        self,
        X: Data,
        r: Data,
        return_distance: bool = False,
        count_only: bool = False,
        sort_results: bool = False,
    ) -> Any:
        """For each query, an array of the rows at most r away, and then one of their distances.

        They come in row order, or nearest first with `sort_results`.
        """
        queries = self._check_queries(X)
        radii = check_targets(np.full(len(queries), r) if np.ndim(r) == 0 else r, len(queries), "r")
        if radii.min() < 0:
            raise ValueError(f"r is {radii.min():g} but a radius must be at least 0.")
        found = self._within(queries, radii)
        if count_only:
            return np.concatenate([np.bincount(owners, minlength=n) for n, owners, _, _ in found])
        all_rows, all_distances = [], []
        for n, owners, rows, distances in found:
            order = np.lexsort((rows, distances, owners) if sort_results else (rows, owners))
            cuts = np.bincount(owners, minlength=n).cumsum()[:-1]
            all_rows += np.split(rows[order], cuts)
            all_distances += np.split(distances[order], cuts) if return_distance else []
        if return_distance:
            return array_of_arrays(all_rows), array_of_arrays(all_distances)
        return array_of_arrays(all_rows)

    def nearest(self, queries: Matrix, k: int) -> tuple[Matrix, Indices]:
        """`query`, for a matrix and a k that have been checked."""
        self.check_reach(queries)
        reduced, rows = np.empty((len(queries), k)), np.empty((len(queries), k), dtype=np.intp)
        done = 0
        for proposal in self._propose_nearest(queries, k):
            part = slice(done, done + len(proposal.counts))
            _rank(_trim(proposal, k), reduced[part], rows[part])
            done = part.stop
            progress.report(done / len(queries))
        return self.metric.to_distance(reduced), rows

    def check_reach(self, queries: Matrix) -> None:
        """Refuse queries so far away that their distances overflow."""
        by_column = np.ascontiguousarray(queries.T)
        low, high = by_column.min(axis=1), by_column.max(axis=1)
        self.metric.check_spans(np.maximum(high, self._high) - np.minimum(low, self._low))

    def _propose_nearest(self, queries: Matrix, k: int) -> Iterator[Proposal]:
        """Shortlists of at least k rows that hold the k nearest, and any that tie with them."""
        raise NotImplementedError

    def _propose_within(self, queries: Matrix, limits: Vector) -> Iterator[Proposal]:
        """Shortlists that hold every row whose reduced distance is at most the query's limit."""
        raise NotImplementedError

    def _measure(self, queries: Matrix, owners: Indices, rows: Indices) -> Proposal:
        """The proposal that pairs queries[owners], in ascending order, with these rows."""
        pairs = zip(queries.T, self.columns, strict=True)
        reduced = self.metric.reduced(query[owners] - column[rows] for query, column in pairs)
        return Proposal(np.bincount(owners, minlength=len(queries)), rows, reduced)

    def _within(
        self, queries: Matrix, radii: Vector
    ) -> Iterator[tuple[int, Indices, Indices, Vector]]:
        """For each run of queries: how many they are, then each hit's query, row and distance."""
        self.check_reach(queries)
        with np.errstate(over="ignore"):  # an infinite limit admits every row, as it should
            limits = self.metric.to_reduced(radii * (1 + self.metric.rounding(len(self.columns))))
        done = 0
        for counts, rows, reduced in self._propose_within(queries, limits):
            owners, distances = (
                np.arange(len(counts)).repeat(counts),
                self.metric.to_distance(reduced),
            )
            hit = distances <= radii[done + owners]
            yield len(counts), owners[hit], rows[hit], distances[hit]
            done += len(counts)
            progress.report(done / len(queries))

    def _check_k(self, k: int) -> None:
        check_parameter("k", k, Count)
        if k > len(self):
            raise ValueError(f"k is {k} but the index holds only {len(self)} rows. Lower it.")

    def _check_queries(self, X: Data) -> Matrix:
        queries = check_matrix(X)
        if queries.shape[1] != len(self.columns):
            raise ValueError(
                f"X has {queries.shape[1]} columns but the indexed rows have {len(self.columns)}. "
                "Pass the same columns."
            )
        return queries


def array_of_arrays(arrays: list[Labels]) -> Labels:
    """One object array with an array in each cell, even if they all have the same length."""
    return np.fromiter(arrays, dtype=object, count=len(arrays))


def in_steps(total: int, step: int) -> list[slice]:
    step = max(1, step)
    return [slice(start, min(start + step, total)) for start in range(0, total, step)]


def _side_by_side(proposal: Proposal) -> Iterator[tuple[Indices, Indices, Matrix]]:
    """Blocks of queries, with the places and the distances of their rows, (queries, slots)."""
    for block in Shortlists.end_to_end(proposal.rows, proposal.counts).blocks(CELLS_PER_BLOCK):
        places = block.places.T
        yield block.members, places, np.where(block.present.T, proposal.reduced[places], np.inf)


def _trim(proposal: Proposal, k: int) -> Proposal:
    """Cut long shortlists down to the k nearest and their ties, which costs less than a sort."""
    counts, rows, reduced = proposal
    if len(rows) <= 3 * k * len(counts):
        return proposal
    limits = np.empty(len(counts))
    for members, _, block in _side_by_side(proposal):
        limits[members] = np.partition(block, k - 1)[:, k - 1]
    kept = np.flatnonzero(reduced <= limits.repeat(counts))
    return Proposal(
        np.diff(kept.searchsorted(counts.cumsum()), prepend=0), rows[kept], reduced[kept]
    )


def _rank(proposal: Proposal, best_reduced: Matrix, best_rows: Indices) -> None:
    """Fill the two (queries, k) arrays with the head of each shortlist: by distance, then row."""
    for members, places, block in _side_by_side(proposal):
        order = np.lexsort((proposal.rows[places], block))
        best = places[:, :1] + order[:, : best_rows.shape[1]]
        best_reduced[members], best_rows[members] = proposal.reduced[best], proposal.rows[best]
