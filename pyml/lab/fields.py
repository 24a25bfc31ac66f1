"""A feature as the lab holds it: one column of floats, whatever its kind.

A category or a text is stored as its position in a list of labels, and a date as a decimal year.
So a table is one float matrix, which is quick to split, shuffle and slice. NaN is a missing value.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from pyml.arrays import Vector

FieldKind: TypeAlias = Literal["number", "date", "category", "text"]


@dataclass(eq=False)
class Field:
    name: str
    kind: FieldKind = "number"
    labels: list[str] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        self._unseen: list[str] = []  # met only in new rows; their codes follow the labels'

    def __deepcopy__(self, memo: object) -> Self:
        return self  # so that the clones of a pipeline share the codes

    @property
    def is_number(self) -> bool:
        return self.kind in ("number", "date")

    def encode(self, values: list[Any]) -> Vector:
        """Values as a user gives them: numbers, labels or texts, with None or "" for a gap."""
        return np.array([np.nan if v is None or v == "" else self._code(v) for v in values], float)

    def decode(self, codes: Vector) -> list[Any]:
        """The numbers, labels or texts again, with None for a gap."""
        if self.is_number:
            return [None if code != code else code for code in codes.tolist()]
        known = self.labels + self._unseen
        return [None if code != code else known[int(code)] for code in codes.tolist()]

    def _code(self, value: Any) -> float:
        if self.is_number:
            if isinstance(value, int | float):
                return value
            if self.kind == "date" and isinstance(value, str):
                from pyml.lab.tables.dates import find_order, to_years

                day_first, doubtful = find_order(value)
                if doubtful or np.isnan(years := to_years(value.strip(), day_first)[0]):
                    raise ValueError(f'"{self.name}" needs a date like 2024-03-09, not {value!r}.')
                return float(years)
            raise ValueError(f'"{self.name}" needs a number, not {value!r}.')
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        key = self._key(text)
        if key not in self._codes:
            self._codes[key] = len(self.labels) + len(self._unseen)
            self._unseen.append(text)
        return self._codes[key]

    @cached_property
    def _key(self) -> Callable[[str], str]:
        """What two spellings of one label have in common."""
        from pyml.lab.tables import key_among

        return key_among(self.labels) if self.kind == "category" else str

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {self._key(label): code for code, label in enumerate(self.labels)}
