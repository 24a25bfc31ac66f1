"""Distributions for regression: a curve, and noise around it.

    y = f(x) + ε,   E[ε | x] = 0

Under squared loss no prediction beats f(x) = E[y | x]. Its error, the Bayes risk, is the mean
variance of the noise: R* = E[Var(y | x)].
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.datasets.draws import Seed, random_uniforms, to_normals
from pyml.datasets.points import check_points


class RegressionDistribution(ABC):
    """A joint distribution of features and a number."""

    @abstractmethod
    def sample(self, n: int, random_state: Seed = None) -> tuple[Matrix, Vector]:
        """n independent rows. With the same seed, a larger sample begins with the smaller one."""

    @abstractmethod
    def regression_function(self, X: Data) -> Vector:
        """E[y | x] of each row."""

    @abstractmethod
    def noise_variance(self, X: Data) -> Vector:
        """Var(y | x) of each row."""

    @abstractmethod
    def median(self, X: Data) -> Vector:
        """The median of y given each row."""

    @abstractmethod
    def absolute_error(self, X: Data, answers: Vector) -> Vector:
        """E[|y − z| | x] of each row, where z is its answer."""

    @abstractmethod
    def bayes_risk(self) -> float:
        """The lowest mean squared error that any model can have."""

    def even_points(self, n: int) -> Matrix:
        """n fixed rows of features that stand for all, for integrals."""
        return self.sample(n, random_state=0)[0]


class NoisyCurve(RegressionDistribution):
    """x is uniform on `interval`, and y is `curve(x)` plus Gaussian noise.

    `noise` is the standard deviation: a number, or a function of x. In a share of the rows, the
    outliers, it is `outlier_scale` times as large. The noise is symmetric, so the curve is the
    median of y as well as its mean.
    """

    def __init__(
        self,
        curve: Callable[[Vector], Vector],
        noise: float | Callable[[Vector], Vector],
        interval: tuple[float, float] = (0.0, 1.0),
        *,
        outlier_share: float = 0.0,
        outlier_scale: float = 10.0,
    ) -> None:
        if not callable(noise) and not 0 <= noise < math.inf:
            raise ValueError(f"noise is {noise!r} but must be 0 or more, or a function of x.")
        if not -math.inf < interval[0] < interval[1] < math.inf:
            raise ValueError(f"interval is {interval!r} but must be (low, high), with low < high.")
        if not 0 <= outlier_share <= 1:
            raise ValueError(f"outlier_share is {outlier_share!r} but must be from 0 to 1.")
        self.curve = curve
        self.noise = noise
        self.interval = interval
        self.outlier_share = outlier_share
        self.outlier_scale = outlier_scale

    def sample(self, n: int, random_state: Seed = None) -> tuple[Matrix, Vector]:
        uniforms = random_uniforms(n, 4, random_state)
        x = self._along(uniforms[:, 0])
        scale = np.where(uniforms[:, 1] < self.outlier_share, self.outlier_scale, 1.0)
        errors = scale * self._spread(x) * to_normals(uniforms[:, 2:])[:, 0]
        return x[:, None], self.curve(x) + errors

    def regression_function(self, X: Data) -> Vector:
        x = check_points(X, 1)[:, 0]
        return np.full(len(x), self.curve(x), dtype=np.float64)

    def noise_variance(self, X: Data) -> Vector:
        inflation = 1 + self.outlier_share * (self.outlier_scale**2 - 1)
        return inflation * self._spread(check_points(X, 1)[:, 0]) ** 2

    def median(self, X: Data) -> Vector:
        return self.regression_function(X)

    def absolute_error(self, X: Data, answers: Vector) -> Vector:
        miss = np.abs(answers - self.regression_function(X))
        spread = self._spread(check_points(X, 1)[:, 0])
        errors = _folded_mean(miss, spread)
        if self.outlier_share:
            wide = _folded_mean(miss, self.outlier_scale * spread)
            errors += self.outlier_share * (wide - errors)
        return errors

    def bayes_risk(self) -> float:
        return float(self.noise_variance(self.even_points(4096)).mean())

    def even_points(self, n: int) -> Matrix:
        return self._along((np.arange(float(n)) + 0.5) / n)[:, None]

    def _along(self, shares: Vector) -> Vector:
        low, high = self.interval
        return low + (high - low) * shares

    def _spread(self, x: Vector) -> Vector:
        spread = self.noise(x) if callable(self.noise) else self.noise
        return np.full(len(x), spread, dtype=np.float64)


def _folded_mean(miss: Vector, spread: Vector) -> Vector:
    """E|d + σε| = d + 2σφ(d/σ) − 2dΦ(−d/σ), for a miss d ≥ 0 and a standard normal ε."""
    from pyml.inference.distributions import normal_sf

    spread = np.abs(spread)
    z = np.divide(miss, spread, out=np.full(len(miss), 40.0), where=miss < 40 * spread)
    bell = np.exp(-z * z / 2) / math.sqrt(2 * math.pi)
    return np.asarray(miss + 2 * (spread * bell - miss * normal_sf(z)))
