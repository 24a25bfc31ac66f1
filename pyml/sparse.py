"""A matrix that stores only its non-zero cells, row by row (CSR), for word counts.

    [[0, 2, 0],        data    = [2, 1, 3]     the values
     [1, 0, 3]]        indices = [1, 0, 2]     their columns
                       indptr  = [0, 1, 3]     row i is data[indptr[i]:indptr[i + 1]]

The names are SciPy's, so `scipy.sparse.csr_array((X.data, X.indices, X.indptr), X.shape)`
converts one. A cell is stored at most once.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from pyml.arrays import Indices, Matrix, Vector


@dataclass(frozen=True, eq=False, repr=False)
class SparseMatrix:
    data: Vector
    indices: Indices
    indptr: Indices
    shape: tuple[int, int]

    ndim: ClassVar[int] = 2
    __array_ufunc__: ClassVar[None] = None  # makes NumPy hand `dense @ sparse` to __rmatmul__

    @cached_property
    def rows(self) -> Indices:
        """The row of each stored value."""
        return np.repeat(np.arange(len(self)), np.diff(self.indptr))

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<SparseMatrix of shape {self.shape} with {len(self.data)} stored values>"

    def __getitem__(self, chosen: Any) -> "SparseMatrix":
        """The rows picked by a slice, a mask or a list of row numbers."""
        picked = np.atleast_1d(np.arange(len(self))[chosen])
        lengths = np.diff(self.indptr)[picked]
        indptr = np.concatenate([[0], np.cumsum(lengths)]).astype(np.intp)
        cells = np.arange(indptr[-1]) + np.repeat(self.indptr[picked] - indptr[:-1], lengths)
        shape = len(picked), self.shape[1]
        return SparseMatrix(self.data[cells], self.indices[cells], indptr, shape)

    def __matmul__(self, dense: Matrix) -> Matrix:
        """X @ w, for a vector or a matrix with few columns."""
        if dense.ndim == 2:
            return np.array([self @ column for column in dense.T]).T
        return _sum_by(self.rows, self.data * dense[self.indices], len(self))

    def __rmatmul__(self, dense: Matrix) -> Matrix:
        """r @ X, for a vector or a matrix with few rows. It stands in for Xᵀr."""
        if dense.ndim == 2:
            return np.array([row @ self for row in dense])
        return _sum_by(self.indices, self.data * dense[self.rows], self.shape[1])

    def with_data(self, data: Vector) -> "SparseMatrix":
        """The same cells with other values: `X.with_data(X.data**2)` squares X."""
        return replace(self, data=data)

    def toarray(self) -> Matrix:
        dense = np.zeros(self.shape)
        dense[self.rows, self.indices] = self.data
        return dense


def _sum_by(group: Indices, values: Vector, groups: int) -> Vector:
    return np.bincount(group, values, minlength=groups).astype(np.float64, copy=False)
