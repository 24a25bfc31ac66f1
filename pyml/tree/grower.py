"""Grow trees one level at a time.

A tree is usually grown by recursion, one node after another. In Python that costs far more than
the arithmetic does, so here all the nodes at one depth, of all the trees in a batch, are split
together, in a fixed number of array operations:

    1. Close the nodes that are pure or too small: they are leaves.
    2. Find each open node's best split.
    3. Send the rows to the children, which are the next level.

The roots are the nodes 0 … trees − 1. The k-th split made has the children trees + 2k (left) and
trees + 2k + 1 (right).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyml.arrays import Labels, Mask, Matrix, Vector
from pyml.tree.best_first import BestFirst
from pyml.tree.columns import Columns
from pyml.tree.criteria import Criterion
from pyml.tree.cuts import SOME_WEIGHT, Scoring
from pyml.tree.irregular import IrregularSplitter
from pyml.tree.levels import Growth, Level, Sample
from pyml.tree.splitter import Splitter

# Positions among the statistics. One that counts the rows is added last, where it is needed.
_WEIGHT, _COUNT = 0, -1


@dataclass(frozen=True)
class Rules:
    """When to stop, and what to try. Weights and gains are absolute, not shares of the total."""

    max_depth: int | None = None
    max_leaf_nodes: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_weight_leaf: float = 0.0
    min_gain: float = 0.0  # a gain of zero is enough, or XOR could never be learned
    max_features: int | None = None
    max_surrogates: int = 0

    @cached_property
    def fewest_to_split(self) -> int:
        return max(self.min_samples_split, 2 * self.min_samples_leaf)


@dataclass(eq=False)
class Grower:
    """Grows any number of trees on one table, which has been sorted once."""

    columns: Columns
    criterion: Criterion
    rules: Rules
    rng: np.random.Generator | None  # needed only to draw columns

    @np.errstate(divide="ignore", invalid="ignore")  # a cut with an empty side scores 0/0
    def grow(self, sample: Sample, report: Callable[[float], None] | None = None) -> Growth:
        """`report` hears, after each level, what share of the entries have found their leaf."""
        rules, growth = self.rules, Growth(sample, sample.tree.copy(), sample.trees)
        best_first = BestFirst(growth, rules.max_leaf_nodes) if rules.max_leaf_nodes else None
        minimums = self._minimums(sample.weights)
        splitter = self._splitter(Scoring(self.criterion.gain, minimums))
        statistics = self._statistics(sample.targets, sample.weights, splitter.scoring)
        roots, entries = np.arange(sample.trees), np.arange(len(sample.rows))
        level = Level(roots, sample.tree, entries, sample.rows, statistics)
        exists: Mask | None = None
        for _ in range(rules.max_depth or len(entries)):
            is_open = self._may_split(level, sample)
            if exists is not None:
                is_open &= exists
            if best_first:
                best_first.close_hopeless(level.ids, is_open)
            if not (remaining := np.count_nonzero(is_open)):
                break
            if remaining < len(is_open):
                stays = is_open[level.node]
                growth.note_places(level, (~stays).nonzero()[0])
                level = level.only(is_open, stays)
            level, exists = self._split(splitter, level, growth)
            if report:
                report(1 - len(level.rows) / len(entries))
        growth.note_places(level, slice(None))
        return best_first.trimmed() if best_first else growth

    def _may_split(self, level: Level, sample: Sample) -> Mask:
        """Whether each node holds more than one target, and enough rows."""
        node, count, targets = level.node, len(level.ids), sample.targets
        if len(node) < len(targets):
            targets = targets[level.entries]
        one_target = np.empty(count, dtype=targets.dtype)
        one_target[node] = targets
        is_open = np.bincount(node, targets != one_target[node], count) > 0
        if self.rules.fewest_to_split > 2:
            is_open &= np.bincount(node, minlength=count) >= self.rules.fewest_to_split
        return is_open

    def _split(self, splitter: Splitter, level: Level, growth: Growth) -> tuple[Level, Mask | None]:
        """Record the level's splits. Gives the children, and which exist if some do not."""
        splits, child = splitter.split(level)
        gains = splits.gain.tolist()
        if 0 in gains and (finer := self._sharpened(level, growth.sample, splitter)):
            return self._split(splitter, finer, growth)
        if min(gains) >= self.rules.min_gain:
            ids, exists = growth.add(level.ids, splits), None
        else:
            accepted = splits.gain >= self.rules.min_gain
            ids, exists = level.ids.repeat(2), accepted.repeat(2)  # the other nodes keep their rows
            ids[exists] = growth.add(level.ids[accepted], splits.only(accepted))
        return Level(ids, child, level.entries, level.rows, level.statistics), exists

    def _sharpened(self, level: Level, sample: Sample, splitter: Splitter) -> Level | None:
        """The level with more exact statistics, if an outlier that has since left blurred them."""
        targets, weights = sample.targets[level.entries], sample.weights[level.entries]
        finer = self._statistics(targets, weights, splitter.scoring)
        return (
            level._replace(statistics=finer) if is_blurred(level.statistics[1], finer[1]) else None
        )

    def _statistics(self, targets: Labels, weights: Vector, scoring: Scoring) -> Matrix:
        statistics = self.criterion.statistics(targets, weights)
        if scoring.minimums[0][0] == _COUNT:
            return np.concatenate([statistics, np.ones((1, len(weights)))])
        return statistics

    def _minimums(self, weights: Vector) -> tuple[tuple[int, float], ...]:
        """What each side of a cut needs, in as few tests as these weights allow."""
        rows, weight = self.rules.min_samples_leaf, self.rules.min_weight_leaf
        if rows == 1:
            return ((_WEIGHT, weight),) if weight else (SOME_WEIGHT,)
        lightest = weights.min()
        if lightest == weights.max():  # then the weight counts the rows
            return ((_WEIGHT, max(weight, (rows - 0.5) * lightest)),)
        return (
            ((_COUNT, rows), (_WEIGHT, weight)) if weight > rows * lightest else ((_COUNT, rows),)
        )

    def _splitter(self, scoring: Scoring) -> Splitter:
        columns, rules = self.columns, self.rules
        shared = columns, scoring, rules.max_features, self.rng
        if not columns.is_plain:
            return IrregularSplitter(*shared, self.criterion, rules.max_surrogates)
        return Splitter(*shared)


def is_blurred(rounded: Vector, finer: Vector) -> bool:
    """Whether some entries' w·y were rounded much more coarsely than they alone need."""
    return bool(np.abs(finer - rounded).sum() > 1e-6 * np.abs(finer).sum())
