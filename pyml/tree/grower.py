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

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pyml.arrays import Indices, Mask, Matrix
from pyml.tree.best_first import BestFirst
from pyml.tree.columns import Columns
from pyml.tree.criteria import Criterion
from pyml.tree.cuts import SOME_WEIGHT, Scoring
from pyml.tree.irregular import IrregularSplitter
from pyml.tree.levels import Growth, Level, Sample, Splits
from pyml.tree.splitter import Splitter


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


class Grower:
    """Grows any number of trees on one table, which has been sorted once."""

    def __init__(
        self, columns: Columns, criterion: Criterion, rules: Rules, rng: np.random.Generator | None
    ) -> None:
        self.columns, self.criterion, self.rules = columns, criterion, rules
        self._least_size = max(rules.min_samples_split, 2 * rules.min_samples_leaf)
        minimums = [(-1, float(rules.min_samples_leaf))] if rules.min_samples_leaf > 1 else []
        if rules.min_weight_leaf > 0:
            minimums.append((0, rules.min_weight_leaf))
        scoring = Scoring(criterion.gain, tuple(minimums) or (SOME_WEIGHT,))
        plain = columns, scoring, rules.max_features, rng
        self._splitter = (
            Splitter(*plain)
            if columns.is_plain
            else IrregularSplitter(*plain, criterion, rules.max_surrogates)
        )

    def grow(self, sample: Sample, report: Callable[[float], None] | None = None) -> Growth:
        """`report` hears, after each level, what share of the entries have found their leaf."""
        growth = Growth(sample, sample.tree.copy(), sample.trees)
        budget = self.rules.max_leaf_nodes
        best_first = BestFirst(growth, budget) if budget else None
        roots, entries = np.arange(sample.trees), np.arange(len(sample.rows))
        level = Level(roots, sample.tree, entries, sample.rows, self._statistics(sample, entries))
        alive: Mask | None = None
        with np.errstate(divide="ignore", invalid="ignore"):  # cuts with an empty side give 0/0
            while len(growth.parents) < (self.rules.max_depth or math.inf):
                is_open = self._may_split(level, sample)
                if alive is not None:
                    is_open &= alive
                if best_first:
                    best_first.close_hopeless(level.ids, is_open)
                if not (remaining := np.count_nonzero(is_open)):
                    break
                if remaining < len(is_open):
                    level = level.only(is_open)
                level, alive = self._split(level, growth)
                if report:
                    report(1 - len(level.rows) / len(entries))
        return best_first.trimmed() if best_first else growth

    def _statistics(self, sample: Sample, entries: Indices) -> Matrix:
        targets, weights = sample.targets.take(entries), sample.weights.take(entries)
        statistics = self.criterion.statistics(targets, weights)
        if self.rules.min_samples_leaf > 1:  # a last statistic counts the rows
            return np.concatenate([statistics, np.ones((1, len(entries)))])
        return statistics

    def _may_split(self, level: Level, sample: Sample) -> Mask:
        """Whether each node holds more than one target, and enough rows."""
        node, count = level.node, len(level.ids)
        targets = sample.targets.take(level.entries)
        one_target = np.empty(count, dtype=targets.dtype)
        one_target[node] = targets
        is_open = np.bincount(node, targets != one_target.take(node), count) > 0
        if self._least_size > 2:
            is_open &= np.bincount(node, minlength=count) >= self._least_size
        return is_open

    def _split(self, level: Level, growth: Growth) -> tuple[Level, Mask | None]:
        """Record the level's splits. Gives the children, and which exist if some do not."""
        splits, child = self._splitter.split(level)
        alive = None
        if min(splits.gain.tolist()) > self.rules.min_gain:
            ids = growth.add(level.ids, splits)
        else:
            level, splits, child = self._look_closer(level, growth.sample, splits, child)
            accepted = splits.gain >= self.rules.min_gain
            alive = accepted.repeat(2)
            ids = level.ids.repeat(2)  # the rows of a node that does not split stay in it
            ids[alive] = growth.add(level.ids[accepted], splits.only(accepted))
        growth.leaf[level.entries] = ids.take(child)
        return Level(ids, child, level.entries, level.rows, level.statistics), alive

    def _look_closer(
        self, level: Level, sample: Sample, splits: Splits, child: Indices
    ) -> tuple[Level, Splits, Indices]:
        """Search again if gains vanished because a huge outlier, now in a leaf, set the scale."""
        if (splits.gain == 0).any():
            finer = self._statistics(sample, level.entries)
            if np.abs(finer - level.statistics)[1].sum() > 1e-6 * np.abs(finer[1]).sum():
                level = level._replace(statistics=finer)
                splits, child = self._splitter.split(level)
        return level, splits, child
