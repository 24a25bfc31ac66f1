"""Score every possible cut of many nodes at once, and pick each node's best.

Put a node's rows in the order of one column. The running sums of their statistics are then the
left side of each possible cut, and what remains of the node's total is the right side:

    rank            0    2    2    5
    w               1    1    1    1
    w·y             0    0    1    1
    left  (W, S)   1,0   ·   3,1   ·       no cut between equal ranks, or after the last
    right (W, S)   3,2   ·   1,1   ·

There are two ways to that order, with the same result. While the nodes are few, *tally* the
statistics in a histogram with a cell for each node and rank. When most cells would be empty,
*sort* the rows by node and rank instead.

A *lane* is one column to try. In a forest, the same lane holds different columns for different
nodes. A tie goes to the first lane, and then to the lowest rank.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix, Vector, pick
from pyml.tree.criteria import Sums
from pyml.tree.histograms import MANY_ROWS, Groups, running_sums

# Gains that differ by less than this share are equal but for rounding.
TIED = 1 - 1e-10

# A minimum that only an empty side fails to reach.
SOME_WEIGHT = (0, 5e-324)

# Lanes are taken in blocks of about this many numbers, which bounds memory and suits the cache.
BLOCK = 1 << 16

# Sorting a row costs about as much as a cell of the histogram, and has more to set up.
_CELLS_PER_ROW, _FREE_CELLS = 2, 2000


class Scoring(NamedTuple):
    gain: Callable[[Sums, Sums], Matrix]
    # (statistic, the least sum of it that each side needs).
    minimums: tuple[tuple[int, float], ...]

    def of(self, left: Sums, right: Sums) -> Matrix:
        """The gain of each cut, or −inf where the cut is not allowed."""
        gains = self.gain(left, right)
        for statistic, least in self.minimums:
            np.putmask(gains, np.minimum(left[statistic], right[statistic]) < least, -np.inf)
        return gains


class Cuts(NamedTuple):
    """For each node: the ranks up to `rank` in this lane go left."""

    gain: Vector  # −inf where no cut is allowed
    lane: Indices
    rank: Indices


def best_cuts(ranks: Labels, width: int, groups: Groups, scoring: Scoring) -> Cuts:
    """`ranks` is (lanes, rows), and all of them are below `width`."""
    lanes, rows = ranks.shape
    cells = groups.nodes * width
    tally = cells <= _CELLS_PER_ROW * rows + _FREE_CELLS // lanes
    search = _by_tally if tally else _by_sorting
    per_lane = cells if tally and rows >= MANY_ROWS else max(rows, cells * tally)
    step = BLOCK // (per_lane * len(groups.statistics)) + 1
    if step >= lanes:
        return search(ranks, width, groups, scoring)
    best = search(ranks[:step], width, groups, scoring)
    for start in range(step, lanes, step):
        block = search(ranks[start : start + step], width, groups, scoring)
        better = block.gain * TIED > best.gain
        for old, new in zip(best, (block.gain, block.lane + start, block.rank), strict=True):
            np.copyto(old, new, where=better)
    return best


def best_cuts_by_lane(
    ranks: Labels, width: int, known: Mask, groups: Groups, scoring: Scoring
) -> tuple[Matrix, Indices]:
    """The best gain and rank of every lane, (lanes, nodes), among the rows `known` in it."""
    gains = np.full((len(ranks), groups.nodes), -np.inf)
    cuts = np.zeros(gains.shape, dtype=np.intp)
    step = BLOCK // ranks.shape[1] + 1
    for start in range(0, len(ranks), step):
        cells = known[start : start + step].ravel().nonzero()[0]
        lane = cells // ranks.shape[1]
        row = cells - lane * ranks.shape[1]
        if len(row):
            # Each pair of a lane and a node acts as a node of its own, with a single lane.
            pair, pairs = renumber(lane * groups.nodes + groups.node[row], step * groups.nodes)
            apart = Groups(pair, len(pairs), pick(groups.statistics, row, axis=1))
            best = best_cuts(
                ranks[start : start + step].ravel()[cells][None], width, apart, scoring
            )
            gains[start:].put(pairs, best.gain)
            cuts[start:].put(pairs, best.rank)
    return gains, cuts


def renumber(keys: Labels, bound: int) -> tuple[Indices, Labels]:
    """Each key's position among the distinct keys, and those keys in ascending order."""
    if bound > 16 * len(keys) + BLOCK:
        distinct, position = np.unique(keys, return_inverse=True)
        return position, distinct
    keys = keys.astype(np.intp, copy=False)
    occurs = np.zeros(bound, dtype=bool)
    occurs[keys] = True
    return (occurs.cumsum() - 1)[keys], occurs.nonzero()[0]


def _by_tally(ranks: Labels, width: int, groups: Groups, scoring: Scoring) -> Cuts:
    left = running_sums(ranks, width, groups)  # (statistics, nodes, lanes, width)
    gains = scoring.of(left, left[..., -1:] - left).reshape(groups.nodes, -1)
    top = np.maximum.reduce(gains, axis=1, keepdims=True)
    lane, rank = np.divmod((gains >= top * TIED).argmax(axis=1), width)
    return Cuts(top.ravel(), lane, rank)


def _by_sorting(ranks: Labels, width: int, groups: Groups, scoring: Scoring) -> Cuts:
    node, count, statistics = groups
    lanes, rows = ranks.shape
    keys = digits(ranks, width) + digits(node[None].repeat(lanes, axis=0), count)
    order = np.lexsort(keys)  # (lanes, rows)
    sizes = np.bincount(node)
    starts = sizes.cumsum() - sizes

    left = pick(statistics, order, axis=1)  # (statistics, lanes, rows)
    totals = np.add.reduceat(left[:, :1], starts, axis=2)
    left[:, :, starts[1:]] -= totals[:, :, :-1]  # so that the running sums restart at each node
    left.cumsum(axis=2, out=left)
    gains = scoring.of(left, totals.repeat(sizes, axis=2) - left)
    order += np.arange(0, ranks.size, rows)[:, None]
    ascending = ranks.ravel()[order.ravel()]
    np.putmask(gains.ravel()[:-1], ascending[:-1] == ascending[1:], -np.inf)

    top = np.maximum.reduce(np.maximum.reduceat(gains, starts, axis=1))
    tied = (gains >= (top * TIED).repeat(sizes)).ravel().nonzero()[0]
    first = np.full(count, ranks.size)
    np.minimum.at(first, node[order.ravel()[tied] % rows], tied)
    return Cuts(top, first // rows, ascending[first].astype(np.intp, copy=False))


def digits(keys: Labels, bound: int) -> list[Labels]:
    """The keys in pieces of 16 bits, lowest first. NumPy sorts those in linear time."""
    low = keys.astype(np.uint16)
    return [low] if bound <= 1 << 16 else [low, (keys >> 16).astype(np.uint16)]
