"""Dates as decimal years, 1970 + days / 365.2425, so that a model can use them as numbers."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial

import numpy as np

from pyml.arrays import Vector

_YEAR = 365.2425  # days
_SECONDS = 86_400
_EPOCH = date(1970, 1, 1).toordinal()
_EARLIEST = 1970 + (date.min.toordinal() - _EPOCH) / _YEAR
_LATEST = 1970 + (date.max.toordinal() + 1 - _EPOCH - 0.6 / _SECONDS) / _YEAR
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_MONTH_OF = {name[:3]: number for number, name in enumerate(_MONTHS, start=1)}

_MONTH = rf"(?:{'|'.join([*_MONTHS, *_MONTH_OF])}|sept)\.?"
_NTH = r"\d\d?(?:st|nd|rd|th|\.)?"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|(?:19|20)\d\d-[01]\d"
    rf"|(?:{_NTH}[-/ ])?{_MONTH},?[-/ ](?:\d{{4}}|\d\d)|{_MONTH} {_NTH},? \d{{4}}"
)
_TIME = r"(\d\d?:\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|([-+]\d\d:?\d\d))?"
_MOMENT = rf"(?:(?:{_WEEKDAY})?({_DAY})(?:t(?=\d)|,? |$))?(?:{_TIME})?"
_DATE = re.compile(_MOMENT, re.IGNORECASE)
_EVERY_LINE = re.compile(rf"^(?:{_MOMENT}|.*)$", re.MULTILINE)
_YEAR_LAST = re.compile(r"^(\d\d?)([-/.])(\d\d?)[-/.]\d\d.*", re.MULTILINE)


def is_date(cell: str) -> bool:
    return cell != "" and _DATE.fullmatch(cell) is not None


def find_order(cells: str) -> tuple[bool, str | None]:
    """Whether days come before months, and a cell that could mean either if that is a guess."""
    orders = [(int(a), mark, int(b)) for a, mark, b in set(_YEAR_LAST.findall(cells))]
    votes = sum((a > 12) - (b > 12) for a, _, b in orders)
    if votes or all(a == b or mark == "." for a, mark, b in orders):
        return votes >= 0, None
    doubtful = next(match[0] for match in _YEAR_LAST.finditer(cells) if match[1] != match[3])
    # 1/1, 2/1 and 3/1 are likelier to be the first of each month than three days of January.
    return not (len(orders) > 2 and all(b == 1 for _, _, b in orders)), doubtful


def to_years(cells: str, day_first: bool) -> Vector:
    """Each line's value, or NaN if it is no date. A time alone counts from the start of 1970."""
    days, clocks, seconds, halves, zones = zip(*_EVERY_LINE.findall(cells.lower()), strict=True)
    since_1970 = _convert(days, partial(_days_since_1970, day_first=day_first), blank=math.nan)
    if any(clocks):
        minutes = _convert(clocks, _minutes, blank=math.nan)
        since_1970[~np.isnan(minutes) & (_convert(days, len) == 0)] = 0
        half = _convert(halves, lambda text: 1 + (text == "pm"))
        minutes = np.where(half > 0, minutes % 720 + 720 * (half - 1), np.nan_to_num(minutes))
        minutes -= _convert(zones, lambda text: _minutes(text[1:]) * int(text[0] + "1"))
        extra = _convert(seconds, lambda text: float(text.replace(",", ".")))
        since_1970 += (60 * minutes + extra) / _SECONDS
    years = 1970 + since_1970 / _YEAR
    return np.where((years >= _EARLIEST) & (years <= _LATEST), years, np.nan)


def spell_date(years: float) -> str:
    """A decimal year as 2024-03-09, with the time unless it is midnight."""
    if not 1 <= years <= _LATEST:
        raise ValueError(f"{years:g} is not a year from 1 to 9999. Write a date as 2024-03-09.")
    moment = np.datetime64(round((years - 1970) * _YEAR * _SECONDS), "s")
    return str(moment).replace("T", " ").removesuffix(" 00:00:00")


def _convert(texts: Sequence[str], read: Callable[[str], float], blank: float = 0) -> Vector:
    """Days and times of day repeat, so each different one is read only once."""
    value_of = {text: read(text) if text else blank for text in set(texts)}
    values: Iterable[float] = map(value_of.__getitem__, texts)
    return np.fromiter(values, np.float64, len(texts))


def _minutes(clock: str) -> float:
    return 60 * int(clock[:-2].rstrip(":")) + int(clock[-2:])


def _days_since_1970(text: str, day_first: bool) -> float:
    parts = re.findall(r"\d+", text)
    if name := re.search(r"[a-z]{3}", text):
        day, year = ["1", *parts][-2:]
        month = str(_MONTH_OF[name[0]])
    elif len(parts[0]) == 4:
        year, month, day = [*parts, "1"][:3]
    else:
        day, month, year = parts if day_first else (parts[1], parts[0], parts[2])
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900  # as POSIX has it
    try:
        return date(century + int(year), int(month), int(day)).toordinal() - _EPOCH
    except ValueError:
        return math.nan
