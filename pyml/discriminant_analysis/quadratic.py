"""Quadratic discriminant analysis: each class is a Gaussian with a covariance of its own.

    g_c(x) = −½ (x − μ_c)ᵀΣ_c⁻¹(x − μ_c) − ½ log |Σ_c| + log π_c

Σ_c is divided by N_c. `reg_param` = r replaces it with (1 − r)Σ_c + r·I.
"""

import numpy as np

from pyml.arrays import Mask, Matrix, Vector
from pyml.discriminant_analysis.base import DiscriminantAnalysis
from pyml.discriminant_analysis.covariance import Covariance
from pyml.parameters import Proportion, estimator


@estimator
class QuadraticDiscriminantAnalysis(DiscriminantAnalysis):
    """A classifier whose boundaries are conic sections."""

    reg_param: Proportion = 0.0

    def _covariances(self, by_class: list[Covariance], counts: Vector) -> list[Covariance]:
        if not self.reg_param:
            return by_class
        return [covariance.shrunk(self.reg_param, 1.0) for covariance in by_class]

    def _describe_flat(self, is_flat: Mask) -> str:
        labels = [repr(label) for label in self.classes_[is_flat].tolist()]
        return f"Class {labels[0]} has" if len(labels) == 1 else f"Classes {', '.join(labels)} have"

    @property
    def covariance_(self) -> Matrix:
        """Each Σ_c as the model uses it, after any regularisation: (classes, columns, columns)."""
        return self._ellipsoids.covariances()

    @property
    def scalings_(self) -> Matrix:
        """The variances along each class's principal axes, largest first."""
        return np.linalg.svd(self._ellipsoids.roots(), compute_uv=False) ** 2

    @property
    def rotations_(self) -> Matrix:
        """Each class's principal axes, as columns."""
        return np.linalg.svd(self._ellipsoids.roots(), full_matrices=False).U

    def _peaks(self) -> Vector:
        """g_c at its own mean."""
        return self._log_priors - 0.5 * self._ellipsoids.log_det

    def _log_joint(self, X: Matrix) -> Matrix:
        return self._peaks()[:, None] - 0.5 * self._squared_distances(X)
