"""Numbers as people write them: 1234.5, 1.234,5, 1 234,5, $1,234.50, (12) and 12%.

A column travels as one string with a line for each cell, so that each step is one pass in C.
"""

import math
import re
import unicodedata
from collections import Counter
from itertools import islice

import numpy as np

from pyml.arrays import Vector
from pyml.lab.tables.spelling import SIGN

_SIGN = re.compile(rf" ?({SIGN}) ?")
_PLAIN = str.maketrans("", "", "0123456789.,+-eE\n")
_SWAP_MARKS = str.maketrans(".,", ",.")
_IN_BRACKETS = re.compile(r"^\((.+)\)$", re.MULTILINE)
_THOUSANDS_GAP = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_GROUPED = re.compile(r"^[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?$", re.MULTILINE)

# 1.234 and 1,234 are each a little over one in some countries, and over a thousand in others.
_EITHER_WAY = r"[-+]?[1-9]\d{0,2}[.,]\d{3}$"
_AMBIGUOUS = re.compile(f"^{_EITHER_WAY}", re.MULTILINE)
_DECISIVE = re.compile(
    rf"^(?!{_EITHER_WAY})[-+]?(?:"
    r"(?P<point>(?:\d*|\d+(?:,\d{2,3})+)\.\d+|\d{1,3}(?:,\d{2,3})+,\d{3})|"
    r"(?P<comma>(?:\d*|\d+(?:\.\d{3})+),\d+|\d{1,3}(?:\.\d{3}){2,})"
    r")(?:[eE][-+]?\d+)?$",
    re.MULTILINE,
)


def strip_signs(cells: str) -> tuple[str, Counter[str]]:
    """The cells without currency and percent signs or gaps, and how often each sign was there."""
    if not cells.translate(_PLAIN):
        return cells, Counter()
    cells = unicodedata.normalize("NFKC", cells).replace("−", "-").replace("–", "-")
    pieces = _SIGN.split(cells)
    cells = _IN_BRACKETS.sub(r"-\1", "".join(pieces[0::2]))  # accountants write −12 as (12)
    # Python's float would read 1_2 as twelve.
    return _THOUSANDS_GAP.sub("", cells).replace("_", "?"), Counter(pieces[1::2])


def decimal_mark(digits: str) -> str | None:
    """The point or the comma, if any of these cells can be read in only one way."""
    if "." not in digits and "," not in digits:
        return None
    votes = Counter(match.lastgroup for match in islice(_DECISIVE.finditer(digits), 50))
    if not votes:
        return None
    return "," if votes["comma"] > votes["point"] else "."


def first_ambiguous(digits: str) -> str | None:
    match = _AMBIGUOUS.search(digits) if "." in digits or "," in digits else None
    return match[0] if match else None


def to_numbers(digits: str, mark: str) -> Vector:
    """Each line's value, or NaN if it is not a finite number."""
    if mark == ",":
        digits = digits.translate(_SWAP_MARKS)
    if "," in digits:
        # A comma that cannot be grouping thousands is a decimal mark, whatever the other cells use.
        digits = _GROUPED.sub(lambda match: match[0].replace(",", ""), digits).replace(",", ".")
    try:  # as one row of text, which spares making a string of every cell
        row = digits.replace("\n", ",") or "nan"
        numbers = np.loadtxt([row], delimiter=",", comments=None, ndmin=1)
    except ValueError:
        cells = digits.split("\n")
        numbers = np.fromiter(map(_float_or_nan, cells), np.float64, len(cells))
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def _float_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return math.nan
