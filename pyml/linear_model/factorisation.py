"""Least squares without forming XᵀX, which would lose twice as many digits.

With Z the centred and scaled columns and W the rows' shares of the weight,

    √W·Z = QR,    R = U·diag(s)·Vᵀ,    θ = V·diag(1/s)·UᵀQᵀ√W·y

A direction whose s is no larger than rounding error is one in which the columns are dependent,
and is left out. Iterative refinement then recovers the digits that the factorisation lost.
"""

from functools import cached_property

import numpy as np

from pyml import progress
from pyml.arrays import Mask, Matrix, Vector
from pyml.linear_model import compensated
from pyml.linear_model.design import ROUNDING, row_blocks, standardise_dense

_RANK_CUT_OFF = 1e-12  # a polynomial of degree 10 can need directions as weak as 1e-10
_REFINEMENTS = 4


class Factorisation:
    """A dense X with its weights, factored. Give `y` to solve for it as well.

    `rank` counts the intercept. Where a result has an entry for each term, the intercept's comes
    first if there is one.
    """

    def __init__(
        self,
        X: Matrix,
        weights: Vector | None = None,
        fit_intercept: bool = True,
        y: Vector | None = None,
    ) -> None:
        self._X, self._y = X, np.zeros(len(X)) if y is None else y
        self._weights = np.ones(len(X)) if weights is None else weights
        self.total_weight = float(self._weights.sum())
        self.fit_intercept = fit_intercept
        design = standardise_dense(X, self._weights, fit_intercept)
        self.centre, self.scale = design.centre, design.scale
        self.y_centre = float(design.shares @ self._y) * fit_intercept

        R = triangle(design.Zt[1:], self._y - self.y_centre, design.shares)
        U, s, Vt = np.linalg.svd(R[:, :-1], full_matrices=False)
        # A column far from zero was stored with few digits to spare for its variation.
        noise = np.abs(Vt) @ (ROUNDING * np.abs(self.centre) / self.scale)
        kept = s > np.maximum(_RANK_CUT_OFF * s[0], noise)
        self.strengths: Vector = s[kept]
        self.directions: Matrix = Vt[kept]  # (kept, columns)
        self.y_along: Vector = (R[:, -1] @ U)[kept]  # UᵀQᵀ√W·y
        self.rank: int = len(self.strengths) + fit_intercept

    @cached_property
    def dependent(self) -> Mask:
        """The columns that are a combination of others, or constant beside an intercept."""
        return np.asarray((self.directions**2).sum(axis=0) < 1 - 1e-12)

    @property
    def estimable(self) -> Mask:
        """The terms whose coefficient the data determine."""
        if not self.fit_intercept:
            return ~self.dependent
        # The intercept is the prediction at x = 0, so that point must lie in the rows' span.
        origin = self.centre / self.scale
        outside = origin - (self.directions @ origin) @ self.directions
        limit = 1e-8 * (1 + np.abs(origin[self.dependent]).sum())
        return np.append((np.abs(outside[self.dependent]) <= limit).all(), ~self.dependent)

    def inverse_gram(self) -> Matrix:
        """(XᵀWX)⁻¹, (terms, terms). Only the entries of estimable terms mean anything."""
        root = self._whitening() / self.scale
        if self.fit_intercept:
            root = np.column_stack([-root @ self.centre, root])
        inverse = root.T @ root
        inverse[0, 0] += self.fit_intercept
        return inverse / self.total_weight

    def leverage(self, X: Matrix) -> Vector:
        """xᵀ(XᵀWX)⁻¹x for any rows. Times a training row's weight, it is the hat matrix's hᵢᵢ."""
        whitened = ((X - self.centre) / self.scale) @ self._whitening().T
        return np.asarray(((whitened**2).sum(axis=1) + self.fit_intercept) / self.total_weight)

    def singular_values(self) -> Vector:
        """Those of the centred and weighted X, in its own units."""
        values = np.zeros(min(self._X.shape))
        factor = self.strengths[:, None] * self.directions * self.scale
        found = np.linalg.svd(factor, compute_uv=False)[: len(values)]
        values[: len(found)] = found * self.total_weight**0.5
        return values

    def solve(self) -> tuple[Vector, float]:
        """The w and b with the least squared error; of several such, the shortest w."""
        theta = self._shortest((self.y_along / self.strengths) @ self.directions)
        # The prediction at the centre and then w, as an estimate and a correction to it.
        estimate = np.concatenate([[self.y_centre], theta / self.scale])
        condition = self.strengths[0] / self.strengths[-1] if len(self.strengths) else 1.0
        correction = np.zeros(len(estimate))
        for _ in range(_REFINEMENTS):
            estimate = estimate + correction
            correction = self._correction(estimate)
            if condition * np.abs(correction[1:] * self.scale).max() <= 1e-9 * np.abs(theta).max():
                break
        # b = (prediction at the centre) − w·centre, in which most digits may cancel.
        origin = np.concatenate([[1.0], -self.centre])
        high, low = compensated.multiply(origin, estimate)
        intercept = compensated.total(high, low + origin * correction, axis=0)[0]
        return (estimate + correction)[1:], float(intercept)

    def _whitening(self) -> Matrix:
        return self.directions / self.strengths[:, None]

    def _shortest(self, theta: Vector) -> Vector:
        """The θ with the same fit whose w is shortest in the units of X, as ridge's limit is."""
        if len(self.strengths) == len(theta):
            return theta
        tied = self.dependent
        _, lengths, span = np.linalg.svd(self.directions[:, tied], full_matrices=False)
        # Units further apart than this would trade the fit's accuracy for shortness.
        scale = np.maximum(self.scale[tied], 1e-6 * self.scale[tied].max())
        basis = np.linalg.qr((span[lengths > 0.5] * scale).T)[0]
        theta[tied] = scale * (basis @ ((theta[tied] / scale) @ basis))
        return theta

    def _correction(self, estimate: Vector) -> Vector:
        """The least-squares fit to the residuals, which would be zero at the exact solution."""
        blocks = row_blocks(len(self._X), 8 * len(estimate))
        high, low = np.array([self._moments(estimate, block) for block in blocks]).swapaxes(0, 1)
        moments = compensated.total(high, low, axis=0)[0] if len(high) > 1 else high[0]
        moments = moments / self.total_weight
        whitening = self._whitening() / self.scale
        moments[0] *= self.fit_intercept
        moments[1:] = (whitening @ moments[1:]) @ whitening
        return np.asarray(moments)

    def _moments(self, estimate: Vector, block: slice) -> compensated.Pair:
        """Σ weight·residual·(1, x − centre) over some rows, with twice the digits."""
        y = self._y[block]
        high, low = np.zeros((2, len(estimate) + 1, len(y)))  # 1, then the columns, then y
        high[0], high[-1] = 1, y
        high[1:-1], low[1:-1] = compensated.add(self._X[block].T, -self.centre[:, None])
        factors = np.concatenate([-estimate, [1.0]])[:, None]
        residual = compensated.dot((high, low), (factors, 0 * factors), axis=0)
        weighted, lost = compensated.multiply(residual[0], self._weights[block])
        lost += residual[1] * self._weights[block]
        return compensated.dot((high[:-1], low[:-1]), (weighted, lost), axis=1)


def triangle(columns: Matrix, y: Vector, shares: Vector) -> Matrix:
    """R of √W·[Z y], whose last column is Qᵀ√W·y. Each block of rows is folded into the last R."""
    width, roots = len(columns) + 1, np.sqrt(shares)
    R = np.empty((0, width))
    for block in row_blocks(len(y), width, at_least=4 * width):
        rows = np.concatenate([columns[:, block], y[None, block]]) * roots[block]
        R = np.asarray(np.linalg.qr(np.concatenate([R.T, rows], axis=1).T, mode="r"))
        progress.report(0.5 * block.stop / len(y))
    return R
