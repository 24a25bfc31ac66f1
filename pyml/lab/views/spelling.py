"""Numbers and counts as they are written in a view's sentences."""

from pyml.lab.catalogue.entries import Setting, Value


def spell(value: float, digits: int = 4) -> str:
    """So many digits, or every digit of a whole part of ordinary size."""
    whole = 10**digits - 0.5 <= abs(value) < 1e12
    text = f"{value:,.0f}" if whole else f"{value + 0.0:.{digits}g}"
    return text.replace("-", "−")


def short(value: float) -> str:
    return spell(value, 3)


def spell_stop(setting: Setting, value: Value) -> str:
    """A slider's value, as the slider shows it."""
    return setting.words.get(value) or (f"{value:g}" if isinstance(value, float) else str(value))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {plural or noun + 's'}"


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
