"""What the encoders share: find each column's categories, and number its rows by them.

Categories are sorted, numbers before text. A missing value is a category of its own, the last.
"""

from contextlib import suppress
from itertools import repeat
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np

from pyml.arrays import Data, Indices, Labels
from pyml.base import Transformer
from pyml.validation import check_table, is_missing, name_column

Categories: TypeAlias = Literal["auto"] | list[Any]
UNSEEN = -1


class CategoryEncoder(Transformer):
    _allows_nan: ClassVar[bool] = True

    def _check_X(self, X: Data) -> Labels:
        # Through `object`, a DataFrame's whole numbers are not turned into its neighbours' floats.
        return check_table(X.astype(object) if hasattr(X, "iloc") else X)

    def _learn_categories(self, table: Labels, given: Categories = "auto") -> None:
        if isinstance(given, str):
            self.categories_ = [find_categories(column) for column in table.T]
            return
        if len(given) != table.shape[1] or any(np.ndim(one) != 1 for one in given):
            raise ValueError(
                f"categories must be {table.shape[1]} list(s), one for each column, "
                'such as [["low", "high"]].'
            )
        self.categories_ = [np.array(one, dtype=object) for one in given]
        for one in self.categories_:
            if not len(one) or len(find_categories(one)) < len(one):
                raise ValueError(f"categories holds {one.tolist()}. List each category once.")

    def _codes(self, table: Labels, *, refuse_unseen: bool = False) -> Indices:
        """Each cell's position among its column's categories, or UNSEEN. (columns, rows)"""
        codes = np.empty(table.shape[::-1], dtype=np.intp)
        for index, (column, known) in enumerate(zip(table.T, self.categories_, strict=True)):
            codes[index] = code_column(column, known)
            if (unseen := codes[index] == UNSEEN).any():
                self._check_unseen(index, column[unseen], refuse_unseen)
        return codes

    def _check_unseen(self, index: int, values: Labels, refuse: bool) -> None:
        name = name_column(index, getattr(self, "feature_names_in_", None))
        if refuse:
            raise ValueError(
                f"Column {name} holds {values.tolist()[0]!r}, which is not one of its categories. "
                'Add it to them, or drop handle_unknown="error".'
            )
        # "1" for 1 is a slip in reading the data, and would make every row unseen.
        met, known = _kinds(values), _kinds(self.categories_[index])
        if met and known and not met & known:
            raise ValueError(
                f"Column {name} holds {met.pop()} but its categories are {known.pop()}. "
                "Read it as it was read for training."
            )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags


def find_categories(column: Labels) -> Labels:
    if column.dtype.kind == "O":
        with suppress(TypeError):  # a cell that has no hash is reported below
            column = np.fromiter(set(column.tolist()), dtype=object)
    missing = is_missing(column)
    if column.dtype.kind != "O":
        return np.append(np.unique(column[~missing]), column[missing][:1])
    try:
        found = sorted(set(column[~missing]), key=lambda value: (isinstance(value, str), value))
    except TypeError as error:
        raise TypeError(
            f"Each cell of the argument must be a string or a number ({error})."
        ) from None
    return np.array(found + [np.nan] * bool(missing.any()), dtype=object)


def code_column(column: Labels, categories: Labels) -> Indices:
    position = {value: code for code, value in enumerate(categories.tolist())}
    codes = np.fromiter(map(position.get, column.tolist(), repeat(UNSEEN)), np.intp, len(column))
    if (gap := is_missing(categories)).any():  # NaN equals nothing, so no dictionary finds it
        codes[is_missing(column)] = gap.argmax()
    return codes


def decode_column(codes: Indices, categories: Labels) -> Labels:
    """The categories at these positions, and None for UNSEEN."""
    if (codes == UNSEEN).any():
        categories = np.array([*categories.tolist(), None], dtype=object)
    return categories[codes]


def _kinds(values: Labels) -> set[str]:
    present = values[~is_missing(values)].tolist()
    return {"text" if issubclass(kind, str) else "numbers" for kind in set(map(type, present))}
