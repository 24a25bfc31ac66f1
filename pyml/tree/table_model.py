"""What lets a tree take a table as it is: with missing values, and with columns of categories."""

from collections.abc import Collection
from typing import Any, ClassVar, Literal

import numpy as np

from pyml import validation
from pyml.arrays import Data, Indices, Labels, Matrix
from pyml.base import BaseEstimator, check_is_fitted
from pyml.parameters import check_parameters, estimator

# Each node keeps a bit for every category.
MOST_CATEGORIES = 1024


@estimator
class TableModel(BaseEstimator):
    categorical_features: Literal["from_dtype"] | Collection[Any] | None = "from_dtype"

    _allows_nan: ClassVar[bool] = True

    @property
    def categories_(self) -> dict[int, Labels]:
        """The categories of each categorical column. A category's code is its position."""
        check_is_fitted(self)
        return self._categories

    def _start_fit(self, X: Data) -> Matrix:
        """As for any estimator, but X comes back with categories replaced by their codes."""
        self._categories: dict[int, Labels] = {}
        table = super()._start_fit(X)
        for column in self._find_categorical(X):
            self._categories[column] = self._learn_categories(table, column)
        return self._encode(table)

    def _check_X(self, X: Data) -> Any:
        if getattr(self, "_categories", None) or self._find_categorical(X):
            return validation.check_table(X)
        return _as_numbers(X)

    def _encode(self, table: Data) -> Matrix:
        """All numbers. A category that training never saw gets the code after the last."""
        if self._categories:
            from pyml.preprocessing.categories import UNSEEN, code_column

            table = validation.check_table(table)
            table = table.astype(np.float64 if table.dtype.kind in "biuf" else object)
            for column, known in self._categories.items():
                codes = code_column(table[:, column], known)
                codes[codes == UNSEEN] = len(known)
                table[:, column] = np.where(validation.is_missing(table[:, column]), np.nan, codes)
        return np.ascontiguousarray(_as_numbers(table))

    def _category_counts(self) -> Indices:
        counts = np.zeros(self.n_features_in_, dtype=np.intp)
        for column, known in self._categories.items():
            counts[column] = len(known)
        return counts

    def _learn_categories(self, table: Labels, column: int) -> Labels:
        from pyml.preprocessing.categories import find_categories

        known = find_categories(table[~validation.is_missing(table[:, column]), column])
        if len(known) > MOST_CATEGORIES:
            name = validation.name_column(column, getattr(self, "feature_names_in_", None))
            raise ValueError(
                f"Column {name} has {len(known):,} categories but a tree takes at most "
                f"{MOST_CATEGORIES:,}. Encode it with OrderedTargetEncoder, or leave it out."
            )
        return known

    def _find_categorical(self, X: Data) -> list[int]:
        given = self.categorical_features
        if given is None or (isinstance(given, str) and given == "from_dtype"):
            kinds = X.dtypes if given and hasattr(X, "columns") else ()
            return [column for column, kind in enumerate(kinds) if str(kind) == "category"]
        check_parameters(self)
        given = [given] if isinstance(given, str) else list(given)
        width, names = validation.check_table(X).shape[1], validation.column_names(X)
        if np.asarray(given).dtype == bool and len(given) == width:
            return [column for column, chosen in enumerate(given) if chosen]
        return sorted({_position(entry, width, names) for entry in given})


def _as_numbers(X: Data) -> Matrix:
    advice = "List it in categorical_features, encode it"
    return validation.check_matrix(X, allow_nan=True, for_text=advice)


def _position(entry: Any, width: int, names: Labels | None) -> int:
    if isinstance(entry, str) and names is not None and entry in names:
        return list(names).index(entry)
    if isinstance(entry, int | np.integer) and not isinstance(entry, bool) and 0 <= entry < width:
        return int(entry)
    raise ValueError(
        f"categorical_features holds {entry!r}, which is not one of X's {width} columns. "
        "Give their numbers, their names in a DataFrame, or True or False for every column."
    )
