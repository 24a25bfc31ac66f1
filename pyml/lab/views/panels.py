"""The kinds of panel that most figures are made of."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from pyml.lab.views.figure import Action, Panel, Part
from pyml.lab.views.marks import Mark

Format: TypeAlias = Literal["number", "integer", "percent", "seconds", "p", "text", "class"]

_TEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


@dataclass
class Axis(Part):
    label: str
    _: KW_ONLY
    log: bool = False
    categories: Sequence[str] | None = None  # at 0, 1, 2, …; on the y axis, from the top down
    domain: tuple[float, float] | None = None  # without it, the axis spans the marks
    zero: bool = False  # whether it must reach 0
    format: Format = "number"


@dataclass
class Chart(Panel):
    x: Axis
    y: Axis
    marks: Sequence[Mark]  # the last is on top
    square: bool = False  # whether a unit is as long on both axes


@dataclass
class Column(Part):
    name: str
    values: Any  # a list or an array; None and NaN are blank
    format: Format = "number"  # a text among numbers is shown as it is
    _: KW_ONLY
    spread: Any = None  # shown after ±
    bars: bool = False

    def plain(self) -> dict[str, Any]:
        lists = {name: v.tolist() for name, v in vars(self).items() if isinstance(v, np.ndarray)}
        return super().plain() | lists


@dataclass
class Table(Panel):
    columns: Sequence[Column]
    _: KW_ONLY
    actions: Sequence[Action | None] = ()  # one for each row
    strong: Sequence[int] = ()  # the rows to stress
    faint: Sequence[int] = ()


@dataclass
class Text(Panel):
    paragraphs: Sequence[str]
    preformatted: bool = False  # lines that keep their spaces


@dataclass
class Formula(Panel):
    lines: Sequence[str]  # TeX


@dataclass
class Thumbnail(Part):
    caption: str
    surface: dict[str, Any] | None  # from `Context.paint`; None leaves a blank
    _: KW_ONLY
    note: str = ""
    action: Action | None = None
    strong: bool = False


@dataclass
class Thumbnails(Panel):
    items: Sequence[Thumbnail]
    points: bool = True  # whether the stage's training points are drawn on each


def tex_text(text: object) -> str:
    """A column's name or a label as TeX that shows it as it is."""
    return rf"\text{{{' '.join(str(text).split()).translate(_TEX_ESCAPES)}}}"
