"""Hyperparameters: each is declared once, and its annotation is also its rule.

    @estimator
    class Example(Regressor):
        max_depth: Count | None = None
        loss: Literal["squared_error", "absolute_error"] = "squared_error"

`@estimator` writes a constructor that only stores its arguments. `fit` then holds each value
against its annotation, so that `max_depth=0` gives "max_depth is 0 but must be a whole number
of at least 1, or None."
"""

import dataclasses
import math
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeAlias,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

import numpy as np

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(dataclasses.field,))
def estimator(cls: _Class) -> _Class:
    """Give a class a constructor for its annotated parameters, all of them keyword-only.

    Declare one that may come by position with `dataclasses.field(default=…, kw_only=False)`.
    """
    dataclasses.dataclass(kw_only=True, eq=False, repr=False, match_args=False)(cls)
    return cls


@dataclasses.dataclass(frozen=True)
class Range:
    """An interval of numbers. `ends` is its pair of brackets, as on paper: [0, ∞) by default."""

    low: float
    high: float = math.inf
    ends: Literal["[]", "[)", "(]", "()"] = "[)"

    def __contains__(self, value: float) -> bool:
        above = value >= self.low if self.ends[0] == "[" else value > self.low
        below = value <= self.high if self.ends[1] == "]" else value < self.high
        return above and below

    def __str__(self) -> str:
        words = []
        if self.low > -math.inf:
            words.append(f"{'of at least' if self.ends[0] == '[' else 'above'} {self.low:g}")
        if self.high < math.inf:
            words.append(f"{'at most' if self.ends[1] == ']' else 'below'} {self.high:g}")
        elif self.ends[1] == "]":
            return f"{''.join(words)} (np.inf too)"
        return " and ".join(words) or "that is finite"


Count: TypeAlias = Annotated[int, Range(1)]
Whole: TypeAlias = Annotated[int, Range(0)]
Finite: TypeAlias = Annotated[float, Range(-math.inf, ends="()")]
Positive: TypeAlias = Annotated[float, Range(0, ends="()")]
PositiveOrInfinite: TypeAlias = Annotated[float, Range(0, ends="(]")]
NonNegative: TypeAlias = Annotated[float, Range(0)]
Proportion: TypeAlias = Annotated[float, Range(0, 1, "[]")]
Share: TypeAlias = Annotated[float, Range(0, 1, "(]")]
Seed: TypeAlias = Whole | np.random.Generator | np.random.RandomState | None


def check_parameters(model: Any) -> None:
    """Raise a ValueError for the first declared parameter that breaks its annotation."""
    if dataclasses.is_dataclass(model):
        for field in dataclasses.fields(model):
            if (value := getattr(model, field.name)) is not field.default:
                check_parameter(field.name, value, field.type)


def check_parameter(name: str, value: object, rule: Any) -> None:
    """Raise a ValueError unless `value` meets `rule`, which is a type annotation."""
    if not _meets(value, rule):
        raise ValueError(f"{name} is {value!r} but must be {_in_words(rule)}.")


def _meets(value: Any, rule: Any) -> bool:
    origin, parts = get_origin(rule), get_args(rule)
    if origin in (Union, UnionType):
        return any(_meets(value, part) for part in parts)
    if origin is Annotated:
        return _meets(value, parts[0]) and value in parts[1]
    if origin is Literal:
        return any(isinstance(value, type(part)) and value == part for part in parts)
    if rule is Any:
        return True
    if isinstance(value, bool | np.bool_):  # Python counts True as a number; a user does not
        return rule is bool
    kind = {int: Integral, float: Real}.get(rule, origin or rule)
    return isinstance(value, kind)


def _in_words(rule: Any) -> str:
    origin, parts = get_origin(rule), get_args(rule)
    if origin in (Union, UnionType):
        return ", or ".join(_in_words(part) for part in parts)
    if origin is Annotated:
        return f"{_in_words(parts[0])} {parts[1]}"
    if origin is Literal:
        return " or ".join(repr(part) for part in parts)
    plain = {int: "a whole number", float: "a number", bool: "True or False", NoneType: "None"}
    return plain.get(rule) or f"a {(origin or rule).__name__}"
