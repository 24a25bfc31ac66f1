"""Fill each column's missing values with one value learned from the training rows."""

from numbers import Real
from typing import Any, ClassVar, Literal, Self

import numpy as np

from pyml.arrays import Data, Labels, Mask
from pyml.base import Transformer
from pyml.parameters import estimator
from pyml.preprocessing.categories import code_column, find_categories
from pyml.validation import check_matrix, check_table, column_names, is_missing, name_column

__all__ = ["SimpleImputer"]


@estimator
class SimpleImputer(Transformer):
    """Fill gaps with the column's mean, median or most frequent value, or with a constant.

    The last two also suit text. A column with no values at all keeps its place, and is filled
    with the constant. NaN and None are always missing; `missing_values` adds a marker such as −1.
    """

    missing_values: Any = np.nan
    strategy: Literal["mean", "median", "most_frequent", "constant"] = "mean"
    fill_value: float | str | None = None
    add_indicator: bool = False
    keep_empty_features: bool = True

    _allows_nan: ClassVar[bool] = True
    _removes_nan: ClassVar[bool] = True

    def fit(self, X: Data, y: Data = None) -> Self:
        table = self._start_fit(X)
        missing = self._gaps(table)
        counts = len(table) - missing.sum(axis=0)
        statistics = np.full(table.shape[1], self._constant(table), dtype=table.dtype)
        if self.strategy == "mean":
            sums = np.where(missing, 0, table).sum(axis=0)
            np.divide(sums, counts, out=statistics, where=counts > 0)
        elif self.strategy != "constant":
            typical = np.median if self.strategy == "median" else _most_frequent
            for column in np.flatnonzero(counts):
                statistics[column] = typical(table[~missing[:, column], column])
        self.statistics_ = statistics
        self._kept = (counts > 0) | self.keep_empty_features
        self._flagged = (counts < len(table)) & self.add_indicator
        return self

    def transform(self, X: Data) -> Labels:
        table = self._check_query(X)
        missing = self._gaps(table)
        filled = np.where(missing, self.statistics_, table)
        if not self.keep_empty_features:
            filled = filled[:, self._kept]
        return np.hstack([filled, missing[:, self._flagged]]) if self.add_indicator else filled

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        names = self._input_names(input_features)
        flags = [f"missingindicator_{name}" for name in names[self._flagged]]
        return np.array([*names[self._kept], *flags], dtype=object)

    @property
    def _has_marker(self) -> bool:
        """Whether an ordinary value, such as −1 or "?", stands for a gap."""
        marker = self.missing_values
        return isinstance(marker, str | Real) and marker == marker

    def _check_X(self, X: Data) -> Labels:
        table = check_table(X)
        if table.dtype.kind in "OUS" and self.strategy in ("most_frequent", "constant"):
            return table.astype(object)
        if table.dtype.kind in "OU":
            table = np.where(self._gaps(table), np.nan, table.astype(object))
            _refuse_text(table, column_names(X), self.strategy)
            X = table
        return check_matrix(X, allow_nan=True)

    def _gaps(self, table: Labels) -> Mask:
        missing: Mask = is_missing(table)
        if self._has_marker:
            missing[~missing] = table[~missing] == self.missing_values
        return missing

    def _constant(self, table: Labels) -> float | str:
        if self.fill_value is None:
            return "missing_value" if table.dtype == object else 0.0
        if isinstance(self.fill_value, str) and table.dtype != object:
            raise ValueError(f"fill_value is {self.fill_value!r} but X holds numbers. Give one.")
        return self.fill_value


def _most_frequent(values: Labels) -> Any:
    """A tie goes to the smallest."""
    categories = find_categories(values)
    return categories[np.bincount(code_column(values, categories)).argmax()]


def _refuse_text(table: Labels, names: Labels | None, strategy: str) -> None:
    for index, column in enumerate(table.T):
        try:
            column.astype(np.float64)
        except ValueError:
            raise ValueError(
                f"Column {name_column(index, names)} holds text, which has no {strategy}. "
                'Use strategy="most_frequent" or "constant" for it.'
            ) from None
