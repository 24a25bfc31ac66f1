"""Estimators made of a list of named parts: pipelines, column transformers, committees.

    Pipeline([("scale", StandardScaler()), ("svc", SVC())])

A part is reached as the parameter `svc`, and what lies inside it as `svc__C`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any, ClassVar, TypeVar, cast

from pyml.base import BaseEstimator

_Method = TypeVar("_Method", bound=Callable[..., Any])


class Bunch(dict[str, Any]):
    """A dictionary whose keys can also be read as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"There is no {name!r} here, only: {', '.join(self)}.")
        return self[name]


class Composite(BaseEstimator):
    """The parameter that `_parts_parameter` names is a list of `(name, part, …)` tuples."""

    _parts_parameter: ClassVar[str] = "estimators"
    _entry_fields: ClassVar[tuple[str, ...]] = ("name", "estimator")

    def _entries(self) -> list[Any]:
        """The entries that have the right form. Only `_check_parts` complains of the others."""
        entries = getattr(self, self._parts_parameter)
        if not isinstance(entries, list | tuple):
            return []
        return [entry for entry in entries if self._is_entry(entry)]

    def _is_entry(self, entry: Any) -> bool:
        return (
            isinstance(entry, list | tuple)
            and len(entry) == len(self._entry_fields)
            and isinstance(entry[0], str)
        )

    def _parts(self) -> dict[str, Any]:
        return super()._parts() | {entry[0]: entry[1] for entry in self._entries()}

    def _replace_part(self, name: str, part: Any) -> None:
        # A new list, since the old one is the caller's.
        entries = [(name, part, *old[2:]) if old[0] == name else old for old in self._entries()]
        setattr(self, self._parts_parameter, entries)

    def _check_parts(self, *words: str | None) -> None:
        """Check the list's form. A part is an estimator or one of `words`, such as "drop"."""
        parameter, entries = self._parts_parameter, self._entries()
        given = getattr(self, parameter)
        if not entries or len(entries) != len(given):
            form = ", ".join(self._entry_fields)
            raise ValueError(f"{parameter} is {given!r} but must be a list of ({form}) tuples.")
        taken = set(self.get_params(deep=False))
        for name, part, *_ in entries:
            if name in taken or "__" in name:
                raise ValueError(
                    f"{parameter} cannot use the name {name!r}. Give each part a name of its own "
                    'that is not a parameter\'s and holds no "__".'
                )
            taken.add(name)
            if isinstance(part, type):
                raise ValueError(f"{name!r} is a class. Write {part.__name__}() to make one.")
            if not hasattr(part, "fit") and part not in words:
                others = "".join(f", or {word!r}" for word in words)
                raise ValueError(f"{name!r} is {part!r} but must be an estimator{others}.")

    def _params_by_part(self, params: dict[str, Any]) -> dict[str, dict[str, Any]]:
        """Sort fit parameters written `part__name` into one dictionary for each part."""
        sorted_out: dict[str, dict[str, Any]] = {entry[0]: {} for entry in self._entries()}
        for key, value in params.items():
            part, _, name = key.partition("__")
            if not name or part not in sorted_out:
                raise ValueError(
                    f"{type(self).__name__} cannot tell which part {key!r} is for. Write it as "
                    f"part__{name or key}, where part is one of: {', '.join(sorted_out)}."
                )
            sorted_out[part][name] = value
        return sorted_out


def name_parts(parts: Sequence[Any]) -> list[str]:
    """Each part's class in lower case, numbered where it occurs more than once."""
    kinds = [part if isinstance(part, str) else type(part).__name__.lower() for part in parts]
    totals = Counter(kinds)
    return [
        kind if totals[kind] == 1 else f"{kind}-{kinds[: place + 1].count(kind)}"
        for place, kind in enumerate(kinds)
    ]


def offered_if(condition: Callable[[Any, str], bool]) -> Callable[[_Method], _Method]:
    """Let a method exist only where `condition(self, its name)` holds, so `hasattr` is truthful."""

    def decorate(method: _Method) -> _Method:
        return cast(_Method, _Conditional(method, condition))

    return decorate


class _Conditional:
    def __init__(self, method: Callable[..., Any], condition: Callable[[Any, str], bool]) -> None:
        self.method, self.condition = method, condition

    def __get__(self, model: Any, owner: type | None = None) -> Any:
        if model is None:
            return self.method
        name = self.method.__name__
        if not self.condition(model, name):
            raise AttributeError(
                f"This {type(model).__name__} has no {name}, because what it holds or how it is "
                "set up does not allow one."
            )
        return MethodType(self.method, model)
