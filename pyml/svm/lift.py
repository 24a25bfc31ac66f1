"""Three directions in a kernel's space of features, measured with the kernel alone.

A machine is f(x) = wᵀφ(x) + b, where K(x, z) = φ(x)ᵀφ(z). So a point's distance from the plane
f = 0 is known, though φ may have no end of entries:

    h(x) = f(x) / ‖w‖

Taking that direction out of φ leaves the kernel K(x, z) − h(x)h(z), up to a shift. Its principal
components give the two widest directions that lie along the plane. All three are at right angles,
so the picture is a true shadow of φ(x): exact if φ has three entries, and never stretched.
"""

import math
from typing import Any

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.base import check_is_fitted

_NEGLIGIBLE = 1e-10  # of the kernel's values


class KernelLift:
    """For an SVR, or an SVC on two classes. The directions are fitted to the rows of X.

    That takes the cube of their number, so about a hundred are enough. `norm` is ‖w‖.
    """

    def __init__(self, model: Any, X: Data) -> None:
        check_is_fitted(model)
        if (count := len(model._machines)) != 1:
            raise ValueError(f"The model has {count} machines but a lift needs 1. Use pair_model.")
        self._model, self.norm = model, math.sqrt(model._machines[0].squared_norm)
        if not self.norm:
            raise ValueError("The model gives every point the same score, so it has no plane.")
        X = model._check_query(X)
        self._kernel_rows = model._kernel.against(X - model._origin)
        heights = self._heights(X)
        self._level = heights.mean()
        self._anchor_heights = heights - self._level
        along = self._along_plane(X, heights)
        centred = along - along.mean(axis=0)
        centred -= centred.mean(axis=1, keepdims=True)
        spreads, vectors = np.linalg.eigh(centred)
        floor = _NEGLIGIBLE * len(X) * np.abs(model._kernel.diagonal(X - model._origin)).max()
        self._weights = np.zeros((len(X), 2))
        for axis, (spread, vector) in enumerate(
            zip(spreads[:-3:-1], vectors.T[::-1], strict=False)
        ):
            if spread > floor:  # its sign follows a column, so that a small edit does not flip it
                sign = math.copysign(1, vector @ X[:, axis % X.shape[1]])
                self._weights[:, axis] = sign * (vector - vector.mean()) / math.sqrt(spread)
        self._centre = along.mean(axis=0) @ self._weights

    def transform(self, X: Data) -> Matrix:
        """(rows, 3): the two directions along the plane, and then h."""
        X = self._model._check_query(X)
        heights = self._heights(X)
        along = self._along_plane(X, heights) @ self._weights - self._centre
        return np.column_stack([along, heights])

    def _heights(self, X: Matrix) -> Vector:
        return np.asarray(self._model._raw(X) / self.norm)

    def _along_plane(self, X: Matrix, heights: Vector) -> Matrix:
        K = self._kernel_rows(X - self._model._origin)
        return np.asarray(K - (heights - self._level)[:, None] * self._anchor_heights)
