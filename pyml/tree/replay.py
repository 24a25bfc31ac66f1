"""Find a fitted tree's surrogates by sending its training rows down it again.

Searching for surrogates costs more than growing the tree, and few trees ever meet a missing
value. So a tree keeps its training rows, and searches on the first occasion.
"""

import dataclasses
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyml import progress
from pyml.arrays import Indices, Labels, Mask, Matrix
from pyml.tree.assembly import trees_per_batch
from pyml.tree.columns import Columns, rank_columns
from pyml.tree.criteria import exact_weights
from pyml.tree.grower import Grower
from pyml.tree.levels import Level, Sample
from pyml.tree.structure import NO_CHILD, Tree
from pyml.tree.surrogates import Surrogates, find_surrogates


@dataclass(frozen=True, eq=False, repr=False)
class Training:
    X: Matrix
    categories: Indices
    weights: Labels  # (trees, rows)
    max_surrogates: int

    @classmethod
    def of(cls, X: Matrix, grower: Grower, weights: Labels) -> "Training | None":
        """None if no surrogates are wanted, or possible."""
        limit = min(grower.rules.max_surrogates, X.shape[1] - 1)
        return cls(X, grower.columns.categories, weights, limit) if limit else None

    def of_tree(self, index: int) -> "Training":
        return dataclasses.replace(self, weights=self.weights[index : index + 1])

    @cached_property
    def gappy(self) -> Mask:
        return np.asarray(np.isnan(self.X).any(axis=0))

    def find_surrogates(self, tree: Tree, wanted: Mask | None = None) -> Surrogates:
        """All that rows with gaps in these columns need. They must include the gappy ones."""
        wanted = np.ones(self.X.shape[1], dtype=bool) if wanted is None else wanted
        columns, step = rank_columns(self.X, self.categories), trees_per_batch(*self.X.shape)
        found: list[Surrogates] = []
        for start in progress.each(range(0, len(tree.roots), step)):
            sample = Sample.weighted(np.zeros(len(self.X)), self.weights[start : start + step])
            roots, entries = tree.roots[start : start + step], np.arange(len(sample.rows))
            level = Level(
                roots, sample.tree, entries, sample.rows, exact_weights(sample.weights)[None]
            )
            while (is_parent := tree.children_left[level.ids] != NO_CHILD).any():
                with np.errstate(invalid="ignore"):
                    surrogates, level = self._step(tree, columns, level.only(is_parent), wanted)
                found.append(surrogates)
        return Surrogates.joined(found)

    def _step(
        self, tree: Tree, columns: Columns, level: Level, wanted: Mask
    ) -> tuple[Surrogates, Level]:
        """This level's surrogates, and the next level."""
        ids, node = level.ids, level.node
        values = self.X[level.rows, tree.feature[ids][node]]
        right = tree.questions.lead_right(ids[node], values)
        # "Is the value known?" sends all the known values left, so nothing can beat the majority.
        asked = wanted[tree.feature[ids]]
        asked[0] = True  # the search needs a node
        sides, features = right[asked[node]], tree.feature[ids[asked]]
        surrogates = find_surrogates(
            columns, level.only(asked), features, sides, self.max_surrogates, wanted
        )
        surrogates = surrogates._replace(node=asked.nonzero()[0][surrogates.node])
        lost = np.isnan(values)
        fallback = ~tree.missing_go_to_left[ids[node[lost]]]
        right[lost] = surrogates.lead_right(node[lost], self.X, level.rows[lost], fallback)
        children = (tree.children_left[ids][:, None] + np.arange(2)).ravel()
        below = level._replace(ids=children, node=2 * node + right)
        return surrogates._replace(node=ids[surrogates.node]), below
