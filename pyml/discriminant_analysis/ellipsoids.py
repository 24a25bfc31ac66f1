"""Factor covariances, so that a Gaussian can be evaluated and sampled.

    Σ⁻¹ = WWᵀ    (x − μ)W has covariance I: W whitens
    Σ   = LLᵀ    μ + Lz has covariance Σ when z has covariance I: L colours

Eigenvalues are always taken on a scale that the data sets, so that no decision about what is
"too small" depends on a column's unit. A singular Σ has two possible causes:

- No row at all differs along some direction, as with constant or collinear columns. That
  direction says nothing about the class, and is left out.
- Rows differ along it, but not within a class. The ellipsoid is flat, and is given a thickness.
"""

import numpy as np

from pyml.arrays import Mask, Matrix, Vector
from pyml.discriminant_analysis.covariance import Covariance

_NO_VARIANCE = 1e-12  # on a scale where variances are about 1


class Ellipsoids:
    """One Σ or several, known by what their factors W and L do to rows."""

    log_det: Vector  # log |Σ|, (ellipsoids,)
    directions: int  # the columns of W and of L

    def whiten(self, index: int, X: Matrix) -> Matrix:
        """XW."""
        raise NotImplementedError

    def slopes(self, index: int, Z: Matrix) -> Matrix:
        """ZWᵀ: for each row z, how zᵀ(xW) changes with x."""
        raise NotImplementedError

    def colour(self, index: int, Z: Matrix) -> Matrix:
        """ZLᵀ."""
        raise NotImplementedError

    def roots(self) -> Matrix:
        """Each L written out, (ellipsoids, columns, directions)."""
        identity = np.eye(self.directions)
        return np.array([self.colour(index, identity).T for index in range(len(self.log_det))])

    def covariances(self) -> Matrix:
        roots = self.roots()
        return roots @ roots.transpose(0, 2, 1)


class SpectralEllipsoids(Ellipsoids):
    """From the variances along axes that `into` projects on and `back` returns from."""

    def __init__(
        self, variances: Matrix, into: Matrix, back: Matrix, log_unit: Vector | float
    ) -> None:
        spreads = np.sqrt(variances)[:, None, :]
        self._W, self._L = into / spreads, back * spreads  # (ellipsoids, columns, directions)
        self.log_det = np.log(variances).sum(axis=1) + 2 * log_unit
        self.directions = variances.shape[1]

    def whiten(self, index: int, X: Matrix) -> Matrix:
        return np.asarray(X @ self._W[index])

    def slopes(self, index: int, Z: Matrix) -> Matrix:
        return np.asarray(Z @ self._W[index].T)

    def colour(self, index: int, Z: Matrix) -> Matrix:
        return np.asarray(Z @ self._L[index].T)


def invertible_ellipsoids(covariances: list[Covariance], varying: Mask) -> Ellipsoids | None:
    """The ellipsoids over the varying columns, or None if any of them is flat."""
    if any(covariance.lacks_rows() for covariance in covariances):
        return None
    kept = varying.nonzero()[0]
    spreads = np.sqrt([covariance.diagonal() for covariance in covariances])[:, kept, None]
    if not spreads.all():
        return None
    matrices = np.array([covariance.matrix() for covariance in covariances])[:, kept[:, None], kept]
    variances, axes = np.linalg.eigh(matrices / spreads / spreads.transpose(0, 2, 1))
    if (variances < _NO_VARIANCE).any():
        return None
    into, back = np.zeros((2, len(covariances), len(varying), len(kept)))
    into[:, kept], back[:, kept] = axes / spreads, axes * spreads
    return SpectralEllipsoids(variances, into, back, np.log(spreads).sum(axis=(1, 2)))


class FlatEllipsoids:
    """Covariances measured within the span of the rows, with each column scaled to variance 1."""

    def __init__(self, covariances: list[Covariance], X: Matrix, varying: Mask) -> None:
        into, back, self._log_unit = _span_of_rows(X, varying)
        self._variances, axes = np.linalg.eigh(np.array([c.along(into) for c in covariances]))
        self._into, self._back = into @ axes, back @ axes
        self.is_flat = np.asarray((self._variances < _NO_VARIANCE).any(axis=1))

    def thickened(self, thickness: float) -> Ellipsoids:
        """Give each flat ellipsoid at least this standard deviation in every direction."""
        variances = np.maximum(self._variances, self.is_flat[:, None] * thickness**2)
        return SpectralEllipsoids(variances, self._into, self._back, self._log_unit)


def _span_of_rows(X: Matrix, varying: Mask) -> tuple[Matrix, Matrix, float]:
    """Maps to and from the principal axes of the standardised rows, and the log of their scale."""
    centred = X[:, varying] - X[0, varying]
    centred -= centred.mean(axis=0)
    scales = np.sqrt(np.square(centred).mean(axis=0))
    _, lengths, axes = np.linalg.svd(centred / scales, full_matrices=False)
    axes = axes[lengths**2 / len(X) > _NO_VARIANCE]
    into, back = np.zeros((2, len(varying), len(axes)))
    into[varying], back[varying] = (axes / scales).T, (axes * scales).T
    return into, back, float(np.log(scales).sum())
