"""AdaBoost round by round: the rows' weights, each learner's say, and the bound on the error."""

from itertools import islice

import numpy as np

from pyml.lab.catalogue.entries import menu
from pyml.lab.views import Axis, Bars, Chart, Context, Figure, Overlay, Rule, Steps, view
from pyml.lab.views.ensembles.kinds import ADABOOST
from pyml.lab.views.error_curves import curve, curves, error_axis, judged_note, train_and_test
from pyml.lab.views.row_marks import marks_on_rows
from pyml.lab.views.spelling import counted, short
from pyml.lab.views.stand_ins import surface_of
from pyml.lab.views.trees.diagram import Diagram

SHOW = menu("show", "Stage", {"vote": "The vote so far", "learner": "This round's tree"}, "")
USUAL_RADIUS, LARGEST_RADIUS = 7, 32


@view("adaboost-rounds", "Round by round", tab="inside", models=ADABOOST, controls=[SHOW], order=10)
def rounds(
    context: Context, step: int | None = None, show: str = "vote", node: str | None = None
) -> Figure:
    fit, data, model = context.fit, context.data, context.fit.core
    says, errors = model.estimator_weights_, model.estimator_errors_
    steps = Steps.of(2 if step is None else step, len(says), "Round")
    at, numbers, (X, y) = steps.at, np.arange(1, len(says) + 1), data.training
    weights = next(islice(model.staged_sample_weights(fit.inputs(X), y), at, None))
    early = model.truncated(at + 1)
    learner = early.estimators_[at]
    diagram = Diagram(context, learner, node)
    radii = np.minimum(USUAL_RADIUS * np.sqrt(weights * len(y)), LARGEST_RADIUS)
    halos = marks_on_rows(context, data.train.nonzero()[0], radii, by_class=True, opacity=0.4)
    bars = [Bars(numbers, says, color="muted", opacity=0.5), Bars(at + 1, says[at])]
    chart = Chart(Axis("Round", format="integer"), Axis("Say, α"), bars, title="Each tree's say")
    opening = "Rows that were missed have grown." if at else "At first every row weighs the same."
    return Figure(
        f"{opening} This tree is wrong on {errors[at]:.0%} of the weight, "
        f"which earns it a say of {short(says[at])}.",
        [diagram.panel(title=f"Tree {at + 1}"), chart],
        note="A halo's area is its row's weight." if halos else "Plot two numbers to see weights.",
        steps=steps,
        overlay=Overlay(
            [*halos, *diagram.marks()],
            surface_of(context, early if show == "vote" else learner),
            f"the vote after round {at + 1}" if show == "vote" else f"tree {at + 1} alone",
        ),
    )


@view("adaboost-bound", "Error and its bound", tab="inside", models=ADABOOST, order=12)
def bound(context: Context, step: int | None = None) -> Figure:
    fit, model = context.fit, context.fit.core
    errors = context.remembered(
        "adaboost errors",
        lambda: train_and_test(
            fit, lambda X, y: (np.array([*model.staged_predict(X)]) != y).mean(1)
        ),
    )
    bounds = model.error_bounds_
    steps, numbers = Steps.of(step, len(bounds), "Round"), np.arange(1, len(bounds) + 1)
    at, x_axis = steps.at, Axis("Round", format="integer")
    now = Rule(x=at + 1, color="muted")
    together = [
        curve(numbers, bounds, name="Bound", color="ink", dashed=True),
        *curves(numbers, errors),
        now,
    ]
    alone = [
        Rule(y=1 - 1 / len(model.classes_), name="Guessing", color="baseline", dashed=True),
        curve(numbers, model.estimator_errors_, name="Its error, ε"),
        now,
    ]
    sentence = (
        f"After {counted(at + 1, 'round')} the training error, {errors['train'][at]:.1%}, cannot "
        f"exceed {bounds[at]:.1%}. Weak trees add up to a strong vote."
        if bounds[at] < 1
        else "The bound says nothing here: it falls only when trees are right on over half the "
        "weight and the steps are not too long."
    )
    return Figure(
        sentence,
        [
            Chart(x_axis, error_axis(fit.data), together, title="The vote", weight=1.4),
            Chart(
                x_axis,
                Axis("Weighted error", zero=True, format="percent"),
                alone,
                title="Each tree alone",
            ),
        ],
        note="With two classes and a step size of 1, each round multiplies the bound by "
        f"2√(ε(1 − ε)).{judged_note(fit.data)}",
        steps=steps,
        overlay=Overlay(
            surface=surface_of(context, model.truncated(at + 1)) if at + 1 < len(bounds) else None,
            shows=f"the vote after round {at + 1}",
        ),
    )
