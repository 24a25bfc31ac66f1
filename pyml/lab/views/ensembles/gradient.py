"""Gradient boosting round by round: what each tree is fitted to, and the loss that results."""

from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Vector
from pyml.ensemble.tree_ensemble import as_estimators
from pyml.lab.catalogue.entries import menu
from pyml.lab.planes import Slice
from pyml.lab.surface import answers_on, centres
from pyml.lab.views import (
    Axis,
    Chart,
    Context,
    Figure,
    Heat,
    Line,
    Mark,
    Overlay,
    Points,
    Rule,
    Segments,
    Steps,
    pick,
    view,
)
from pyml.lab.views.ensembles.kinds import GRADIENT_BOOSTED
from pyml.lab.views.error_curves import curve, curves, judged_note, train_and_test
from pyml.lab.views.row_marks import marks_on_rows, row_places
from pyml.lab.views.sampling import some_of
from pyml.lab.views.spelling import counted
from pyml.lab.views.stand_ins import standing_in, surface_of
from pyml.lab.views.trees.diagram import Diagram
from pyml.tree import DecisionTreeRegressor

MOST_POINTS = 1000
SIDE = 96
LOSSES = {
    "log_loss": "Log loss",
    "squared_error": "Half the squared error",
    "absolute_error": "Absolute error",
    "quantile": "Quantile loss",
}
RESIDUALS = {
    "log_loss": "1 or 0, for being {}, minus its probability so far",
    "squared_error": "the target minus the prediction so far",
    "absolute_error": "+1 above the prediction so far, and −1 below",
    "quantile": "q above the prediction so far, and q − 1 below",
}


@view("pseudo-residuals", "Round by round", tab="inside", models=GRADIENT_BOOSTED, order=10)
def residuals(
    context: Context, step: int | None = None, node: str | None = None, label: str | None = None
) -> Figure:
    fit, data, model = context.fit, context.data, _booster(context)
    steps, outputs = Steps.of(step or 0, len(model.train_loss_) - 1, "Round"), len(model.baseline_)
    labels = [str(each) for each in model.classes_[-outputs:]] if data.classify else [""]
    label = pick(label, labels)
    output, rows = labels.index(label), data.train.nonzero()[0]
    rows = rows[some_of(len(rows), MOST_POINTS)]
    X = fit.inputs(data.X[rows])
    pulls = model.pseudo_residuals(X, data.y[rows], steps.at)[:, output]
    # Against a fixed size, so that the residuals are seen to shrink from round to round.
    unit = 1 if data.classify else np.abs(model.pseudo_residuals(X, data.y[rows], 0)).max() or 1
    sizes = np.sqrt(np.minimum(np.abs(pulls) / unit, 1))
    alone = model.trees_.one(steps.at * outputs + output)
    (tree,) = as_estimators(alone, DecisionTreeRegressor(), model)
    diagram = Diagram(context, tree, node)
    early = model.truncated(steps.at + 1)
    marks = diagram.marks()
    if not data.classify and len(context.plane.axes) == len(data.fields) == 1:
        before = early.predict(X) - model.learning_rate * tree.predict(X)
        x = data.X[rows, 0]
        marks.append(Segments(x, before, x, data.y[rows], color="muted", width=1, opacity=0.6))
    else:
        marks += marks_on_rows(context, rows, 12 * sizes, by_class=True, opacity=0.35)
    choices: dict[Any, str] = {each: each for each in labels}
    return Figure(
        "Each tree is fitted to the pseudo-residuals, which say where the model is still wrong. "
        f"Its answer, times {model.learning_rate:g}, is added.",
        [
            _fitted_to(context, tree, output, rows, pulls, sizes),
            diagram.panel(title=f"Tree {steps.at + 1}", weight=1.5),
        ],
        note=f"A pseudo-residual is {RESIDUALS[model.loss].format(label)}."
        + " A leaf's answer is the step that best lowers the loss."
        * (model.loss != "squared_error")
        + f" {MOST_POINTS:,} rows are shown." * (len(rows) < len(data.training[1])),
        controls=[menu("label", "Tree for", choices, "")] * (outputs > 1),
        options={"label": label} if outputs > 1 else {},
        steps=steps,
        overlay=Overlay(marks, surface_of(context, early), f"the fit after round {steps.at + 1}"),
    )


