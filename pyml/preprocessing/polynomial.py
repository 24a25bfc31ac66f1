"""Products of the columns, which let a linear model bend.

    (a, b) ↦ (1, a, b, a², ab, b²)          with interaction_only: (1, a, b, ab)

Each term is an earlier term times one more column, so it costs one multiplication.
"""

import math
import warnings
from collections import Counter
from dataclasses import field
from itertools import combinations, combinations_with_replacement
from typing import Self

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix
from pyml.base import Transformer
from pyml.exceptions import DegenerateDataWarning
from pyml.parameters import Whole, estimator
from pyml.validation import count_rows, name_column

_LEAST_SHARE = 1e-10  # of a power's value, that least squares can still tell from rounding
_MOST_TERMS = 1_000_000
_MOST_CELLS = 1 << 28  # 2 GB, the largest array that the browser can hold


@estimator
class PolynomialFeatures(Transformer):
    """Every product of at most `degree` columns. Scale first if a column is far from zero."""

    degree: Whole = field(default=2, kw_only=False)
    interaction_only: bool = False
    include_bias: bool = True

    def fit(self, X: Data, y: Data = None) -> Self:
        X = self._start_fit(X)
        columns = X.shape[1]
        count = self._count_terms(columns) - (not self.include_bias)
        if not 0 < count <= _MOST_TERMS:
            raise ValueError(
                f"degree={self.degree} makes {count:,} terms from {columns} columns. "
                f"{'Lower' if count else 'Raise'} it."
            )
        choose = combinations if self.interaction_only else combinations_with_replacement
        # A term is the columns that it multiplies: a²b is (0, 0, 1).
        self._terms = [t for size in range(self.degree + 1) for t in choose(range(columns), size)]
        place = {term: index for index, term in enumerate(self._terms)}
        self._recipes = [(place[term[:-1]], term[-1]) for term in self._terms[1:]]
        self.n_output_features_ = count
        if self.degree > 1 and not self.interaction_only:
            self._warn_of_lost_bends(X)
        return self

    def transform(self, X: Data) -> Matrix:
        columns = np.ascontiguousarray(self._check_query(X).T)
        rows = columns.shape[1]
        if rows * len(self._terms) > _MOST_CELLS:
            raise ValueError(
                f"{self.n_output_features_:,} terms for {count_rows(rows)} would take over 2 GB. "
                "Lower degree, or use fewer columns."
            )
        terms = np.empty((len(self._terms), rows))
        terms[0] = 1
        with np.errstate(over="ignore", invalid="ignore"):
            for term, (earlier, column) in zip(terms[1:], self._recipes, strict=True):
                np.multiply(terms[earlier], columns[column], out=term)
        if not np.isfinite(terms).all():
            raise ValueError(
                f"X holds values as large as {abs(columns).max():g}, which overflow at "
                f"degree={self.degree}. Put StandardScaler first, or lower degree."
            )
        return terms[-self.n_output_features_ :].T

    @property
    def powers_(self) -> Indices:
        """The exponent of each column in each term, (terms, columns)."""
        return np.array(
            [
                np.bincount(np.array(term, np.intp), None, self.n_features_in_)
                for term in self._shown
            ]
        )

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        names = self._input_names(input_features)

        def spell(term: tuple[int, ...]) -> str:
            powers = Counter(term).items()
            return " ".join(f"{names[c]}^{p}" if p > 1 else names[c] for c, p in powers) or "1"

        return np.array([spell(term) for term in self._shown], dtype=object)

    @property
    def _shown(self) -> list[tuple[int, ...]]:
        return self._terms[-self.n_output_features_ :]

    def _warn_of_lost_bends(self, X: Matrix) -> None:
        """For x = m + u, only the uᵈ in xᵈ is new, and it is a share (u/m)ᵈ of the whole."""
        low, high = X.min(axis=0), X.max(axis=0)
        span, nearest = high - low, np.maximum(low, -high)
        lost = (span > 0) & (span < nearest * _LEAST_SHARE ** (1 / self.degree))
        if lost.any():
            column = int(lost.argmax())
            name = name_column(column, getattr(self, "feature_names_in_", None))
            warnings.warn(
                f"Column {name} is near {low[column]:g} but spans only {span[column]:g}, so at "
                f"degree={self.degree} rounding hides how its powers differ. "
                "Put StandardScaler first.",
                DegenerateDataWarning,
                stacklevel=3,
            )

    def _count_terms(self, columns: int) -> int:
        if self.interaction_only:
            return sum(math.comb(columns, size) for size in range(self.degree + 1))
        return math.comb(columns + self.degree, self.degree)
