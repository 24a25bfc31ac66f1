"""Inference for least squares, if y = wᵀx + b + noise with independent N(0, σ²) noise.

    σ̂² = RSS / (n − p)        Cov(ŵ) = σ̂²(XᵀX)⁻¹        h(x) = xᵀ(XᵀX)⁻¹x

The fitted value at x has variance σ²·h(x), a new y there σ²(1 + h(x)), and the residual of a
training row σ²(1 − h). p counts the intercept. A row with weight w has noise of variance σ² / w.
"""

import math
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from pyml.arrays import Data, Indices, Matrix, Vector
from pyml.inference.distributions import f_sf, normal_isf, t_isf, t_sf
from pyml.inference.summary import (
    CLOSE_ENOUGH,
    Comparison,
    Confidence,
    Observations,
    Summary,
    blank_undetermined,
    not_the_best_fit,
    number,
)
from pyml.linear_model import LinearRegression, compensated
from pyml.linear_model.design import row_blocks
from pyml.parameters import check_parameter
from pyml.validation import count_rows

_ROUNDING = 1e-15


class Interval(NamedTuple):
    fit: Vector
    lower: Vector
    upper: Vector


class QQPoints(NamedTuple):
    expected: Vector  # where normal residuals would lie
    observed: Vector  # the standardised residuals, ascending
    rows: Indices  # whose they are


