"""Brute force: every query against every row, a block of queries at a time.

For Euclidean distance one matrix product gives a whole block:

    ‖q − x‖² = ‖q‖² − 2qᵀx + ‖x‖²

That form cancels digits, so it only screens. Rows that pass, with room for its rounding, have
their distances computed again from differences.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.neighbors.index import Index, Proposal, in_steps

_CELLS_PER_COLUMN, _MOST_CELLS_PER_BLOCK = 24_000, 1 << 21
_CELLS_WITHOUT_PRODUCT = 1 << 16
_QUERIES_PER_READING = 32
_GROUPS_PER_NEIGHBOUR = 8


class BruteForce(Index):
    def _propose_nearest(self, queries: Matrix, k: int) -> Iterator[Proposal]:
        return self._propose(
            queries, lambda _, estimates, error: _kth_at_most(estimates, k) + error
        )

    def _propose_within(self, queries: Matrix, limits: Vector) -> Iterator[Proposal]:
        return self._propose(queries, lambda part, *_: limits[part])

    def _propose(
        self, queries: Matrix, limits: Callable[[slice, Matrix, Vector], Vector]
    ) -> Iterator[Proposal]:
        """The rows that may lie within the limits that are set for each block of queries."""
        for part in in_steps(len(queries), self._queries_per_block()):
            estimates, error = self._estimate(queries[part])
            self._distances_computed += estimates.size
            passed = estimates <= (limits(part, estimates, error) + error)[:, None]
            owners, rows = np.divmod(np.flatnonzero(passed), len(self))
            yield self._measure(queries[part], owners, rows)

    def _queries_per_block(self) -> int:
        width, rows = self.columns.shape
        if self.metric.p != 2:
            return int(_CELLS_WITHOUT_PRODUCT // max(rows, width))
        # A block should fit the cache, but on wide rows the product gains more from a tall one.
        cells = min(_CELLS_PER_COLUMN * max(8, width), _MOST_CELLS_PER_BLOCK)
        # Each product reads the whole table, so enough queries must share it.
        return int(max(cells // max(rows, width), min(width, _QUERIES_PER_READING)))

    def _estimate(self, queries: Matrix) -> tuple[Matrix, Vector]:
        """Reduced distances, (queries, rows), and a bound on their error for each query."""
        if self.metric.p != 2:
            pairs = zip(queries.T, self.columns, strict=True)
            reduced = self.metric.reduced(query[:, None] - column for query, column in pairs)
            return reduced, np.zeros(len(queries))
        centre, expanded, largest = self._expansion
        centred = queries - centre
        squares = np.einsum("ij,ij->i", centred, centred)
        left = np.column_stack([-2 * centred, np.ones(len(queries)), squares])
        return left @ expanded, self.metric.rounding(len(centre)) * (squares + largest)

    @cached_property
    def _expansion(self) -> tuple[Vector, Matrix, float]:
        """The mean row; (x, ‖x‖², 1) for each row x measured from it; and the largest ‖x‖²."""
        centre = self.columns.mean(axis=1)
        expanded = np.ones((len(centre) + 2, len(self)))
        centred = np.subtract(self.columns, centre[:, None], out=expanded[:-2])
        expanded[-2] = np.einsum("ij,ij->j", centred, centred)
        return centre, expanded, float(expanded[-2].max())


def _kth_at_most(values: Matrix, k: int) -> Vector:
    """A tight upper bound on each row's k-th smallest value.

    Deal the values into many more than k groups. The k smallest seldom share a group, so the k-th
    smallest of the groups' minima is close to them, and a minimum is far cheaper than a partition.
    """
    groups = max(_GROUPS_PER_NEIGHBOUR * k, 64, values.shape[1] // 64)
    if (each := values.shape[1] // groups) > 1:
        groups = values.shape[1] // each
        values = values[:, : each * groups].reshape(len(values), each, groups).min(axis=1)
    return np.partition(values, k - 1)[:, k - 1]
