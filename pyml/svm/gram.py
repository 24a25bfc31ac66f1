"""The kernel matrix Kᵢⱼ = K(xᵢ, xⱼ), a row at a time, within a bound on memory."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.svm.kernels import Kernel

# Up to this size, one pass over the whole matrix costs less than the calls for single rows.
_SMALL = 400


class Gram:
    """`row(i)` is row i of K. The rows used most recently are kept, up to `megabytes`.

    With `twice`, the points are listed two times over, since regression has two variables for each.
    """

    def __init__(self, kernel: Kernel, X: Matrix, megabytes: float, twice: bool = False) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            diagonal = kernel.diagonal(X)
        largest = float(np.abs(diagonal).max())
        if not largest < 1e150:
            raise ValueError(
                f"The kernel's values reach {largest:.3g}, which is too large to work with. "
                "Add StandardScaler, or lower gamma or degree."
            )
        self.scale = largest or 1.0  # no entry of a true kernel matrix is larger
        self.diagonal: Vector = np.concatenate((diagonal, diagonal)) if twice else diagonal

        rows_of = kernel.against(X)
        rows_that_fit = int(megabytes * 2**20 / diagonal.nbytes)
        once: Callable[[int], Vector]
        if len(X) <= min(_SMALL, rows_that_fit):
            once = rows_of(X).__getitem__
        else:
            once = lru_cache(max(2, rows_that_fit))(lambda i: rows_of(X[i : i + 1])[0])
        self.row = (lambda i: np.concatenate([once(i % len(X))] * 2)) if twice else once
