"""Cost-complexity pruning: of all the subtrees T that share the root, keep the one with the least

    R(T) + α·(leaves of T),        R(T) = Σ_leaves (leaf's share of the weight)·(its impurity)

As α grows, branches fall one by one, the *weakest link* first: the branch that lowers R the least
for each leaf that it adds. Validation then has only that one sequence of trees to choose from.
"""

import heapq
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Labels, Matrix, Vector
from pyml.tree.criteria import Criterion
from pyml.tree.cuts import TIED
from pyml.tree.structure import NO_CHILD, Tree


@dataclass(eq=False)
class PruningPath:
    """The trees that pruning passes through, from the whole tree to its root alone."""

    ccp_alphas: Vector  # the least α that gives each
    impurities: Vector  # R(T)
    n_leaves: Labels
    validation_errors: Vector | None = None

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


def collapse_alphas(tree: Tree) -> Vector:
    """For each node, the α from which it has no children: 0 for a leaf."""
    savings, children_left = _savings(tree).tolist(), tree.children_left.tolist()
    alphas = [0.0] * tree.node_count
    # For each branch, a heap of the groups of splits in it that fall together, as (−α, saving,
    # splits). A parent takes in the groups that would outlast it, since they must fall with it.
    groups: dict[int, list[tuple[float, float, int]]] = {}
    for node in (tree.children_left != NO_CHILD).nonzero()[0][::-1].tolist():
        left = children_left[node]
        few, heap = sorted([groups.pop(left, []), groups.pop(left + 1, [])], key=len)
        for group in few:
            heapq.heappush(heap, group)
        saving, splits = savings[node], 1
        while heap and -heap[0][0] > saving / splits:
            _, more_saving, more_splits = heapq.heappop(heap)
            saving, splits = saving + more_saving, splits + more_splits
        alphas[node] = saving / splits
        heapq.heappush(heap, (-alphas[node], saving, splits))
        groups[node] = heap
    result = np.array(alphas)
    for parents in tree.levels:  # no node keeps its children for longer than its parent does
        for children in (tree.children_left[parents], tree.children_right[parents]):
            result[children] = np.minimum(result[children], result[parents])
    return result


def prune(tree: Tree, alpha: float) -> Tree:
    """With α = 0 nothing is pruned, not even the splits that gain nothing."""
    if alpha == 0:
        return tree
    return tree.with_splits((collapse_alphas(tree) * TIED > alpha).nonzero()[0])


def pruning_path(tree: Tree) -> PruningPath:
    is_parent = tree.children_left != NO_CHILD
    alphas = collapse_alphas(tree)[is_parent]
    order = alphas.argsort(kind="stable")
    alphas = np.concatenate([[0], alphas[order]])  # after 0, 1, 2, … splits have been undone
    rises = np.concatenate([[0], _savings(tree)[is_parent][order].cumsum()])
    # Equally weak links fall together. Those that gain nothing fall at any α above 0.
    is_step = np.append(alphas[1:] * TIED > alphas[:-1], True) & (alphas > 0)
    is_step[0] = True
    undone = is_step.nonzero()[0]
    whole = _costs(tree)[~is_parent].sum()
    return PruningPath(alphas[undone], whole + rises[undone], tree.n_leaves - undone)


def pruned_errors(
    tree: Tree, alphas: Vector, criterion: Criterion, X: Matrix, targets: Labels, weights: Vector
) -> Vector:
    """The summed error on these rows of the tree pruned at each of the ascending `alphas`."""
    as_leaf = errors_as_leaf(tree, criterion, X, targets, weights)
    is_parent = tree.children_left != NO_CHILD
    left = tree.children_left[is_parent]
    rises = as_leaf[is_parent] - as_leaf[left] - as_leaf[left + 1]
    first_undone = alphas.searchsorted(np.maximum(collapse_alphas(tree)[is_parent] * TIED, 5e-324))
    changes = np.bincount(first_undone, rises, len(alphas) + 1)[:-1]
    return np.asarray(as_leaf[~is_parent].sum() + changes.cumsum())


def errors_as_leaf(
    tree: Tree, criterion: Criterion, X: Matrix, targets: Labels, weights: Vector
) -> Vector:
    """Each node's summed error on the rows that pass through it, if it were to answer them."""
    as_leaf = np.zeros(tree.node_count)
    for rows, nodes in tree.walk(X, np.arange(len(X)), np.zeros(len(X), dtype=np.intp)):
        errors = weights[rows] * criterion.errors(tree.value[nodes, 0], targets[rows])
        np.add.at(as_leaf, nodes, errors)
    return as_leaf


def _costs(tree: Tree) -> Vector:
    """What each node would add to R as a leaf."""
    weights = tree.weighted_n_node_samples
    return np.asarray(tree.impurity * weights / weights[tree.roots][tree.owner])


def _savings(tree: Tree) -> Vector:
    """How much each split lowers R."""
    costs = _costs(tree)
    savings = costs - costs[tree.children_left] - costs[tree.children_right]
    return np.asarray(savings * ((tree.children_left != NO_CHILD) & (savings > 1e-13 * costs)))
