"""From the record of growth to a `Tree`, for many trees at once."""

import numpy as np

from pyml.arrays import Indices, Labels, Vector, pick
from pyml.tree.grower import Grower
from pyml.tree.levels import LEFT, UNDECIDED, Growth, Splits
from pyml.tree.structure import NO_CHILD, UNDEFINED, Tree, parents_by_depth

# Trees are grown, or assembled, in batches of about this many entries.
_BATCH_ENTRIES = 1 << 16
_BATCH_CELLS = 1 << 22


def trees_per_batch(rows: int, width: int) -> int:
    """`width` is how many numbers each entry needs at a time."""
    return max(1, min(_BATCH_ENTRIES, _BATCH_CELLS // width) // rows)


def assemble(grower: Grower, growths: list[Growth]) -> Tree:
    """The trees of all these growths, with their nodes numbered one growth after another."""
    sizes = np.array([growth.node_count for growth in growths], dtype=np.intp)
    trees = np.array([growth.sample.trees for growth in growths], dtype=np.intp)
    starts, count = sizes.cumsum() - sizes, int(sizes.sum())
    is_root = np.arange(count) < (starts + trees).repeat(sizes)
    roots, left = is_root.nonzero()[0], (~is_root).nonzero()[0][::2]
    parents = np.concatenate([roots[:0], *(ids for growth in growths for ids in growth.parents)])
    parents += starts.repeat((sizes - trees) // 2)

    def by_node(values: Labels, at_leaves: float) -> Labels:
        cells = np.full((count, *values.shape[1:]), at_leaves, dtype=values.dtype)
        cells[parents] = values
        return cells

    children_left = by_node(left, NO_CHILD)
    levels = parents_by_depth(children_left, roots)
    sums = _sum_leaves(grower, growths, starts, count)
    sum_upwards(sums, children_left, levels)
    weight, value, impurity = grower.criterion.describe(sums[:, 1:])

    splits = Splits.joined([splits for growth in growths for splits in growth.splits])
    missing_left = weight[left] >= weight[left + 1]
    if splits.missing is not None:
        missing_left = np.where(splits.missing == UNDECIDED, missing_left, splits.missing == LEFT)
    questions = splits.questions(grower.columns)
    tree = Tree(
        children_left=children_left,
        feature=by_node(questions.feature, UNDEFINED),
        threshold=by_node(questions.threshold, UNDEFINED),
        subsets=by_node(questions.subsets, 0),
        missing_go_to_left=by_node(missing_left, False),
        gain=by_node(splits.gain, 0),
        value=value[:, None, :],
        impurity=impurity,
        n_node_samples=sums[:, 0].astype(np.intp),
        weighted_n_node_samples=weight,
        roots=roots,
    )
    tree.levels = levels
    return tree


def sum_upwards(sums: Vector, children_left: Indices, levels: list[Indices]) -> None:
    """Give each parent the sum of its children, from the leaves up."""
    for parents in reversed(levels):
        left = children_left[parents]
        sums[parents] = pick(sums, left, axis=0) + pick(sums, left + 1, axis=0)


def _sum_leaves(grower: Grower, growths: list[Growth], starts: Indices, count: int) -> Vector:
    """Each leaf's number of rows, and then its moments."""
    leaf = np.concatenate([growth.leaf for growth in growths])
    leaf += starts.repeat([len(growth.leaf) for growth in growths])
    targets = np.concatenate([growth.sample.targets for growth in growths])
    weights = np.concatenate([growth.sample.weights for growth in growths])
    moments = grower.criterion.moments(leaf, count, targets, weights)
    sums = np.empty((count, 1 + moments.shape[1]))  # contiguous, for `pick`
    sums[:, 0], sums[:, 1:] = np.bincount(leaf, minlength=count), moments
    return sums
