"""B-splines: smooth local bumps, whose weighted sums are piecewise polynomials.

On knots t₀ ≤ t₁ ≤ …, the bump Bᵢ of degree 0 is 1 from tᵢ to tᵢ₊₁. Each higher degree blends two:

    Bᵢ,ₖ(x) = ωᵢ,ₖ·Bᵢ,ₖ₋₁(x) + (1 − ωᵢ₊₁,ₖ)·Bᵢ₊₁,ₖ₋₁(x),      ωᵢ,ₖ = (x − tᵢ) / (tᵢ₊ₖ − tᵢ)

At any x only k + 1 bumps are not zero, and they add up to 1. Only those are computed.
"""

from dataclasses import field
from typing import Annotated, Any, Literal, Self

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import Transformer
from pyml.parameters import Range, Whole, estimator
from pyml.validation import check_matrix, name_column


@estimator
class SplineTransformer(Transformer):
    """n_knots + degree − 1 bumps for each column; n_knots − 1 if they are periodic.

    `knots` may be an array, (knots, columns). `extrapolation` says what happens beyond them.
    """

    n_knots: Annotated[int, Range(2)] = field(default=5, kw_only=False)
    degree: Whole = field(default=3, kw_only=False)
    knots: Literal["uniform", "quantile"] | list[Any] | np.ndarray = "uniform"
    extrapolation: Literal["constant", "linear", "continue", "periodic", "error"] = "constant"
    include_bias: bool = True

    def fit(self, X: Data, y: Data = None) -> Self:
        knots = self._place_knots(self._start_fit(X))
        if self.extrapolation == "periodic" and len(knots) <= self.degree:
            raise ValueError(
                f"Periodic splines of degree {self.degree} need more than {self.degree} knots, "
                f"but there are {len(knots)}. Raise n_knots."
            )
        self.knots_ = knots
        self._bumps = len(knots) - 1 + (0 if self.extrapolation == "periodic" else self.degree)
        self._kept = self._bumps - (not self.include_bias)
        self.n_features_out_ = self._kept * knots.shape[1]
        return self

    def transform(self, X: Data) -> Matrix:
        X = self._check_query(X)
        result = np.zeros((X.shape[1], self._bumps, len(X)))
        rows = np.arange(len(X))
        for index, bumps in enumerate(result):
            first, heights = self._evaluate(X[:, index], index)
            for offset, height in enumerate(heights):
                bumps[(first + offset) % self._bumps, rows] += height
        return result[:, : self._kept].reshape(-1, len(X)).T

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        names = self._input_names(input_features)
        return np.array([f"{n}_sp_{i}" for n in names for i in range(self._kept)], dtype=object)

    def _place_knots(self, X: Matrix) -> Matrix:
        if not isinstance(self.knots, str):
            given = check_matrix(self.knots).copy() if np.ndim(self.knots) == 2 else X[:0]
            if len(given) < 2 or given.shape[1] != X.shape[1] or (given[1:] <= given[:-1]).any():
                raise ValueError(
                    f"knots must have {X.shape[1]} column(s), each of two or more rising values."
                )
            return given
        if self.knots == "quantile":
            knots = np.quantile(X, np.linspace(0, 1, self.n_knots), axis=0)
        else:
            knots = np.linspace(X.min(axis=0), X.max(axis=0), self.n_knots)
        # A constant column has no range to divide, so it is given one.
        lent = np.where(knots[0] == knots[-1], 1 + abs(knots[0]), 0)
        return np.asarray(knots + np.linspace(0, lent, self.n_knots))

    def _evaluate(self, x: Vector, index: int) -> tuple[Indices, Matrix]:
        """The first bump that is not zero at each x, and the heights, (degree + 1, rows)."""
        knots = self.knots_[:, index] - self.knots_[0, index]  # from 0, to keep the digits
        x, end = x - self.knots_[0, index], knots[-1]
        if self.extrapolation == "error" and (x.min() < 0 or x.max() > end):
            name = name_column(index, getattr(self, "feature_names_in_", None))
            raise ValueError(f"Column {name} goes beyond the knots. Choose another extrapolation.")
        if self.extrapolation == "periodic":
            x = x % end
        inside = x if self.extrapolation == "continue" else x.clip(0, end)
        # Quantiles may repeat, so the outermost intervals are those that have some width.
        wide = np.flatnonzero(knots[1:] > knots[:-1])
        first = (knots.searchsorted(inside, side="right") - 1).clip(wide[0], wide[-1])
        beyond = x - inside if self.extrapolation == "linear" else 0.0
        return first, _heights(inside, beyond, self._extended(knots), first, self.degree)

    def _extended(self, knots: Vector) -> Vector:
        """The knots with `degree` more on each side, which the outermost bumps stand on."""
        if self.extrapolation == "periodic":
            before, after = knots[-1 - self.degree : -1] - knots[-1], knots[1 : 1 + self.degree]
        else:
            steps = np.arange(1, self.degree + 1)
            before, after = -knots[1] * steps[::-1], (knots[-1] - knots[-2]) * steps
        return np.concatenate([before, knots, knots[-1] + after])


def _heights(
    x: Vector, beyond: Vector | float, knots: Vector, first: Indices, degree: int
) -> Matrix:
    """The recursion above. `beyond` continues each bump along its tangent at x by that far."""
    heights = np.ones((1, len(x)))
    for k in range(1, degree + 1):
        ends = first + degree + 1 + np.arange(k)[:, None]
        start, stop = knots[ends - k], knots[ends]
        # A bump's slope is its last blend with ω replaced by k / (tᵢ₊ₖ − tᵢ).
        at = x + degree * beyond if k == degree else x
        rising = heights * (at - start) / (stop - start)
        blended = np.zeros((k + 1, len(x)))
        blended[1:] = rising
        blended[:-1] += heights - rising
        heights = blended
    return heights
