"""An estimator as the call that builds it, and a value as Python source."""

import inspect
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyml.base import BaseEstimator
from pyml.lab.preparation import Texts
from pyml.model_selection import KFold
from pyml.pipeline import Pipeline

WIDTH = 88
INDENT = "    "


@dataclass
class Call:
    module: str  # within the library, such as "linear_model"
    name: str
    params: dict[str, Any] = field(default_factory=dict)  # those that are not at their default
    args: list[Any] = field(default_factory=list)


def chain(*steps: Call) -> Call:
    """One flat pipeline, or the step itself if there is only one."""
    flat = [s for step in steps for s in (step.args if step.name == "make_pipeline" else [step])]
    return flat[0] if len(flat) == 1 else Call("pipeline", "make_pipeline", args=flat)


def call_of(value: Any, names: Sequence[str | int]) -> Any:
    """The value with a Call for each estimator in it. `names` are those of X's columns."""
    if isinstance(value, Pipeline):
        # A script's text columns hold the texts themselves.
        return chain(*(call_of(s, names) for _, s in value.steps if not isinstance(s, Texts)))
    if isinstance(value, list | tuple):
        return type(value)(call_of(item, names) for item in value)
    if isinstance(value, KFold):
        return folds_call(value)
    if not isinstance(value, BaseEstimator):
        return value
    kind = type(value)
    declared = inspect.signature(kind).parameters
    call = Call(_public_module(kind), kind.__name__)
    for name, given in value.get_params(deep=False).items():
        if name == "transformers":
            call.args.append([_named_part(part, names) for part in given])
        elif repr(given) != repr(declared[name].default):
            call.params[name] = call_of(given, names)
    _drop_idle(call)
    return call


def folds_call(folds: KFold) -> Call:
    params = {"shuffle": folds.shuffle, "random_state": folds.random_state}
    return Call("model_selection", type(folds).__name__, params, [folds.n_splits])


def calls_in(value: Any) -> Iterator[Call]:
    if isinstance(value, Call):
        yield value
        value = [*value.args, *value.params.values()]
    if isinstance(value, list | tuple):
        for item in value:
            yield from calls_in(item)


def spell(value: Any, before: str = "", depth: int = 0) -> str:
    """Source for `value` after `before`: on one line if that fits, else with an item a line."""
    margin, (opening, items, closing) = INDENT * depth, _parts(value)
    line = margin + before + literal(value)
    if len(line) < WIDTH or not items:
        return line
    if isinstance(value, list) and not any(isinstance(v, Call | tuple) for v in value):
        inner = filled([literal(item) for item in value], depth + 1)
    else:
        inner = [spell(item, label, depth + 1) + "," for label, item in items]
    return "\n".join([margin + before + opening, *inner, margin + closing])


def filled(items: list[str], depth: int = 1) -> list[str]:
    """Lines that each hold as many of the items as fit."""
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + len(item) + 2 <= WIDTH:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{INDENT * depth}{item},")
    return lines


def literal(value: Any) -> str:
    """Source on one line. Users' text gets into a script only through here."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str):
        text = repr(value)
        return text if '"' in value or "'" in value else f'"{text[1:-1]}"'
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
    opening, items, closing = _parts(value)
    if not opening:
        return repr(value)
    comma = "," * (isinstance(value, tuple) and len(value) == 1)
    return opening + ", ".join(label + literal(item) for label, item in items) + comma + closing


def _parts(value: Any) -> tuple[str, list[tuple[str, Any]], str]:
    """The brackets of a compound value, and between them each item with what precedes it."""
    if isinstance(value, Call):
        named = [(f"{name}=", item) for name, item in value.params.items()]
        return f"{value.name}(", [("", item) for item in value.args] + named, ")"
    if isinstance(value, dict):
        return "{", [(f"{literal(key)}: ", item) for key, item in value.items()], "}"
    if isinstance(value, list | tuple):
        opening, closing = ("[", "]") if isinstance(value, list) else ("(", ")")
        return opening, [("", item) for item in value], closing
    return "", [], ""


def _named_part(given: tuple[str, Any, Any], names: Sequence[str | int]) -> tuple[str, Any, Any]:
    label, part, columns = given
    chosen = names[columns] if isinstance(columns, int) else [names[c] for c in columns]
    return label, call_of(part, names), chosen


def _public_module(kind: type) -> str:
    package = kind.__module__.split(".")[1]
    return "feature_extraction.text" if package == "feature_extraction" else package


def _drop_idle(call: Call) -> None:
    """Leave out what the page passes but these settings do not use."""
    params = call.params
    if call.module == "svm":
        params.pop("decision_function_shape", None)
        if params.get("kernel") not in ("poly", "sigmoid"):
            params.pop("coef0", None)
    if call.module == "neural_network" and params.get("solver") == "lbfgs":
        params.pop("learning_rate_init", None)
    draws = any(value in ("gd", "sgd", "lsh", "cv") for value in params.values())
    if call.module in ("linear_model", "svm", "neighbors") and not draws:
        params.pop("random_state", None)
    if call.module == "dummy" and "strategy" not in params:
        params.pop("random_state", None)
