"""Histogram subtraction: tally only the smaller child, since its sibling is what remains.

    sums(larger child) = sums(parent) − sums(smaller child)

The sums are exact, so the splits are the same as without it. It pays when there are many more rows
than bins, and most of all when splits are uneven, as those of boosting tend to be.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Matrix
from pyml.tree.cuts import BLOCK, Cuts, best_of_sums
from pyml.tree.histograms import Groups, running_sums
from pyml.tree.levels import Level, Splits
from pyml.tree.splitter import Splitter

_MOST_KEPT = 1 << 22  # numbers in one level's sums


class _Parents(NamedTuple):
    level: Level
    sums: Matrix
    child: Indices  # of each entry


@dataclass(eq=False)
class SubtractingSplitter(Splitter):
    """For one growth, on numeric and complete columns that are all tried."""

    _parents: _Parents | None = None

    def split(self, level: Level) -> tuple[Splits, Indices]:
        parents, self._parents = self._parents, None
        columns = self.columns
        per_node = len(level.statistics) * len(columns.ranks) * columns.missing
        if len(level.ids) * per_node > _MOST_KEPT:
            return super().split(level)
        if parents is None or parents.level.ids is level.ids:  # the roots, or a second look
            sums = self._tally(level.rows, level.groups)
        else:
            sums = self._subtract(parents, level)
        step = BLOCK // per_node + 1
        blocks = [
            best_of_sums(sums[:, i : i + step], self.scoring)
            for i in range(0, len(level.ids), step)
        ]
        gain, feature, low = Cuts._make(map(np.concatenate, zip(*blocks, strict=True)))
        rank = columns.ranks_of(level.rows, feature.take(level.node))
        splits, child = self._send(level.node, rank, gain, feature, low)
        self._parents = _Parents(level, sums, child)
        return splits, child

    def _subtract(self, parents: _Parents, level: Level) -> Matrix:
        above = parents.level
        one_entry = np.empty(len(level.ids), dtype=np.intp)
        one_entry[level.node] = level.entries
        own = parents.child[above.entries.searchsorted(one_entry)]  # each node, as a child
        sizes = np.bincount(parents.child, minlength=2 * len(above.ids)).reshape(-1, 2)
        smaller = own // 2 * 2 + sizes.argmin(axis=1)[own // 2]

        counted = np.zeros(sizes.size, dtype=bool)
        counted[smaller] = True
        small = above._replace(ids=np.arange(sizes.size), node=parents.child).only(counted)
        sums = self._tally(small.rows, small.groups).take(small.ids.searchsorted(smaller), axis=1)
        for node in (own != smaller).nonzero()[0]:
            np.subtract(parents.sums[:, own[node] // 2], sums[:, node], out=sums[:, node])
        return np.asarray(sums)

    def _tally(self, rows: Indices, groups: Groups) -> Matrix:
        return running_sums(self.columns.ranks.take(rows, axis=1), self.columns.missing, groups)
