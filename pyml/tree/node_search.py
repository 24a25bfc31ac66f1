"""Find the best cut of one node, and derive its children from it without starting afresh.

- *Sorted*: a node holds its entries in the order of every lane. Picking out a child's entries
  keeps them in order, so the table is sorted only once.
- *Tallied*: a node holds the running sums of a histogram. Only the smaller child is tallied, since
  sums(larger) = sums(parent) − sums(smaller). This pays when there are many more rows than bins.

A sorted node of four entries in two lanes, and its best cut, after the second place of lane 0:

                     lane 0        lane 1
    order          2  0 | 3  1     1  2  3  0
    left child     2  0               2     0
    right child           3  1     1     3

The sums are exact, so both find the same cuts as `cuts.py` does for a whole level. An entry has two
statistics, w and w·y. They travel as the complex number w + i·w·y, so that one pass sums both.
"""

from typing import Any, NamedTuple

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix, Vector, pick
from pyml.tree.cuts import TIED, Scoring
from pyml.tree.lanes import Lanes

# A node's entries on the left of its cut, and on the right.
Sides = tuple[Indices, Indices]

_CACHED = 1 << 14  # entries


class Cut(NamedTuple):
    gain: float
    lane: int
    place: int  # among all the lanes' candidates
    low: int  # the highest rank that goes left
    high: int  # the lowest that goes right


class NodeSearch:
    """For a sample whose entries are these `rows`. Each side of a cut needs `least` of them."""

    def __init__(self, lanes: Lanes, rows: Indices, scoring: Scoring, least: int) -> None:
        self.lanes, self.rows, self.scoring, self.least = lanes, rows, scoring, least
        self.terms = np.empty(len(rows), dtype=np.complex128)
        self._count = len(lanes.ranks)

    def set_statistics(self, entries: Indices | slice, statistics: Matrix) -> None:
        self.terms.real[entries], self.terms.imag[entries] = statistics[0], statistics[1]

    def node(self, entries: Indices) -> Any:
        """The node that holds these entries of one tree."""
        raise NotImplementedError

    def best(self, node: Any) -> Cut:
        raise NotImplementedError

    def sides(self, node: Any, cut: Cut) -> Sides:
        raise NotImplementedError

    def children(self, node: Any, sides: Sides, wanted: list[int]) -> list[Any]:
        """The nodes of the wanted sides: 0 is left and 1 is right."""
        raise NotImplementedError

    def _gains(self, left: Labels) -> Vector:
        """From the running sums of every lane, end to end. Each lane ends on the same total."""
        right = left[-1] - left
        return self.scoring.of([left.real, left.imag], [right.real, right.imag])


class _Sorted(NamedTuple):
    order: Indices  # the entries, lane after lane, by ascending rank
    ranks: Labels | None  # theirs, unless no two can be equal


