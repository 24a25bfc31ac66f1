"""Which row holds the names, and where the data starts.

The data starts at the first row that looks like the typical ones, and the names are the fullest row
of words above it.
"""

import re
from itertools import pairwise

import numpy as np

from pyml.lab.tables.lines import EDGE, Lines
from pyml.lab.tables.spelling import is_quantity, is_word

_YEAR = re.compile(r"(19|20)\d\d")


def find_header(sheet: Lines) -> tuple[int | None, int]:
    """The row of names, if there is one, and the first row that is surely data."""
    top = [sheet.row(index) for index in range(min(len(sheet.lines), EDGE))]
    wide = [index for index, row in enumerate(top) if sheet.spans_table(row)] or [0]
    if not sheet.numeric:
        return (None, wide[0]) if _recurs(sheet, wide[0]) else (wide[0], wide[0] + 1)
    # Settings above a narrow table look like data, but a blank row sets them apart.
    gaps = np.diff(sheet.row_numbers[: len(top)], prepend=0) > 1
    fresh = [i for i in wide if gaps[i] and _is_all_names(sheet, i) and top[i] != top[wide[0]]]
    if fresh and (fresh[0] < len(top) / 2 or not _is_all_names(sheet, wide[0])):
        wide = wide[wide.index(fresh[0]) :]
    if _is_numbered_header(sheet, wide[0]):
        return wide[0], wide[0] + 1
    start = next((index for index in wide if sheet.is_data(top[index])), wide[0] + 1)
    above = [i for i in wide if i < start and sheet.is_wordy(top[i])]
    if above:
        return max(above, key=lambda i: len(set(filter(is_word, top[i])))), start
    # With no names, the data may begin with rows that have few values.
    while start and len(top[start - 1]) == sheet.width and not gaps[start : start + 1].any():
        if start - 1 not in wide and is_word(top[start - 1][0]):
            break
        start -= 1
    return None, start


def go_to_header(sheet: Lines, row_number: int) -> tuple[int | None, int]:
    """As `find_header`, when the row of names is given, or 0 for none."""
    if row_number == 0:
        top = range(min(len(sheet.lines), EDGE))
        return None, next((index for index in top if sheet.spans_table(sheet.row(index))), 0)
    found = np.flatnonzero(sheet.row_numbers == row_number).tolist()
    if not found:
        raise ValueError(
            f"Row {row_number:,} is empty, so it cannot hold the names. Choose another row."
        )
    return found[0], found[0] + 1


def _is_all_names(sheet: Lines, index: int) -> bool:
    cells = sheet.numeric_cells(sheet.row(index))
    return len(cells) == len(sheet.numeric) and all(map(is_word, cells))


def _is_numbered_header(sheet: Lines, index: int) -> bool:
    """Names that are numbers: 0, 1, 2 from a program, or a run of years or wavelengths."""
    cells = sheet.numeric_cells(sheet.row(index))
    values = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    if len(values) < 2 or len(values) < sum(map(is_quantity, cells)):
        return False
    steps = {after - before for before, after in pairwise(values)}
    if len(steps) > 1 or min(steps) <= 0:
        return False
    below = sheet.numeric_cells(sheet.row(min(index + 1, len(sheet.lines) - 1)))
    if steps == {1} and values[0] == 0 and len(values) >= sheet.width - 1:
        return len(values) > 3 or not all(map(str.isdecimal, below))
    is_years = all(map(_YEAR.fullmatch, map(str, values))) and not any(map(_YEAR.fullmatch, below))
    return is_years or len(values) > 5 or (len(values) > 2 and any(map(is_word, cells)))


def _recurs(sheet: Lines, index: int) -> bool:
    """Whether a row's cells come again further down, as labels do and names do not."""
    row = sheet.row(index)
    below = range(index + 1, min(len(sheet.lines), index + 1000))
    others = (sheet.row(other) for other in below if sheet.lines[other] != sheet.lines[index])
    return any(a and a == b for other in others for a, b in zip(row, other, strict=False))
