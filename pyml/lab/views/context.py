"""What a view is given. Each part is worked out only if the view asks for it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pyml.lab.dataset import Dataset
from pyml.lab.fitting import Fit, fit_scene
from pyml.lab.planes import Plane, plane_for
from pyml.lab.recipes import entry_of, recipe_for, starting_params
from pyml.lab.surface import paint
from pyml.lab.workbench import Scene, Workbench

_Value = TypeVar("_Value")


class Context:
    def __init__(self, bench: Workbench, scene: Scene, window: dict[str, Any]) -> None:
        self.bench = bench
        self.scene = scene
        self._window = window
        # The page draws the view again when one of these changes, and not otherwise.
        self.reads: set[str] = set()

    @property
    def data(self) -> Dataset:
        return self.bench.dataset(self.scene)

    @property
    def fit(self) -> Fit:
        return self.bench.fit(self.scene)

    @property
    def window(self) -> dict[str, Any]:
        """What the stage shows: see `surface`."""
        self.reads.add("window")
        return self._window

    @property
    def plane(self) -> Plane:
        self.reads.add("plane")
        return plane_for(self.scene, self.data)

    @property
    def focus(self) -> dict[str, Any] | None:
        """The row, {"row": …}, or the place, {"x": …, "y": …}, that the user singled out."""
        self.reads.add("focus")
        return self.scene.get("focus")

    @property
    def params(self) -> dict[str, Any]:
        """The value of each of the model's settings, given or not."""
        entry, task = entry_of(self.scene), self.scene["task"]
        defaults = entry.estimator(task)(**entry.defaults).get_params()
        return dict(defaults | starting_params(entry, task) | self.scene["model"]["params"])

    def scene_with(self, **params: Any) -> Scene:
        model = self.scene["model"]
        return self.scene | {"model": model | {"params": model["params"] | params}}

    def model(self, **params: Any) -> Any:
        """The scene's model with these parameters changed, unfitted. It takes the dataset's X."""
        return recipe_for(self.scene_with(**params), self.data).model

    def refit(self, **params: Any) -> Fit:
        return fit_scene(self.scene_with(**params), self.data)

    def paint(self, fit: Fit, side: int = 96) -> dict[str, Any]:
        """A fit's surface over the stage's window, for a `Thumbnail` or an `Overlay`."""
        window = self.window | {"width": side, "height": side}
        classes = fit.model.classes_.tolist() if fit.data.classify else []
        where = {"x": window["x"], "y": window["y"], "classes": classes}
        return paint(fit, self.plane, window) | where

    def remembered(self, slot: str, make: Callable[[], _Value], *key: object) -> _Value:
        """`make()`, kept for as long as the data, the model and `key` stay the same."""
        whole = self.data, self.scene["model"], self.scene.get("scale"), key
        return self.bench.remembered(f"view {slot}", whole, make)


def pick(value: Any, choices: Sequence[_Value], default: int = 0) -> _Value:
    """The option's value if this data has such a choice, or else the choice at `default`."""
    return choices[choices.index(value) if value in choices else default]
