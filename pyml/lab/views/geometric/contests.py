"""One machine of a support vector model at a time. With several classes the user picks it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.lab.boundary import trace_boundary
from pyml.lab.catalogue.entries import Setting, menu
from pyml.lab.fitting import Fit
from pyml.lab.recipes import Recipe
from pyml.lab.surface import answers_on, centres
from pyml.lab.views import Band, Context, Line, Mark, Segments, pick
from pyml.lab.views.sampling import sampling_note, some_of
from pyml.multiclass.votes import class_pairs

MACHINES = ["SVC", "SVR"]
SIDE = 96  # of the grid on which margins are traced


@dataclass(frozen=True)
class Contest:
    model: Any  # an SVR, or an SVC on two classes
    sides: list[Any]  # the labels that score below and above 0; None is all the other classes
    rows: Indices  # the rows of the dataset that take part, or a sample of them
    Z: Matrix  # as the model sees them
    targets: Labels  # y, or whether a row is on the upper side
    beta: Vector
    note: str
    controls: list[Setting]
    options: dict[str, int]


def contest_of(context: Context, machine: Any, most_rows: int) -> Contest:
    """`machine` is the user's choice from the menu in the result's `controls`."""
    return context.remembered(
        "contest", lambda: _contest(context.fit, machine, most_rows), machine, most_rows
    )


def _contest(fit: Fit, machine: Any, most_rows: int) -> Contest:
    data, model = fit.data, fit.core
    targets: Labels = data.training[1]
    members, sides, controls, options = np.arange(len(targets)), [], [], {}
    if data.classify:
        choices = _choices(model)
        machine = pick(machine, range(len(choices)))
        sides, model = choices[machine], _two_class_model(model, machine)
        if sides[0] is not None:
            members = np.flatnonzero((targets == sides[0]) | (targets == sides[1]))
        targets = targets == sides[1]
        if len(choices) > 1:
            words: dict[Any, str] = dict(enumerate(map(_title, choices)))
            controls, options = [menu("machine", "Machine", words, "")], {"machine": machine}
    beta = np.zeros(len(targets))
    beta[model.support_] = model.dual_coef_[0]
    used = members[some_of(len(members), most_rows)]
    rows, note = np.flatnonzero(data.train)[used], sampling_note(len(used), len(members))
    Z = fit.inputs(data.X[rows])
    return Contest(model, sides, rows, Z, targets[used], beta[used], note, controls, options)


def _choices(model: Any) -> list[list[Any]]:
    labels = model.classes_.tolist()
    if len(labels) < 2:
        raise ValueError("A margin lies between two classes. Add points of a second one.")
    if hasattr(model, "estimators_") and len(labels) > 2:
        return [[None, label] for label in labels]
    return [[labels[first], labels[second]] for first, second in class_pairs(len(labels))]


def _two_class_model(model: Any, machine: int) -> Any:
    if hasattr(model, "estimators_"):
        return model.estimators_[machine].pair_model(0, 1)
    return model.pair_model(*class_pairs(len(model.classes_))[machine])


def _title(sides: list[Any]) -> str:
    return f"{sides[1]} against the rest" if sides[0] is None else f"{sides[0]} against {sides[1]}"


def _as_fit(context: Context, model: Any) -> Fit:
    """A model of the prepared columns, as a fit that can be painted."""
    return Fit(context.data, Recipe(context.fit.recipe.preparation, model))


def surface_of(context: Context, model: Any, sides: list[Any]) -> dict[str, Any] | None:
    """One machine's own picture, unless it is against the rest, who have no one colour."""
    if None in sides:
        return None
    return context.paint(_as_fit(context, model), 128) | {"classes": sides}


def margin_marks(context: Context, model: Any, sides: list[Any]) -> list[Mark]:
    """For the stage: a classifier's lines f = −1, 0 and 1, or a regressor's curve in its tube."""
    window, plane, fit = context.window, context.plane, _as_fit(context, model)
    xs, ys = centres(window["x"], SIDE), centres(window["y"], SIDE)
    if not context.data.classify:
        if len(plane.axes) > 1:
            return []
        xs = np.linspace(window["x"][0], window["x"][1], 2 * SIDE)
        curve = fit.model.predict(plane.rows_at(xs, xs))
        low, high = curve - model.epsilon, curve + model.epsilon
        return [Band(xs, low, high), Line(xs, [low, high], width=1, dashed=True)]
    answers = answers_on(fit, plane, xs, ys)
    if answers is None:
        return []
    scores = answers.decision_function()
    return [
        Segments(*level_line(scores - level, window), classes=side, color="ink", width=width)
        for level, side, width in [(-1, sides[0], 1.5), (1, sides[1], 1.5), (0, None, 2)]
        if scores.min() < level < scores.max()
    ]


def level_line(above: Vector, window: dict[str, Any]) -> tuple[Vector, Vector, Vector, Vector]:
    """The segments along which values on a SIDE × SIDE grid over the window change sign."""
    codes = (above > 0).astype(np.intp).reshape(SIDE, SIDE)
    shares = trace_boundary(codes, lambda at, code: (2 * code - 1) * above[at]) / SIDE
    lows, highs = np.array([window["x"], window["y"]] * 2, dtype=float).T
    x1, y1, x2, y2 = (lows + shares * (highs - lows)).T
    return x1, y1, x2, y2
