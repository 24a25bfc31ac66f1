"""Which shortcut serves which model.

The shortcuts for the models of `pyml.svm` live in `pyml.grid.svm`, and so on; that module is
imported the first time one of them is needed. The match is by exact type, since a subclass may
have changed the primitive.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeAlias, TypeVar

from pyml.arrays import Matrix
from pyml.grid.lattice import Grid

# Gives `model._raw(grid.points())`, or None where these settings allow no shortcut.
Shortcut: TypeAlias = Callable[[Any, Grid], Matrix | None]
_Function = TypeVar("_Function", bound=Shortcut)

_shortcuts: dict[type, Shortcut] = {}


def shortcut(*models: type) -> Callable[[_Function], _Function]:
    def register(function: _Function) -> _Function:
        _shortcuts.update(dict.fromkeys(models, function))
        return function

    return register


@cache
def find_shortcut(model: type) -> Shortcut | None:
    package, family, *_ = (*model.__module__.split("."), "")
    if package == "pyml" and find_spec(f"pyml.grid.{family}"):
        import_module(f"pyml.grid.{family}")
    return _shortcuts.get(model)
