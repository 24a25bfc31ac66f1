"""A file's rows, what its typical row looks like, and which rows still count as data.

The rows in the lower half show what data looks like, chiefly which columns hold numbers. Rows are
numbered from 1, as a spreadsheet shows them, and whatever is left out gets a notice.
"""

import re
import unicodedata
from collections import Counter
from itertools import compress, repeat, zip_longest

import numpy as np

from pyml.arrays import Mask
from pyml.lab.tables.spelling import is_quantity, is_word, quote, spread_sample
from pyml.validation import count_rows

EDGE = 100  # names and footers are looked for in this many rows
_BLOCK = 2**18  # cells that are separate strings at any one time
_MOST_COLUMNS = 100_000

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\ufeff]")
_ODD_SPACE = re.compile(r"[\v\f\u00a0\u2007\u2009\u202f\u3000]")
_PADDED_QUOTES = re.compile(r'(?:^|(?<=\t)) +"((?:[^"\n]|"")*)" *(?=\t|$)', re.MULTILINE)


def _tidy(text: str, separator: str) -> str:
    if not text.isascii() or text.translate(dict.fromkeys([9, 10, *range(32, 127)])):
        text = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    if separator != "\t" and '\t "' in text:
        # After a space, a quote does not open a quoted cell: in `1, "a, b"` the name was cut up.
        text = _PADDED_QUOTES.sub(lambda m: m[1].replace("\t", separator).replace('""', '"'), text)
    return text


def _commonest(counts: list[int]) -> int:
    return max(Counter(counts).items(), key=lambda item: (item[1], item[0]))[0]


def filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


class Lines:
    """The rows that are not blank, and which of them still count as data."""

    def __init__(self, text: str, separator: str, first_row: int = 0) -> None:
        """Rows above `first_row` have no say in what is typical."""
        lines = _tidy(text, separator).split("\n")
        used = list(map(bool, map(str.strip, lines)))
        self.lines = list(compress(lines, used))
        if not self.lines:
            raise ValueError("Every cell of the file is empty. Choose a file with rows in it.")
        self.row_numbers = np.flatnonzero(used) + 1
        self.lengths = np.fromiter(map(str.count, self.lines, repeat("\t")), np.intp) + 1
        if self.lengths.max() > _MOST_COLUMNS:
            raise ValueError(
                f"Row {self.row_numbers[self.lengths.argmax()]} has {self.lengths.max():,} cells, "
                f"and the limit is {_MOST_COLUMNS:,} columns. Keep fewer columns."
            )
        self.kept: Mask = np.ones(len(self.lines), dtype=bool)
        self.notices: list[str] = []

        first = int(np.searchsorted(self.row_numbers[:-1], first_row))
        lower = spread_sample(range((first + len(self.lines)) // 2, len(self.lines)), 60)
        sample = [self.row(index) for index in lower]
        sample = [row for row in sample if len(row) > 1] if len(lower) < 8 else sample
        self.width = _commonest([len(row) for row in sample] or [1])
        self.typical = [list(cells) for cells in zip_longest(*sample, fillvalue="")][: self.width]
        self.numeric = [
            place
            for place, cells in enumerate(self.typical)
            if sum(map(is_quantity, cells)) > sum(map(is_word, cells))
        ]
        self._refuse_other_text(first)

    def row(self, index: int) -> list[str]:
        return [cell.strip() for cell in self.lines[index].split("\t")]

    def _refuse_other_text(self, first: int) -> None:
        even = (self.lengths[first:] == self.width).mean() > 0.6
        if self.width == 1 or not (even or self.numeric):
            raise ValueError(
                "The file is not a table: its rows do not share two or more columns between "
                "commas, semicolons, tabs or spaces."
            )

    def spans_table(self, row: list[str]) -> bool:
        """Whether a row could be names or data, as opposed to a title or a comment."""
        if len(filled(row)) == 1:
            return self.width == len(row) == 2 and not row[0]
        return 2 * len(row) >= self.width and not (row[0][:2] == "# " and len(row) != self.width)

    def numeric_cells(self, row: list[str]) -> list[str]:
        return [row[place] for place in self.numeric if place < len(row)]

    def is_data(self, row: list[str]) -> bool:
        cells = self.numeric_cells(row)
        reach = sum(map(any, self.typical))
        full = 2 * len(filled(row)) > reach
        return full and sum(map(is_quantity, cells)) > sum(map(is_word, cells))

    def is_wordy(self, row: list[str]) -> bool:
        cells = self.numeric_cells(row)
        return sum(map(is_word, cells)) >= max(1, sum(map(is_quantity, cells)))

    def leave_out(self, indices: list[int], reason: str) -> None:
        if indices:
            self.kept[indices] = False
            shown = quote(", ".join(filled(self.row(indices[0]))))
            self.notices.append(
                f"Left out: {count_rows(len(indices))} {reason}. "
                f"Row {self.row_numbers[indices[0]]} is {shown}."
            )

    def columns(self) -> list[str]:
        lines, width = self.lines.copy(), self.width
        for index in np.flatnonzero(self.kept & (self.lengths != width)).tolist():
            lines[index] = "\t".join((lines[index].split("\t") + [""] * width)[:width])
        lines = list(compress(lines, self.kept.tolist()))
        pieces: list[list[str]] = [[] for _ in range(width)]
        step = _BLOCK // width + 1
        for start in range(0, len(lines), step):
            cells = "\t".join(lines[start : start + step]).split("\t")
            for place, column in enumerate(pieces):
                column.append("\n".join(cells[place::width]))
        return ["\n".join(column) for column in pieces]
