"""Choose splits in a table that has categories or missing values.

Both come down to giving the rows other ranks and searching for cuts as usual. For missing values
there are two methods:

- With surrogates (CART), a cut is scored on the rows that have a value. The others then follow
  the columns that best imitate it, or else the heavier side.
- Without, the missing rows are tried on the right of every cut, and then on the left.

Either way, "is the value known?" is one of the candidates.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Vector
from pyml.tree.categories import describe_sides, order_categories
from pyml.tree.criteria import Criterion
from pyml.tree.cuts import TIED, Cuts, best_cuts, best_cuts_by_lane
from pyml.tree.levels import LEFT, RIGHT, Level, Splits
from pyml.tree.splitter import Splitter
from pyml.tree.surrogates import find_surrogates


class _Candidate(NamedTuple):
    lanes: Indices
    ranks: Labels  # (len(lanes), entries)
    skips_missing: bool = False


@dataclass(eq=False)
class IrregularSplitter(Splitter):
    criterion: Criterion
    max_surrogates: int

    def _split_by(
        self, level: Level, ranks: Labels, features: Indices | None
    ) -> tuple[Splits, Indices]:
        node, nodes = level.node, np.arange(len(level.ids))
        if features is None:
            features = np.broadcast_to(np.arange(len(ranks))[:, None], (len(ranks), len(nodes)))
        gain, lane = np.full(len(nodes), -np.inf), np.zeros(len(nodes), dtype=np.intp)
        right, skipped = np.zeros(len(node), dtype=bool), np.zeros(len(nodes), dtype=bool)
        for candidate in self._candidates(level, ranks, features):
            cuts = self._search(level, candidate)
            better = cuts.gain * TIED > gain
            gain[better], lane[better] = cuts.gain[better], candidate.lanes[cuts.lane[better]]
            skipped[better] = candidate.skips_missing
            at = better[node].nonzero()[0]
            right[at] = candidate.ranks[cuts.lane[node[at]], at] > cuts.rank[node[at]]

        splits, mirrored = describe_sides(self.columns, level, gain, features[lane, nodes], right)
        right ^= mirrored[node]
        if skipped.any():
            self._place_missing(level, splits, skipped, right)
        return splits, 2 * node + right

    def _candidates(self, level: Level, ranks: Labels, features: Indices) -> Iterator[_Candidate]:
        columns = self.columns
        absent = ranks == columns.missing
        gappy = np.asarray(absent.any(axis=1))
        categorical = np.asarray(columns.categories[features].any(axis=1))
        wanted = np.ones(len(ranks), dtype=bool)
        for ordering in self.criterion.orderings(level.statistics):
            ordered = order_categories(columns, level, ranks, features, ordering)
            whole = (wanted & ~gappy if self.max_surrogates else wanted).nonzero()[0]
            if len(whole):
                yield _Candidate(whole, ordered[whole])
            if len(lanes := (wanted & gappy).nonzero()[0]):
                if self.max_surrogates:
                    yield _Candidate(lanes, ordered[lanes], skips_missing=True)
                else:
                    yield _Candidate(lanes, (ordered[lanes] + 1) * ~absent[lanes])
            wanted = categorical  # another order changes nothing for the other lanes
        if self.max_surrogates and gappy.any():
            yield _Candidate(gappy.nonzero()[0], absent[gappy].astype(ranks.dtype))

    def _search(self, level: Level, candidate: _Candidate) -> Cuts:
        ranks, missing = candidate.ranks, self.columns.missing
        if not candidate.skips_missing:
            return best_cuts(ranks, missing + 1, level.groups, self.scoring)
        gains, cuts = best_cuts_by_lane(ranks, missing, ranks < missing, level.groups, self.scoring)
        top: Vector = gains.max(axis=0)
        lane = (gains >= top * TIED).argmax(axis=0)
        return Cuts(top, lane, cuts[lane, np.arange(len(lane))])

    def _place_missing(self, level: Level, splits: Splits, skipped: Mask, right: Mask) -> None:
        """Decide `right`, and the splits' side for missing values, where the search left them."""
        assert splits.missing is not None
        columns, node, count = self.columns, level.node, len(level.ids)
        known = columns.ranks_of(level.rows, splits.feature[node]) != columns.missing
        sides = np.bincount(2 * node + right, level.statistics[0] * known, 2 * count)
        heavier = np.where(sides[LEFT::2] >= sides[RIGHT::2], LEFT, RIGHT)
        splits.missing[skipped] = heavier[skipped]

        waiting = skipped & (np.bincount(node, ~known, count) > 0)
        if waiting.any():
            inside, at = level.only(waiting), waiting[node].nonzero()[0]
            feature = splits.feature[waiting]
            surrogates = find_surrogates(
                columns, inside, feature, right[at], self.max_surrogates, columns.gappy
            )
            lost = ~known[at]
            fallback = heavier[waiting][inside.node[lost]] == RIGHT
            right[at[lost]] = surrogates.lead_right(
                inside.node[lost], columns.X, inside.rows[lost], fallback
            )
