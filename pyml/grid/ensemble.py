"""Ensembles of trees on a grid: all their leaves are painted into one image."""

import numpy as np

from pyml import ensemble
from pyml.arrays import Matrix, pick
from pyml.ensemble.learners import AnyCommittee
from pyml.ensemble.tree_ensemble import TreeEnsemble
from pyml.grid import committees  # noqa: F401  (registers the shortcuts of the other ensembles)
from pyml.grid.lattice import Grid
from pyml.grid.leaf_painting import at_distinct_points, find_patches, in_codes
from pyml.grid.registry import shortcut
from pyml.grid.wrapping import through_members
from pyml.tree.leaf_sums import LeafSum
from pyml.tree.table_model import TableModel


@shortcut(
    ensemble.RandomForestClassifier,
    ensemble.RandomForestRegressor,
    ensemble.GradientBoostingClassifier,
    ensemble.GradientBoostingRegressor,
    ensemble.HistGradientBoostingClassifier,
    ensemble.HistGradientBoostingRegressor,
)
def paint_ensemble(model: TreeEnsemble, grid: Grid) -> Matrix:
    return _paint(model, model, model._leaf_sum, grid)


@shortcut(ensemble.AdaBoostClassifier)
def count_votes(model: ensemble.AdaBoostClassifier, grid: Grid) -> Matrix | None:
    committee = model._committee
    if isinstance(committee, AnyCommittee):
        return through_members(model, grid)
    return _paint(model, committee.reader, committee.leaf_sum, grid)


def _paint(
    model: TreeEnsemble | ensemble.AdaBoostClassifier,
    reader: TableModel,
    leaf_sum: LeafSum,
    grid: Grid,
) -> Matrix:
    if (coded := in_codes(reader, grid)) is None:
        return at_distinct_points(model, reader, grid)
    patches = find_patches(leaf_sum.trees, coded)
    scores = pick(leaf_sum.scores, patches.leaves, axis=1)
    if leaf_sum.per_round > 1:
        layer = leaf_sum.trees.owner[patches.leaves] % leaf_sum.per_round
        total = patches.paint(scores[0], layer, leaf_sum.per_round)
    else:
        total = np.concatenate([patches.paint(output) for output in scores])
    raw = model._raw_from(total.reshape(len(total), -1), leaf_sum.rounds)
    spread = patches.spread(raw.T.reshape(total.shape))
    return spread.T if raw.ndim == 2 else np.asarray(spread[0])