@view("boosting-loss", "Loss by round", tab="inside", models=GRADIENT_BOOSTED, order=12)
def loss(context: Context, step: int | None = None) -> Figure:
    fit, model = context.fit, _booster(context)

    def measure(X: Any, y: Labels) -> Vector:
        known = np.isin(y, model.classes_) if fit.data.classify else np.ones(len(y), dtype=bool)
        if not known.any():
            return np.full(len(model.train_loss_), np.nan)
        return np.asarray(model.staged_loss(X[known], y[known]))

    losses = context.remembered("boosting loss", lambda: train_and_test(fit, measure))
    count = len(model.train_loss_) - 1
    steps, numbers = Steps.of(step, count, "Round"), np.arange(count + 1)
    marks = [*curves(numbers, losses), Rule(x=steps.at + 1, color="muted")]
    if len(model.validation_loss_):
        marks.append(curve(numbers, model.validation_loss_, name="Held out to stop", color="ink"))
    sentence = "Training loss alone cannot say when to stop. Hold out test rows to see."
    if np.isfinite(test := losses.get("test", np.array([np.nan]))).all():
        best = int(test.argmin())
        marks.append(Points(best, test[best], 4, color="test"))
        sentence = (
            "The test loss is still falling, so more rounds may help."
            if best == count
            else f"The test loss is least after {counted(best, 'round')}. "
            "Later trees help only the training rows."
        )
    x_axis, y_axis = Axis("Round", format="integer"), Axis(LOSSES[model.loss], zero=True)
    surface = surface_of(context, model.truncated(steps.at + 1)) if steps.at + 1 < count else None
    return Figure(
        sentence,
        [Chart(x_axis, y_axis, marks, title="Mean loss as trees are added")],
        note=f"A smaller step size moves the best round later.{judged_note(fit.data)}",
        steps=steps,
        overlay=Overlay(surface=surface, shows=f"the fit after round {steps.at + 1}"),
    )


def _booster(context: Context) -> Any:
    if context.data.classify and len(context.fit.core.classes_) < 2:
        raise ValueError("With one class there is nothing to boost. Add points of another.")
    return context.fit.core


def _fitted_to(
    context: Context, tree: Any, output: int, rows: Indices, pulls: Vector, sizes: Vector
) -> Chart:
    """The residuals with the tree: along the one column, in the plane of two, or leaf by leaf."""
    fit, data, plane = standing_in(context.fit, tree), context.data, context.plane
    y_axis, title = Axis("Pseudo-residual"), "The residuals, and their tree"
    whole = isinstance(plane, Slice) and len(plane.axes) == len(data.fields)
    if not whole or any(axis["kind"] == "category" for axis in plane.axes):
        steps = fit.model.predict(data.X[rows])
        order, x = steps.argsort(kind="stable"), np.arange(1, len(rows) + 1)
        classes = data.y[rows[order]] if data.classify else None
        points = Points(x, pulls[order], 2.5, rows=rows[order], classes=classes, color="muted")
        line = Line(x, steps[order], stepped=True, name="The tree", color="ink")
        return Chart(
            Axis("Rows, leaf by leaf", format="integer"), y_axis, [points, line], title=title
        )
    window, names = context.window, [axis["name"] for axis in plane.axes]
    x_axis = Axis(names[0], domain=tuple(window["x"]))
    marks: list[Mark]
    if len(names) == 1:
        xs = centres(window["x"], 400)
        marks = [
            Rule(y=0, color="muted"),
            Points(data.X[rows, 0], pulls, 2.5, rows=rows, color="muted"),
            Line(xs, fit.model.predict(plane.rows_at(xs, xs)), stepped=True, name="The tree"),
        ]
        return Chart(x_axis, y_axis, marks, title=title)
    answers = answers_on(fit, plane, centres(window["x"], SIDE), centres(window["y"], SIDE))
    places = row_places(context, rows)
    assert answers is not None
    assert places is not None
    values, radii = answers.predict().reshape(SIDE, SIDE), 5 * sizes
    # A step towards a class has that class's colour. With over two, a step away from it is grey.
    classes = context.fit.core.classes_.tolist() if data.classify else []
    sides = (
        (classes[0] if len(classes) == 2 else None, classes[1 if len(classes) == 2 else output])
        if classes
        else None
    )
    pale = 2.5 * float(np.abs(values).max()) or 1
    x_span, y_span = tuple(window["x"]), tuple(window["y"])
    marks = [Heat(values, x=x_span, y=y_span, diverging=True, sides=sides, limits=(-pale, pale))]
    for name, side in {"Positive": pulls >= 0, "Negative": pulls < 0}.items():
        x, y = places[:, side]
        marks.append(Points(x, y, radii[side], hollow=name == "Negative", name=name, color="ink"))
    return Chart(x_axis, Axis(names[1], domain=tuple(window["y"])), marks, title=title)
