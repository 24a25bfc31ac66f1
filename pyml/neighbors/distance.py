"""The Minkowski distance, of which Manhattan, Euclidean and Chebyshev are p = 1, 2 and ∞.

    d(a, b) = (Σ_j |a_j − b_j|ᵖ)^(1/p)          d(a, b) = max_j |a_j − b_j|  when p = ∞

Searches compare the *reduced* distance, the sum before its root, which ranks points the same way.
It is always built from differences, column by column and in column order. So it loses nothing at
an origin of 1.7e9, and every way of searching gets the same bits and sees the same ties.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.parameters import Range, check_parameter

MetricName: TypeAlias = Literal[
    "minkowski", "euclidean", "l2", "manhattan", "cityblock", "l1", "chebyshev"
]
Power: TypeAlias = Annotated[float, Range(1, ends="[]")]

_POWERS = {"euclidean": 2, "l2": 2, "manhattan": 1, "cityblock": 1, "l1": 1, "chebyshev": math.inf}
_EPSILON = 2.0**-52
_DECADES = 280  # float64 spans 10^±308; the rest is room for sums


@dataclass(frozen=True)
class Metric:
    p: float

    @classmethod
    def named(cls, metric: MetricName, p: float) -> "Metric":
        check_parameter("metric", metric, MetricName)
        check_parameter("p", p, Power)
        return cls(float(_POWERS.get(metric, p)))

    @property
    def name(self) -> str:
        return next((name for name, p in _POWERS.items() if p == self.p), "minkowski")

    def term(self, difference: Matrix) -> Matrix:
        """One column's part of the reduced distance. It overwrites `difference`."""
        if self.p == 2:
            return np.multiply(difference, difference, out=difference)
        np.abs(difference, out=difference)
        if self.p not in (1, math.inf):
            np.power(difference, self.p, out=difference)
        return difference

    def join(self, left: Matrix, right: Matrix) -> Matrix:
        """Two parts of a reduced distance as one."""
        return np.maximum(left, right) if self.p == math.inf else left + right

    def reduced(self, differences: Iterable[Matrix]) -> Matrix:
        """The reduced distance, from each column's differences, which it overwrites."""
        terms = map(self.term, differences)
        total = next(terms)
        for term in terms:
            fits = total.shape == term.shape and self.p < math.inf
            total = np.add(total, term, out=total) if fits else self.join(total, term)
        return total

    def to_distance(self, reduced: Matrix) -> Matrix:
        if self.p == 2:
            return np.sqrt(reduced)
        return reduced if self.p in (1, math.inf) else reduced ** (1 / self.p)

    def to_reduced(self, distance: Matrix) -> Matrix:
        return self.term(distance.copy())

    def rounding(self, columns: int) -> float:
        """A generous bound on the relative error of a computed distance, reduced or not."""
        return 8 * _EPSILON * (columns + 4 + (self.p if self.p < math.inf else 0))

    def check_spans(self, spans: Vector) -> None:
        """Refuse columns so wide, or all so narrow, that float64 cannot hold |difference|ᵖ."""
        span = float(spans.max())
        power = self.p if self.p < math.inf else 1
        if span > 0 and abs(math.log10(span)) * power > _DECADES:
            raise ValueError(
                f"The rows differ by up to {span:.3g}, and that to the power p = {self.p:g} is out "
                "of the range of floating point. Scale the columns, or lower p."
            )
