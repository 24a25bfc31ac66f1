"""Deciding what a column holds, and reading it as that."""

from itertools import compress

import numpy as np

from pyml.arrays import Indices, Mask
from pyml.lab.tables import dates, numerals
from pyml.lab.tables.columns import Column, Kind
from pyml.lab.tables.labels import find_classes, label_key
from pyml.lab.tables.spelling import NO_NUMBER, is_number, quote, spread_sample, words_of
from pyml.validation import count_rows

FEW = 10  # up to this many different values are classes, rather than a scale
_ID_WORDS = {"id", "uid", "uuid", "guid"}
_SERIAL_WORDS = {"no", "nr", "number", "#", "index", "idx", "row", "rownames", "unnamed"}


class ColumnReader:
    """Reads a column in two steps, because 1.234 may need the other columns to settle its value."""

    def __init__(
        self, name: str, cells: str, row_numbers: Indices, match_case: bool | None = None
    ) -> None:
        self.name = name
        self.match_case = match_case
        self.cells = cells
        self.row_numbers = row_numbers
        each = cells.split("\n")
        if " " in cells:
            each = list(map(str.strip, each))
            self.cells = "\n".join(each)
        self.filled: Mask = np.ones(len(each), dtype=bool)
        self.present = self.cells
        if not NO_NUMBER.isdisjoint(each):
            self.filled = ~np.fromiter(map(NO_NUMBER.__contains__, each), bool, len(each))
            each = list(compress(each, self.filled.tolist()))
            self.present = "\n".join(each)
        self.sample = spread_sample(each)
        self.may_be_numbers = 2 * sum(map(is_number, self.sample)) >= max(len(self.sample), 1)
        self.digits, self.signs = numerals.strip_signs(self.present if self.may_be_numbers else "")
        self.mark = numerals.decimal_mark(self.digits)

    def read(self, file_mark: str | None, separator: str) -> Column:
        """`file_mark` is the decimal mark of the file's other columns, if they agree on one."""
        if self.may_be_numbers:
            column = self._read_numbers(file_mark, separator)
            if self._has_only_slips(column):
                if column.is_whole and _names_rows(column):
                    column.kind = "identifier"
                return column
        elif sum(map(dates.is_date, self.sample)) > 0.8 * len(self.sample):
            column = self._read_dates()
            if 5 * len(self._strays(column)) <= self.filled.sum():
                return column
        column = self._read_words("text")
        column.kind = _kind_of_words(column)
        column.mark = file_mark or "."
        return _noting_spellings(column)

    def read_as(self, kind: Kind, mark: str) -> Column:
        """Cells that cannot be read as this kind count as missing."""
        if kind == "date":
            return self._read_dates()
        if kind == "number":
            self.digits, self.signs = numerals.strip_signs(self.present)
            self.mark = numerals.decimal_mark(self.digits)
            return self._read_numbers(mark, "")
        return _noting_spellings(self._read_words(kind))

    def _read_numbers(self, file_mark: str | None, separator: str) -> Column:
        numbers = np.full(len(self.filled), np.nan)
        notices: list[str] = []
        mark = self.mark or file_mark or self._guess_mark(separator, notices)
        numbers[self.filled] = numerals.to_numbers(self.digits, mark)
        column = Column(self.name, "number", self.cells, numbers, mark=mark, notices=notices)
        self._note_strays(column)
        if len(self.signs) > 1 or 0 < self.signs["%"] < column.rows - column.missing:
            notices.append(
                f"Only some values of {quote(self.name)} are in {next(iter(self.signs))}. "
                "The numbers are used as written, so check that they share one unit."
            )
        return column

    def _guess_mark(self, separator: str, notices: list[str]) -> str:
        """Files that use semicolons mostly do so because their decimal mark is the comma."""
        cell = numerals.first_ambiguous(self.digits)
        if cell is None or ("." in cell and separator != ";"):
            return "."
        mark = "," if "," in cell and separator == ";" else "."
        decimal = f"a decimal, {cell.replace(',', '.')}"
        whole = f"a whole number, {cell.replace(',', '').replace('.', '')}"
        taken, other = (decimal, whole) if mark in cell else (whole, decimal)
        notices.append(
            f"In {quote(self.name)}, {quote(cell)} is read as {taken}. If it is {other}, save the "
            "file with decimal points, commas between columns and no thousands separators."
        )
        return mark

    def _read_dates(self) -> Column:
        day_first, doubtful = dates.find_order(self.cells)
        numbers = dates.to_years(self.cells, day_first)
        column = Column(self.name, "date", self.cells, numbers, day_first=day_first)
        self._note_strays(column)
        if doubtful:
            first, second = ("day", "month") if day_first else ("month", "day")
            column.notices.append(
                f"In {quote(self.name)}, no day is over 12, so days cannot be told from months. "
                f"{quote(doubtful)} is read as {first}, then {second}. If that is wrong, save the "
                "dates as year-month-day."
            )
        return column

    def _read_words(self, kind: Kind) -> Column:
        classes = find_classes(self.cells.split("\n"), self.match_case)
        return Column(self.name, kind, self.cells, classes=classes)

    def _strays(self, column: Column) -> Indices:
        return np.flatnonzero(self.filled & column.absent)

    def _note_strays(self, column: Column) -> None:
        if len(strays := self._strays(column)):
            column.notices.append(
                f"{quote(self.name)} is not a {column.kind} in {count_rows(len(strays))}, which "
                f"{'counts' if len(strays) == 1 else 'count'} as missing: "
                f"see {quote(column.written()[strays[0]])} in row {self.row_numbers[strays[0]]}."
            )

    def _has_only_slips(self, column: Column) -> bool:
        """Whether any cells that are not numbers are slips, as opposed to labels such as 3+."""
        strays = self._strays(column).tolist()
        if not strays:
            return True
        spellings = set(map(column.written().__getitem__, strays))
        if column.distinct <= FEW and len(strays) > len(spellings):
            return False
        return 5 * len(strays) <= self.filled.sum() or (
            len(spellings) == 1 and column.distinct > FEW
        )


def _kind_of_words(column: Column) -> Kind:
    present = column.rows - column.missing
    if _names_rows(column):
        return "identifier"
    if column.distinct <= FEW and column.missing <= present:
        return "category" if column.distinct < max(present, 4) else "text"
    return "category" if 2 * column.distinct <= present and not column.in_sentences else "text"


def _noting_spellings(column: Column) -> Column:
    if column.kind == "category" and column.classes and column.classes.respelled:
        spelling, label = next(iter(column.classes.respelled.items()))
        by_case = label_key(spelling, match_case=True) != label_key(label, match_case=True)
        column.notices.append(
            f"In {quote(column.name)}, spellings such as {quote(spelling)} and {quote(label)} "
            "count as one label." + by_case * " If they differ, let capitals count, under Columns."
        )
    return column


def is_serial(name: str) -> bool:
    """Whether a name is like "Sample No." or "row.names", and unlike "Number of rooms"."""
    words = words_of(name)
    if not words or name == "NO":  # nitric oxide
        return False
    if words[-1] == "index":  # a body mass index is a measurement
        return len(words) == 1
    return words[-1] in _SERIAL_WORDS or words in (["row", "names"], ["unnamed", "0"])


def _names_rows(column: Column) -> bool:
    """Whether a column's name says that it identifies rows, and its values bear that out."""
    words = words_of(column.name)
    if _ID_WORDS.intersection(words[:1] + words[-1:]):
        return column.distinct > FEW or column.distinct == column.rows
    return is_serial(column.name) and column.distinct == column.rows
