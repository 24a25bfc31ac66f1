"""Classes that are each one Gaussian, in any number of dimensions.

x = μ_c + L_c z,   z ~ N(0, I),   L_c L_cᵀ = Σ_c

log p(x | c) = −½ ‖L_c⁻¹(x − μ_c)‖² − log det L_c − (d/2) log 2π
"""

import math

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.datasets.classes import ClassDistribution
from pyml.datasets.draws import to_normals


class GaussianClasses(ClassDistribution):
    """`means` is (classes, d) and `covariances` is (classes, d, d). Priors default to equal."""

    def __init__(self, means: Data, covariances: Data, priors: Data = None) -> None:
        self.means = _finite_array(means, "means")
        if self.means.ndim != 2 or self.means.size == 0:
            raise ValueError(
                f"means has shape {self.means.shape} but must hold one point for each class, "
                "such as [[0, 0], [2, 0]]."
            )
        k, d = self.means.shape
        self.covariances = _finite_array(covariances, "covariances")
        if self.covariances.shape != (k, d, d):
            raise ValueError(
                f"covariances has shape {self.covariances.shape} but must be {(k, d, d)}: "
                f"one {d} × {d} matrix for each class."
            )
        super().__init__(k, d, priors, draws=d + d % 2)
        # Unlike eigenvectors, whose signs are arbitrary, this factor is the same on any machine.
        self._factors = np.array([_cholesky(*each) for each in enumerate(self.covariances)])
        self._whiteners = np.linalg.inv(self._factors)

    def bayes_risk(self) -> float:
        """Exact for two classes with one covariance, and otherwise a numerical integral."""
        if self.priors.max() == 1:
            return 0.0
        if self.n_classes == 2 and np.array_equal(*self.covariances):
            return self._risk_of_linear_boundary()
        count = 2**14 if self.n_features <= 2 else 2**17
        errors = [
            1 - self.posterior(self.even_points(code, count)).max(axis=1).mean()
            for code in range(self.n_classes)
        ]
        return float(self.priors @ errors)

    def _risk_of_linear_boundary(self) -> float:
        """π₀ Φ(−Δ/2 − t) + π₁ Φ(−Δ/2 + t), with Δ = ‖L⁻¹(μ₁ − μ₀)‖ and t = log(π₀/π₁) / Δ."""
        first, second = self.priors.tolist()
        gap = math.hypot(*self._whiteners[0] @ (self.means[1] - self.means[0]))
        if gap == 0:
            return float(min(first, second))
        shift = math.log(first / second) / gap
        return float(first * _phi(-gap / 2 - shift) + second * _phi(-gap / 2 + shift))

    def _place(self, code: int, uniforms: Matrix) -> Matrix:
        normals = to_normals(uniforms)[:, : self.n_features]
        return np.asarray(self.means[code] + normals @ self._factors[code].T)

    def _log_density(self, code: int, X: Matrix) -> Vector:
        z = self._whiteners[code] @ (X - self.means[code]).T  # (d, rows)
        log_volume = np.log(math.sqrt(2 * math.pi) * self._factors[code].diagonal()).sum()
        return np.asarray(-0.5 * (z * z).sum(axis=0) - log_volume)


def _phi(z: float) -> float:
    return 0.5 * math.erfc(-z / math.sqrt(2))


def _finite_array(values: Data, name: str) -> Matrix:
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold numbers, in the same shape for each class.") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or inf, but must hold finite numbers.")
    return array


def _cholesky(code: int, covariance: Matrix) -> Matrix:
    subject = f"The covariance of class {code}, {covariance.tolist()},"
    if abs(covariance - covariance.T).max() > 1e-9 * abs(covariance).max():
        raise ValueError(f"{subject} is not symmetric. Make it equal to its transpose.")
    try:
        return np.asarray(np.linalg.cholesky(covariance), dtype=np.float64)
    except np.linalg.LinAlgError:
        raise ValueError(
            f"{subject} is not positive definite. Give it some spread in every direction."
        ) from None
