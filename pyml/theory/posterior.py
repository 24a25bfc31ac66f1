"""What to believe about a Gaussian's mean and variance after seeing some of its values.

    σ² ~ InverseGamma(α, β)        μ | σ² ~ N(m, σ²/κ)

n values with mean x̄ and S = Σ(xᵢ − x̄)² leave a belief of the same family:

    κ′ = κ + n    m′ = m + n(x̄ − m)/κ′    α′ = α + n/2    β′ = β + S/2 + κn(x̄ − m)²/(2κ′)

The next value then follows Student's t, with 2α degrees of freedom, centre m and squared scale
β(κ + 1)/(ακ). Its variance is E[σ²] + Var[μ]: an aleatoric part that stays, and an epistemic
part that more data removes.
"""

import math
from dataclasses import dataclass

import numpy as np

from pyml.arrays import Data, Vector
from pyml.inference.special import log_beta
from pyml.parameters import Count, Finite, Positive, Seed, check_parameter, check_parameters
from pyml.validation import check_targets


@dataclass(frozen=True)
class NormalInverseGamma:
    mean: Finite = 0.0  # m
    kappa: Positive = 1.0  # how many rows the belief about the mean is worth
    alpha: Positive = 2.0
    beta: Positive = 1.0

    def __post_init__(self) -> None:
        check_parameters(self)

    def update(self, values: Data) -> "NormalInverseGamma":
        """The posterior after these values."""
        if np.size(values) == 0:
            return self
        x = check_targets(values, name="values")
        n, centre = len(x), float(x.mean())
        kappa, shift = self.kappa + n, centre - self.mean
        squares = float(((x - centre) ** 2).sum()) + self.kappa * n / kappa * shift**2
        return NormalInverseGamma(
            self.mean + n / kappa * shift, kappa, self.alpha + n / 2, self.beta + squares / 2
        )

    @property
    def aleatoric_variance(self) -> float:
        """E[σ²], which is infinite until α passes 1."""
        return self.beta / (self.alpha - 1) if self.alpha > 1 else math.inf

    @property
    def epistemic_variance(self) -> float:
        """Var[μ]."""
        return self.aleatoric_variance / self.kappa

    @property
    def predictive_variance(self) -> float:
        return self.aleatoric_variance + self.epistemic_variance

    def log_density(self, mean: Data, variance: Data) -> Vector:
        """log p(μ, σ²), for numbers or for arrays that broadcast together."""
        mean, variance = np.asarray(mean, dtype=np.float64), np.asarray(variance, dtype=np.float64)
        if (variance <= 0).any():
            raise ValueError(f"variance holds {variance.min():g} but must be above 0.")
        constant = self.alpha * math.log(self.beta) - math.lgamma(self.alpha)
        constant += math.log(self.kappa / (2 * math.pi)) / 2
        squares = self.beta + self.kappa * (mean - self.mean) ** 2 / 2
        return np.asarray(constant - (self.alpha + 1.5) * np.log(variance) - squares / variance)

    def predictive_density(self, x: Data) -> Vector:
        """The density of the next value."""
        width = 2 * self.beta * (self.kappa + 1) / self.kappa  # degrees of freedom × scale²
        fall = np.log1p((np.asarray(x, dtype=np.float64) - self.mean) ** 2 / width)
        peak = -log_beta(self.alpha, 0.5) - math.log(width) / 2
        return np.asarray(np.exp(peak - (self.alpha + 0.5) * fall))

    def sample(self, n: int, random_state: Seed = None) -> tuple[Vector, Vector]:
        """n plausible means, and their variances."""
        check_parameter("n", n, Count)
        random = np.random.default_rng(random_state)
        normals = random.standard_normal(n)
        variances = self.beta / random.standard_gamma(self.alpha, n)
        return self.mean + normals * np.sqrt(variances / self.kappa), variances
