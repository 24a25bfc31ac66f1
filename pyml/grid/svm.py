"""A kernel machine on a grid is one matrix product, because its kernel splits along the two axes.

RBF: exp(−γ‖p − s‖²) = exp(−γΔy²)·exp(−γΔx²), so the surface is (height × S)(S × width) for S
support vectors, with S·(height + width) exponentials in place of S·height·width.

Polynomial: γpᵀs + c = u(y) + v(x), and (u + v)ᵈ = Σₖ C(d, k) uᵏvᵈ⁻ᵏ. As u = γs_y·y, the sum over
the support vectors can be taken first, which leaves (height × (d + 1))((d + 1) × width).

On a slice, the columns that stay fixed are part of the factor for x.
"""

import math
from collections.abc import Iterator

import numpy as np

from pyml import progress
from pyml.arrays import Matrix, Vector
from pyml.grid.lattice import Grid
from pyml.grid.outer_sum import linear_scores
from pyml.grid.registry import shortcut
from pyml.svm import SVC, SVR
from pyml.svm.kernels import Polynomial, RadialBasis
from pyml.svm.machine import Machine

_VECTORS_PER_BLOCK = 1024


@shortcut(SVC, SVR)
def machine_scores(model: SVC | SVR, grid: Grid) -> Matrix | None:
    kernel, vectors = model._kernel, model.support_vectors_
    if model._planes is not None:
        return model._combine((linear_scores(w, b, grid) for w, b in model._planes), grid.size)
    if not isinstance(kernel, RadialBasis | Polynomial):
        return None
    machines = progress.each(model._machines)
    return model._combine((_surface(kernel, vectors, m, grid) for m in machines), grid.size)


def _surface(
    kernel: RadialBasis | Polynomial, vectors: Matrix, machine: Machine, grid: Grid
) -> Vector:
    surface: Matrix | float = machine.intercept
    for block in _blocks(len(machine.beta)):
        points, beta = vectors[machine.members[block]], machine.beta[block]
        if isinstance(kernel, RadialBasis):
            down, across = _radial_factors(kernel, points, beta, grid)
        else:
            down, across = _polynomial_factors(kernel, points, beta, grid)
        # Without BLAS, as in the browser, einsum is about twice as fast as @.
        product = np.einsum("is,sj->ij", np.ascontiguousarray(down.T), across)
        product += surface
        surface = product
    return np.ravel(surface)


def _blocks(count: int) -> Iterator[slice]:
    """At least one, so that a machine with no support vectors still gives its intercept."""
    for start in range(0, max(count, 1), _VECTORS_PER_BLOCK):
        yield slice(start, start + _VECTORS_PER_BLOCK)


def _radial_factors(
    kernel: RadialBasis, vectors: Matrix, beta: Vector, grid: Grid
) -> tuple[Matrix, Matrix]:
    """(S, height) and (S, width)."""
    x, y = grid.columns
    offsets = vectors - grid.anchor
    offsets[:, x] = offsets[:, y] = 0
    fixed = np.square(offsets).sum(axis=1, keepdims=True)
    down = kernel.of_squared_distances(np.square(grid.ys - vectors[:, y, None]))
    across = kernel.of_squared_distances(np.square(grid.xs - vectors[:, x, None]) + fixed)
    across *= beta[:, None]
    return down, across


def _polynomial_factors(
    kernel: Polynomial, vectors: Matrix, beta: Vector, grid: Grid
) -> tuple[Matrix, Matrix]:
    """(d + 1, height) and (d + 1, width)."""
    (x, y), degree = grid.columns, kernel.degree
    fixed = grid.anchor.copy()
    fixed[x] = fixed[y] = 0
    v = kernel.gamma * (vectors[:, x, None] * grid.xs + (vectors @ fixed)[:, None]) + kernel.coef0
    slope = kernel.gamma * vectors[:, y]

    across, power = np.empty((degree + 1, len(grid.xs))), np.ones_like(v)
    for k in range(degree, -1, -1):  # power is vᵈ⁻ᵏ
        across[k] = (float(math.comb(degree, k)) * beta * slope**k) @ power
        power *= v
    return grid.ys ** np.arange(degree + 1)[:, None], across
