"""What the grower passes around: the nodes of one level, and the splits chosen for them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix, Vector, pick
from pyml.tree.columns import Columns
from pyml.tree.histograms import Groups
from pyml.tree.questions import Questions, pack_subsets

LEFT, RIGHT, UNDECIDED = 0, 1, -1

# In place of a rank, this marks a split by a subset of categories.
SUBSET = -1


class Sample(NamedTuple):
    """What some trees learn from. An *entry* is one row in one tree, with a positive weight."""

    trees: int
    tree: Indices  # of each entry
    rows: Indices
    targets: Labels
    weights: Vector

    @classmethod
    def weighted(cls, targets: Labels, weights: Labels) -> "Sample":
        """One tree for each line of `weights`, (trees, rows). They may share their targets."""
        cells = (weights > 0).ravel().nonzero()[0]
        tree, rows = np.divmod(cells, weights.shape[1])
        chosen = targets[rows] if targets.ndim == 1 else targets.ravel()[cells]
        return cls(len(weights), tree, rows, chosen, weights.ravel()[cells].astype(np.float64))


class Level(NamedTuple):
    """The nodes at one depth of all the trees, and the entries in them."""

    ids: Indices  # of the nodes, in the trees
    node: Indices  # of each entry, as a position in `ids`
    entries: Indices  # ascending
    rows: Indices
    statistics: Matrix  # (statistics, entries)

    @property
    def groups(self) -> Groups:
        return Groups(self.node, len(self.ids), self.statistics)

    def only(self, nodes: Mask, inside: Mask | None = None) -> "Level":
        """Some of the nodes, with all their entries. `inside` marks those, if the caller knows."""
        inside = nodes[self.node] if inside is None else inside
        _, node, entries, rows, statistics = self.take(inside.nonzero()[0])
        return Level(self.ids[nodes], (nodes.cumsum() - 1)[node], entries, rows, statistics)

    def take(self, kept: Indices) -> "Level":
        """All the nodes, with some of their entries."""
        ids, node, entries, rows, statistics = self
        return Level(ids, node[kept], entries[kept], rows[kept], pick(statistics, kept, axis=1))


class Splits(NamedTuple):
    """One split for each of some nodes. Only an irregular table needs the last two fields."""

    gain: Vector
    feature: Indices
    low: Indices  # the highest rank that goes left, or SUBSET
    high: Indices  # the lowest rank that goes right
    missing: Labels | None = None  # LEFT, RIGHT, or UNDECIDED if no value was missing
    subsets: Labels | None = None  # as in `Questions`

    def only(self, nodes: Mask | Indices) -> "Splits":
        return Splits._make(None if array is None else array[nodes] for array in self)

    @classmethod
    def joined(cls, parts: list["Splits"]) -> "Splits":
        if len(parts) == 1:
            return parts[0]
        if not parts:
            none = np.zeros(0, dtype=np.intp)
            return cls(np.zeros(0), none, none, none)
        fields = zip(*parts, strict=True)
        return cls._make(None if same[0] is None else np.concatenate(same) for same in fields)

    def questions(self, columns: Columns) -> Questions:
        """These splits in terms of values instead of ranks."""
        thresholds = columns.thresholds(self.feature, self.low, self.high)
        if self.subsets is None:
            none, most = self.feature[:0], int(columns.categories.max())
            return Questions(
                self.feature, thresholds, pack_subsets(none, none, len(thresholds), most)
            )
        thresholds[self.low == SUBSET] = np.nan
        return Questions(self.feature, thresholds, self.subsets)


@dataclass(eq=False)
class Growth:
    """The record of some trees' growth, level by level."""

    sample: Sample
    leaf: Indices  # the node that each entry has reached
    node_count: int
    parents: list[Indices] = field(default_factory=list)  # the nodes split at each step
    splits: list[Splits] = field(default_factory=list)

    def add(self, parents: Indices, splits: Splits) -> Indices:
        """Note one more level, and give the children's ids: left, right, left, right, …"""
        self.parents.append(parents)
        self.splits.append(splits)
        first, self.node_count = self.node_count, self.node_count + 2 * len(parents)
        return np.arange(first, self.node_count)

    def note_places(self, level: Level, which: Indices | slice) -> None:
        self.leaf[level.entries[which]] = level.ids[level.node[which]]
