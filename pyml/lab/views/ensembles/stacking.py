"""Stacking: the base models, the weight that each is given, and why that needs folds."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.arrays import Labels, Matrix, Vector
from pyml.lab.catalogue.committees import CHOSEN_MEMBERS
from pyml.lab.catalogue.entries import menu, switch
from pyml.lab.fitting import Fit, score
from pyml.lab.views import (
    Action,
    Axis,
    Bars,
    Chart,
    Column,
    Context,
    Figure,
    Overlay,
    Points,
    Rule,
    Table,
    Thumbnail,
    Thumbnails,
    pick,
    view,
)
from pyml.lab.views.ensembles.kinds import COMMITTEES, STACKED
from pyml.lab.views.error_curves import judged_note, train_and_test
from pyml.lab.views.sampling import some_of
from pyml.lab.views.spelling import short
from pyml.lab.views.stand_ins import surface_of
from pyml.tree.history import targets_for

TITLES = {setting.name: setting.label for setting in CHOSEN_MEMBERS.settings}
LEAKY = switch("leaky", "Leaky stack on the stage", "")
MOST_POINTS = 500


@view("base-models", "Base models", tab="inside", models=COMMITTEES, order=10, slow=True)
def base_models(context: Context, member: str | None = None) -> Iterator[Figure]:
    fit, stack = context.fit, context.fit.core
    models = {**stack.named_estimators_, "all": stack}
    titles: dict[Any, str] = {name: TITLES.get(name, "All together") for name in models}
    member = pick(member, list(models), -1)
    scores = context.remembered("base scores", lambda: [_scores(fit, m) for m in models.values()])
    table = _score_table(fit, "Model", list(titles.values()), scores, strong=[len(models) - 1])
    items = [Thumbnail(title, None, strong=name == member) for name, title in titles.items()]
    for done, (name, item) in enumerate(zip(models, items, strict=True), start=1):
        item.surface = surface_of(context, models[name], 96)
        item.action = Action("Show it on the stage", options={"member": name})
        last = done == len(items)
        shown = surface_of(context, models[member]) if last and member != "all" else None
        yield Figure(
            "Unlike models make unlike mistakes, which is what makes combining them worthwhile. "
            "Choose one to see it on the stage.",
            [Thumbnails(items, title="Fitted to the same rows", weight=1.8), table],
            note=judged_note(fit.data),
            options={"member": member},
            overlay=Overlay(surface=shown, shows=f"one member, {titles[member].lower()}"),
            progress=None if last else done / len(items),
        )


@view("meta-weights", "Meta-learner", tab="inside", models=STACKED, order=12, slow=True)
def meta_learner(context: Context) -> Figure:
    data, stack = context.data, _stack(context)
    names, weights = _names(stack), _weights(stack)
    bars = [Bars(np.arange(len(names)), weights, horizontal=True), Rule(x=0, color="muted")]
    chart = Chart(Axis("Weight"), Axis("Base model", categories=names), bars, title="Its weights")
    first, *others = (-weights).argsort(kind="stable").tolist()
    chosen = some_of(len(data.training[1]), MOST_POINTS)
    rows, y = data.train.nonzero()[0][chosen], data.training[1][chosen]
    said = _by_member(stack, _out_of_fold(context)[chosen], y)
    up, up_name = (said[others[0]], names[others[0]]) if others else (said[first], names[first])
    if not data.classify:
        up, up_name = y, data.target
    points = Points(said[first], up, rows=rows, classes=y if data.classify else None, opacity=0.6)
    inputs = Chart(
        Axis(names[first]), Axis(up_name), [points], title=f"What it learns from: {_told(stack)}"
    )
    return Figure(
        "A linear model is trained on the base models' out-of-fold answers. It leans most on "
        f"“{names[first]}”, with a weight of {short(weights[first])}.",
        [chart, inputs],
        note="A weight is the mean, over the classes, of what a model's answer for a class adds "
        "to that class's score." * (stack.final_estimator_.n_features_in_ > len(names)),
    )


@view(
    "leaky-stacking",
    "Why out of fold",
    tab="inside",
    models=STACKED,
    controls=[LEAKY],
    order=14,
    slow=True,
)
def leaky_stacking(context: Context, leaky: bool = False, member: str | None = None) -> Figure:
    fit, stack, (X, y) = context.fit, _stack(context), context.data.training
    chosen = some_of(len(y), MOST_POINTS)

    def compare() -> tuple[Any, Matrix, list[dict[str, Vector]]]:
        mistaken, seen = stack.leaky(fit.inputs(X), y), stack.final_inputs(fit.inputs(X[chosen]))
        return mistaken, seen, [_scores(fit, stack), _scores(fit, mistaken)]

    mistaken, seen, scores = context.remembered("leaky stack", compare)
    names, honest, fooled = _names(stack), _weights(stack), _weights(mistaken)
    keys, places = list(stack.named_estimators_), np.arange(len(names))
    flattered = int((fooled - honest).argmax())
    shown = keys.index(pick(member, keys, flattered))
    bars = [
        Bars(places - 0.19, honest, width=0.34, horizontal=True, name="Out of fold"),
        Bars(places + 0.19, fooled, width=0.34, horizontal=True, name="Leaky", color="problem"),
    ]
    held, own = (
        _by_member(stack, each, y[chosen])[shown] for each in (_out_of_fold(context)[chosen], seen)
    )
    choices: dict[Any, str] = dict(zip(keys, names, strict=True))
    return Figure(
        "On its own training rows a model looks better than it is. Trained on those answers, the "
        f"stack moves the weight of “{names[flattered]}” from {short(honest[flattered])} "
        f"to {short(fooled[flattered])}.",
        [
            _answers_chart(fit, y[chosen], held, own, names[shown]),
            Chart(
                Axis("Weight"),
                Axis("Base model", categories=names),
                bars,
                title="The weights that result",
                weight=1.2,
            ),
            _score_table(fit, "Stack", ["Out of fold", "Leaky"], scores),
        ],
        note=judged_note(fit.data),
        controls=[menu("member", "Answers of", choices, "")],
        options={"member": keys[shown]},
        overlay=Overlay(
            surface=surface_of(context, mistaken) if leaky else None, shows="the leaky stack"
        ),
    )


def _stack(context: Context) -> Any:
    if context.data.classify and len(context.fit.core.classes_) < 2:
        raise ValueError("With one class there is nothing to weigh. Add points of another.")
    return context.fit.core


def _out_of_fold(context: Context) -> Matrix:
    fit, (X, y) = context.fit, context.data.training
    return np.asarray(
        context.remembered("out of fold", lambda: fit.core.out_of_fold(fit.inputs(X), y))
    )


def _names(stack: Any) -> list[str]:
    return [TITLES[name] for name in stack.named_estimators_]


def _told(stack: Any) -> str:
    classes = getattr(stack, "classes_", [])
    if len(classes) == 2:
        return f"scores for {classes[1]}"
    return "scores for the right class" if len(classes) else "predictions"


def _weights(stack: Any) -> Vector:
    """One for each member. With many classes, the mean of each class's weight on its own score."""
    weights = np.atleast_2d(stack.final_estimator_.coef_)
    blocks = weights.reshape(len(weights), len(stack.estimators_), -1)
    return np.asarray(blocks.diagonal(axis1=0, axis2=2).mean(axis=1))


