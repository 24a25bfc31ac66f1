"""What a view returns, and how it becomes plain values for the page."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any

from pyml.lab.catalogue.entries import Setting, Value


@dataclass
class Part:
    """Any piece of a figure. The page gets its fields, and its class's name as `kind`."""

    def plain(self) -> dict[str, Any]:
        own = {each.name: _plain(getattr(self, each.name)) for each in fields(self)}
        return own | {"kind": type(self).__name__.lower()}


@dataclass(kw_only=True)
class Panel(Part):
    """Drawn by the module of web/src/dock/views/panels/ that has its name in lower case."""

    title: str = ""
    weight: float = 1  # its share of the width


@dataclass
class Action(Part):
    """A button. `params` are merged into the scene's, or start afresh if there is a `model`."""

    label: str
    _: KW_ONLY
    model: str | None = None
    params: Mapping[str, Value] | None = None
    options: Mapping[str, Value] | None = None


@dataclass
class Steps(Part):
    """Asks for the play, step and scrub control, which sets the option `step`."""

    count: int
    at: int  # the one drawn, from 0 to count - 1
    label: str = "Step"
    first: int = 1  # the number shown for step 0

    @classmethod
    def of(cls, step: int | None, count: int, label: str = "Step", first: int = 1) -> "Steps":
        """At `step`, or at the last if that is None or past the end."""
        return cls(count, count - 1 if step is None else min(step, count - 1), label, first)


@dataclass
class Overlay(Part):
    """Marks in the stage's coordinates, and a surface from `Context.paint` to replace its own."""

    marks: Sequence[Part] = ()
    surface: dict[str, Any] | None = None
    shows: str = ""  # what the surface is, such as "member 3", for the stage to say


@dataclass
class Figure(Part):
    sentence: str  # what to notice
    panels: Sequence[Panel] = ()
    _: KW_ONLY
    note: str = ""  # small print, such as which rows were judged
    controls: Sequence[Setting] = ()  # added to the view's own, or replacing those of their names
    options: Mapping[str, Value] = field(default_factory=dict)  # values that the view chose itself
    actions: Sequence[Action] = ()
    steps: Steps | None = None
    overlay: Overlay | None = None
    progress: float | None = None  # the share done, in a figure that is still filling in


def plain_setting(setting: Setting) -> dict[str, Any]:
    return {
        "control": setting.control,
        "name": setting.name,
        "label": setting.label,
        "help": setting.help,
        "options": [{"value": v, "words": setting.words.get(v)} for v in setting.values],
        "more": setting.more,
        "needs": setting.needs,
        "when": [{"name": name, "values": values} for name, values in setting.when.items()],
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Part):
        return value.plain()
    if isinstance(value, Setting):
        return plain_setting(value)
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return value
