"""A fitted tree's smaller selves, on the way up (growth) and on the way down (pruning).

An error here is the share of rows misclassified, or the mean squared error.
"""

import heapq
from typing import Any

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import is_classifier
from pyml.tree import pruning
from pyml.tree.criteria import Criterion, Variance
from pyml.tree.structure import NO_CHILD, Tree
from pyml.validation import check_column, check_targets


def split_order(tree: Tree) -> Indices:
    """The nodes with children, as they would be split by always taking the largest gain on offer.

    The first k make the tree that `max_leaf_nodes=k + 1` grows: see `Tree.with_splits`.
    """
    children, gains = tree.children_left.tolist(), tree.gain.tolist()
    order, waiting = [], [(0.0, 0)]
    while waiting:
        _, node = heapq.heappop(waiting)
        if (left := children[node]) != NO_CHILD:
            order.append(node)
            heapq.heappush(waiting, (-gains[left], left))
            heapq.heappush(waiting, (-gains[left + 1], left + 1))
    return np.array(order, dtype=np.intp)


def growth_errors(model: Any, X: Data, y: Data) -> Vector:
    """A decision tree's error on these rows after 0, 1, 2, … of the splits in `split_order`."""
    tree, rows = model.tree_, _read(model, X, y)
    as_leaf, order = pruning.errors_as_leaf(tree, *rows), split_order(tree)
    left = tree.children_left[order]
    changes = np.append(as_leaf[0], as_leaf[left] + as_leaf[left + 1] - as_leaf[order])
    return np.asarray(np.maximum(changes.cumsum(), 0) / len(rows[-1]))


def pruning_errors(model: Any, alphas: Vector, X: Data, y: Data) -> Vector:
    """A decision tree's error on these rows when it is pruned at each of the ascending `alphas`."""
    rows = _read(model, X, y)
    return np.maximum(pruning.pruned_errors(model.tree_, alphas, *rows), 0) / len(rows[-1])


def targets_for(model: Any, y: Data, rows: int) -> Labels:
    """y as a fitted model counts it: numbers, or class codes with −1 for an unseen class."""
    if not is_classifier(model):
        return check_targets(y, rows)
    labels = check_column(y, rows)
    codes = np.minimum(np.searchsorted(model.classes_, labels), len(model.classes_) - 1)
    return np.where(model.classes_[codes] == labels, codes, -1)


def _read(model: Any, X: Data, y: Data) -> tuple[Criterion, Matrix, Labels, Vector]:
    X = model._encode(model._check_query(X))
    criterion = model._criterion() if is_classifier(model) else Variance()
    return criterion, X, targets_for(model, y, len(X)), np.ones(len(X))
