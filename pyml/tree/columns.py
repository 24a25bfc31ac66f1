"""The training table as a tree sees it: only the order of each column's values matters.

Each column is sorted once, and every value is replaced by its rank among the distinct values:

    values  7.5  1.0  NaN  7.5  3.0
    ranks     2    0    3    2    1       a missing value ranks above all others

For histogram boosting, neighbouring values share a rank, which is then called a bin.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix, Vector
from pyml.tree.quantiles import quantiles_by_group


@dataclass(frozen=True, eq=False)
class Columns:
    X: Matrix  # (rows, columns); a category is given by its code
    categories: Indices  # how many each column has: 0 for a numeric one
    ranks: Labels  # (columns, rows)
    values: Matrix  # (columns, missing + 1): each rank's value, or bin's upper edge; then inf
    binned: bool
    has_ties: bool  # whether two rows may share a rank
    is_plain: bool  # all numeric, with nothing missing

    @property
    def missing(self) -> int:
        """The rank of a missing value. All other ranks are below it."""
        return int(self.values.shape[1]) - 1

    @cached_property
    def gappy(self) -> Mask:
        return np.asarray((self.ranks == self.missing).any(axis=1))

    def ranks_of(self, rows: Indices, features: Indices) -> Labels:
        """The rank of each row in the column given for it."""
        return np.asarray(self.ranks.ravel()[features * len(self.X) + rows])

    def thresholds(self, features: Indices, low: Indices, high: Indices) -> Vector:
        """Values that part rank `low` from rank `high`: inf if that is the missing rank."""
        below = self.values[features, low]
        if self.binned:
            return np.where(high == self.missing, np.inf, below)
        return _between(below, self.values[features, high])


def rank_columns(X: Matrix, categories: Indices) -> Columns:
    by_column = np.ascontiguousarray(X.T)
    # The order of equal values does not matter here, because they get the same rank.
    order = by_column.argsort(axis=1)
    order += len(X) * np.arange(len(order))[:, None]
    ascending = by_column.ravel()[order]
    steps = np.zeros(order.shape, dtype=np.int32)
    (ascending[:, 1:] > ascending[:, :-1]).cumsum(axis=1, out=steps[:, 1:])
    missing = int(steps[:, -1].max()) + 1
    absent = np.isnan(ascending)
    steps[absent] = missing
    values = np.full((len(order), missing + 1), np.inf)
    values[np.arange(len(order))[:, None], steps] = ascending
    values[:, missing] = np.inf
    ranks = np.empty(steps.shape, dtype=steps.dtype)
    ranks.ravel()[order.ravel()] = steps.ravel()
    is_plain = not (absent.any() or categories.any())
    has_ties = not is_plain or bool(steps[:, -1].min() < len(X) - 1)
    return Columns(X, categories, ranks, values, False, has_ties, is_plain)


def bin_columns(X: Matrix, categories: Indices, weights: Vector, max_bins: int) -> Columns:
    """Bins of about equal weight. A column with few values, or of categories, keeps them apart."""
    absent = np.isnan(X.T)
    edges = [
        _bin_edges(column[~gaps], weights[~gaps], count or max_bins)
        for column, gaps, count in zip(X.T, absent, categories, strict=True)
    ]
    missing = max(len(column_edges) for column_edges in edges) + 1
    values = np.full((len(edges), missing + 1), np.inf)
    ranks = np.empty(absent.shape, dtype=np.int32)
    for column, column_edges in enumerate(edges):
        values[column, : len(column_edges)] = column_edges
        ranks[column] = column_edges.searchsorted(X[:, column])
    ranks[absent] = missing
    return Columns(X, categories, ranks, values, True, True, not (absent.any() or categories.any()))


def _bin_edges(values: Vector, weights: Vector, bins: int) -> Vector:
    distinct = np.unique(values)
    if len(distinct) <= bins:
        return _between(distinct[:-1], distinct[1:])
    one_group = np.zeros(len(values), dtype=np.intp)
    return np.unique(quantiles_by_group(values, weights, one_group, np.arange(1, bins) / bins))


def _between(low: Vector, high: Vector) -> Vector:
    """Midpoints; but `low` itself where the two are so close that no number lies between."""
    middle = low / 2 + high / 2
    return np.where((middle < high) | (high == np.inf), middle, low)
