"""The table of coefficients that linear and logistic regression share.

    statistic = estimate / std_error,      interval = estimate ± critical value · std_error

The p-value is the chance of a statistic this far from 0 if the true coefficient were 0.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeAlias

import numpy as np

from pyml.arrays import Data, Labels, Matrix, Vector
from pyml.linear_model.factorisation import Factorisation
from pyml.parameters import Range

Confidence: TypeAlias = Annotated[float, Range(0, 1, "()")]

# A model counts as the best fit if it is this close to it, in squared standard errors.
CLOSE_ENOUGH = 0.01


@dataclass(frozen=True)
class Observations:
    """What a model was fitted on."""

    X: Matrix  # as it reaches the model, after a pipeline's other steps
    y: Labels
    weights: Vector
    names: Labels
    has_intercept: bool
    prepare: Callable[[Data], Matrix]  # does to new rows what was done to X

    def factored(self, weights: Vector, y: Vector | None = None) -> Factorisation:
        return Factorisation(self.X, weights, self.has_intercept, y)

    def terms(self) -> list[str]:
        return ["intercept"] * self.has_intercept + list(self.names)


@dataclass(frozen=True, repr=False)
class Comparison:
    """A test of whether a larger model fits better than a smaller one by more than chance."""

    name: str
    statistic: float
    df: tuple[float, ...]
    p_value: float

    def __repr__(self) -> str:
        df = ", ".join(f"{freedom:.10g}" for freedom in self.df)
        return f"{self.name}({df}) = {number(self.statistic)}, p-value {probability(self.p_value)}"


class Summary:
    """Every array has one entry for each of `names`, the intercept first.

    NaN stands where the data give no answer, and `notes` then says why.
    """

    _statistic_name: ClassVar[str]

    def __init__(self, data: Observations, factors: Factorisation, confidence: float) -> None:
        self._data, self._factors, self.confidence = data, factors, confidence
        self.names = data.terms()
        self.dependent: list[str] = data.names[factors.dependent].tolist()
        self.notes: list[str] = []
        if self.dependent:
            self.notes.append(
                f"Linearly dependent columns: {', '.join(self.dependent)}. Each is constant or a "
                "combination of the others, so the data do not determine its coefficient and it "
                "has no p-value. Leave one out."
            )

    def _tail(self, statistic: Vector) -> Vector:
        raise NotImplementedError

    def _critical_value(self, tail: float) -> float:
        raise NotImplementedError

    def _heading(self) -> str:
        raise NotImplementedError

    def _footing(self) -> list[str]:
        raise NotImplementedError

    def _test_terms(self, estimate: Vector, covariance: Matrix) -> None:
        """Fill in the table. A term that the data do not determine has a variance of NaN."""
        self.estimate, self.covariance = estimate, covariance
        self.std_error: Vector = np.sqrt(covariance.diagonal())
        with np.errstate(divide="ignore", invalid="ignore"):  # an exact fit has no error
            self.statistic: Vector = estimate / self.std_error
        self.p_value: Vector = 2 * self._tail(np.abs(self.statistic))
        margin = self._critical_value((1 - self.confidence) / 2) * self.std_error
        self.lower, self.upper = estimate - margin, estimate + margin

    def _columns(self) -> dict[str, list[str]]:
        tail = 50 * (1 - self.confidence)
        return {
            "estimate": [number(value) for value in self.estimate],
            "std error": [number(value) for value in self.std_error],
            self._statistic_name: [number(value, 4) for value in self.statistic],
            "p-value": [probability(value) for value in self.p_value],
            f"{tail:g}%": [number(value) for value in self.lower],
            f"{100 - tail:g}%": [number(value) for value in self.upper],
        }

    def __repr__(self) -> str:
        columns = [_padded(["", *self.names], str.ljust)]
        columns += [_padded([title, *cells], str.rjust) for title, cells in self._columns().items()]
        table = ["  ".join(cells) for cells in zip(*columns, strict=True)]
        return "\n".join([self._heading(), "", *table, "", *self._footing(), *self.notes])


def blank_undetermined(covariance: Matrix, estimable: Labels) -> Matrix:
    return np.where(estimable & estimable[:, None], covariance, np.nan)


def not_the_best_fit(solver: str) -> ValueError:
    return ValueError(
        "The model is not the best fit to these rows, so standard errors would not describe it. "
        "Pass the X, y and sample_weight that it was fitted on. If you did, it stopped early: "
        f'fit it with solver="{solver}" and the default tol and max_iter.'
    )


def number(value: float, digits: int = 5) -> str:
    return "-" if math.isnan(value) else f"{value:.{digits}g}"


def probability(value: float) -> str:
    return "<1e-300" if value < 1e-300 else number(value, 3)


def _padded(cells: list[str], justify: Callable[[str, int], str]) -> list[str]:
    width = max(map(len, cells))
    return [justify(cell, width) for cell in cells]
