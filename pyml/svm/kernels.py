"""Kernels: inner products in a space of features that is never built.

    linear      K(x, z) = xᵀz
    polynomial  K(x, z) = (γ xᵀz + c)ᵈ
    RBF         K(x, z) = exp(−γ‖x − z‖²)
    sigmoid     K(x, z) = tanh(γ xᵀz + c)

`kernel.against(Z)(X)` is the matrix of K(xᵢ, zⱼ). It comes in two steps because a solver asks
about the same Z thousands of times.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from pyml.arrays import Matrix, Vector

KernelRows: TypeAlias = Callable[[Matrix], Matrix]


class Kernel:
    """By default, a function of xᵀz."""

    def against(self, Z: Matrix) -> KernelRows:
        columns = np.ascontiguousarray(Z.T)
        return lambda X: self._of_products(X @ columns)

    def diagonal(self, X: Matrix) -> Vector:
        """K(x, x) for each row."""
        return self._of_products(_squared_norms(X))

    def _of_products(self, products: Matrix) -> Matrix:
        raise NotImplementedError


class Linear(Kernel):
    def _of_products(self, products: Matrix) -> Matrix:
        return products


@dataclass
class Polynomial(Kernel):
    gamma: float
    coef0: float
    degree: int

    def _of_products(self, products: Matrix) -> Matrix:
        base = self.gamma * products + self.coef0
        power = np.ones_like(base)
        for _ in range(self.degree):  # many times faster than pow()
            power *= base
        return power


@dataclass
class Sigmoid(Kernel):
    gamma: float
    coef0: float

    def _of_products(self, products: Matrix) -> Matrix:
        return np.tanh(self.gamma * products + self.coef0)


@dataclass
class RadialBasis(Kernel):
    gamma: float

    def against(self, Z: Matrix) -> KernelRows:
        if Z.shape[1] > 2:
            centre = Z.sum(axis=0) / max(len(Z), 1)
            centred = Z - centre
            norms = _squared_norms(centred)
            # ‖x‖² − 2xᵀz + ‖z‖² is one matrix product, but loses the digits of ‖z‖².
            if self.gamma * norms.max(initial=0) < 1e3:
                columns = np.ascontiguousarray(-2 * centred.T)
                return lambda X: self._by_products(X - centre, columns, norms)
        return partial(self._by_differences, columns=np.ascontiguousarray(Z.T))

    def diagonal(self, X: Matrix) -> Vector:
        return np.ones(len(X))

    def of_squared_distances(self, squares: Matrix) -> Matrix:
        """exp(−γd²), written over `squares`."""
        squares *= -self.gamma
        # e⁻³⁰⁰ is as good as 0, and keeps products out of the subnormal range, which is slow.
        np.maximum(squares, -300.0, out=squares)
        return np.exp(squares, out=squares)

    def _by_products(self, X: Matrix, columns: Matrix, norms: Vector) -> Matrix:
        squares = X @ columns
        squares += norms
        squares += _squared_norms(X)[:, None]
        return self.of_squared_distances(squares)

    def _by_differences(self, X: Matrix, columns: Matrix) -> Matrix:
        squares = np.square(X[:, :1] - columns[0])
        for k in range(1, len(columns)):
            difference = X[:, k, None] - columns[k]
            squares += np.square(difference, out=difference)
        return self.of_squared_distances(squares)


@dataclass
class Custom(Kernel):
    """A function of the user's, from two tables to the matrix of their kernel values."""

    function: Callable[[Matrix, Matrix], Any]

    def against(self, Z: Matrix) -> KernelRows:
        return partial(self._call, Z=Z)

    def diagonal(self, X: Matrix) -> Vector:
        blocks = (X[start : start + 128] for start in range(0, len(X), 128))
        return np.concatenate([self._call(block, block).diagonal() for block in blocks])

    def _call(self, X: Matrix, Z: Matrix) -> Matrix:
        if not len(Z):
            return np.empty((len(X), 0))
        values = np.asarray(self.function(X, Z), dtype=np.float64)
        if values.shape != (len(X), len(Z)):
            raise ValueError(
                f"kernel(X, Z) gave shape {values.shape} but must give {(len(X), len(Z))}: "
                "one value for each row of X with each row of Z."
            )
        if not np.isfinite(values).all():
            raise ValueError("kernel(X, Z) gave NaN or inf. It must give finite numbers.")
        return values


def _squared_norms(X: Matrix) -> Vector:
    return np.asarray(np.einsum("ij,ij->i", X, X))