class SortedSearch(NodeSearch):
    def node(self, entries: Indices) -> _Sorted:
        order, ranks = self.lanes.in_order
        whole = _Sorted(order, ranks if self.lanes.columns.has_ties else None)
        if len(entries) == len(self.rows) == self.lanes.ranks.shape[1]:
            return whole
        # Some rows are in no node, or in another tree's: keep this node's, as entries.
        entry_of = np.full(self.lanes.ranks.shape[1], -1)
        entry_of[self.rows[entries]] = entries
        order = entry_of[order]
        return _among(_Sorted(order, whole.ranks), order >= 0)

    def best(self, node: _Sorted) -> Cut:
        order, ranks = node
        size = len(order) // self._count
        for lane in self.lanes.categorical:
            self._order_categories(node, lane, slice(lane * size, (lane + 1) * size))
        gains = self._gains_along(order, size)
        if self.least == 1:  # no cut after a lane's last entry, or too near its ends
            gains[size - 1 :: size] = -np.inf
        else:
            by_lane = gains.reshape(-1, size)
            by_lane[:, : self.least - 1] = by_lane[:, -self.least :] = -np.inf
        if ranks is not None:  # nor between equal values
            np.putmask(gains[:-1], ranks[:-1] == ranks[1:], -np.inf)
        gain, place = _first_best(gains)
        lane, rank_at, row_at = place // size, self.lanes.ranks.item, self.rows.item
        low, high = row_at(order.item(place)), row_at(order.item(place + 1))
        return Cut(gain, lane, place, rank_at(lane, low), rank_at(lane, high))

    def sides(self, node: _Sorted, cut: Cut) -> Sides:
        order, size = node.order, len(node.order) // self._count
        start = cut.lane * size
        return order[start : cut.place + 1], order[cut.place + 1 : start + size]

    def children(self, node: _Sorted, sides: Sides, wanted: list[int]) -> list[Any]:
        is_inside = np.zeros(len(self.rows), dtype=bool)
        is_inside[sides[wanted[0]]] = True
        inside = is_inside[node.order]
        first = _among(node, inside)
        return [first] if len(wanted) == 1 else [first, _among(node, ~inside)]

    def _gains_along(self, order: Indices, size: int) -> Vector:
        """Of some whole lanes. Long ones go a few at a time, so that their sums stay in cache."""
        if len(order) <= _CACHED or len(order) == size:
            return self._gains(np.add.accumulate(self.terms[order].reshape(-1, size), 1).ravel())
        gains, step = np.empty(len(order)), size * max(1, _CACHED // size)
        for start in range(0, len(order), step):
            gains[start : start + step] = self._gains_along(order[start : start + step], size)
        return gains

    def _order_categories(self, node: _Sorted, lane: int, part: slice) -> None:
        """Line one lane up by its categories' mean targets, as `categories.py` explains."""
        assert node.ranks is not None
        order, ranks = node.order[part], node.ranks[part]
        terms = self.terms[order]
        means = np.bincount(ranks, terms.imag) / np.bincount(ranks, terms.real)
        # Gaps stay at their end: last in a column's first lane, and first in its second.
        gap = self.lanes.columns.missing if lane < len(self.lanes.columns.ranks) else 0
        means[gap : gap + 1] = np.inf if gap else -np.inf
        places = means.argsort(kind="stable").argsort().astype(np.uint16)[ranks]
        if np.count_nonzero(places[1:] < places[:-1]):  # often the parent's order still holds
            moves = places.argsort(kind="stable")
            order[:], ranks[:] = order[moves], ranks[moves]


class _Tallied(NamedTuple):
    entries: Indices
    sums: Labels  # running over each lane's ranks, with the lanes end to end
    counts: Indices  # of entries, likewise


class TalliedSearch(NodeSearch):
    """For binned numbers, where a threshold is the edge of a bin whatever comes next."""

    def node(self, entries: Indices) -> _Tallied:
        shape, size = (self._count, self.lanes.width), self._count * self.lanes.width
        cells = pick(self.lanes.cells, self.rows[entries], axis=0).ravel()
        sums = np.zeros(size, dtype=np.complex128)
        np.add.at(sums, cells, self.terms[entries].repeat(self._count))
        counts = np.bincount(cells, minlength=size)
        sums, counts = (
            np.add.accumulate(each.reshape(shape), 1).ravel() for each in (sums, counts)
        )
        return _Tallied(entries, sums, counts)

    def best(self, node: _Tallied) -> Cut:
        gains, counts = self._gains(node.sums), node.counts
        np.putmask(
            gains, (counts < self.least) | (counts > len(node.entries) - self.least), -np.inf
        )
        gain, place = _first_best(gains)
        lane, rank = divmod(place, self.lanes.width)
        return Cut(gain, lane, place, rank, rank)

    def sides(self, node: _Tallied, cut: Cut) -> Sides:
        right = self.lanes.ranks[cut.lane][self.rows[node.entries]] > cut.low
        return node.entries[(~right).nonzero()[0]], node.entries[right.nonzero()[0]]

    def children(self, node: _Tallied, sides: Sides, wanted: list[int]) -> list[Any]:
        small = int(len(sides[1]) < len(sides[0]))
        smaller = self.node(sides[small])
        larger = _Tallied(sides[1 - small], node.sums - smaller.sums, node.counts - smaller.counts)
        return [smaller if side == small else larger for side in wanted]


def _among(node: _Sorted, inside: Mask) -> _Sorted:
    kept = inside.nonzero()[0]
    return _Sorted(node.order[kept], None if node.ranks is None else node.ranks[kept])


def _first_best(gains: Vector) -> tuple[float, int]:
    top = gains.item(gains.argmax())
    return top, int((gains >= top * TIED).argmax())
