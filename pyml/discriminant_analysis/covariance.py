"""Covariance estimates, kept as Σ = FᵀF + diag(ridge) so that a wide table needs no d × d matrix.

F is the residuals x − μ_c, scaled. Shrinking by s moves Σ towards a simpler target:

    a number s    (1 − s)Σ + s·(trace Σ / d)·I
    "auto"        (1 − s)Σ + s·diag(Σ),   with Ledoit and Wolf's estimate of the best s
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from pyml.arrays import Matrix, Vector


@dataclass(frozen=True)
class Covariance:
    factor: Matrix  # (rows, columns)
    ridge: Vector  # (columns,)

    @classmethod
    def of(cls, residuals: Matrix, shrinkage: float | Literal["auto"] | None) -> "Covariance":
        """The mean of the residuals' outer products, shrunk as asked."""
        plain = cls(residuals / len(residuals) ** 0.5, np.zeros(residuals.shape[1]))
        if not shrinkage:
            return plain
        variances = plain.diagonal()
        if shrinkage == "auto":
            varying = variances > 0
            share = ledoit_wolf(residuals[:, varying] / np.sqrt(variances[varying]))
            return plain.shrunk(share, variances)
        return plain.shrunk(shrinkage, variances.mean())

    @classmethod
    def weighted_sum(cls, parts: list["Covariance"], weights: Vector) -> "Covariance":
        factors = [part.factor * weight**0.5 for part, weight in zip(parts, weights, strict=True)]
        return cls(np.concatenate(factors), weights @ np.array([part.ridge for part in parts]))

    def shrunk(self, share: float, diagonal: Vector | float) -> "Covariance":
        """(1 − share)·Σ + share·diag(diagonal)."""
        kept = 1 - share
        return Covariance(self.factor * kept**0.5, kept * self.ridge + share * diagonal)

    def lacks_rows(self) -> bool:
        """Whether there are too few rows for Σ to be invertible."""
        return len(self.factor) < int(np.count_nonzero(self.ridge == 0))

    def diagonal(self) -> Vector:
        return np.asarray(np.einsum("ij,ij->j", self.factor, self.factor) + self.ridge)

    def matrix(self) -> Matrix:
        return self.factor.T @ self.factor + np.diag(self.ridge)

    def along(self, axes: Matrix) -> Matrix:
        """The covariance of x @ axes."""
        projected = self.factor @ axes
        return projected.T @ projected + (axes.T * self.ridge) @ axes


def ledoit_wolf(Z: Matrix) -> float:
    """How far to shrink the correlations R of standardised rows z towards I.

    The share is R's sampling variance, Σ‖zzᵀ − R‖² / n², over its distance ‖R − I‖², at most 1.
    """
    rows, columns = Z.shape
    products = Z.T @ Z if rows > columns else Z @ Z.T  # the same norm, from the smaller of the two
    size = np.square(products / rows).sum()  # ‖R‖²
    noise = (np.square(np.square(Z).sum(axis=1)).mean() - size) / rows
    distance = size - columns
    return float(np.clip(noise / distance, 0, 1)) if distance > 0 else 0.0
