"""The design matrix Z that every solver works on: a term for the intercept, then the columns.

    z₀ = 1 (0 without an intercept)        z_j = (x_j − centre_j) / scale_j

Timestamps and micrometres look alike in Z, so no solver depends on a column's unit or origin.
Its parameters θ give the same scores as w_j = θ_j / scale_j and b = θ₀ − Σ w_j·centre_j.
θ is (terms,) where a row has one score, and (classes, terms) where it has one for each class.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from pyml.arrays import Indices, Matrix, Vector, pick
from pyml.sparse import SparseMatrix

# A column that varies by less than this share of its size holds nothing but rounding error.
ROUNDING = 4e-16
_CELLS_PER_BLOCK = 1 << 17


@dataclass(eq=False)
class Design:
    shares: Vector  # each row's weight, over the total
    centre: Vector
    scale: Vector
    has_intercept: bool

    @property
    def terms(self) -> int:
        return len(self.scale) + 1

    def scores(self, theta: Matrix) -> Matrix:
        """Zθ: (rows,) or (rows, classes)."""
        raise NotImplementedError

    def average(self, values: Matrix) -> Matrix:
        """Σ shareᵢ·valueᵢ·zᵢ over the rows, in the shape of θ."""
        raise NotImplementedError

    def average_squares(self, values: Matrix) -> Matrix:
        """Σ shareᵢ·valueᵢ·zᵢ², in the shape of θ."""
        raise NotImplementedError

    def row_squares(self) -> Vector:
        """‖zᵢ‖² of each row."""
        raise NotImplementedError

    def with_rows(self, rows: Indices | slice) -> Self:
        raise NotImplementedError

    def with_terms(self, terms: Indices) -> Self:
        """Only these terms, which ascend from 0."""
        raise NotImplementedError

    def coefficients(self, theta: Matrix) -> tuple[Matrix, Vector]:
        """w and b, in the units of X."""
        coef = theta[..., 1:] / self.scale
        return coef, theta[..., 0] - coef @ self.centre


@dataclass(eq=False)
class DenseDesign(Design):
    Zt: Matrix  # (terms, rows), so that every pass runs along contiguous memory

    def scores(self, theta: Matrix) -> Matrix:
        return (theta @ self.Zt).T

    def average(self, values: Matrix) -> Matrix:
        return (values.T * self.shares) @ self.Zt.T

    def average_squares(self, values: Matrix) -> Matrix:
        weighted = values.T * self.shares
        return np.asarray(np.einsum("...i,ji,ji->...j", weighted, self.Zt, self.Zt))

    def average_products(self, values: Matrix) -> Matrix:
        """Σ shareᵢ·valueᵢ·zᵢzᵢᵀ: (terms, terms) for a vector, and one for each row of a matrix."""
        weighted = (values * self.shares)[..., None, :]
        rows, terms = len(self.shares), len(self.Zt)
        total = np.zeros((*values.shape[:-1], terms, terms))
        for block in row_blocks(rows, terms * values.size // rows):
            part = self.Zt[:, block]
            total += (weighted[..., block] * part) @ part.T
        return total

    @cached_property
    def gram(self) -> Matrix:
        """Σ shareᵢ·zᵢzᵢᵀ."""
        return self.average_products(np.ones(len(self.shares)))

    def row_squares(self) -> Vector:
        return np.asarray(np.einsum("ji,ji->i", self.Zt, self.Zt))

    def with_rows(self, rows: Indices | slice) -> Self:
        Zt = self.Zt[:, rows] if isinstance(rows, slice) else pick(self.Zt, rows, axis=1)
        return type(self)(self.shares[rows], self.centre, self.scale, self.has_intercept, Zt)

    def with_terms(self, terms: Indices) -> Self:
        columns = terms[1:] - 1
        centre, scale = self.centre[columns], self.scale[columns]
        return replace(self, centre=centre, scale=scale, Zt=self.Zt[terms])


@dataclass(eq=False)
class SparseDesign(Design):
    """Centring would fill the empty cells, so Z's columns are kept as `cells` − `offset`."""

    cells: SparseMatrix
    offset: Vector

    def scores(self, theta: Matrix) -> Matrix:
        slopes = theta[..., 1:]
        constant = self.has_intercept * theta[..., 0] - slopes @ self.offset
        return np.asarray(self.cells @ slopes.T + constant)

    def average(self, values: Matrix) -> Matrix:
        weighted = values.T * self.shares
        total = weighted.sum(axis=-1, keepdims=True)
        return self._with_first(total, weighted @ self.cells - total * self.offset)

    def average_squares(self, values: Matrix) -> Matrix:
        weighted = values.T * self.shares
        total = weighted.sum(axis=-1, keepdims=True)
        squares = weighted @ self._squares_beyond_offset() + total * self.offset**2
        return self._with_first(total, np.maximum(squares, 0))

    def row_squares(self) -> Vector:
        stored = self._squares_beyond_offset() @ np.ones(len(self.offset))
        return np.asarray(stored + self.offset @ self.offset + self.has_intercept)

    def with_rows(self, rows: Indices | slice) -> Self:
        return replace(self, shares=self.shares[rows], cells=self.cells[rows])

    def with_terms(self, terms: Indices) -> Self:
        columns = terms[1:] - 1
        cells = self.cells[:, columns]
        centre, scale, offset = self.centre[columns], self.scale[columns], self.offset[columns]
        return replace(self, centre=centre, scale=scale, cells=cells, offset=offset)

    def _squares_beyond_offset(self) -> SparseMatrix:
        """(cell − offset)² − offset², which is zero in the empty cells."""
        values = self.cells.data
        return self.cells.with_data(values * (values - 2 * self.offset[self.cells.indices]))

    def _with_first(self, total: Matrix, rest: Matrix) -> Matrix:
        return np.concatenate([self.has_intercept * total, rest], axis=-1)


