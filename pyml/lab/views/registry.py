"""The `@view` decorator, and the list of views that it builds."""

import inspect
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, Literal, TypeAlias, TypeVar

from pyml.lab.catalogue.entries import Setting, Task, Trait, Value
from pyml.lab.views.context import Context
from pyml.lab.views.figure import Figure, plain_setting

Tab: TypeAlias = Literal["inside", "evaluate", "compare", "explain", "truth"]
Draw: TypeAlias = Callable[..., Figure | Iterator[Figure]]
_Draw = TypeVar("_Draw", bound=Draw)

PACKAGE = "pyml.lab.views"
_VIEWS: dict[str, "View"] = {}


@dataclass(frozen=True)
class View:
    draw: Draw
    name: str
    title: str
    tab: Tab
    task: Task | None = None  # None is both
    models: Sequence[str] = ()  # class names; none is every model
    needs: Sequence[Trait] = ()
    when: Mapping[str, Sequence[Value]] = field(default_factory=dict)  # for models with the setting
    controls: Sequence[Setting] = ()
    order: float = 50
    # Whether it runs in the second worker: always, or only where it must refit for lack of them.
    slow: bool | Literal["without test rows"] = False
    uses_model: bool = True  # if not, it outlasts a change of model, or a model's refusal
    follows_pointer: bool = False  # while the pointer is over the stage, it is the focus

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """The options are the function's parameters after the context."""
        _, *options = inspect.signature(self.draw).parameters.values()
        return {option.name: option.default for option in options}

    def figures(self, context: Context, options: dict[str, Any]) -> Iterator[Figure]:
        task, model = context.scene["task"], context.scene["model"]["name"]
        if self.task not in (None, task) or (self.models and model not in self.models):
            raise ValueError(f"This view does not apply to {model}.")
        known = {name: value for name, value in options.items() if self.accepts(name, value)}
        drawn = self.draw(context, **known)
        yield from [drawn] if isinstance(drawn, Figure) else drawn

    def listing(self) -> dict[str, Any]:
        """What the page knows of it before Python is up."""
        return {
            "name": self.name,
            "title": self.title,
            "tab": self.tab,
            "module": self.draw.__module__.removeprefix(f"{PACKAGE}."),
            "task": self.task,
            "models": list(self.models),
            "needs": list(self.needs),
            "when": [{"name": name, "values": values} for name, values in self.when.items()],
            "controls": [plain_setting(control) for control in self.controls],
            "defaults": self.defaults,
            "slow": self.slow,
            "followsPointer": self.follows_pointer,
            "usesModel": self.uses_model,
        }

    def accepts(self, name: str, value: Any) -> bool:
        """Options come from links too. One that cannot be meant takes its default."""
        if name not in self.defaults:
            return False
        control = next((each for each in self.controls if each.name == name), None)
        if name == "step":
            return isinstance(value, int) and value >= 0
        if control is None:
            return isinstance(value, int | float) or not isinstance(self.defaults[name], float)
        if value in control.values:
            return True
        if control.control == "switch":
            return isinstance(value, bool)
        numbers = [stop for stop in control.values if isinstance(stop, int | float)]
        if control.control == "menu" or not numbers:
            return not control.values
        whole = all(isinstance(stop, int) for stop in numbers)
        fits = isinstance(value, int if whole else int | float)
        return fits and min(numbers) <= value <= max(numbers)


def view(name: str, title: str, *, tab: Tab, **rest: Any) -> Callable[[_Draw], _Draw]:
    """Offer a function as a view. `rest` are the other fields of `View`."""

    def register(draw: _Draw) -> _Draw:
        if name in _VIEWS:
            raise TypeError(f'{_VIEWS[name].draw.__module__} already has a view named "{name}".')
        _VIEWS[name] = View(draw, name, title, tab, **rest)
        return draw

    return register


def find_view(module: str, name: str) -> View:
    import_module(f"{PACKAGE}.{module}")
    return _VIEWS[name]


def all_views() -> list[View]:
    for module in pkgutil.walk_packages(import_module(PACKAGE).__path__, f"{PACKAGE}."):
        import_module(module.name)
    return sorted(_VIEWS.values(), key=lambda each: (each.order, each.name))
