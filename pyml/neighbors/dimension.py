"""In how many directions the rows really spread. That, not the columns, decides a tree's work.

On a sheet of m dimensions the number of rows within r grows as rᵐ. So with r₁ ≤ … ≤ r_k the
distances to a row's neighbours, 1/m is about the mean of log(r_k / r_j) (Levina and Bickel 2004).
"""

import numpy as np

from pyml import progress
from pyml.neighbors.brute import BruteForce

_PROBES, _NEIGHBOURS = 16, 12
_FEW_COLUMNS, _FEW_ROWS = 3, 1000


def local_dimension(index: BruteForce) -> float:
    columns, rows = index.columns.shape
    if columns <= _FEW_COLUMNS or rows < _FEW_ROWS:
        return float(columns)
    probes = index.data[:: rows // _PROBES]
    with progress.part(0, 0):
        radii = index.nearest(probes, _NEIGHBOURS + 1)[0][:, 1:]  # the nearest is the probe itself
    if not radii.all():  # copies of a row say nothing of the space around it
        return float(columns)
    mean = float(np.log(radii[:, -1:] / radii[:, :-1]).mean())
    return max(1.0, 1 / max(mean, 1 / columns))
