"""Grow a tree one node at a time, which is faster than by levels while its nodes are few.

    1. Find the root's best cut, and let it wait.
    2. Take a waiting node: with a budget of leaves the one that gains most, or else the oldest.
    3. Make its cut. Find the best cut of each child that may still split, and let them wait.

The trees are the same as those of `grower.py`, which suits forests and deep regression trees.
"""

import math
from collections.abc import Callable
from functools import cached_property
from heapq import heappop, heappush
from typing import Any

import numpy as np

from pyml.arrays import Indices
from pyml.tree.categories import describe_sides
from pyml.tree.columns import Columns
from pyml.tree.criteria import Criterion, Variance
from pyml.tree.cuts import Scoring
from pyml.tree.grower import Grower, Rules, is_blurred
from pyml.tree.lanes import Lanes
from pyml.tree.levels import Growth, Level, Sample, Splits
from pyml.tree.node_search import Cut, NodeSearch, Sides, SortedSearch, TalliedSearch

_MOST_SORTED = 1 << 18  # rows × columns. Beyond it a node's arrays outgrow the cache
_MOST_TALLIED = 1 << 23  # cells in the histograms of all the waiting nodes
_ROWS_PER_BIN = 6  # from here on, tallying is faster than keeping the rows sorted
_FEW_LEAVES, _CELLS_PER_LEAF = 32, 200  # a leaf's calls cost about as much as sorting these cells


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
    possible = two_statistics and rules.max_features is None and not needs_surrogates
    fits = rows * width <= _MOST_SORTED
    if _tallies(columns):
        fits = leaves * width * columns.missing <= _MOST_TALLIED
    kind = LeafwiseGrower if possible and pays and fits else Grower
    return kind(columns, criterion, rules, rng)


def _tallies(columns: Columns) -> bool:
    many = columns.ranks.shape[1] >= _ROWS_PER_BIN * columns.missing
    return columns.binned and many and not columns.categories.any()


class LeafwiseGrower(Grower):
    @np.errstate(divide="ignore", invalid="ignore")  # a cut with an empty side scores 0/0
    def grow(self, sample: Sample, report: Callable[[float], None] | None = None) -> Growth:
        search = self._searcher(sample.rows)
        search.set_statistics(
            slice(None), self.criterion.statistics(sample.targets, sample.weights)
        )
        growing = _Growing(self, search, sample)
        ends = (
            np.bincount(sample.tree).cumsum().tolist() if sample.trees > 1 else [len(sample.rows)]
        )
        for root, end in enumerate(ends):
            growing.grow_tree(root, np.arange(ends[root - 1] if root else 0, end), report)
        return growing.record()

    @cached_property
    def lanes(self) -> Lanes:
        return Lanes(self.columns)

    @cached_property
    def _searcher(self) -> Callable[[Indices], NodeSearch]:
        weight = self.rules.min_weight_leaf
        scoring = Scoring(self.criterion.gain, ((0, weight),) if weight else ())
        kind = TalliedSearch if _tallies(self.columns) else SortedSearch
        return lambda rows: kind(self.lanes, rows, scoring, self.rules.min_samples_leaf)


class _Growing:
    """One sample's trees, as they grow."""

    def __init__(self, grower: LeafwiseGrower, search: NodeSearch, sample: Sample) -> None:
        self.grower, self.rules, self.search, self.sample = grower, grower.rules, search, sample
        self.leaf = sample.tree.copy()
        self.parents: list[int] = []
        self.cuts: list[Cut] = []
        self.sides: list[Sides] = []  # kept only where the cuts do not say all

    def grow_tree(
        self, root: int, entries: Indices, report: Callable[[float], None] | None
    ) -> None:
        search, rules, leaf = self.search, self.rules, self.leaf
        waiting: list[tuple[float, int, int, Any, Cut]] = []
        if self._may_split(entries):
            self._offer(waiting, root, 0, search.node(entries), entries)
        splits_left, settled = (rules.max_leaf_nodes or math.inf) - 1, 0
        while waiting and splits_left:
            _, parent, depth, node, cut = heappop(waiting)
            splits_left -= 1
            sides, left = search.sides(node, cut), self.sample.trees + 2 * len(self.cuts)
            leaf[sides[0]], leaf[sides[1]] = left, left + 1
            self.parents.append(parent)
            self.cuts.append(cut)
            if not self.grower.columns.is_plain:
                self.sides.append((sides[0].copy(), sides[1].copy()))
            if not splits_left or depth + 1 == rules.max_depth:
                continue
            if wanted := [side for side in (0, 1) if self._may_split(sides[side])]:
                for side, child in zip(wanted, search.children(node, sides, wanted), strict=True):
                    self._offer(waiting, left + side, depth + 1, child, sides[side])
            if report:
                settled += sum(len(sides[side]) for side in (0, 1) if side not in wanted)
                report(settled / len(entries))

    def record(self) -> Growth:
        growth = Growth(self.sample, self.leaf, self.sample.trees)
        if not self.cuts:
            return growth
        gain, lane, _, low, high = zip(*self.cuts, strict=True)
        parents, lanes, lows, highs = np.array([self.parents, lane, low, high], dtype=np.intp)
        splits = Splits(np.array(gain), lanes, lows, highs)
        if self.sides:
            splits, new_id = self._describe(splits)
            parents, growth.leaf = new_id[parents], new_id[self.leaf]
        growth.add(parents, splits)
        return growth

    def _may_split(self, entries: Indices) -> bool:
        if len(entries) < self.rules.fewest_to_split:
            return False
        targets = self.sample.targets[entries]
        first = targets.item(0)
        return bool(first != targets.item(-1) or np.count_nonzero(targets != first))

    def _offer(self, waiting: list[Any], id: int, depth: int, node: Any, entries: Indices) -> None:
        """Let a node wait, if its best cut gains enough."""
        search, sample = self.search, self.sample
        cut = search.best(node)
        if cut.gain == 0:
            finer = self.grower.criterion.statistics(
                sample.targets[entries], sample.weights[entries]
            )
            if is_blurred(search.terms.imag[entries], finer[1]):
                search.set_statistics(entries, finer)
                cut = search.best(node := search.node(entries))
        if cut.gain >= self.rules.min_gain:
            urgency = -cut.gain if self.rules.max_leaf_nodes else 0
            heappush(waiting, (urgency, id, depth, node, cut))

    def _describe(self, splits: Splits) -> tuple[Splits, Indices]:
        """The splits with their subsets and sides for gaps, and the ids after any mirroring."""
        parts = [side for sides in self.sides for side in sides]
        entries = np.concatenate(parts)
        child = np.arange(len(parts)).repeat([len(part) for part in parts])
        weights = self.search.terms.real[entries][None]
        level = Level(splits.feature, child >> 1, entries, self.sample.rows[entries], weights)
        feature = np.array(self.grower.lanes.feature, dtype=np.intp)[splits.feature]
        right = (child & 1).astype(bool)
        splits, mirrored = describe_sides(self.grower.columns, level, splits.gain, feature, right)
        children = self.sample.trees + (np.arange(len(parts)) ^ mirrored.repeat(2))
        return splits, np.concatenate([np.arange(self.sample.trees), children])
