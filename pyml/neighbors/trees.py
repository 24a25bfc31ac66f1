"""KD-trees and ball trees: skip every node that is farther away than the neighbours found so far.

Both halve the rows again and again along their widest column. They differ in what they remember
of a node, and so in how they bound the distance from a query q to the rows inside it:

    a box     d(q, x) ≥ ‖max(low − q, q − high, 0)‖
    a ball    d(q, x) ≥ d(q, centre) − radius

The tree is complete, so it needs no pointers: node i has the children 2i + 1 and 2i + 2.

All the queries of a batch move together. Each first drops to a small node around it, whose k-th
nearest row gives a radius that must hold its neighbours. Then the pairs (query, node) go down from
the root a level at a time, and those whose bound exceeds the radius are dropped.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pyml.arrays import Data, Indices, Mask, Matrix, Vector, pick
from pyml.neighbors.brute import BruteForce
from pyml.neighbors.copies import earlier_copies
from pyml.neighbors.dimension import local_dimension
from pyml.neighbors.distance import MetricName
from pyml.neighbors.index import CELLS_PER_BLOCK, Index, Proposal, in_steps
from pyml.neighbors.selection import smallest
from pyml.parameters import Count, check_parameter

_QUERIES_PER_BATCH = 4096
_SPARE_COPIES = 32  # measuring this many needless copies of a point costs less than a second tree


class Trace(NamedTuple):
    """How a tree finds one query's neighbours."""

    home: int  # the node around the query, whose rows are measured first
    radius: float  # to the k-th nearest of those
    kept: list[Indices]  # for each level, the nodes within that radius
    dropped: list[Indices]  # and those that were checked but lie beyond it


