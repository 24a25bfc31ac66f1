"""Shrunk covariances of more columns than rows, factored without any d × d matrix.

Σ = FᵀF + D with D diagonal. If F·D^(−½) = USVᵀ, then Σ = D^½ (I + VS²Vᵀ) D^½: once the columns are
scaled, the ellipsoid is a unit ball stretched by t = √(1 + s²) along each of the few axes V. So

    L = D^½ (I + V(t − 1)Vᵀ)          W = D^(−½) (I + V(1/t − 1)Vᵀ)
"""

import numpy as np

from pyml.arrays import Mask, Matrix, Vector
from pyml.discriminant_analysis.covariance import Covariance
from pyml.discriminant_analysis.ellipsoids import Ellipsoids


class WideEllipsoids(Ellipsoids):
    def __init__(self, covariances: list[Covariance], varying: Mask) -> None:
        self.directions = len(varying)
        self._scales = np.sqrt([covariance.ridge for covariance in covariances]) * varying  # D^½
        self._inverses = varying / np.where(varying, self._scales, 1)  # 0 for a constant column
        self._axes: list[Matrix] = []
        self._stretches: list[Vector] = []
        for covariance, inverse in zip(covariances, self._inverses, strict=True):
            _, lengths, axes = np.linalg.svd(covariance.factor * inverse, full_matrices=False)
            self._axes.append(axes)
            self._stretches.append(np.hypot(1, lengths))
        log_stretches = [np.log(stretches).sum() for stretches in self._stretches]
        self.log_det = 2 * (np.log(self._scales[:, varying]).sum(axis=1) + log_stretches)

    @staticmethod
    def suit(covariances: list[Covariance], varying: Mask) -> bool:
        """Whether every covariance has fewer rows than columns, and a ridge in all that vary."""
        return all(len(c.factor) < len(varying) and c.ridge[varying].all() for c in covariances)

    def whiten(self, index: int, X: Matrix) -> Matrix:
        return self._stretched(index, X * self._inverses[index], power=-1)

    def slopes(self, index: int, Z: Matrix) -> Matrix:
        return np.asarray(self._stretched(index, Z, power=-1) * self._inverses[index])

    def colour(self, index: int, Z: Matrix) -> Matrix:
        return np.asarray(self._stretched(index, Z, power=1) * self._scales[index])

    def _stretched(self, index: int, Z: Matrix, power: int) -> Matrix:
        axes = self._axes[index]
        return np.asarray(Z + (Z @ axes.T * (self._stretches[index] ** power - 1)) @ axes)
