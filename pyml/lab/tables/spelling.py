"""What one cell looks like: a missing value, a number, a date or a word."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from pyml.lab.tables.dates import is_date

_Item = TypeVar("_Item")

_SPREADSHEET_ERRORS = "#N/A #NV #DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL! #WERT!"
_NO_VALUE = r"NA na N/A n/a N/a N.A. n.a. <NA> NaN nan NAN NaT NULL null Null \N ? . - -- – —"
_NO_NUMBER = "na none nil missing unknown nd n.d. n/d ... .. ---"

# "None" and "Unknown" can be real labels, but among numbers they can only mean that there is none.
NO_VALUE = frozenset(["", *_NO_VALUE.split(), *_SPREADSHEET_ERRORS.split()])
NO_NUMBER = NO_VALUE | {
    spell(word) for word in _NO_NUMBER.split() for spell in (str.lower, str.upper, str.title)
}

SIGN = r"(?:US|R|A|C|NZ|HK)?[$€£¥₹₩₽₺₪฿¢%]|USD|EUR|GBP|CHF|kr\.?|zł|Kč"
_NUMBER = re.compile(
    rf"[-+−–(]?(?:(?:{SIGN}) ?)?[-+−–(]?"
    r"(?:\d{1,3}(?:[ '’.,]\d{2,3})*[ '’.,]\d{3}(?:[.,]\d*)?|\d+(?:[.,]\d*)?|[.,]\d+)"
    rf"(?:[eE][-+]?\d+)?(?: ?(?:{SIGN}))?\)?"
)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell)) is not None


def is_quantity(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def is_word(cell: str) -> bool:
    return cell not in NO_NUMBER and not is_quantity(cell)


def words_of(name: str) -> list[str]:
    """The words of a column's name, in lower case: PatientID and patient_id give the same."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def quote(cell: str) -> str:
    """A cell as a message shows it."""
    return f'"{cell}"' if len(cell) <= 40 else f'"{cell[:39]}…"'


def listing(names: Sequence[str], most: int = 3) -> str:
    """Names as a message shows them: "a", "b", "c" and 4 more."""
    shown = [quote(name) for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def spread_sample(items: Sequence[_Item], most: int = 200) -> Sequence[_Item]:
    """Enough items to judge them all by, taken evenly from first to last."""
    return items[:: len(items) // most + 1]
