"""Splitting a categorical column into two subsets, without trying all 2ᶜ of them.

Sort a node's categories by their mean target. For the variance, and for two classes, the best
subset is one of the c − 1 cuts of that order (Fisher 1958; Breiman et al. 1984), so the column
can be treated as a numeric one. With more classes, each class's share gives an order to try.
"""

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Vector
from pyml.tree.columns import Columns
from pyml.tree.cuts import renumber
from pyml.tree.levels import LEFT, RIGHT, SUBSET, UNDECIDED, Level, Splits
from pyml.tree.questions import pack_subsets


def order_categories(
    columns: Columns, level: Level, ranks: Labels, features: Indices, weighted_targets: Vector
) -> Labels:
    """`ranks`, with each category's replaced by its place in its node's order."""
    categorical = columns.categories[features] > 0  # (lanes, nodes)
    ordered = ranks.copy() if categorical.any() else ranks
    width = int(columns.categories.max())
    for lane in np.flatnonzero(categorical.any(axis=1)):
        at = (categorical[lane][level.node] & (ranks[lane] != columns.missing)).nonzero()[0]
        keys = level.node[at].astype(np.int64) * width + ranks[lane, at]
        pair, pairs = renumber(keys, len(level.ids) * width)  # of a node and a category
        means = np.bincount(pair, weighted_targets[at]) / np.bincount(pair, level.statistics[0, at])
        node = pairs // width
        place = np.empty(len(pairs), dtype=ranks.dtype)
        place[np.lexsort((means, node))] = np.arange(len(pairs)) - node.searchsorted(node)
        ordered[lane, at] = place[pair]
    return ordered


def describe_sides(
    columns: Columns, level: Level, gain: Vector, feature: Indices, right: Mask
) -> tuple[Splits, Mask]:
    """The splits on these columns that part the entries as `right` does, and which are mirrored.

    A subset is mirrored if that puts the heavier side on the right, where unseen categories go.
    """
    node, count = level.node, len(level.ids)
    rank = columns.ranks_of(level.rows, feature[node])
    known = rank != columns.missing
    child = 2 * node + right
    sides = np.bincount(child, level.statistics[0] * known, 2 * count).reshape(count, 2)
    by_subset = (columns.categories[feature] > 0) & (sides[:, RIGHT] > 0)
    mirrored = by_subset & (sides[:, LEFT] > sides[:, RIGHT])
    right = right ^ mirrored[node]

    low = np.zeros(count, dtype=rank.dtype)
    high = np.full(count, columns.missing, dtype=rank.dtype)
    np.maximum.at(low, node, rank * (known & ~right))
    np.minimum.at(high, node, np.maximum(rank, ~right * rank.dtype.type(columns.missing)))
    low[by_subset] = SUBSET

    missing = np.full(count, UNDECIDED, dtype=np.int8)
    missing[node[~known]] = right[~known]
    listed = (by_subset[node] & known & ~right).nonzero()[0]
    codes = columns.X[level.rows[listed], feature[node[listed]]].astype(np.intp)
    subsets = pack_subsets(node[listed], codes, count, int(columns.categories.max()))
    return Splits(gain, feature, low, high, missing, subsets), mirrored
