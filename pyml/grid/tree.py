"""A single tree on a grid: paint each leaf with its own number, then look up the answers."""

import numpy as np

from pyml.arrays import Matrix, pick
from pyml.base import is_classifier
from pyml.grid.lattice import Grid
from pyml.grid.leaf_painting import at_distinct_points, find_patches, in_codes
from pyml.grid.registry import shortcut
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.tree.decision_tree import DecisionTree


@shortcut(DecisionTreeClassifier, DecisionTreeRegressor)
def paint_tree(model: DecisionTree, grid: Grid) -> Matrix:
    if (coded := in_codes(model, grid)) is None:
        return at_distinct_points(model, model, grid)
    patches = find_patches(model.tree_, coded)
    leaf = patches.paint(patches.leaves.astype(np.float64))[0].astype(np.intp)
    answers = patches.spread(pick(model.tree_.value[:, 0].T, leaf, axis=1))
    return answers.T if is_classifier(model) else np.asarray(answers[0])
