"""Numbers as they are written in a sentence and in a formula."""

import math
from collections.abc import Sequence

from pyml.lab.views import tex_text
from pyml.lab.views.spelling import spell

_MOST_ADDENDS = 3
_LARGEST_LOG = 690  # beyond e to this power, a float overflows or loses digits


def from_log(log: float) -> float | str:
    """The number with this logarithm, as text if no float can hold it."""
    if abs(log) < _LARGEST_LOG or log == -math.inf:
        return math.exp(log)
    power, fraction = divmod(log / math.log(10), 1)
    return f"{10**fraction:.3g}e{power:.0f}".replace("-", "−")


def tex(value: float | str) -> str:
    text = value if isinstance(value, str) else spell(value)
    digits, _, power = text.replace("−", "-").replace(",", r"\,").partition("e")
    return rf"{digits}\cdot 10^{{{int(power)}}}" if power else digits


def operand(value: float) -> str:
    """In brackets if it is negative, so that it may follow a sign."""
    return f"({tex(value)})" if value < 0 else tex(value)


def added(parts: Sequence[str]) -> str:
    if len(parts) > _MOST_ADDENDS:
        parts = [*parts[:2], r"\dots", parts[-1]]
    return " + ".join(parts)


def chance(label: object) -> str:
    return rf"p({tex_text(label)} \mid x)"