class LinearSummary(Summary):
    """t tests of the coefficients, the fit as a whole, intervals, and diagnostics for each row."""

    _statistic_name: ClassVar[str] = "t"

    def __init__(self, model: LinearRegression, data: Observations, confidence: float) -> None:
        factors = data.factored(data.weights, data.y)
        super().__init__(data, factors, confidence)
        self.rows = int(np.count_nonzero(data.weights))
        self.df_model = factors.rank - data.has_intercept
        self.df_residual = self.rows - factors.rank
        if self.df_residual < 1:
            raise ValueError(
                f"With {count_rows(self.rows)} and as many coefficients, nothing is left over to "
                "estimate the noise from. Add rows, or use fewer columns."
            )
        self._coef, intercept = factors.solve()
        self._measure_fit(_residuals(data, self._coef, intercept))

        gap = data.X @ (model.coef_ - self._coef) + (model.intercept_ - intercept)
        if data.weights @ gap**2 > CLOSE_ENOUGH * self.sigma**2 + 1e-8 * self._tss + self._dust:
            raise not_the_best_fit("exact")
        covariance = blank_undetermined(self.sigma**2 * factors.inverse_gram(), factors.estimable)
        self._test_terms(np.append([intercept] * data.has_intercept, self._coef), covariance)

    def _measure_fit(self, residuals: Vector) -> None:
        y, weights = self._data.y, self._data.weights
        self._dust = _ROUNDING**2 * float(weights @ y**2)  # the RSS that rounding y could leave
        if weights @ residuals**2 <= self._dust:
            residuals = np.where(weights > 0, 0, residuals)
            self.notes.append("The fit is exact, so there is no noise to test anything against.")
        self.residuals, self.fitted = residuals, y - residuals
        self.rss = float(weights @ residuals**2)
        self.sigma = math.sqrt(self.rss / self.df_residual)
        self._tss = float(weights @ (y - self._factors.y_centre) ** 2)
        varies = self._tss > self._dust
        unexplained = self.rss / self._tss if varies else math.nan
        self.r_squared = 1 - unexplained
        self.adjusted_r_squared = 1 - unexplained * (1 + self.df_model / self.df_residual)
        self.overall = self._against(self._tss if varies else 0.0, self.df_model)

    def _against(self, smaller_rss: float, extra_terms: int) -> Comparison:
        """F = (the fall in RSS for each extra term) / σ̂²."""
        df, fall = (extra_terms, self.df_residual), max(smaller_rss - self.rss, 0)
        if extra_terms == 0 or fall == self.rss == 0:
            return Comparison("F", math.nan, df, math.nan)
        f = fall / extra_terms / self.sigma**2 if self.rss else math.inf
        return Comparison("F", f, df, float(f_sf(f, *df)))

    def confidence_interval(self, X: Data, confidence: float | None = None) -> Interval:
        """Where the mean of y lies, at each row of X."""
        return self._interval(X, confidence, own_noise=0)

    def prediction_interval(self, X: Data, confidence: float | None = None) -> Interval:
        """Where one new y (of weight 1) will lie, at each row of X."""
        return self._interval(X, confidence, own_noise=1)

    def _interval(self, X: Data, confidence: float | None, own_noise: float) -> Interval:
        confidence = self.confidence if confidence is None else confidence
        check_parameter("confidence", confidence, Confidence)
        rows, factors = self._data.prepare(X), self._factors
        fit = factors.y_centre + (rows - factors.centre) @ self._coef
        spread = self.sigma * np.sqrt(factors.leverage(rows) + own_noise)
        # A row that breaks a dependence among the columns is one about which the data are silent.
        z = (rows - factors.centre) / factors.scale
        outside = z - (z @ factors.directions.T) @ factors.directions
        spread[np.abs(outside).max(axis=1) > 1e-6 * (1 + np.abs(z).max(axis=1))] = np.nan
        margin = self._critical_value((1 - confidence) / 2) * spread
        return Interval(fit, fit - margin, fit + margin)

    @cached_property
    def leverage(self) -> Vector:
        """hᵢ: how far each row's fitted value follows its own y, from 0 to 1."""
        return np.minimum(self._data.weights * self._factors.leverage(self._data.X), 1)

    @cached_property
    def standardized_residuals(self) -> Vector:
        """rᵢ = eᵢ / (σ̂·√(1 − hᵢ)). NaN where hᵢ = 1, or the row has no weight."""
        free = (self.leverage < 1 - 1e-10) & (self._data.weights > 0) & (self.sigma > 0)
        spread = np.where(free, self.sigma * np.sqrt(1 - self.leverage), np.nan)
        return np.sqrt(self._data.weights) * self.residuals / spread

    @property
    def studentized_residuals(self) -> Vector:
        """The same with σ̂ estimated without the row, so that each follows a t distribution."""
        r, df = self.standardized_residuals, self.df_residual
        if df == 1:
            return np.full(len(r), np.nan)
        with np.errstate(divide="ignore"):  # the other rows may fit exactly
            return np.asarray(r * np.sqrt((df - 1) / np.maximum(df - r**2, 0)))

    @property
    def cooks_distance(self) -> Vector:
        """Dᵢ = rᵢ²·hᵢ / (p(1 − hᵢ)): how far all fitted values move if the row is left out."""
        h = self.leverage
        return self.standardized_residuals**2 * h / (max(self._factors.rank, 1) * (1 - h))

    def qq_points(self) -> QQPoints:
        """The i-th smallest of n standardised residuals, and the normal's (i − ½)/n quantile."""
        r = self.standardized_residuals
        rows = np.argsort(r, kind="stable")[: np.count_nonzero(~np.isnan(r))]
        return QQPoints(-normal_isf((np.arange(len(rows)) + 0.5) / len(rows)), r[rows], rows)

    def _tail(self, statistic: Vector) -> Vector:
        return np.asarray(t_sf(statistic, self.df_residual))

    def _critical_value(self, tail: float) -> float:
        return float(t_isf(tail, self.df_residual))

    def _heading(self) -> str:
        return f"Least squares on {count_rows(self.rows)}"

    def _footing(self) -> list[str]:
        return [
            f"Residual standard error {number(self.sigma)}, degrees of freedom {self.df_residual}",
            f"R² {number(self.r_squared, 4)}, adjusted {number(self.adjusted_r_squared, 4)}",
            f"All columns against none: {self.overall}",
        ]


def _residuals(data: Observations, coef: Vector, intercept: float) -> Vector:
    """y − wᵀx − b. In a good fit most digits cancel, so the sum carries twice as many."""
    factors: Matrix = np.append(-coef, [-intercept, 1])
    residuals = np.empty(len(data.y))
    for block in row_blocks(len(data.y), len(factors)):
        y = data.y[block]
        cells = np.column_stack([data.X[block], np.ones(len(y)), y])
        residuals[block] = compensated.total(*compensated.multiply(cells, factors), axis=1)[0]
    if data.has_intercept:  # their mean is zero but for the rounding of b
        residuals -= np.average(residuals, weights=data.weights)
    return residuals
