"""What charts and the stage's overlay are drawn with.

Every coordinate is a number: a category lies at its position in the axis's list. Coordinates are
broadcast against each other, so any of them may be a single number.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from pyml.lab.views.figure import Part

Role: TypeAlias = Literal["model", "train", "test", "truth", "baseline", "problem", "ink", "muted"]

MOST_ITEMS = 2000  # in one mark, or along one line; more are slow to draw and show nothing new


@dataclass(kw_only=True)
class Mark(Part):
    name: str = ""  # in the legend
    color: Role | int = "model"  # a number picks from the colours for series
    classes: ArrayLike | None = None  # one class label, or one for each item; overrides `color`
    dashed: bool = False
    opacity: float | None = None

    _numbers: ClassVar[tuple[str, ...]] = ()  # the fields with a number for each item
    _texts: ClassVar[tuple[str, ...]] = ()

    def plain(self) -> dict[str, Any]:
        given = {
            name: np.asarray(value, dtype=float if name in self._numbers else None)
            for name in (*self._numbers, *self._texts, "classes")
            if (value := getattr(self, name)) is not None
        }
        together = np.broadcast_arrays(*map(np.atleast_1d, given.values()))
        items = {name: self._flat(name, each) for name, each in zip(given, together, strict=True)}
        sent: dict[str, Any] = items | {n: items[n].tolist() for n in self._texts if n in items}
        if "classes" in items:
            labels, codes = np.unique(items["classes"], return_inverse=True)
            sent["classes"] = {"labels": labels.tolist(), "codes": codes}
        return self._settings(given) | sent

    def _settings(self, but: dict[str, Any]) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name not in but}
        return own | {"kind": type(self).__name__.lower()}

    def _flat(self, name: str, values: Any) -> Any:
        return _thinned(values.ravel())


@dataclass
class _Path(Mark):
    """NaN breaks the path. Coordinates with two dimensions give one path for each row."""

    def _flat(self, name: str, values: Any) -> Any:
        if values.ndim == 1:  # with its breaks lost, a thinned path would join what is apart
            return _thinned(values) if self._unbroken() else values
        values = _thinned(values)
        gap = np.full((len(values), 1), np.nan) if name in self._numbers else values[:, -1:]
        return np.hstack([values, gap]).ravel()

    def _unbroken(self) -> bool:
        return not any(np.isnan(np.asarray(getattr(self, n), float)).any() for n in self._numbers)


@dataclass
class Points(Mark):
    x: ArrayLike
    y: ArrayLike
    size: ArrayLike = 3  # the radius in pixels
    rows: ArrayLike | None = None  # rows of the dataset, which links the points to the focus
    tips: ArrayLike | None = None  # shown under the pointer
    hollow: bool = False

    _numbers = ("x", "y", "size", "rows")
    _texts = ("tips",)


@dataclass
class Line(_Path):
    x: ArrayLike
    y: ArrayLike
    width: float = 2
    stepped: bool = False  # each y holds until the next x

    _numbers = ("x", "y")


@dataclass
class Band(_Path):
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike

    _numbers = ("x", "low", "high")


@dataclass
class Shape(_Path):
    """A closed, tinted outline, such as an ellipse."""

    x: ArrayLike
    y: ArrayLike
    width: float = 1.5  # of the outline

    _numbers = ("x", "y")


@dataclass
class Bars(Mark):
    at: ArrayLike
    value: ArrayLike
    base: ArrayLike = 0
    width: ArrayLike = 0.7  # in the axis's units, where categories are 1 apart
    horizontal: bool = False

    _numbers = ("at", "value", "base", "width")


@dataclass
class Segments(Mark):
    x1: ArrayLike
    y1: ArrayLike
    x2: ArrayLike
    y2: ArrayLike
    width: float = 1.5
    arrow: bool = False

    _numbers = ("x1", "y1", "x2", "y2")


@dataclass
class Rects(Mark):
    x1: ArrayLike
    y1: ArrayLike
    x2: ArrayLike
    y2: ArrayLike
    hollow: bool = False
    width: float = 1  # of the outline

    _numbers = ("x1", "y1", "x2", "y2")


@dataclass
class Labels(Mark):
    x: ArrayLike
    y: ArrayLike
    text: ArrayLike
    anchor: Literal["start", "middle", "end"] = "middle"
    dy: float = 0  # in pixels, downwards

    _numbers = ("x", "y")
    _texts = ("text",)


@dataclass(kw_only=True)
class Rule(Mark):
    """A line right across, at `x` or at `y`. With `option`, dragging it sets that option."""

    x: ArrayLike | None = None
    y: ArrayLike | None = None
    option: str | None = None

    _numbers = ("x", "y")


@dataclass
class Heat(Mark):
    """`values[row, column]`, with row 0 at the start of the y axis."""

    values: ArrayLike
    x: tuple[float, float] | None = None  # the outer edges; without them, cells are categories
    y: tuple[float, float] | None = None
    text: ArrayLike | None = None  # for each cell
    diverging: bool = False  # about zero
    sides: tuple[Any, Any] | None = None  # the classes whose colours are below and above zero
    limits: tuple[float, float] | None = None  # the values with the palest and deepest colour

    def plain(self) -> dict[str, Any]:
        values = np.asarray(self.values, dtype=float)
        height, width = values.shape
        return self._settings({}) | {
            "values": values,
            "width": width,
            "height": height,
            "x": self.x or (-0.5, width - 0.5),
            "y": self.y or (-0.5, height - 0.5),
            "text": None if self.text is None else np.ravel(self.text).tolist(),
            "classes": None,
        }


def _thinned(values: Any) -> Any:
    """Evenly spaced along the last dimension, keeping both ends."""
    count = values.shape[-1]
    if count <= MOST_ITEMS:
        return values
    return values[..., np.linspace(0, count - 1, MOST_ITEMS).round().astype(np.intp)]