def standardise(X: Matrix | SparseMatrix, weights: Vector, fit_intercept: bool) -> Design:
    if isinstance(X, SparseMatrix):
        return _standardise_sparse(X, weights, fit_intercept)
    return standardise_dense(X, weights, fit_intercept)


def standardise_dense(X: Matrix, weights: Vector, fit_intercept: bool) -> DenseDesign:
    """Each column gets a weighted mean square of 1, or becomes 0 if it is constant."""
    shares = weights / weights.sum()
    Zt = np.empty((X.shape[1] + 1, len(X)))
    Zt[0] = fit_intercept
    # Subtracting one row first is exact where it matters: in columns that lie far from zero.
    centre = X[weights.argmax()] * fit_intercept
    columns = np.subtract(X.T, centre[:, None], out=Zt[1:])
    if fit_intercept:
        mean = columns @ shares
        columns -= mean[:, None]
        centre += mean
    # Dividing by the peak first keeps the squares from overflowing.
    peak = np.maximum(np.maximum(columns.max(axis=1), -columns.min(axis=1)), 1e-300)
    columns /= peak[:, None]
    scale = peak * np.sqrt(np.einsum("ji,ji,i->j", columns, columns, shares))
    constant = scale <= ROUNDING * np.abs(centre)
    scale[constant], peak[constant] = 1, 0
    columns *= (peak / scale)[:, None]
    return DenseDesign(shares, centre, scale, fit_intercept, Zt)


def _standardise_sparse(X: SparseMatrix, weights: Vector, fit_intercept: bool) -> SparseDesign:
    """Each column is divided by its largest value, which leaves rare words as small as they are."""
    shares, columns = weights / weights.sum(), X.shape[1]
    origin, scale = np.zeros(columns), np.zeros(columns)
    # A column with no empty cell, a timestamp perhaps, can be centred outright.
    full = (np.bincount(X.indices, minlength=columns) == len(X)) & fit_intercept
    for _ in range(2 * bool(full.any())):  # the second round corrects the first's rounding
        origin += full * (shares @ X.with_data(X.data - origin[X.indices]))
    values = X.data - origin[X.indices]
    np.maximum.at(scale, X.indices, np.abs(values))
    constant = scale <= ROUNDING * np.abs(origin)
    scale[constant] = 1
    cells = X.with_data(values / np.where(constant, np.inf, scale)[X.indices])
    offset = (shares @ cells) * fit_intercept
    return SparseDesign(shares, origin + offset * scale, scale, fit_intercept, cells, offset)


def row_blocks(rows: int, width: int, at_least: int = 64) -> Iterator[slice]:
    """Runs of rows that are small enough to stay in the processor's cache."""
    step = max(at_least, _CELLS_PER_BLOCK // width)
    return (slice(start, start + step) for start in range(0, rows, step))
