"""Linear discriminant analysis: Gaussian classes that share one covariance.

    g_c(x) = β_cᵀx + γ_c,   β_c = Σ⁻¹μ_c,   γ_c = −½ μ_cᵀΣ⁻¹μ_c + log π_c

Σ is pooled over the classes and divided by N − C. Moving the origin changes every g_c by the same
amount, so predictions measure x and μ_c from the overall mean x̄, where no digits cancel.
"""

import numpy as np

from pyml.arrays import Data, Labels, Mask, Matrix, Vector
from pyml.base import Transformer
from pyml.discriminant_analysis.base import DiscriminantAnalysis
from pyml.discriminant_analysis.covariance import Covariance
from pyml.discriminant_analysis.ellipsoids import Ellipsoids
from pyml.generative.base import contrast
from pyml.parameters import Count, estimator


@estimator
class LinearDiscriminantAnalysis(DiscriminantAnalysis, Transformer):  # type: ignore[misc]
    """A linear classifier, and a projection on the directions that best separate the classes.

    `beta_` and `gamma_` are the formula's, for each class. `coef_` and `intercept_` give
    `decision_function`: the same scores less a shared term, or their difference for two classes.
    """

    n_components: Count | None = None

    def _covariances(self, by_class: list[Covariance], counts: Vector) -> list[Covariance]:
        freedom = counts.sum() - len(counts)  # N − C
        if freedom == 0 and len(counts) > 1:
            raise ValueError(
                f"Each of the {len(counts)} classes has only one row, so there is no spread to "
                "estimate. Add a second row to a class."
            )
        most = min(len(counts) - 1, self.n_features_in_)
        if self.n_components is not None and self.n_components > most:
            raise ValueError(
                f"n_components is {self.n_components} but {len(counts)} classes in "
                f"{self.n_features_in_} columns give at most {most}. Lower it."
            )
        self._components = self.n_components or most
        return [Covariance.weighted_sum(by_class, counts / max(freedom, 1))]

    def _describe_flat(self, is_flat: Mask) -> str:
        return "Within their classes, the rows have"

    def _adopt(self, means: Matrix, ellipsoids: Ellipsoids) -> None:
        super()._adopt(means, ellipsoids)
        self.xbar_ = means[0] + self.priors_ @ (means - means[0])
        self._slopes, self._levels = self._discriminants(means - self.xbar_)
        self.coef_ = np.atleast_2d(contrast(self._slopes))
        self.intercept_ = contrast(self._levels) - self.coef_ @ self.xbar_

    def _discriminants(self, means: Matrix) -> tuple[Matrix, Vector]:
        """β and γ of classes with these means."""
        white = self._ellipsoids.whiten(0, means)
        return self._ellipsoids.slopes(0, white), self._log_priors - 0.5 * np.vecdot(white, white)

    def _projection(self) -> tuple[Matrix, Vector]:
        """Once Σ is whitened away, Fisher's directions are the principal axes of the means."""
        white = (
            self._ellipsoids.whiten(0, self.means_ - self.xbar_) * np.sqrt(self.priors_)[:, None]
        )
        scores, spreads, axes = np.linalg.svd(white, full_matrices=False)
        axes[scores[0] > 0] *= -1  # a sign that repeats: the first class is on the negative side
        found = min(self._components, len(spreads))
        directions = np.zeros((self.n_features_in_, self._components))
        shares = np.zeros(self._components)
        directions[:, :found] = self._ellipsoids.slopes(0, axes[:found]).T
        shares[:found] = spreads[:found] ** 2 / (spreads @ spreads or 1)
        return directions, shares

    @property
    def scalings_(self) -> Matrix:
        """The discriminant directions, as columns."""
        return self._projection()[0]

    @property
    def explained_variance_ratio_(self) -> Vector:
        """Each direction's share of the variance between the classes."""
        return self._projection()[1]

    @property
    def beta_(self) -> Matrix:
        return self._discriminants(self.means_)[0]

    @property
    def gamma_(self) -> Vector:
        return self._discriminants(self.means_)[1]

    @property
    def covariance_(self) -> Matrix:
        """Σ as the model uses it, after any shrinkage."""
        return np.asarray(self._ellipsoids.covariances()[0])

    def _log_joint(self, X: Matrix) -> Matrix:
        return np.asarray(self._slopes @ (X - self.xbar_).T + self._levels[:, None])

    def transform(self, X: Data) -> Matrix:
        """Coordinates along the discriminant directions, in within-class standard deviations."""
        return np.asarray((self._check_query(X) - self.xbar_) @ self.scalings_)

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        self._input_names(input_features)
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{i}" for i in range(self._components)], dtype=object)
