"""Many weighted quantiles from one sort: the edges of a column's bins, or each leaf's median."""

import numpy as np

from pyml.arrays import Indices, Matrix, Vector


def quantiles_by_group(values: Vector, weights: Vector, group: Indices, shares: Vector) -> Matrix:
    """`pyml.losses.weighted_quantile` of each group at each share, (groups, shares).

    The weights must be positive. A group without rows gets some value of another group.
    """
    order = np.lexsort((values, group))
    ascending, reached = values[order], weights[order].cumsum()
    sizes = np.bincount(group)[:, None]
    last = sizes.cumsum(axis=0) - 1
    first = last + 1 - sizes
    before = np.concatenate([[0], reached])[first]
    weight = reached[last] - before
    wanted, rounding = before + shares * weight, 1e-12 * weight
    low = np.minimum(np.maximum(reached.searchsorted(wanted - rounding), first), last)
    high = np.minimum(np.maximum(reached.searchsorted(wanted + rounding), first), last)
    return np.asarray(ascending[low] / 2 + ascending[high] / 2)
