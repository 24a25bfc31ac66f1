"""Which columns a caller means: by name, by position, by a slice or by a mask."""

from collections import Counter
from typing import Any

import numpy as np

from pyml.arrays import Labels, Mask
from pyml.validation import column_names


def listed(chosen: Any) -> list[Any]:
    if isinstance(chosen, slice):
        return [end for end in (chosen.start, chosen.stop) if end is not None]
    return list(chosen) if np.iterable(chosen) and not isinstance(chosen, str) else [chosen]


def are_names(chosen: Any) -> bool:
    return any(isinstance(one, str) for one in listed(chosen))


def positions_in(chosen: Any, table: Any) -> list[int]:
    return _positions(chosen, table.shape[1], column_names(table))


def pick_columns(parameter: str, chosen: Any, count: int, names: Labels | None) -> Mask:
    """The columns that a parameter lists. None lists none."""
    picked = np.zeros(count, dtype=bool)
    try:
        picked[_positions([] if chosen is None else chosen, count, names)] = True
    except ValueError as error:
        raise ValueError(f"{parameter} is {chosen!r} but must list columns of X. {error}") from None
    return picked


def _positions(chosen: Any, count: int, names: Labels | None) -> list[int]:
    if are_names(chosen):
        found = _positions_of_names(listed(chosen), names)
        if not isinstance(chosen, slice):
            return found
        # A slice of names includes its end, as in pandas.
        start = None if chosen.start is None else found[0]
        chosen = slice(start, None if chosen.stop is None else found[-1] + 1, chosen.step)
    try:
        positions = np.arange(count)[chosen if isinstance(chosen, slice) else listed(chosen)]
    except IndexError:
        raise ValueError(
            f"{chosen!r} does not pick from {count} columns. Give names, positions from 0 to "
            f"{count - 1}, or True or False for each column."
        ) from None
    return list(positions.tolist())


def _positions_of_names(wanted: list[Any], names: Labels | None) -> list[int]:
    if names is None:
        raise ValueError(f"X has no column names, so {wanted} cannot be found. Use positions.")
    counts, place = Counter(names), {name: index for index, name in enumerate(names)}
    for name in wanted:
        if counts[name] != 1:
            raise ValueError(
                f"X has {counts[name] or 'no'} columns called {name!r}. It has: {', '.join(names)}."
            )
    return [place[name] for name in wanted]
