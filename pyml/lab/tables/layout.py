"""Where the table is among a file's rows: its title, its names, its data and its footer.

The rows in the lower half show what data looks like, chiefly which columns hold numbers. The data
starts at the first row that looks like that, and the names are the fullest row of words above it.
Rows are numbered from 1, as a spreadsheet shows them, and whatever is left out gets a notice.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import compress, pairwise, repeat, zip_longest

import numpy as np

from pyml.arrays import Indices, Mask
from pyml.lab.tables.spelling import is_quantity, is_word, quote, spread_sample
from pyml.validation import count_rows

_TOP = 100  # the names are looked for in this many rows
_BLOCK = 2**18  # cells that are separate strings at any one time
_MOST_CELLS = 20_000_000  # once short rows are filled out
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "  ": "spaces"}

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\ufeff]")
_ODD_SPACE = re.compile(r"[\v\f\u00a0\u2007\u2009\u202f\u3000]")
_PADDED_QUOTES = re.compile(r'(?:^|(?<=\t)) +"((?:[^"\n]|"")*)" *(?=\t|$)', re.MULTILINE)
_YEAR = re.compile(r"(19|20)\d\d")
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|totale|sum|summe|gesamt|mean|average|median|合计|итого) ?:?",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]  # as written, so perhaps blank or repeated; none if there is no header
    columns: list[str]  # each has a line for each row of data
    row_numbers: Indices
    header_row: int  # 0 if there is none
    notices: list[str]


def find_layout(text: str, separator: str, header_row: int | None = None) -> Layout:
    """`text` has a line for each row of the file, and tabs between cells."""
    sheet = _Sheet(_tidy(text, separator))
    header, start = sheet.find_header() if header_row is None else sheet.go_to_header(header_row)
    names = sheet.take_names(header, start, separator)
    sheet.drop_footer()
    sheet.drop_misfits(separator)
    header_row = 0 if header is None else int(sheet.row_numbers[header])
    return Layout(names, sheet.columns(), sheet.row_numbers[sheet.kept], header_row, sheet.notices)


def _tidy(text: str, separator: str) -> str:
    if not text.isascii() or text.translate(dict.fromkeys([9, 10, *range(32, 127)])):
        text = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    if separator != "\t" and '\t "' in text:
        # After a space, a quote does not open a quoted cell: in `1, "a, b"` the name was cut up.
        text = _PADDED_QUOTES.sub(lambda m: m[1].replace("\t", separator).replace('""', '"'), text)
    return text


def _commonest(counts: list[int]) -> int:
    return max(Counter(counts).items(), key=lambda item: (item[1], item[0]))[0]


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


class _Sheet:
    """The rows that are not blank, and which of them still count as data."""

    def __init__(self, text: str) -> None:
        lines = text.split("\n")
        used = list(map(bool, map(str.strip, lines)))
        self.lines = list(compress(lines, used))
        if not self.lines:
            raise ValueError("Every cell of the file is empty. Choose a file with rows in it.")
        self.row_numbers = np.flatnonzero(used) + 1
        self.lengths = np.fromiter(map(str.count, self.lines, repeat("\t")), np.intp) + 1
        self.kept: Mask = np.ones(len(self.lines), dtype=bool)
        self.notices: list[str] = []

        lower = spread_sample(range(len(self.lines) // 2, len(self.lines)), 60)
        sample = [self.row(index) for index in lower]
        sample = [row for row in sample if len(row) > 1] if len(lower) < 8 else sample
        self.width = _commonest([len(row) for row in sample] or [1])
        self.typical = [list(cells) for cells in zip_longest(*sample, fillvalue="")][: self.width]
        self.numeric = [
            place
            for place, cells in enumerate(self.typical)
            if sum(map(is_quantity, cells)) > sum(map(is_word, cells))
        ]
        self._refuse_other_text()

    def row(self, index: int) -> list[str]:
        return [cell.strip() for cell in self.lines[index].split("\t")]

    def _refuse_other_text(self) -> None:
        even = (self.lengths == self.width).mean() > 0.6
        if self.width == 1 or not (even or self.numeric):
            raise ValueError(
                "The file is not a table: its rows do not share two or more columns between "
                "commas, semicolons, tabs or spaces."
            )

    def find_header(self) -> tuple[int | None, int]:
        """The row of names, if there is one, and the first row that is surely data."""
        top = [self.row(index) for index in range(min(len(self.lines), _TOP))]
        wide = [index for index, row in enumerate(top) if self._spans_table(row)] or [0]
        if not self.numeric:
            return (None, wide[0]) if self._recurs(wide[0]) else (wide[0], wide[0] + 1)
        # Settings above a narrow table look like data, but a blank row sets them apart.
        gaps = np.diff(self.row_numbers[: len(top)], prepend=0) > 1
        fresh = [i for i in wide if gaps[i] and self._is_all_names(i) and top[i] != top[wide[0]]]
        if fresh and (fresh[0] < len(top) / 2 or not self._is_all_names(wide[0])):
            wide = wide[wide.index(fresh[0]) :]
        if self._is_numbered_header(wide[0]):
            return wide[0], wide[0] + 1
        start = next((index for index in wide if self._is_data(top[index])), wide[0] + 1)
        above = [i for i in wide if i < start and self._is_wordy(top[i])]
        if above:
            return max(above, key=lambda i: len(set(filter(is_word, top[i])))), start
        # With no names, the data may begin with rows that have few values.
        while start and len(top[start - 1]) == self.width and not gaps[start : start + 1].any():
            if start - 1 not in wide and is_word(top[start - 1][0]):
                break
            start -= 1
        return None, start

    def go_to_header(self, row_number: int) -> tuple[int | None, int]:
        """As `find_header`, when the row of names is given, or 0 for none."""
        if row_number == 0:
            top = range(min(len(self.lines), _TOP))
            return None, next((index for index in top if self._spans_table(self.row(index))), 0)
        found = np.flatnonzero(self.row_numbers == row_number).tolist()
        if not found:
            raise ValueError(
                f"Row {row_number:,} is empty, so it cannot hold the names. Choose another row."
            )
        return found[0], found[0] + 1

    def _spans_table(self, row: list[str]) -> bool:
        """Whether a row could be names or data, as opposed to a title or a comment."""
        if len(_filled(row)) == 1:
            return self.width == len(row) == 2 and not row[0]
        return 2 * len(row) >= self.width and not (row[0][:2] == "# " and len(row) != self.width)

    def _numeric_cells(self, row: list[str]) -> list[str]:
        return [row[place] for place in self.numeric if place < len(row)]

    def _is_data(self, row: list[str]) -> bool:
        cells = self._numeric_cells(row)
        reach = sum(map(any, self.typical))
        full = 2 * len(_filled(row)) > reach
        return full and sum(map(is_quantity, cells)) > sum(map(is_word, cells))

    def _is_wordy(self, row: list[str]) -> bool:
        cells = self._numeric_cells(row)
        return sum(map(is_word, cells)) >= max(1, sum(map(is_quantity, cells)))

    def _is_all_names(self, index: int) -> bool:
        cells = self._numeric_cells(self.row(index))
        return len(cells) == len(self.numeric) and all(map(is_word, cells))

    def _is_numbered_header(self, index: int) -> bool:
        """Names that are numbers: 0, 1, 2 from a program, or a run of years or wavelengths."""
        cells = self._numeric_cells(self.row(index))
        values = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
        if len(values) < 2 or len(values) < sum(map(is_quantity, cells)):
            return False
        steps = {after - before for before, after in pairwise(values)}
        if len(steps) > 1 or min(steps) <= 0:
            return False
        below = self._numeric_cells(self.row(min(index + 1, len(self.lines) - 1)))
        if steps == {1} and values[0] == 0 and len(values) >= self.width - 1:
            return len(values) > 3 or not all(map(str.isdecimal, below))
        is_years = all(map(_YEAR.fullmatch, map(str, values))) and not any(
            map(_YEAR.fullmatch, below)
        )
        return is_years or len(values) > 5 or (len(values) > 2 and any(map(is_word, cells)))

    def _recurs(self, index: int) -> bool:
        """Whether a row's cells come again further down, as labels do and names do not."""
        row = self.row(index)
        below = range(index + 1, min(len(self.lines), index + 1000))
        others = (self.row(other) for other in below if self.lines[other] != self.lines[index])
        return any(a and a == b for other in others for a, b in zip(row, other, strict=False))

    def take_names(self, header: int | None, start: int, separator: str) -> list[str]:
        """Sets aside all that is above the data."""
        self._leave_out(list(range(start if header is None else header)), "above the table")
        if header is None:
            self.notices.append("The file has no row of names, so its columns are numbered.")
            return []
        units = [index for index in range(header + 1, start) if self._is_units(self.row(index))]
        self._leave_out(units, "of units or remarks under the names")
        self.kept[header] = False
        again = np.fromiter(map(self.lines[header].__eq__, self.lines), bool) & self.kept
        if not self._is_data(self.row(header)):
            self._leave_out(np.flatnonzero(again).tolist(), "repeating the names")
        names = self.row(header)
        names[0] = names[0].removeprefix("# ")  # as numpy.savetxt writes them
        if len(names) == self.width - 1 and self._has_row_names(start, separator):
            names.insert(0, "")
        self.width = len(names)
        return names

    def _is_units(self, row: list[str]) -> bool:
        return self._is_wordy(row) or not "".join(row).strip("-–—=:")

    def _has_row_names(self, start: int, separator: str) -> bool:
        """R writes no name, not even a blank one, over its first column of row names."""
        firsts = [self.row(index)[0] for index in range(start, min(start + _TOP, len(self.lines)))]
        if not any(self.typical[-1]) or len(set(firsts)) < len(firsts):
            return False
        counted = firsts == [str(number + 1) for number in range(len(firsts))]
        return counted or (separator != "," and 0 not in self.numeric)

    def drop_footer(self) -> None:
        last = np.flatnonzero(self.kept)[-_TOP:].tolist()
        labels = Counter(_filled(self.row(index))[0] for index in last)
        footer: list[int] = []
        for index in reversed(last[1:]):
            row = self.row(index)
            label, *others = _filled(row)
            is_summary = _SUMMARY.fullmatch(label) and labels[label] == 1
            apart = self.row_numbers[index] > self.row_numbers[index - 1] + 1
            remark = len(row) == 1 or apart or 0 in self.numeric or ":" in label
            if not (is_summary or (not others and row[0] and is_word(label) and remark)):
                break
            footer.insert(0, index)
        self._leave_out(footer, "below the table")

    def drop_misfits(self, separator: str) -> None:
        """A short row lacks values. In a long one, nobody can tell which column a value is in."""
        lone = np.flatnonzero(self.kept & (self.lengths == 1)).tolist()
        self._leave_out([i for i in lone if is_word(self.row(i)[0])], "with only a remark")
        long = np.flatnonzero(self.kept & (self.lengths > self.width)).tolist()
        long = [i for i in long if self.lines[i].rstrip().count("\t") >= self.width]
        if separator.startswith(" "):  # an empty cell leaves no trace between spaces
            gappy = np.flatnonzero(self.kept & (self.lengths < self.width)).tolist()
            self._leave_out(gappy, "with too few cells, where spaces cannot show which are missing")
        if len(long) > max(1, self.kept.sum() / 10):
            raise ValueError(
                f"Row {self.row_numbers[long[0]]} has {self.lengths[long[0]]} cells, but the table "
                f"has {self.width} columns. Name every column, and put quotes around values that "
                f"contain {_SEPARATORS.get(separator, separator)}."
            )
        self._leave_out(long, f"with more cells than the {self.width} columns")
        if not self.kept.any():
            raise ValueError("The file has a row of names but no rows of data under it.")
        if int(self.kept.sum()) * self.width > _MOST_CELLS:
            raise ValueError("The table has over 10 million cells, the limit. Keep fewer rows.")
        reach = len("\t".join("x" * any(cells) for cells in self.typical).rstrip().split("\t"))
        short = np.flatnonzero(self.kept & (self.lengths < min(self.width, reach)))
        if len(short):
            self.notices.append(
                f"The last cells are absent in {count_rows(len(short))}, and count as missing: "
                f"see row {self.row_numbers[short[0]]}."
            )

    def _leave_out(self, indices: list[int], reason: str) -> None:
        if indices:
            self.kept[indices] = False
            shown = quote(", ".join(_filled(self.row(indices[0]))))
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
