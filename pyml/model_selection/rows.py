"""Count and pick the rows of whatever a caller hands in, keeping its type."""

from typing import Any

import numpy as np

from pyml.arrays import Data, Indices


def row_count(*tables: Data) -> int:
    """How many rows these have, which must be the same for all. None is passed over."""
    counts = [_length(table) for table in tables if table is not None]
    if not counts:
        raise ValueError("There is nothing to split. Pass at least one array.")
    for count in counts[1:]:
        if count != counts[0]:
            raise ValueError(
                f"X has {counts[0]} rows but y has {count} values (or another array does). "
                "Pass arrays of the same length."
            )
    if counts[0] == 0:
        raise ValueError("X has no rows. Add at least two.")
    return counts[0]


def take_rows(table: Data, rows: Indices) -> Any:
    if table is None:
        return None
    if hasattr(table, "iloc"):
        return table.iloc[rows]
    if hasattr(table, "tocsr"):
        return table.tocsr()[rows]
    if isinstance(table, list | tuple | range):
        return [table[row] for row in rows.tolist()]
    return table[rows] if hasattr(table, "shape") else np.asarray(table)[rows]


def take_params(params: dict[str, Any], rows: Indices, total: int) -> dict[str, Any]:
    """Fit parameters for some of the rows. Those with a value for each row are cut to match."""
    return {
        name: take_rows(value, rows) if _is_per_row(value, total) else value
        for name, value in params.items()
    }


def _is_per_row(value: Any, total: int) -> bool:
    return np.iterable(value) and not isinstance(value, str | dict) and _length(value) == total


def _length(table: Data) -> int:
    if isinstance(table, list | tuple | range):
        return len(table)
    if not (shape := table.shape if hasattr(table, "shape") else np.asarray(table).shape):
        raise ValueError(f"{table!r} has no rows to split. Pass a list or an array.")
    return int(shape[0])
