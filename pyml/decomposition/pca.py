"""Principal component analysis: the perpendicular directions along which the rows vary most.

    X − x̄ = U S Vᵀ          z = Vᵀ(x − x̄)          var(z_j) = s_j² / (n − 1)

The first m columns of V give the m-dimensional plane with the least squared distance to the rows.
The decomposition is of X itself, since forming its covariance would lose half the digits.
"""

import dataclasses
import warnings
from numbers import Integral
from typing import Annotated, Literal, Self

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.base import check_is_fitted
from pyml.decomposition.projection import Projection
from pyml.exceptions import DegenerateDataWarning
from pyml.parameters import Count, Range, Seed, estimator
from pyml.validation import check_matrix


@estimator
class PCA(Projection):
    """`n_components` is a count, or the share of the variance to keep."""

    n_components: Count | Annotated[float, Range(0, 1, "()")] | None = dataclasses.field(
        default=None, kw_only=False
    )
    whiten: bool = False
    # Accepted for scripts that pass them. The decomposition is always the exact one.
    svd_solver: Literal["auto", "full", "covariance_eigh", "arpack", "randomized"] = "auto"
    random_state: Seed = None

    def fit(self, X: Data, y: Data = None) -> Self:
        X = self._start_fit(X)
        mean = X[0] + (X - X[0]).mean(axis=0)  # exact for a constant column, at any origin
        singular, axes = _principal_axes(X - mean)
        variances = singular**2 / max(len(X) - 1, 1)
        shares = variances / (variances.sum() or 1)
        kept = self._count_components(shares, X.shape)
        self.mean_, self.components_ = mean, _with_fixed_signs(axes[:kept])
        self.singular_values_ = singular[:kept]
        self.explained_variance_, self.explained_variance_ratio_ = variances[:kept], shares[:kept]
        self.noise_variance_ = float(variances[kept:].mean()) if kept < len(variances) else 0.0
        self.n_components_, self.n_samples_ = kept, len(X)
        self._scale = self._whitening_scale(X) if self.whiten else np.ones(kept)
        return self

    def transform(self, X: Data) -> Matrix:
        return np.asarray((self._check_query(X) - self.mean_) @ self.components_.T / self._scale)

    def inverse_transform(self, X: Data) -> Matrix:
        """The points of the principal plane that have these coordinates."""
        check_is_fitted(self)
        X = check_matrix(X)
        if X.shape[1] != self.n_components_:
            raise ValueError(
                f"X has {X.shape[1]} columns but there are {self.n_components_} components. "
                "Pass what transform returns."
            )
        return np.asarray((X * self._scale) @ self.components_ + self.mean_)

    def _count_components(self, shares: Vector, shape: tuple[int, int]) -> int:
        if self.n_components is None:
            return len(shares)
        if not isinstance(self.n_components, Integral):
            enough = int(shares.cumsum().searchsorted(self.n_components, "right")) + 1
            return min(enough, max(1, int(np.count_nonzero(shares))))
        if int(self.n_components) > len(shares):
            raise ValueError(
                f"n_components is {self.n_components} but X has shape {shape}, which gives at "
                f"most {len(shares)}. Lower it."
            )
        return int(self.n_components)

    def _whitening_scale(self, X: Matrix) -> Vector:
        """Each component's standard deviation, or 1 where that is only rounding."""
        spread = np.sqrt(self.explained_variance_)
        # Rounding comes from the decomposition, and from the stored cells far from their origin.
        noise = max(X.shape) * spread[0] + np.abs(self.components_) @ np.abs(self.mean_)
        is_flat = spread <= noise * np.finfo(float).eps
        if is_flat.any():
            warnings.warn(
                f"The rows do not vary along {is_flat.sum()} of the {len(spread)} components, so "
                "those were not whitened. Lower n_components.",
                DegenerateDataWarning,
                stacklevel=3,
            )
        return np.where(is_flat, 1.0, spread)


def _principal_axes(centred: Matrix) -> tuple[Vector, Matrix]:
    """S and Vᵀ. If X = QR then R has the same ones, and is far smaller when X is tall."""
    if len(centred) > 2 * centred.shape[1]:
        centred = np.asarray(np.linalg.qr(centred, mode="r"))
    _, singular, axes = np.linalg.svd(centred, full_matrices=False)
    return singular, axes


def _with_fixed_signs(axes: Matrix) -> Matrix:
    """Turn each axis so that its largest entry is positive; of equals, the first."""
    sizes = np.abs(axes)
    largest = (sizes >= sizes.max(axis=1, keepdims=True) * (1 - 1e-9)).argmax(axis=1)
    return np.asarray(axes * np.sign(axes[np.arange(len(axes)), largest])[:, None])
