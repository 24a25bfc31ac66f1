"""What LDA and QDA share: p(x | c) = N(μ_c, Σ_c). They differ in how they estimate Σ_c."""

import warnings
from dataclasses import field
from typing import Literal, Self

import numpy as np

from pyml.arrays import Data, Indices, Mask, Matrix, Vector, pick
from pyml.base import ScoringClassifier
from pyml.discriminant_analysis.covariance import Covariance
from pyml.discriminant_analysis.ellipsoids import Ellipsoids, FlatEllipsoids, invertible_ellipsoids
from pyml.discriminant_analysis.wide import WideEllipsoids
from pyml.exceptions import DegenerateDataWarning
from pyml.generative.base import GenerativeClassifier
from pyml.generative.statistics import THICKNESSES, varying_columns
from pyml.parameters import Proportion, estimator


@estimator
class DiscriminantAnalysis(GenerativeClassifier, ScoringClassifier):
    # `solver` and `store_covariance` let scikit-learn scripts run. Neither changes the result.
    solver: Literal["svd", "lsqr", "eigen"] = field(default="svd", kw_only=False)
    shrinkage: Proportion | Literal["auto"] | None = field(default=None, kw_only=False)
    priors: Data = field(default=None, kw_only=False)
    store_covariance: bool = False

    def _covariances(self, by_class: list[Covariance], counts: Vector) -> list[Covariance]:
        """The covariances of the model, given each class's own."""
        raise NotImplementedError

    def _adopt(self, means: Matrix, ellipsoids: Ellipsoids) -> None:
        """Set everything that is fitted."""
        self.priors_, self.means_, self._ellipsoids = self._priors, means, ellipsoids

    def _describe_flat(self, is_flat: Mask) -> str:
        """The start of a sentence that says which rows have no spread."""
        raise NotImplementedError

    def fit(self, X: Data, y: Data) -> Self:
        X = self._start_fit(X)
        codes = self._read_labels(y, len(X))
        counts = np.bincount(codes).astype(np.float64)
        self._set_priors(counts, self.priors)
        varying, _ = varying_columns(X, self._column_names())

        means, by_class = np.empty((len(counts), X.shape[1])), []
        for code in range(len(counts)):
            means[code], residuals = _centre(pick(X, (codes == code).nonzero()[0], axis=0))
            by_class.append(Covariance.of(residuals, self.shrinkage))
        covariances = self._covariances(by_class, counts)

        ellipsoids: Ellipsoids | None
        if WideEllipsoids.suit(covariances, varying):
            ellipsoids = WideEllipsoids(covariances, varying)
        elif (ellipsoids := invertible_ellipsoids(covariances, varying)) is None:
            ellipsoids = self._thicken(FlatEllipsoids(covariances, X, varying), means, X, codes)
        self._adopt(means, ellipsoids)
        return self

    def _thicken(
        self, flat: FlatEllipsoids, means: Matrix, X: Matrix, codes: Indices
    ) -> Ellipsoids:
        if not flat.is_flat.any():
            return flat.thickened(0)

        def rows_right(thickness: float) -> int:
            self._adopt(means, flat.thickened(thickness))
            return int(np.count_nonzero(self._codes_from(self._raw(X)) == codes))

        thickness = max(THICKNESSES, key=rows_right)
        warnings.warn(
            f"{self._describe_flat(flat.is_flat)} no spread in some direction, so the covariance "
            f"is singular. It was regularised to at least {100 * thickness:g}% of the columns' "
            "overall spread. Add more varied rows, or use shrinkage.",
            DegenerateDataWarning,
            stacklevel=3,
        )
        return flat.thickened(thickness)

    def mahalanobis(self, X: Data) -> Matrix:
        """The squared distance (x − μ_c)ᵀΣ_c⁻¹(x − μ_c) to each class, (rows, classes)."""
        return self._squared_distances(self._check_query(X)).T

    @property
    def log_peaks_(self) -> Vector:
        """Each class's log density at its own mean, −½ log |2πΣ_c|."""
        ellipsoids = self._ellipsoids
        log_volumes = ellipsoids.log_det + ellipsoids.directions * np.log(2 * np.pi)
        return np.full(len(self.means_), -0.5 * log_volumes, dtype=np.float64)

    def _squared_distances(self, X: Matrix) -> Matrix:
        distances = np.empty((len(self.means_), len(X)))
        shared = len(self._ellipsoids.log_det) == 1
        for code, mean in enumerate(self.means_):
            white = self._ellipsoids.whiten(0 if shared else code, X - mean)
            distances[code] = np.einsum("ij,ij->i", white, white)
        return distances

    def _sample_rows(self, codes: Indices, rng: np.random.Generator) -> Matrix:
        ellipsoids = self._ellipsoids
        noise = rng.standard_normal((len(codes), ellipsoids.directions))
        X = self.means_[codes]
        shared = len(ellipsoids.log_det) == 1
        for code in range(len(self.means_)):
            X[codes == code] += ellipsoids.colour(0 if shared else code, noise[codes == code])
        return X


def _centre(rows: Matrix) -> tuple[Vector, Matrix]:
    """The mean and the residuals. Measuring from the first row leaves a constant exactly 0."""
    residuals = rows - rows[0]
    offset = np.einsum("ij->j", residuals) / len(rows)
    residuals -= offset
    return rows[0] + offset, residuals
