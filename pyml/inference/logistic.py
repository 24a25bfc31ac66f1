"""Inference for logistic regression. With many rows, the maximum-likelihood ŵ is about normal.

    Cov(ŵ) = H⁻¹,   H = Σ pᵢ(1 − pᵢ)·xᵢxᵢᵀ        deviance = −2 Σ log p(yᵢ | xᵢ)

exp(w_j) is the factor by which one more unit of column j multiplies the odds. With more than two
classes, each is compared with the first, and H has a block p_k([k = l] − p_l) for each pair.
A row with weight w counts as w rows.
"""

import math
import warnings
from typing import ClassVar

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.exceptions import ConvergenceWarning
from pyml.inference.distributions import chi2_sf, normal_isf, normal_sf
from pyml.inference.summary import (
    CLOSE_ENOUGH,
    Comparison,
    Observations,
    Summary,
    blank_undetermined,
    not_the_best_fit,
    number,
)
from pyml.linear_model import LogisticRegression
from pyml.scores import log_softmax
from pyml.validation import check_labels


class LogisticSummary(Summary):
    """Wald tests of the coefficients, odds ratios, and the deviance."""

    _statistic_name: ClassVar[str] = "z"

    def __init__(self, model: LogisticRegression, data: Observations, confidence: float) -> None:
        super().__init__(data, data.factored(data.weights), confidence)
        self.classes, codes = check_labels(data.y)
        best = self._best_fit(model)
        self.separation = best.separation_
        log_p = log_softmax(best._raw(data.X))
        self._measure_fit(log_p, codes)

        if self.separation is not None:
            self.notes.append(self.separation.describe(data.names))
            estimate = _against_first(model)
            covariance = np.full((len(estimate), len(estimate)), np.nan)
        else:
            excess = self._deviance(log_softmax(model._raw(data.X)), codes) - self.deviance
            if excess > CLOSE_ENOUGH + 1e-7 * self.deviance:
                raise not_the_best_fit("newton")
            estimate, covariance = _against_first(best), self._inverse_information(np.exp(log_p))
        if len(self.classes) > 2:
            self.names = [f"{label}: {term}" for label in self.classes[1:] for term in self.names]
        self._test_terms(estimate, covariance)
        with np.errstate(over="ignore"):
            self.odds_ratio = np.exp(self.estimate)
            self.odds_ratio_lower, self.odds_ratio_upper = np.exp(self.lower), np.exp(self.upper)

    def _best_fit(self, model: LogisticRegression) -> LogisticRegression:
        """The same model, solved to full precision on these rows."""
        if len(model.classes_) < 2:
            raise ValueError("The model knows only one class, so there are no odds to estimate.")
        if self.classes.tolist() != model.classes_.tolist():
            raise ValueError(
                f"y holds the classes {self.classes.tolist()} but the model was fitted on "
                f"{model.classes_.tolist()}. Pass the y that it was fitted on."
            )
        best = LogisticRegression(
            C=np.inf, fit_intercept=model.fit_intercept, tol=1e-8, max_iter=200
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            best.fit(self._data.X, self._data.y, self._data.weights)
        if not best.converged_ and best.separation_ is None:
            raise ValueError(
                "The likelihood's maximum could not be found, so there are no standard errors. "
                "Leave out columns that nearly repeat others."
            )
        return best

    def _deviance(self, log_p: Matrix, codes: Indices) -> float:
        return -2 * float(self._data.weights @ log_p[np.arange(len(codes)), codes])

    def _measure_fit(self, log_p: Matrix, codes: Indices) -> None:
        data, contrasts = self._data, len(self.classes) - 1
        self.rows = float(data.weights.sum())
        parameters = contrasts * self._factors.rank
        self.df_model = parameters - contrasts * data.has_intercept
        self.df_residual = self.rows - parameters
        self.deviance = self._deviance(log_p, codes)
        self.log_likelihood = -self.deviance / 2
        self.aic = self.deviance + 2 * parameters
        self.bic = self.deviance + math.log(self.rows) * parameters

        totals = np.bincount(codes, data.weights)
        totals = totals[totals > 0]
        shares = totals / self.rows if data.has_intercept else 1 / len(self.classes)
        self.null_deviance = -2 * float((totals * np.log(shares)).sum())
        self.pseudo_r_squared = 1 - self.deviance / (self.null_deviance or math.nan)  # McFadden's
        self.overall = self._against(self.null_deviance, self.df_model)

    def _against(self, smaller_deviance: float, extra_terms: int) -> Comparison:
        """By chance alone, the fall in deviance is about χ² with a degree for each extra term."""
        fall = max(smaller_deviance - self.deviance, 0)
        testable = extra_terms > 0 and self.separation is None
        p_value = float(chi2_sf(fall, extra_terms)) if testable else math.nan
        return Comparison("χ²", fall, (extra_terms,), p_value)

    def _inverse_information(self, p: Matrix) -> Matrix:
        """H⁻¹, found in coordinates z in which the rows are white, so that H is nearly diagonal."""
        data, contrasts = self._data, p.shape[1] - 1
        factors = data.factored(data.weights * (p * (1 - p)).sum(axis=1))
        axes = factors.directions / factors.strengths[:, None] / factors.scale
        Z = (data.X - factors.centre) @ axes.T
        if data.has_intercept:
            Z = np.column_stack([np.ones(len(Z)), Z])
            axes = np.block(
                [[1.0, np.zeros(axes.shape[1])], [-axes @ factors.centre[:, None], axes]]
            )

        def block(j: int, k: int) -> Matrix:
            return np.asarray((Z.T * (data.weights * p[:, j] * ((j == k) - p[:, k]))) @ Z)

        others = range(1, contrasts + 1)
        H = np.block([[block(j, k) for k in others] for j in others])
        back = np.kron(np.eye(contrasts), axes)
        estimable = np.tile(factors.estimable, contrasts)
        return blank_undetermined(back.T @ np.linalg.solve(H, back), estimable)

    def _tail(self, statistic: Vector) -> Vector:
        return np.asarray(normal_sf(statistic))

    def _critical_value(self, tail: float) -> float:
        return float(normal_isf(tail))

    def _columns(self) -> dict[str, list[str]]:
        ratios = zip(self.odds_ratio, self.odds_ratio_lower, self.odds_ratio_upper, strict=True)
        return super()._columns() | {
            "odds ratio": [
                "-" if math.isnan(low) else f"{ratio:.4g} ({low:.4g} to {high:.4g})"
                for ratio, low, high in ratios
            ]
        }

    def _heading(self) -> str:
        first, *others = map(repr, self.classes.tolist())
        odds = f"the odds of {' and of '.join(others)} against {first}"
        return f"Logistic regression on {self.rows:,.10g} rows, for {odds}"

    def _footing(self) -> list[str]:
        return [
            f"Deviance {number(self.deviance)}, with no columns {number(self.null_deviance)}",
            f"AIC {number(self.aic)}, pseudo-R² {number(self.pseudo_r_squared, 4)}",
            f"All columns against none: {self.overall}",
        ]


def _against_first(model: LogisticRegression) -> Vector:
    """The coefficients of each other class's log odds against the first, end to end."""
    table = np.column_stack([model.intercept_, model.coef_]) if model.fit_intercept else model.coef_
    return (table if len(table) == 1 else table[1:] - table[0]).flatten()
