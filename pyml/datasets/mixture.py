"""Classes that are each several Gaussians, of which a point takes one at random.

p(x | c) = (1 / m_c) Σ_j N(x; μ_cj, Σ_cj)
"""

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.datasets.classes import ClassDistribution
from pyml.datasets.draws import even_uniforms
from pyml.datasets.gaussian import GaussianClasses
from pyml.scores import log_sum_exp


class GaussianMixtureClasses(ClassDistribution):
    """Gaussian j has `means[j]` and `covariances[j]`, and belongs to the class `owners[j]`."""

    def __init__(self, means: Data, covariances: Data, owners: Data, priors: Data = None) -> None:
        self.parts = GaussianClasses(means, covariances)
        self.owners = np.asarray(owners, dtype=np.intp)
        classes = sorted(set(self.owners.tolist()))
        if self.owners.shape != (self.parts.n_classes,) or classes != list(range(len(classes))):
            raise ValueError(
                f"owners is {owners!r} but must give each of the {self.parts.n_classes} Gaussians "
                "a class, numbered from 0 with none skipped."
            )
        super().__init__(len(classes), self.parts.n_features, priors, 1 + self.parts._draws)

    def bayes_risk(self) -> float:
        """A numerical integral over each Gaussian in turn."""
        uniforms = even_uniforms(2**13, self.parts._draws)
        errors = [
            1 - self.posterior(self.parts._place(part, uniforms)).max(axis=1).mean()
            for part in range(len(self.owners))
        ]
        return float((self.priors / np.bincount(self.owners))[self.owners] @ errors)

    def _place(self, code: int, uniforms: Matrix) -> Matrix:
        own = np.flatnonzero(self.owners == code)
        chosen = own[(uniforms[:, 0] * len(own)).astype(np.intp)]
        X = np.empty((len(uniforms), self.n_features))
        for part in own.tolist():
            X[chosen == part] = self.parts._place(part, uniforms[chosen == part, 1:])
        return X

    def _log_density(self, code: int, X: Matrix) -> Vector:
        own = np.flatnonzero(self.owners == code).tolist()
        densities = np.array([self.parts._log_density(part, X) for part in own])
        return np.asarray(log_sum_exp(densities.T) - np.log(len(own)))
