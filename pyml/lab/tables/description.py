"""What the page shows of each column."""

from typing import Any

import numpy as np

from pyml.arrays import Vector
from pyml.lab.tables.columns import Column
from pyml.lab.tables.dates import is_date, spell_date
from pyml.lab.tables.spelling import is_number
from pyml.lab.tables.table import Table

_BINS = 16
_COMMONEST = 4
_MOST_CATEGORIES = 1000


def describe(table: Table) -> list[dict[str, Any]]:
    """A histogram has `counts`, and either their `labels` or the `low` and `high` ends as text."""
    return [
        {
            "name": column.name,
            "kind": column.kind,
            "missing": column.missing,
            "distinct": column.distinct,
            "kinds": _possible_kinds(column),
            "histogram": _histogram(column),
        }
        for column in table.columns
    ]


def _possible_kinds(column: Column) -> list[str]:
    possible = {
        "number": any(map(is_number, column.sample)),
        "category": column.distinct <= _MOST_CATEGORIES,
        "date": column.numbers is None and any(map(is_date, column.sample)),
        "text": True,
    }
    return [kind for kind, allowed in possible.items() if allowed or kind == column.kind]


def _histogram(column: Column) -> dict[str, Any]:
    if column.numbers is not None and column.missing < column.rows:
        return _bins(column, column.numbers[~column.absent])
    labels, codes = column.as_classes()
    counts = np.bincount(codes + 1)[1:]
    commonest = np.argsort(-counts, kind="stable")[:_COMMONEST].tolist()
    return {"labels": [labels[i][:80] for i in commonest], "counts": counts[commonest].tolist()}


def _bins(column: Column, numbers: Vector) -> dict[str, Any]:
    low, high = float(numbers.min()), float(numbers.max())
    span = high / 2 - low / 2  # halves, so that the widest range cannot overflow
    bins = int(2 * span) + 1 if span < _BINS / 2 and column.is_whole else _BINS
    places = ((numbers / 2 - low / 2) / (span or 1) * bins).astype(np.intp)
    counts = np.bincount(np.minimum(places, bins - 1), minlength=bins)
    ends = [spell_date(end)[:10] if column.kind == "date" else _short(end) for end in (low, high)]
    return {"low": ends[0], "high": ends[1], "counts": counts.tolist()}


def _short(number: float) -> str:
    return f"{number:.0f}" if 1000 <= abs(number) < 1e12 else f"{number:.4g}"
