"""Rows that are exact copies of earlier ones.

A tie goes to the earlier row, so only the first k copies of a point can be among anyone's k
nearest. A search that kept the rest would have to measure them all, since none is farther away.
"""

import numpy as np

from pyml.arrays import Indices, Matrix, pick


def earlier_copies(columns: Matrix) -> Indices:
    """For each row of (columns, rows), how many copies come before it. It may count too few."""
    # Copies have the same weighted sum, so one sort brings them together. Other rows seldom do.
    weights = np.cos(np.arange(len(columns)))
    keys = np.einsum("j,ji->i", weights, columns - columns[:, :1])
    counts = np.zeros(len(keys), dtype=np.intp)
    ascending = np.sort(keys)
    if (ascending[1:] != ascending[:-1]).all():
        return counts
    order = keys.argsort(kind="stable")
    together = pick(columns, order, axis=1)
    places = np.arange(len(order))
    starts = places.copy()
    starts[1:][(together[:, 1:] == together[:, :-1]).all(axis=0)] = 0
    counts[order] = places - np.maximum.accumulate(starts)
    return counts