def _by_member(stack: Any, inputs: Matrix, y: Labels) -> Matrix:
    """(members, rows). With many classes, each member's score for the row's own class."""
    blocks = inputs.reshape(len(y), len(stack.estimators_), -1)
    own = targets_for(stack, y, len(y)) if blocks.shape[2] > 1 else 0
    return np.asarray(blocks[np.arange(len(y)), :, own].T)


def _answers_chart(fit: Fit, y: Labels, held: Vector, own: Vector, name: str) -> Chart:
    if not fit.data.classify:
        marks = [
            Points(y, held, 2.5, name="Out of fold", opacity=0.6),
            Points(y, own, 2, name="Own rows", color="problem"),
        ]
        return Chart(Axis(fit.data.target), Axis("Prediction"), marks, title=name)
    within = targets_for(fit.core, y, len(y)) + np.random.default_rng(0).uniform(0.1, 0.9, len(y))
    scatter = 0.8 * (within / len(fit.core.classes_) - 0.5)  # each class has its own strip
    points = Points(
        np.append(scatter, 1 + scatter),
        np.append(held, own),
        2.5,
        classes=np.tile(y, 2),
        opacity=0.6,
    )
    x_axis = Axis("Rows asked about", categories=["Out of fold", "Own rows"])
    told = _told(fit.core).replace("scores", "Score")
    return Chart(x_axis, Axis(told), [points], title=name)


def _scores(fit: Fit, model: Any) -> dict[str, Vector]:
    return train_and_test(fit, lambda X, y: np.array(score(fit.data, y, model.predict(X)), float))


def _score_table(
    fit: Fit, heading: str, names: list[str], scores: list[dict[str, Vector]], **rest: Any
) -> Table:
    columns = [
        Column(
            part.capitalize(),
            np.array([each[part] for each in scores]),
            "percent" if fit.data.classify else "number",
        )
        for part in scores[0]
    ]
    title = "Accuracy" if fit.data.classify else "R²"
    return Table([Column(heading, names, "text"), *columns], title=title, **rest)
