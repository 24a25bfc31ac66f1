"""Where the table is among a file's rows: its title, its names, its data and its footer."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from pyml.arrays import Indices
from pyml.lab.tables.header import find_header, go_to_header
from pyml.lab.tables.lines import EDGE, Lines, filled
from pyml.lab.tables.spelling import is_word
from pyml.validation import count_rows

_MOST_CELLS = 20_000_000  # once short rows are filled out
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "  ": "spaces"}
_BEFORE_A_WORD = re.compile(r"(?<=\S)\t(?= [^\W\d])")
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


def find_layout(
    text: str, separator: str, header_row: int | None = None, mend: bool = True
) -> Layout:
    """`text` has a line for each row of the file, and tabs between cells.

    Without `mend`, no doubtful row is rescued: scenes with rules 1 count their rows that way.
    """
    sheet = Lines(text, separator, header_row if mend and header_row else 0)
    header, start = find_header(sheet) if header_row is None else go_to_header(sheet, header_row)
    if mend and header is not None:
        start = next((i for i in range(header + 1, start) if _has_usual_label(sheet, i)), start)
    names = _take_names(sheet, header, start, separator)
    _drop_footer(sheet)
    if mend and separator in (",", ";"):
        _rejoin_prose(sheet, separator)
    _drop_misfits(sheet, separator)
    header_row = 0 if header is None else int(sheet.row_numbers[header])
    return Layout(names, sheet.columns(), sheet.row_numbers[sheet.kept], header_row, sheet.notices)


def _has_usual_label(sheet: Lines, index: int) -> bool:
    """Data with words in place of its numbers is told from a row of units by its other cells."""
    pairs = enumerate(zip(sheet.row(index), sheet.typical, strict=False))
    return any(
        place not in sheet.numeric and is_word(cell) and cell in below
        for place, (cell, below) in pairs
    )


def _rejoin_prose(sheet: Lines, separator: str) -> None:
    """In `1,Doe, Jo,22` the space shows which comma belongs to a cell that lacks its quotes."""
    joined = []
    for index in np.flatnonzero(sheet.kept & (sheet.lengths > sheet.width)).tolist():
        line = _BEFORE_A_WORD.sub(separator, sheet.lines[index].rstrip())
        if line != sheet.lines[index].rstrip() and line.count("\t") == sheet.width - 1:
            sheet.lines[index], sheet.lengths[index] = line, sheet.width
            joined.append(index)
    if joined:
        sheet.notices.append(
            f"In {count_rows(len(joined))} with too many cells, {_SEPARATORS[separator]} before a "
            f"space are read as part of the text: see row {sheet.row_numbers[joined[0]]}."
        )


def _take_names(sheet: Lines, header: int | None, start: int, separator: str) -> list[str]:
    """Sets aside all that is above the data."""
    sheet.leave_out(list(range(start if header is None else header)), "above the table")
    if header is None:
        sheet.notices.append("The file has no row of names, so its columns are numbered.")
        return []
    units = [index for index in range(header + 1, start) if _is_units(sheet, sheet.row(index))]
    sheet.leave_out(units, "of units or remarks under the names")
    sheet.kept[header] = False
    again = np.fromiter(map(sheet.lines[header].__eq__, sheet.lines), bool) & sheet.kept
    if not sheet.is_data(sheet.row(header)):
        sheet.leave_out(np.flatnonzero(again).tolist(), "repeating the names")
    names = sheet.row(header)
    names[0] = names[0].removeprefix("# ")  # as numpy.savetxt writes them
    if len(names) == sheet.width - 1 and _has_row_names(sheet, start, separator):
        names.insert(0, "")
    sheet.width = len(names)
    return names


def _is_units(sheet: Lines, row: list[str]) -> bool:
    return sheet.is_wordy(row) or not "".join(row).strip("-–—=:")


def _has_row_names(sheet: Lines, start: int, separator: str) -> bool:
    """R writes no name, not even a blank one, over its first column of row names."""
    firsts = [sheet.row(index)[0] for index in range(start, min(start + EDGE, len(sheet.lines)))]
    if not any(sheet.typical[-1]) or len(set(firsts)) < len(firsts):
        return False
    counted = firsts == [str(number + 1) for number in range(len(firsts))]
    return counted or (separator != "," and 0 not in sheet.numeric)


def _drop_footer(sheet: Lines) -> None:
    last = np.flatnonzero(sheet.kept)[-EDGE:].tolist()
    labels = Counter(filled(sheet.row(index))[0] for index in last)
    footer: list[int] = []
    for index in reversed(last[1:]):
        row = sheet.row(index)
        label, *others = filled(row)
        is_summary = _SUMMARY.fullmatch(label) and labels[label] == 1
        apart = sheet.row_numbers[index] > sheet.row_numbers[index - 1] + 1
        remark = len(row) == 1 or apart or 0 in sheet.numeric or ":" in label
        if not (is_summary or (not others and row[0] and is_word(label) and remark)):
            break
        footer.insert(0, index)
    sheet.leave_out(footer, "below the table")


def _drop_misfits(sheet: Lines, separator: str) -> None:
    """A short row lacks values. In a long one, nobody can tell which column a value is in."""
    lone = np.flatnonzero(sheet.kept & (sheet.lengths == 1)).tolist()
    sheet.leave_out([i for i in lone if is_word(sheet.row(i)[0])], "with only a remark")
    long = np.flatnonzero(sheet.kept & (sheet.lengths > sheet.width)).tolist()
    long = [i for i in long if sheet.lines[i].rstrip().count("\t") >= sheet.width]
    if separator.startswith(" "):  # an empty cell leaves no trace between spaces
        gappy = np.flatnonzero(sheet.kept & (sheet.lengths < sheet.width)).tolist()
        sheet.leave_out(gappy, "with too few cells, where spaces cannot show which are missing")
    if len(long) > max(1, sheet.kept.sum() / 10):
        raise ValueError(
            f"Row {sheet.row_numbers[long[0]]} has {sheet.lengths[long[0]]} cells, but the table "
            f"has {sheet.width} columns. Name every column, and put quotes around values that "
            f"contain {_SEPARATORS.get(separator, separator)}."
        )
    sheet.leave_out(long, f"with more cells than the {sheet.width} columns")
    if not sheet.kept.any():
        raise ValueError("The file has a row of names but no rows of data under it.")
    if int(sheet.kept.sum()) * sheet.width > _MOST_CELLS:
        raise ValueError("The table has over 10 million cells, the limit. Keep fewer rows.")
    reach = len("\t".join("x" * any(cells) for cells in sheet.typical).rstrip().split("\t"))
    short = np.flatnonzero(sheet.kept & (sheet.lengths < min(sheet.width, reach)))
    if len(short):
        sheet.notices.append(
            f"The last cells are absent in {count_rows(len(short))}, and count as missing: "
            f"see row {sheet.row_numbers[short[0]]}."
        )
