"""Leaf-wise growth: with a budget of leaves, always split the leaf that gains most.

A node's best split does not depend on when it is made. So the grower can still work by levels,
and this module replays the best-first order on the splits known so far. A split that misses the
budget now will miss it later too, since deeper splits only add competitors, and so its children
need not be looked at.
"""

import heapq

import numpy as np

from pyml.arrays import Indices, Mask
from pyml.tree.levels import Growth


class BestFirst:
    def __init__(self, growth: Growth, max_leaf_nodes: int) -> None:
        self._growth, self._budget = growth, max_leaf_nodes - 1  # each split adds one leaf

    def close_hopeless(self, ids: Indices, is_open: Mask) -> None:
        """Close the nodes that would appear only once the budget is spent, or never."""
        if self._splits_made() >= self._budget:
            reached = self._replay(self._budget - 1).repeat(2)
            is_open &= reached.take(ids - self._growth.sample.trees, mode="clip")

    def trimmed(self) -> Growth:
        """The growth with only the splits that best-first order makes."""
        old = self._growth
        if self._splits_made() <= self._budget:
            return old
        chosen, trees = self._replay(self._budget), old.sample.trees
        new, start = Growth(old.sample, old.leaf, trees), 0
        home = np.arange(old.node_count)  # each old node's new id, or else its leaf's
        for parents, splits in zip(old.parents, old.splits, strict=True):
            kept = chosen[start : start + len(parents)]
            children = home[trees + 2 * start :][: 2 * len(parents)]
            children[:] = home[parents].repeat(2)
            children[kept.repeat(2)] = new.add(home[parents[kept]], splits.only(kept))
            start += len(parents)
        new.leaf = home[old.leaf]
        return new

    def _splits_made(self) -> int:
        return (self._growth.node_count - self._growth.sample.trees) // 2

    def _replay(self, budget: int) -> Mask:
        """Which splits are among each tree's first `budget` in best-first order."""
        growth, trees = self._growth, self._growth.sample.trees
        parents = np.concatenate(growth.parents).tolist()
        losses = (-np.concatenate([splits.gain for splits in growth.splits])).tolist()
        split_of = dict(zip(parents, zip(losses, range(len(parents)), strict=True), strict=True))
        made = []
        for root in range(trees):
            waiting = [split_of[root]] if root in split_of else []
            for _ in range(budget):
                if not waiting:
                    break
                _, split = heapq.heappop(waiting)
                made.append(split)
                for child in (trees + 2 * split, trees + 2 * split + 1):
                    if child in split_of:
                        heapq.heappush(waiting, split_of[child])
        chosen = np.zeros(len(parents), dtype=bool)
        chosen[made] = True
        return chosen
