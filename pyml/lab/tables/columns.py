"""One column: its values, and which kind of thing they are."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Literal, TypeAlias

import numpy as np

from pyml.arrays import Indices, Mask, Vector
from pyml.lab.tables import numerals
from pyml.lab.tables.labels import Classes, find_classes
from pyml.lab.tables.spelling import NO_NUMBER, is_date, is_number, quote, spread_sample, words_of
from pyml.validation import count_rows

Kind: TypeAlias = Literal["number", "category", "date", "text", "identifier"]

FEW = 10  # up to this many different values are classes, rather than a scale
_ID_WORDS = {"id", "uid", "uuid", "guid"}
_SERIAL_WORDS = {"no", "nr", "number", "#", "index", "idx", "row", "rownames", "unnamed"}


@dataclass(eq=False)
class Column:
    name: str
    kind: Kind
    missing: int
    numbers: Vector | None = field(repr=False)  # NaN where missing
    cells: str = field(repr=False)  # as the file spells them, a line for each row

    @cached_property
    def distinct(self) -> int:
        """How many different values there are, not counting missing ones."""
        if self.numbers is None:
            return len(self.as_classes()[0])
        return len(np.unique(self.numbers[~np.isnan(self.numbers)]))

    @property
    def is_whole(self) -> bool:
        """Whether it holds numbers, none of which has a fraction."""
        return self.numbers is not None and not (self.numbers > np.floor(self.numbers)).any()

    def as_classes(self) -> tuple[list[str], Indices]:
        """The sorted labels, as the file spells them, and each row's position there, or −1."""
        cells = self.cells.split("\n")
        if self.numbers is None:
            classes = find_classes(cells)
            return classes.labels, classes.codes
        rows = np.flatnonzero(~np.isnan(self.numbers))
        codes = np.full(len(cells), -1, dtype=np.intp)
        _, first, codes[rows] = np.unique(self.numbers[rows], True, True)
        return [cells[row] for row in rows[first].tolist()], codes


class ColumnReader:
    """Reads a column in two steps, because 1.234 may need the other columns to settle its value."""

    def __init__(self, name: str, cells: str, row_numbers: Indices) -> None:
        self.name = name
        self.cells = cells
        self.row_numbers = row_numbers
        self.notices: list[str] = []
        each = cells.split("\n")
        if " " in cells:
            each = list(map(str.strip, each))
            self.cells = "\n".join(each)
        self.filled: Mask = np.ones(len(each), dtype=bool)
        if not NO_NUMBER.isdisjoint(each):
            self.filled = ~np.fromiter(map(NO_NUMBER.__contains__, each), bool, len(each))
            each = list(compress(each, self.filled.tolist()))
        self.sample = spread_sample(each)
        self.may_be_numbers = 2 * sum(map(is_number, self.sample)) >= max(len(self.sample), 1)
        written = "\n".join(each) if self.may_be_numbers else ""
        self.digits, self.signs = numerals.strip_signs(written)
        self.mark = numerals.decimal_mark(self.digits)

    def read(self, file_mark: str | None, separator: str) -> Column:
        """`file_mark` is the decimal mark of the file's other columns, if they agree on one."""
        if self.may_be_numbers and (column := self._read_numbers(file_mark, separator)):
            return column
        self.notices.clear()
        return self._read_words()

    def _read_numbers(self, file_mark: str | None, separator: str) -> Column | None:
        numbers = np.full(len(self.filled), np.nan)
        mark = self.mark or file_mark or self._guess_mark(separator)
        numbers[self.filled] = numerals.to_numbers(self.digits, mark)
        column = Column(self.name, "number", int(np.isnan(numbers).sum()), numbers, self.cells)
        strays = np.flatnonzero(self.filled & np.isnan(numbers))
        if len(strays) and not self._excuse_strays(column, strays):
            return None
        if len(self.signs) > 1 or 0 < self.signs["%"] < len(numbers) - column.missing:
            self.notices.append(
                f"Only some values of {quote(self.name)} are in {next(iter(self.signs))}. "
                "The numbers are used as written, so check that they share one unit."
            )
        if column.is_whole and _names_rows(column, len(numbers)):
            column.kind = "identifier"
        return column

    def _guess_mark(self, separator: str) -> str:
        """Files that use semicolons mostly do so because their decimal mark is the comma."""
        cell = numerals.first_ambiguous(self.digits)
        if cell is None or ("." in cell and separator != ";"):
            return "."
        mark = "," if "," in cell and separator == ";" else "."
        decimal = f"a decimal, {cell.replace(',', '.')}"
        whole = f"a whole number, {cell.replace(',', '').replace('.', '')}"
        taken, other = (decimal, whole) if mark in cell else (whole, decimal)
        self.notices.append(
            f"In {quote(self.name)}, {quote(cell)} is read as {taken}. If it is {other}, save the "
            "file with decimal points, commas between columns and no thousands separators."
        )
        return mark

    def _excuse_strays(self, column: Column, strays: Indices) -> bool:
        """Whether the cells that are not numbers are slips, as opposed to labels such as 3+."""
        cells = self.cells.split("\n")
        spellings = {cells[row] for row in strays.tolist()}
        if column.distinct <= FEW and len(strays) > len(spellings):
            return False
        if 5 * len(strays) > self.filled.sum() and (len(spellings) > 1 or column.distinct <= FEW):
            return False
        self.notices.append(
            f"{quote(self.name)} is not a number in {count_rows(len(strays))}, which "
            f"{'counts' if len(strays) == 1 else 'count'} as missing: "
            f"see {quote(cells[strays[0]])} in row {self.row_numbers[strays[0]]}."
        )
        return True

    def _read_words(self) -> Column:
        classes = find_classes(self.cells.split("\n"))
        column = Column(self.name, "text", int((classes.codes < 0).sum()), None, self.cells)
        column.distinct = len(classes.labels)
        column.kind = self._kind_of_words(column, classes)
        if column.kind == "category" and classes.respelled:
            spelling, label = next(iter(classes.respelled.items()))
            self.notices.append(
                f"In {quote(self.name)}, spellings such as {quote(spelling)} and {quote(label)} "
                "count as one label."
            )
        return column

    def _kind_of_words(self, column: Column, classes: Classes) -> Kind:
        rows = len(classes.codes)
        present = rows - column.missing
        if sum(map(is_date, self.sample)) > 0.8 * len(self.sample):
            return "date"
        if _names_rows(column, rows):
            return "identifier"
        if column.distinct <= FEW and column.missing <= present:
            return "category" if column.distinct < max(present, 4) else "text"
        in_sentences = sum(cell.count(" ") for cell in self.sample) >= 4 * len(self.sample)
        return "category" if 2 * column.distinct <= present and not in_sentences else "text"


def is_serial(name: str) -> bool:
    """Whether a name is like "Sample No." or "row.names", and unlike "Number of rooms"."""
    words = words_of(name)
    if not words or name == "NO":  # nitric oxide
        return False
    if words[-1] == "index":  # a body mass index is a measurement
        return len(words) == 1
    return words[-1] in _SERIAL_WORDS or words in (["row", "names"], ["unnamed", "0"])


def _names_rows(column: Column, rows: int) -> bool:
    """Whether a column's name says that it identifies rows, and its values bear that out."""
    words = words_of(column.name)
    if _ID_WORDS.intersection(words[:1] + words[-1:]):
        return column.distinct > FEW or column.distinct == rows
    return is_serial(column.name) and column.distinct == rows
