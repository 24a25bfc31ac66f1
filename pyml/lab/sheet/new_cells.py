"""Cells from outside the open table, read as that table's own were."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Indices, Mask, Vector
from pyml.lab.dataset import Dataset
from pyml.lab.fields import Field
from pyml.lab.sheet.sheet import spell
from pyml.lab.tables import Column, dates, key_among
from pyml.lab.tables.kinds import ColumnReader
from pyml.lab.tables.spelling import NO_VALUE


@dataclass(frozen=True, eq=False)
class Reading:
    values: Vector  # as the dataset's X holds them
    unreadable: Mask  # these count as missing
    unseen: Mask  # categories that no training row has


def number_column(name: str) -> Column:
    """The conventions for data that comes from no file."""
    return Column(name, "number", "", np.zeros(0))


def column_like(data: Dataset, name: str) -> Column:
    table = data.source.table if data.source else None
    return table.column(name) if table else number_column(name)


def read_feature(data: Dataset, place: int, cells: list[str]) -> Reading:
    field, none = data.fields[place], np.zeros(len(cells), dtype=bool)
    if field.is_number:
        numbers, unreadable = read_numbers(column_like(data, field.name), cells)
        return Reading(numbers, unreadable, none)
    if field.kind == "text":
        return Reading(field.encode([None if c in NO_VALUE else c for c in cells]), none, none)
    codes = _encode_categories(field, cells)
    return Reading(codes, none, ~np.isnan(codes) & ~np.isin(codes, data.training[0][:, place]))


def read_numbers(like: Column, cells: list[str]) -> tuple[Vector, Mask]:
    """The values, and which cells hold something else. `like` settles 1,234 and 3/4/2024."""
    reader = ColumnReader(like.name, "\n".join(cells), np.arange(len(cells)))
    if not reader.filled.any():
        return np.full(len(cells), np.nan), reader.filled
    if like.kind == "date":
        day_first, doubtful = dates.find_order(reader.cells)
        numbers = dates.to_years(reader.cells, like.day_first if doubtful else day_first)
    else:
        numbers = np.asarray(reader.read_as("number", like.mark).numbers)
    return numbers, reader.filled & np.isnan(numbers)


def known_labels(labels: list[Any], cells: list[str]) -> list[Any]:
    """The label that each cell spells, or else the cell itself, or None if it is missing."""
    label_of = {_key(spell(label)): label for label in labels}
    key = key_among([spell(label) for label in labels])
    label_of |= {key(spell(label)): label for label in labels}
    found = {
        cell: label_of.get(key(cell), label_of.get(_key(cell), None if cell in NO_VALUE else cell))
        for cell in set(cells)
    }
    return list(map(found.__getitem__, cells))


def _key(cell: str) -> Any:
    """So that 1.0 and 1,0 find the label 1."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return cell


def _encode_categories(field: Field, cells: list[str]) -> Vector:
    position = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    which: Indices = np.fromiter(map(position.__getitem__, cells), np.intp, len(cells))
    return field.encode(known_labels(field.labels, list(position)))[which]
