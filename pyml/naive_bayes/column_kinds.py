"""Which of a table's columns hold categories, as their cells show."""

from typing import Any

import numpy as np

from pyml.arrays import Data, Labels, Mask


def text_columns(X: Data, table: Any) -> Mask:
    """The columns that hold text, True and False, or a pandas category. `table` is X's cells."""
    found = np.zeros(table.shape[1], dtype=bool)
    if hasattr(X, "iloc"):
        found |= [dtype.name == "category" for dtype in X.dtypes]
    if table.dtype.kind != "O":
        return found
    if isinstance(X, np.ndarray) and X.dtype.kind == "U":  # its numbers are spelled as text too
        return np.array([not _spells_numbers(column) for column in X.T])
    for index, column in enumerate(table.T):
        found[index] |= any(issubclass(t, str | bool | np.bool_) for t in set(map(type, column)))
    return found


def _spells_numbers(column: Labels) -> bool:
    try:
        column.astype(np.float64)
    except ValueError:
        return False
    return True
