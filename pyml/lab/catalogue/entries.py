"""What a row of the catalogue holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal, TypeAlias

Task: TypeAlias = Literal["classification", "regression"]
Trait: TypeAlias = Literal[
    "two classes",
    "many classes",
    "a threshold",
    "a known truth",
    "only numbers",
    "no negatives",
    "whole numbers",
]
# A parameter as a scene holds it. JSON has no infinity, so that is the string "inf".
Value: TypeAlias = float | str | bool | None


@dataclass(frozen=True)
class Setting:
    """One control. A slider stops at `values`, a menu lists them, and a switch needs none."""

    control: Literal["slider", "menu", "switch"]
    name: str
    label: str
    help: str
    values: Sequence[Value] = ()
    words: Mapping[Value, str] = field(default_factory=dict)  # how values are shown
    more: bool = False  # folded away until asked for
    when: Mapping[str, Sequence[Value]] = field(default_factory=dict)  # shown only for these
    needs: Trait | None = None  # and only for such data
    task: Task | None = None  # and only for this task


def slider(name: str, label: str, values: Sequence[Value], help: str, **rest: Any) -> Setting:
    return Setting("slider", name, label, help, values, **rest)


def menu(name: str, label: str, words: Mapping[Value, str], help: str, **rest: Any) -> Setting:
    return Setting("menu", name, label, help, list(words), words, **rest)


def switch(name: str, label: str, help: str, **rest: Any) -> Setting:
    return Setting("switch", name, label, help, **rest)


def decades(low: int, high: int) -> list[Value]:
    """1, 2, 5, 10, 20, … from 10^low to 10^high."""
    steps = [float(f"{digit}e{power}") for power in range(low, high) for digit in (1, 2, 5)]
    return [*steps, float(f"1e{high}")]


@dataclass(frozen=True)
class Extension:
    """Settings that are not plain parameters: they wrap the model, or depend on the data."""

    settings: Sequence[Setting]
    defaults: Mapping[str, Value]
    wrap: Callable[..., Any]  # (model, dataset, **values) → model


@dataclass(frozen=True)
class Diet:
    """How a model takes the columns of a table."""

    # A 0/1 column for each value; the same without the first; or one column of codes.
    categories: Literal["one-hot", "contrasts", "codes"] = "one-hot"
    # Every word, in a sparse matrix; or only the commonest, in a dense one.
    words: Literal["counts", "tf-idf", "few"] = "few"
    gaps: bool = False  # whether it handles missing values itself
    raw: bool = False  # whether it does all of its own preparation


@dataclass(frozen=True)
class Entry:
    module: str  # within pyml, where the classes can be imported from
    names: Mapping[Task, str]  # the class for each task
    title: str
    family: str  # its heading in the picker
    about: str
    settings: Sequence[Setting] = ()
    defaults: Mapping[str, Any] = field(default_factory=dict)  # where the page's differ
    extensions: Sequence[Extension] = ()
    needs_scaling: bool = False  # whether a table's columns are standardised for it
    diet: Diet = Diet()
    quick_rows: int = 20_000  # with more training rows than about this, one waits long for it
    variant: str = ""  # entries with one title share a place in the picker, and differ by this
    needs: Trait | None = None  # offered only for such data

    def estimator(self, task: Task) -> Any:
        """The class, imported only now so that the page starts sooner."""
        return getattr(import_module(f"pyml.{self.module}"), self.names[task])


def classifier(name: str) -> dict[Task, str]:
    return {"classification": name}


def regressor(name: str) -> dict[Task, str]:
    return {"regression": name}


def both(stem: str) -> dict[Task, str]:
    return classifier(f"{stem}Classifier") | regressor(f"{stem}Regressor")
