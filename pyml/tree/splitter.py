"""Choose a split for every node of a level, when all columns are numeric and complete."""

from dataclasses import dataclass

import numpy as np

from pyml.arrays import Indices, Labels, Vector, pick
from pyml.tree.columns import Columns
from pyml.tree.cuts import Scoring, best_cuts
from pyml.tree.levels import Level, Splits


@dataclass(eq=False)
class Splitter:
    columns: Columns
    scoring: Scoring
    max_features: int | None  # how many columns each node draws; None tries all, in order
    rng: np.random.Generator | None  # needed only for drawing

    def split(self, level: Level) -> tuple[Splits, Indices]:
        """Each node's best split, and each entry's child: 2·node, plus 1 if it goes right."""
        if self.max_features is None or self.rng is None:
            return self._split_by(level, pick(self.columns.ranks, level.rows, axis=1), None)
        width = len(self.columns.ranks)
        features = _draw_features(self.rng, len(level.ids), self.max_features, width)
        ranks = self.columns.ranks_of(level.rows, pick(features, level.node, axis=1))
        if self.max_features < width and self.columns.has_ties:
            _replace_constant(self.rng, self.columns, level, ranks, features)
        return self._split_by(level, ranks, features)

    def _split_by(
        self, level: Level, ranks: Labels, features: Indices | None
    ) -> tuple[Splits, Indices]:
        """`ranks` is (lanes, entries), and `features` (lanes, nodes) says what the lanes hold."""
        columns, node = self.columns, level.node
        gain, lane, low = best_cuts(ranks, columns.missing, level.groups, self.scoring)
        feature = lane if features is None else features[lane, np.arange(len(lane))]
        rank = ranks[0] if len(ranks) == 1 else columns.ranks_of(level.rows, feature[node])
        return self._send(node, rank, gain, feature, low)

    def _send(
        self, node: Indices, rank: Labels, gain: Vector, feature: Indices, low: Indices
    ) -> tuple[Splits, Indices]:
        """The splits and children, given each entry's rank in its node's chosen column."""
        child = node + node
        child += rank > low[node]
        if self.columns.binned:  # the threshold is the edge of the bin `low`, whatever comes next
            return Splits(gain, feature, low, low), child
        lowest = np.empty(2 * len(low), dtype=rank.dtype)
        lowest.fill(self.columns.missing)
        np.minimum.at(lowest, child, rank)
        return Splits(gain, feature, low, lowest[1::2]), child


def _draw_features(rng: np.random.Generator, nodes: int, lanes: int, width: int) -> Indices:
    """Distinct columns for each node, (lanes, nodes), by Floyd's method of sampling."""
    tops = np.arange(width - lanes, width)
    drawn = (rng.random((lanes, nodes)) * (tops[:, None] + 1)).astype(np.intp)
    if lanes == 1:
        return drawn
    for lane in range(1, lanes):
        np.putmask(drawn[lane], (drawn[:lane] == drawn[lane]).any(axis=0), tops[lane])
    # Ties go to the first lane, so every column must be as likely to be in it.
    return (drawn + (rng.random(nodes) * width).astype(np.intp)) % width


def _replace_constant(
    rng: np.random.Generator, columns: Columns, level: Level, ranks: Labels, features: Indices
) -> None:
    """Where none of a node's columns varies, draw one that does, so that it can still split."""
    stuck = ~np.asarray(_varies(ranks, level).any(axis=0))
    if stuck.any():
        inside = level.only(stuck)
        varies = _varies(pick(columns.ranks, inside.rows, axis=1), inside)
        features[0, stuck] = (varies * (1 + rng.random(varies.shape))).argmax(axis=0)
        ranks[0] = columns.ranks_of(level.rows, features[0][level.node])


def _varies(ranks: Labels, level: Level) -> Labels:
    """Whether each lane has more than one rank in each node, (lanes, nodes)."""
    one_entry = np.empty(len(level.ids), dtype=np.intp)
    one_entry[level.node] = np.arange(len(level.node))
    lane, entry = (ranks != pick(ranks, one_entry[level.node], axis=1)).nonzero()
    varies = np.zeros((len(ranks), len(level.ids)), dtype=bool)
    varies[lane, level.node[entry]] = True
    return varies
