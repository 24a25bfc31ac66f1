"""A matrix that stores only its non-zero cells, row by row (CSR), for word counts.

    [[0, 2, 0],        data    = [2, 1, 3]     the values
     [1, 0, 3]]        indices = [1, 0, 2]     their columns
                       indptr  = [0, 1, 3]     row i is data[indptr[i]:indptr[i + 1]]

The names are SciPy's, so `scipy.sparse.csr_array((X.data, X.indices, X.indptr), X.shape)`
converts one. A cell is stored at most once, and a row's cells may come in any order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any, ClassVar

import numpy as np

from pyml.arrays import Indices, Matrix, Vector

_MOST_DENSE_CELLS = 1 << 24  # 128 MB


@dataclass(frozen=True, eq=False, repr=False)
class SparseMatrix:
    data: Vector
    indices: Indices
    indptr: Indices
    shape: tuple[int, int]

    ndim: ClassVar[int] = 2
    __array_ufunc__: ClassVar[None] = None  # makes NumPy hand `dense @ sparse` to __rmatmul__

    @classmethod
    def from_cells(
        cls, data: Vector, rows: Indices, columns: Indices, shape: tuple[int, int]
    ) -> "SparseMatrix":
        """The matrix with data[k] at (rows[k], columns[k]). `rows` must be ascending."""
        return cls(data, columns, np.searchsorted(rows, np.arange(shape[0] + 1)), shape)

    @classmethod
    def from_dense(cls, dense: Matrix) -> "SparseMatrix":
        dense = np.asarray(dense, dtype=np.float64)
        rows, columns = np.nonzero(dense)
        return cls.from_cells(dense[rows, columns], rows, columns, (len(dense), dense.shape[1]))

    @cached_property
    def rows(self) -> Indices:
        """The row of each stored value."""
        return np.repeat(np.arange(len(self)), np.diff(self.indptr))

    @property
    def nnz(self) -> int:
        """How many values are stored."""
        return len(self.data)

    @property
    def dtype(self) -> np.dtype[np.float64]:
        return self.data.dtype

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<SparseMatrix of shape {self.shape} with {self.nnz} stored values>"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Matrix:
        """Let code that knows only dense arrays take a small matrix, but never fill memory."""
        if copy is False or self.shape[0] * self.shape[1] > _MOST_DENSE_CELLS:
            raise ValueError(
                f"This matrix of shape {self.shape} is sparse, but a dense one is needed. "
                "Pass X.toarray(), if that fits in memory."
            )
        return np.asarray(self.toarray(), dtype=dtype)

    def __getitem__(self, key: Any) -> Any:
        """`X[rows]` or `X[rows, columns]`, each a number, a slice, a mask or a list of numbers.

        Two numbers give that cell's value. Anything else gives a SparseMatrix.
        """
        rows, columns = key if isinstance(key, tuple) else (key, ...)
        if np.ndim(rows) and np.ndim(columns):
            raise IndexError("Pick rows and columns in two steps: X[rows][:, columns].")
        picked = self if _is_everything(rows) else self._take_rows(_positions(rows, len(self)))
        if not _is_everything(columns):
            picked = picked._take_columns(_positions(columns, self.shape[1]))
        if isinstance(rows, Integral) and isinstance(columns, Integral):
            return float(picked.data.sum())
        return picked

    def _take_rows(self, picked: Indices) -> "SparseMatrix":
        starts = self.indptr[picked]
        indptr, cells = _runs(starts, self.indptr[picked + 1] - starts)
        shape = len(picked), self.shape[1]
        return SparseMatrix(self.data[cells], self.indices[cells], indptr, shape)

    def _take_columns(self, picked: Indices) -> "SparseMatrix":
        # A column may be picked any number of times, so each stored value gets a run of places.
        copies = np.bincount(picked, minlength=self.shape[1])
        first = np.cumsum(copies) - copies
        before, places = _runs(first[self.indices], copies[self.indices])
        indices = np.argsort(picked, kind="stable")[places]
        data = np.repeat(self.data, copies[self.indices])
        return SparseMatrix(data, indices, before[self.indptr], (len(self), len(picked)))

    def __matmul__(self, dense: Matrix) -> Matrix:
        """X @ w, for a vector or a matrix with few columns."""
        _check_product(self.shape, dense.shape)
        if dense.ndim == 2:
            return np.array([self @ column for column in dense.T]).T
        return _sum_by(self.rows, self.data * dense[self.indices], len(self))

    def __rmatmul__(self, dense: Any) -> Matrix:
        """r @ X, for a vector or a matrix with few rows. It stands in for Xᵀr."""
        _check_product(dense.shape, self.shape)
        if dense.ndim == 2:
            return np.array([row @ self for row in dense])
        return _sum_by(self.indices, self.data * dense[self.rows], self.shape[1])

    def sum(self, axis: int | None = None) -> Any:
        """The total of each column (axis 0), of each row (axis 1) or of everything."""
        if axis is None:
            return float(self.data.sum())
        return _sum_by((self.indices, self.rows)[axis], self.data, self.shape[::-1][axis])

    def mean(self, axis: int | None = None) -> Any:
        """As `sum`, divided by the number of cells, zeros included."""
        cells = self.shape[0] * self.shape[1] if axis is None else self.shape[axis]
        return self.sum(axis) / cells

    def with_data(self, data: Vector) -> "SparseMatrix":
        """The same cells with other values: `X.with_data(X.data**2)` squares X."""
        return replace(self, data=data)

    def toarray(self) -> Matrix:
        dense = np.zeros(self.shape)
        dense[self.rows, self.indices] = self.data
        return dense

    todense = toarray


def hstack(blocks: Sequence[Matrix | SparseMatrix]) -> SparseMatrix:
    """Dense and sparse blocks side by side, as one sparse matrix."""
    parts = [b if isinstance(b, SparseMatrix) else SparseMatrix.from_dense(b) for b in blocks]
    heights = [len(part) for part in parts]
    if len(set(heights)) != 1:
        raise ValueError(f"The blocks have {heights} rows but must all have the same number.")
    indptr = np.add.reduce([part.indptr for part in parts])
    data, indices = np.empty(indptr[-1]), np.empty(indptr[-1], dtype=np.intp)
    free, width = indptr[:-1], 0  # each row's next free place, and the columns so far
    for part in parts:
        lengths = np.diff(part.indptr)
        _, places = _runs(free, lengths)
        data[places], indices[places] = part.data, part.indices + width
        free, width = free + lengths, width + part.shape[1]
    return SparseMatrix(data, indices, indptr, (heights[0], width))


def vstack(blocks: Sequence[SparseMatrix]) -> SparseMatrix:
    """Sparse blocks, one below the other."""
    widths = [block.shape[1] for block in blocks]
    if len(set(widths)) != 1:
        raise ValueError(f"The blocks have {widths} columns but must all have the same number.")
    lengths = np.concatenate([[0], *(np.diff(block.indptr) for block in blocks)])
    data = np.concatenate([block.data for block in blocks])
    indices = np.concatenate([block.indices for block in blocks])
    return SparseMatrix(data, indices, np.cumsum(lengths), (len(lengths) - 1, widths[0]))


def _runs(starts: Indices, lengths: Indices) -> tuple[Indices, Indices]:
    """Runs of consecutive numbers laid end to end: where each begins, and the numbers.

    starts [7, 2] and lengths [2, 3] give [0, 2, 5] and [7, 8, 2, 3, 4].
    """
    bounds = np.zeros(len(starts) + 1, dtype=np.intp)
    np.cumsum(lengths, out=bounds[1:])
    return bounds, np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], lengths)


def _is_everything(key: Any) -> bool:
    return key is ... or (isinstance(key, slice) and key == slice(None))


def _positions(key: Any, count: int) -> Indices:
    return np.atleast_1d(np.arange(count)[key])


def _check_product(left: tuple[int, ...], right: tuple[int, ...]) -> None:
    if left[-1] != right[0]:
        raise ValueError(
            f"Shapes {left} and {right} cannot be multiplied: {left[-1]} ≠ {right[0]}."
        )


def _sum_by(group: Indices, values: Vector, groups: int) -> Vector:
    return np.bincount(group, values, minlength=groups).astype(np.float64, copy=False)
