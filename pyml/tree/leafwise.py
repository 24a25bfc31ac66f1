"""Grow a tree one node at a time, which is faster than by levels while its nodes are few.

    1. Find the root's best cut, and let it wait.
    2. Take a waiting node: with a budget of leaves the one that gains most, or else the first.
    3. Make its cut. Find the best cut of each child that may still split, and let them wait.

Which is first, also among equal gains, goes by its *seat*: the root has seat 1, and the children
of seat s have 2s and 2s + 1. That is reading order, level by level and from left to right.

The trees are the same as those of `grower.py`, which suits forests and deep regression trees.
"""

import math
from collections.abc import Callable
from functools import cached_property, partial
from heapq import heappop, heappush
from typing import Any

import numpy as np

from pyml.arrays import Indices
from pyml.tree.columns import Columns
from pyml.tree.criteria import Criterion, Variance
from pyml.tree.cut_log import CutLog
from pyml.tree.cuts import Scoring
from pyml.tree.grower import Grower, Rules, is_blurred
from pyml.tree.lanes import Lanes
from pyml.tree.levels import Growth, Sample
from pyml.tree.node_search import Cut, NodeSearch, SortedSearch, TalliedSearch

_MOST_SORTED = 1 << 22  # rows × columns. Keeping more of them sorted takes too much memory
_MOST_TALLIED = 1 << 23  # cells in the histograms of all the waiting nodes
_ROWS_PER_BIN = 6  # from here on, tallying is faster than keeping the rows sorted
_FEW_LEAVES, _CELLS_PER_LEAF = 32, 200  # a leaf's calls cost about as much as sorting these cells

# Urgency and seat, by which the heap sorts; then the node's number, depth, contents and best cut.
_Waiting = tuple[float, int, int, int, Any, Cut]


def grower_for(
    columns: Columns, criterion: Criterion, rules: Rules, rng: np.random.Generator | None
) -> Grower:
    """The faster grower for one tree at a time, or a few."""
    width, rows = columns.ranks.shape
    leaves = min(
        rules.max_leaf_nodes or rows,
        2 ** min(rules.max_depth or 32, 32),
        rows // rules.min_samples_leaf,
    )
    few = leaves <= _FEW_LEAVES + rows * width // _CELLS_PER_LEAF
    # The nodes of classes soon become pure, and stop.
    pays = few or not isinstance(criterion, Variance)
    needs_surrogates = rules.max_surrogates and columns.gappy.any()
    two_statistics = getattr(criterion, "classes", 2) == 2
    # A subset's sides may yet be swapped, so its children's seats could not break a tie.
    needs_seats = rules.max_leaf_nodes and not columns.binned and columns.categories.any()
    possible = two_statistics and not (rules.max_features or needs_surrogates or needs_seats)
    fits = rows * width <= _most_sorted(columns, rules)
    if _tallies(columns):
        fits = leaves * width * columns.missing <= _MOST_TALLIED
    kind = LeafwiseGrower if possible and pays and fits else Grower
    return kind(columns, criterion, rules, rng)


def _most_sorted(columns: Columns, rules: Rules) -> int:
    """Up to how many rows × columns it pays to keep them sorted."""
    if not _has_few_values(columns):
        return _MOST_SORTED // 2 if columns.gappy.any() else _MOST_SORTED  # gaps add lanes
    # Whole levels can then be tallied, which is fastest with no gaps, categories or budget.
    return 1 << 15 if columns.is_plain and not rules.max_leaf_nodes else 1 << 18


def _tallies(columns: Columns) -> bool:
    return columns.binned and _has_few_values(columns) and not columns.categories.any()


def _has_few_values(columns: Columns) -> bool:
    return bool(columns.ranks.shape[1] >= _ROWS_PER_BIN * columns.missing)


class LeafwiseGrower(Grower):
    @np.errstate(divide="ignore", invalid="ignore")  # a cut with an empty side scores 0/0
    def grow(self, sample: Sample, report: Callable[[float], None] | None = None) -> Growth:
        search = self._searcher(rows=sample.rows)
        search.set_statistics(
            slice(None), self.criterion.statistics(sample.targets, sample.weights)
        )
        growing = _Growing(self, search, sample)
        ends = (
            np.bincount(sample.tree).cumsum().tolist() if sample.trees > 1 else [len(sample.rows)]
        )
        for root, end in enumerate(ends):
            growing.grow_tree(root, np.arange(ends[root - 1] if root else 0, end), report)
        return growing.log.growth(growing.leaf, best_first=bool(self.rules.max_leaf_nodes))

    @cached_property
    def _searcher(self) -> Callable[..., NodeSearch]:
        weight = self.rules.min_weight_leaf
        scoring = Scoring(self.criterion.gain, ((0, weight),) if weight else ())
        kind = TalliedSearch if _tallies(self.columns) else SortedSearch
        return partial(
            kind, Lanes(self.columns), scoring=scoring, least=self.rules.min_samples_leaf
        )


class _Growing:
    """One sample's trees, as they grow."""

    def __init__(self, grower: LeafwiseGrower, search: NodeSearch, sample: Sample) -> None:
        self.grower, self.rules, self.search, self.sample = grower, grower.rules, search, sample
        self.leaf = sample.tree.copy()
        self.log = CutLog(search, sample)

    def grow_tree(
        self, root: int, entries: Indices, report: Callable[[float], None] | None
    ) -> None:
        search, rules, leaf = self.search, self.rules, self.leaf
        waiting: list[_Waiting] = []
        if self._may_split(entries):
            self._offer(waiting, root, 1, 0, search.node(entries), entries)
        splits_left, settled = (rules.max_leaf_nodes or math.inf) - 1, 0
        while waiting and splits_left:
            _, seat, parent, depth, node, cut = heappop(waiting)
            splits_left -= 1
            sides = search.sides(node, cut)
            left = self.log.add(parent, cut, sides)
            leaf[sides[0]], leaf[sides[1]] = left, left + 1
            goes_on = splits_left and depth + 1 != rules.max_depth
            if wanted := [s for s in (0, 1) if self._may_split(sides[s])] if goes_on else []:
                for s, child in zip(wanted, search.children(node, sides, wanted), strict=True):
                    self._offer(waiting, left + s, 2 * seat + s, depth + 1, child, sides[s])
            if report and len(wanted) < 2:
                settled += sum(len(sides[s]) for s in (0, 1) if s not in wanted)
                report(settled / len(entries))

    def _may_split(self, entries: Indices) -> bool:
        if len(entries) < self.rules.fewest_to_split:
            return False
        targets = self.sample.targets
        first, last = targets.item(entries.item(0)), targets.item(entries.item(-1))
        return bool(first != last or np.count_nonzero(targets[entries] != first))

    def _offer(
        self,
        waiting: list[_Waiting],
        number: int,
        seat: int,
        depth: int,
        node: Any,
        entries: Indices,
    ) -> None:
        """Let a node wait, if its best cut gains enough."""
        search, sample = self.search, self.sample
        cut = search.best(node)
        if cut.gain == 0:  # perhaps only because an outlier in another node blurred the sums
            finer = self.grower.criterion.statistics(
                sample.targets[entries], sample.weights[entries]
            )
            if is_blurred(search.terms.imag[entries], finer[1]):
                search.set_statistics(entries, finer)
                cut = search.best(node := search.node(entries))
        if cut.gain >= self.rules.min_gain:
            urgency = -cut.gain if self.rules.max_leaf_nodes else 0
            heappush(waiting, (urgency, seat, number, depth, node, cut))
