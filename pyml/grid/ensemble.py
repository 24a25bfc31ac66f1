"""Ensembles of trees on a grid: all their leaves are painted into one image."""

from collections.abc import Callable

import numpy as np

from pyml.arrays import Matrix
from pyml.ensemble import RandomForestClassifier, RandomForestRegressor
from pyml.ensemble.tree_ensemble import TreeEnsemble
from pyml.grid.lattice import Grid
from pyml.grid.leaf_painting import at_distinct_points, find_patches, in_codes
from pyml.grid.registry import shortcut
from pyml.tree.leaf_sums import LeafSum


@shortcut(RandomForestClassifier, RandomForestRegressor)
def paint_ensemble(model: TreeEnsemble, grid: Grid) -> Matrix:
    if (coded := in_codes(model, grid)) is None:
        return at_distinct_points(model, model, grid)
    leaf_sum = model._leaf_sum
    return _paint(leaf_sum, coded, lambda total: model._raw_from(total, leaf_sum.rounds))


def _paint(leaf_sum: LeafSum, grid: Grid, raw_from: Callable[[Matrix], Matrix]) -> Matrix:
    patches = find_patches(leaf_sum.trees, grid)
    scores = leaf_sum.scores.take(patches.leaves, axis=1)
    if leaf_sum.per_round > 1:
        layer = leaf_sum.trees.owner.take(patches.leaves) % leaf_sum.per_round
        total = patches.paint(scores[0], layer, leaf_sum.per_round)
    else:
        total = np.concatenate([patches.paint(output) for output in scores])
    raw = raw_from(total.reshape(len(total), -1))
    spread = patches.spread(raw.T.reshape(-1, *total.shape[1:]))
    return spread.T if raw.ndim == 2 else np.asarray(spread[0])