class BinaryTree(Index):
    """Leaves hold at most `leaf_size` rows. `depth` counts the levels below the root."""

    def __init__(
        self, X: Data, leaf_size: int = 40, metric: MetricName = "minkowski", p: float = 2
    ) -> None:
        check_parameter("leaf_size", leaf_size, Count)
        super().__init__(X, metric, p)
        self.depth = (math.ceil(len(self) / leaf_size) - 1).bit_length()
        # A few rows go in twice so that the nodes of a level are all the same size. The second
        # copy shapes its nodes like any row, but is never reported.
        places = math.ceil(len(self) / 2**self.depth) * 2**self.depth
        spares = np.linspace(0, len(self) - 1, places - len(self)).astype(np.intp)
        rows = np.concatenate([np.arange(len(self)), spares])
        order = self._grow(pick(self.columns, rows, axis=1))
        self._rows, self._is_spare = rows[order], order >= len(self)
        self._points = pick(self.columns, self._rows, axis=1)  # (columns, places), leaf by leaf
        self._enclose_nodes()
        self._points[0, self._is_spare] = np.inf
        self.leaf_size = leaf_size
        self._thinned: tuple[int, Indices, BinaryTree] | None = None

    def rows_of(self, node: int) -> Indices:
        """The rows inside a node."""
        level = (node + 1).bit_length() - 1
        rows, is_spare = (a.reshape(2**level, -1) for a in (self._rows, self._is_spare))
        place = node + 1 - 2**level
        return np.asarray(rows[place][~is_spare[place]])

    def trace(self, query: Data, k: int = 1) -> Trace:
        """The nodes that the search for one row's k nearest goes through."""
        self._check_k(k)
        queries, computed = self._check_queries([query]), self._distances_computed
        self.check_reach(queries)
        homes, limits = self._first_limits(queries, k)
        owners = nodes = np.zeros(1, dtype=np.intp)
        kept, dropped = [nodes], [nodes[:0]]
        for _ in range(self.depth):
            owners, nodes, near = self._check_children(queries.T, limits, owners, nodes)
            dropped.append(np.delete(nodes, near))
            owners, nodes = owners[near], nodes[near]
            kept.append(nodes)
        self._distances_computed = computed
        return Trace(int(homes[0]), float(self.metric.to_distance(limits)[0]), kept, dropped)

    def nearest(self, queries: Matrix, k: int) -> tuple[Matrix, Indices]:
        copies, most = self._copies
        if most < k + _SPARE_COPIES:
            return super().nearest(queries, k)
        thinned = self._thinned
        if thinned is None or thinned[0] < k:
            rows = np.flatnonzero(copies < k)
            tree = type(self)(self.data[rows], self.leaf_size, p=self.metric.p)
            self._thinned = thinned = k, rows, tree
        _, rows, tree = thinned
        tree.reset_n_calls()
        distances, found = tree.nearest(queries, k)
        self._distances_computed += tree.get_n_calls()
        return distances, rows[found]

    @cached_property
    def _copies(self) -> tuple[Indices, int]:
        """How many earlier copies each row has, and the most that any has."""
        copies = earlier_copies(self.columns)
        return copies, int(copies.max())

    @cached_property
    def _dimension(self) -> float:
        return local_dimension(BruteForce(self.data, p=self.metric.p))

    def _grow(self, points: Matrix) -> Indices:
        """Choose each inner node's split, and give the order that puts the points leaf by leaf."""
        self.split_columns = np.empty(2**self.depth - 1, dtype=np.intp)
        self.split_values = np.empty(2**self.depth - 1)
        order = np.arange(points.shape[1])[None]  # (nodes, places in each)
        for level in range(self.depth):
            nodes, half = len(order), order.shape[1] // 2
            inside = pick(points, order, axis=1)
            widest = (inside.max(axis=2) - inside.min(axis=2)).argmax(axis=0)
            values = inside[widest, np.arange(nodes)]
            left = smallest(values.T, np.full(nodes, half)).T
            self.split_columns[_level(level)] = widest
            self.split_values[_level(level)] = values[~left].reshape(nodes, half).min(axis=1)
            children = order[left].reshape(nodes, half), order[~left].reshape(nodes, half)
            order = np.hstack(children).reshape(2 * nodes, half)
        return order.ravel()

    def _by_node(self, level: int) -> Matrix:
        """The points of a level's nodes, (columns, nodes, places in each)."""
        return self._points.reshape(len(self._points), 2**level, -1)

    def _enclose_nodes(self) -> None:
        raise NotImplementedError

    def _may_reach(self, queries: Matrix, nodes: Indices, limits: Vector) -> Mask:
        """Whether each node may hold a row within its limit. `queries` is (columns, pairs)."""
        raise NotImplementedError

    def _propose_nearest(self, queries: Matrix, k: int) -> Iterator[Proposal]:
        home_size = self._by_node(self._home_level(k)).shape[2]
        for part in in_steps(len(queries), min(_QUERIES_PER_BATCH, CELLS_PER_BLOCK // home_size)):
            yield from self._propose_within(queries[part], self._first_limits(queries[part], k)[1])

    def _home_level(self, k: int) -> int:
        # In more dimensions a query is more often near its node's edge, and needs a larger one.
        wanted = round(k * (1 + self._dimension) + 4 * self._dimension**2)
        return min(self.depth, max(0, (len(self) // wanted).bit_length() - 1))

    def _first_limits(self, queries: Matrix, k: int) -> tuple[Indices, Vector]:
        """A small node around each query, and the reduced distance to its k-th nearest row."""
        level = self._home_level(k)
        homes = self._descend(queries, level)
        return homes, np.partition(self._distances_in(queries.T, homes, level), k - 1)[:, k - 1]

    def _propose_within(self, queries: Matrix, limits: Vector) -> Iterator[Proposal]:
        for part in in_steps(len(queries), _QUERIES_PER_BATCH):
            owners = np.arange(part.stop - part.start)
            by_column = np.ascontiguousarray(queries[part].T)
            yield from self._search(by_column, limits[part], owners, np.zeros_like(owners), 0)

    def _descend(self, queries: Matrix, level: int) -> Indices:
        """The node of this level whose cell holds each query."""
        nodes, each = np.zeros(len(queries), dtype=np.intp), np.arange(len(queries))
        for _ in range(level):
            goes_right = queries[each, self.split_columns[nodes]] >= self.split_values[nodes]
            nodes = 2 * nodes + 1 + goes_right
        return nodes

    def _search(
        self, queries: Matrix, limits: Vector, owners: Indices, nodes: Indices, level: int
    ) -> Iterator[Proposal]:
        """Follow the pairs (queries[:, owners], nodes), ordered by query, down to the leaves."""
        cells_per_pair = max(self._by_node(self.depth).shape[2], 2 * len(queries))
        while len(owners) * cells_per_pair <= CELLS_PER_BLOCK or len(limits) == 1:
            if level == self.depth:
                yield self._scan_leaves(queries, limits, owners, nodes)
                return
            owners, nodes, near = self._check_children(queries, limits, owners, nodes)
            owners, nodes, level = owners[near], nodes[near], level + 1
        half = len(limits) // 2  # too many pairs to hold at once
        cut = owners.searchsorted(half)
        yield from self._search(queries[:, :half], limits[:half], owners[:cut], nodes[:cut], level)
        owners = owners[cut:] - half
        yield from self._search(queries[:, half:], limits[half:], owners, nodes[cut:], level)

    def _check_children(
        self, queries: Matrix, limits: Vector, owners: Indices, nodes: Indices
    ) -> tuple[Indices, Indices, Indices]:
        """The pairs one level down, and which of them are near enough to follow."""
        owners, nodes = owners.repeat(2), 2 * nodes.repeat(2) + 1
        nodes[1::2] += 1
        self._distances_computed += len(nodes)
        near = self._may_reach(pick(queries, owners, axis=1), nodes, limits[owners])
        return owners, nodes, np.flatnonzero(near)

    def _scan_leaves(
        self, queries: Matrix, limits: Vector, owners: Indices, leaves: Indices
    ) -> Proposal:
        reduced = self._distances_in(pick(queries, owners, axis=1), leaves, self.depth)
        finite_limits = np.minimum(limits, np.finfo(float).max)  # which keep the spares out
        hits = np.flatnonzero(reduced <= finite_limits[owners, None])
        pairs, slots = np.divmod(hits, reduced.shape[1])
        rows = self._rows[(leaves[pairs] - _level(self.depth).start) * reduced.shape[1] + slots]
        return Proposal(
            np.bincount(owners[pairs], minlength=len(limits)), rows, reduced.ravel()[hits]
        )

    def _distances_in(self, queries: Matrix, nodes: Indices, level: int) -> Matrix:
        """From each column of `queries` to the points of its node, (pairs, places in a node)."""
        nodes = nodes - _level(level).start
        pairs = zip(queries, self._by_node(level), strict=True)
        reduced = self.metric.reduced(
            query[:, None] - pick(points, nodes, axis=0) for query, points in pairs
        )
        self._distances_computed += reduced.size
        return reduced


class KDTree(BinaryTree):
    """Each node is the smallest box around its rows: `lows` and `highs`, (columns, nodes)."""

    def _enclose_nodes(self) -> None:
        leaves = self._by_node(self.depth)
        lows, highs = [leaves.min(axis=2)], [leaves.max(axis=2)]
        for _ in range(self.depth):
            lows.append(np.minimum(lows[-1][:, ::2], lows[-1][:, 1::2]))
            highs.append(np.maximum(highs[-1][:, ::2], highs[-1][:, 1::2]))
        self.lows, self.highs = np.hstack(lows[::-1]), np.hstack(highs[::-1])

    def _may_reach(self, queries: Matrix, nodes: Indices, limits: Vector) -> Mask:
        closest = np.minimum(
            np.maximum(queries, pick(self.lows, nodes, axis=1)), pick(self.highs, nodes, axis=1)
        )
        bounds = self.metric.reduced(queries - closest)
        return bounds * (1 - self.metric.rounding(len(queries))) <= limits


class BallTree(BinaryTree):
    """Each node is a ball around its rows' mean: `centres`, (columns, nodes), and `radii`."""

    def _enclose_nodes(self) -> None:
        centres, radii = [], []
        for level in range(self.depth + 1):
            points = self._by_node(level)
            centres.append(points.mean(axis=2))
            radii.append(self.metric.reduced(points - centres[-1][:, :, None]).max(axis=1))
        self.centres, self.radii = np.hstack(centres), self.metric.to_distance(np.hstack(radii))

    def _may_reach(self, queries: Matrix, nodes: Indices, limits: Vector) -> Mask:
        metric = self.metric
        to_centre = metric.to_distance(metric.reduced(queries - pick(self.centres, nodes, axis=1)))
        reach = self.radii[nodes] + metric.to_distance(limits)
        return to_centre * (1 - metric.rounding(len(queries))) <= reach


def _level(level: int) -> slice:
    """The numbers of a level's nodes."""
    return slice(2**level - 1, 2 ** (level + 1) - 1)
