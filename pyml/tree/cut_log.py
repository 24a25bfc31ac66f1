"""The cuts that `leafwise.py` makes one by one, written up as `grower.py` would have made them.

The k-th cut's children are numbered trees + 2k and trees + 2k + 1. If the cuts were not made in
reading order, the nodes are numbered afresh at the end:

        0                    0
      1     2              1     2
     5 6   3 4     →      3 4   5 6
"""

import numpy as np

from pyml.arrays import Indices
from pyml.tree.categories import describe_sides
from pyml.tree.levels import Growth, Level, Sample, Splits
from pyml.tree.node_search import Cut, NodeSearch, Sides

_MOST_HELD = 1 << 16  # entries. A whole tree's sides would take rows × depth


class CutLog:
    def __init__(self, search: NodeSearch, sample: Sample) -> None:
        self.search, self.sample, self.columns = search, sample, search.lanes.columns
        self.parents: list[int] = []
        self.cuts: list[Cut] = []
        # With categories or gaps a cut does not say all, so the split is read from its sides.
        self._sides: list[Indices] = []
        self._held = 0
        self._described: list[Splits] = []
        self._mirrored: set[int] = set()  # the cuts whose sides `describe_sides` swapped

    def add(self, parent: int, cut: Cut, sides: Sides) -> int:
        """Note one more cut, and give its left child's number."""
        left = self.sample.trees + 2 * len(self.cuts)
        self.parents.append(parent)
        self.cuts.append(cut)
        if not self.columns.is_plain:
            self._sides += sides[0].copy(), sides[1].copy()
            self._held += sides[0].size + sides[1].size
            if self._held > _MOST_HELD:
                self._describe_held()
        return left

    def growth(self, leaf: Indices, best_first: bool) -> Growth:
        """`leaf` is the node that each entry has reached."""
        trees = self.sample.trees
        growth = Growth(self.sample, leaf, trees)
        if not self.cuts:
            return growth
        if self._sides:
            self._describe_held()
        splits = Splits.joined(self._described) if self._described else _as_splits(self.cuts)
        parents = np.array(self.parents, dtype=np.intp)
        # Histogram boosting is spared the time: its trees keep the order in which they grew.
        if self._mirrored or (best_first and not self.columns.binned):
            nodes = self._in_reading_order()
            new_number, order = nodes.argsort(), (nodes[trees::2] - trees) >> 1
            parents, splits = new_number[parents[order]], splits.only(order)
            growth.leaf = new_number[leaf]
        growth.add(parents, splits)
        return growth

    def _describe_held(self) -> None:
        """Find the subsets, and the sides for gaps, of the cuts whose sides are held."""
        first = len(self.cuts) - len(self._sides) // 2
        gain, lane, *_ = _as_splits(self.cuts[first:])
        entries = np.concatenate(self._sides)
        child = np.arange(len(self._sides)).repeat([len(side) for side in self._sides])
        weights = self.search.terms.real[entries][None]
        level = Level(lane, child >> 1, entries, self.sample.rows[entries], weights)
        feature = np.array(self.search.lanes.feature, dtype=np.intp)[lane]
        right = (child & 1).astype(bool)
        splits, mirrored = describe_sides(self.columns, level, gain, feature, right)
        self._described.append(splits)
        self._mirrored.update((first + mirrored.nonzero()[0]).tolist())
        self._sides, self._held = [], 0

    def _in_reading_order(self) -> Indices:
        cut_at = {parent: k for k, parent in enumerate(self.parents)}
        nodes = list(range(self.sample.trees))
        for node in nodes:  # a queue, which grows as it is read
            if node in cut_at:
                left = self.sample.trees + 2 * cut_at[node]
                nodes += (left + 1, left) if cut_at[node] in self._mirrored else (left, left + 1)
        return np.array(nodes, dtype=np.intp)


def _as_splits(cuts: list[Cut]) -> Splits:
    """In a table without gaps, each lane is its column."""
    gain, lane, _, low, high = zip(*cuts, strict=True)
    lanes, lows, highs = np.array([lane, low, high], dtype=np.intp)
    return Splits(np.array(gain), lanes, lows, highs)
