"""The request that judges conditions, which the page has parsed into trees."""

import math
import operator
from collections.abc import Callable
from typing import Any

from pyml.lab.lessons.quantities import Quantities
from pyml.lab.workbench import Scene, Workbench

Tree = dict[str, Any]

_SLACK = 1e-9  # so that 1 − 0.9 counts as 10%


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _equal(a: Any, b: Any) -> bool:
    if _is_number(a) and _is_number(b):
        return math.isclose(a, b, rel_tol=_SLACK, abs_tol=1e-15)
    return bool(a == b)


_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a / b if b else None,
    "abs": abs,
    "<": lambda a, b: a < b and not _equal(a, b),
    ">": lambda a, b: a > b and not _equal(a, b),
    "<=": lambda a, b: a < b or _equal(a, b),
    ">=": lambda a, b: a > b or _equal(a, b),
    "~": lambda a, b, half_digit: abs(a - b) <= half_digit * (1 + _SLACK),
}
_ON_ANYTHING: dict[str, Callable[..., Any]] = {
    "=": _equal,
    "!=": lambda a, b: not _equal(a, b),
    "or": lambda a, b: bool(a or b),
    "has": lambda whole, part: isinstance(whole, str | list) and str(part) in whole,
}


def judge(
    bench: Workbench, scene: Scene, trees: list[Tree], module: str | None = None
) -> dict[str, Any]:
    """Whether each tree holds, and the values that they name. `module` has the scene's view."""
    quantities = Quantities(bench, scene, module)
    values: dict[str, Any] = {}

    def worth(tree: Tree) -> Any:
        if "value" in tree:
            return tree["value"]
        if "name" in tree:
            if tree["name"] not in values:
                values[tree["name"]] = quantities.value(tree["name"])
            return values[tree["name"]]
        parts = [worth(part) for part in tree["of"]]
        if tree["op"] in _ON_ANYTHING:
            return _ON_ANYTHING[tree["op"]](*parts)
        return _ON_NUMBERS[tree["op"]](*parts) if all(map(_is_number, parts)) else None

    return {"holds": [bool(worth(tree)) for tree in trees], "values": values}
