"""The sums that generative models are estimated from."""

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix, Vector, pick
from pyml.sparse import SparseMatrix
from pyml.validation import name_column

_ROUNDING = 4 * np.finfo(np.float64).eps
_SQUARABLE = 1e-140, 1e140

# The spreads to try for a class that has none, as shares of each column's standard deviation. Of
# those that get the most training rows right, the thickest is used.
THICKNESSES = 0.3, 0.1, 0.01, 1e-3, 1e-5


class Groups:
    """The training rows, grouped by class."""

    def __init__(self, codes: Indices, weights: Vector, classes: int) -> None:
        self.codes, self.weights = codes, weights
        self.totals = np.bincount(codes, weights, classes).astype(np.float64, copy=False)

    def sums(self, X: Matrix | SparseMatrix) -> Matrix:
        """Each class's weighted sum of rows, (classes, columns)."""
        classes = len(self.totals)
        if isinstance(X, SparseMatrix):
            return self.tally(X.rows, X.indices, X.shape[1], X.data)
        X = np.ascontiguousarray(X)
        members = ((self.codes == code).nonzero()[0] for code in range(classes))
        return np.array([self.weights[rows] @ pick(X, rows, axis=0) for rows in members])

    def tally(self, rows: Indices, bins: Indices, width: int, amounts: Vector | int = 1) -> Matrix:
        """Add each amount, weighted as its row is, to a bin of its class: (classes, width)."""
        cells, size = self.codes[rows] * width + bins, len(self.totals) * width
        sums = np.bincount(cells, self.weights[rows] * amounts, size)
        return sums.astype(np.float64, copy=False).reshape(len(self.totals), width)


def varying_columns(X: Matrix, names: Labels | None) -> tuple[Mask, Vector]:
    """Which columns vary by more than rounding, and each one's least value. NaN is skipped."""
    if X.shape[1] < 8:  # NumPy is slow along a short contiguous axis
        X = np.asfortranarray(X)
    low, high = X.min(axis=0), X.max(axis=0)
    if np.isnan(low).any():
        low, high = np.fmin.reduce(X), np.fmax.reduce(X)
    span = high - low
    varying = span > _ROUNDING * np.abs(high)
    extreme = varying & ((span < _SQUARABLE[0]) | (span > _SQUARABLE[1]))
    if extreme.any():
        column = int(extreme.argmax())
        raise ValueError(
            f"Column {name_column(column, names)} spans {span[column]:g}, so its variance does "
            "not fit in a floating-point number. Change its unit."
        )
    return varying, low
