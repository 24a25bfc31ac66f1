"""Solvers on their way down the loss: gradient descent, SGD and Newton's method."""

from typing import Any

from pyml.lab.catalogue.entries import Setting, Value, menu, slider
from pyml.lab.views import (
    Action,
    Context,
    Figure,
    Line,
    Overlay,
    pick,
    view,
)
from pyml.lab.views.linear.places import stage_lattice, sweep_of
from pyml.lab.views.linear.race import (
    COLOURS,
    NAMES,
    from_above,
    from_the_side,
    losses_on_the_way,
    run_race,
)
from pyml.lab.views.linear.terms import LOGISTIC, need_two_classes
from pyml.lab.views.stand_ins import with_core

RATES = [
    0.001,
    0.002,
    0.005,
    0.01,
    0.02,
    0.05,
    0.1,
    0.2,
    0.3,
    0.5,
    0.7,
    0.9,
    1.05,
    1.2,
    2,
    5,
    10,
    20,
    50,
]


@view(
    "loss-surface",
    "Descending the loss",
    tab="inside",
    models=["LinearRegression"],
    slow=True,
    order=20,
)
def loss_surface(
    context: Context, method: str = "gd", rate: Value = None, step: int | None = None
) -> Figure:
    fit, controls = context.fit, []
    if fit.core.solver == "exact":
        method, rate = (
            pick(method, ["gd", "sgd"]),
            pick(rate, RATES, RATES.index(0.1 if fit.core.coef_.size < 10 else 0.02)),
        )
        controls = [
            menu("method", "Method", {m: NAMES[m] for m in ("gd", "sgd")}, ""),
            _rate_slider(RATES),
        ]
    else:
        method, rate = fit.core.solver, fit.core.learning_rate
    race = context.remembered("race", lambda: run_race(context, [method], rate), method, rate)
    run, steps = race.runs[method], race.steps(step)
    now, marks = with_core(fit, run.at_iteration(steps.at)), []
    if (sweep := sweep_of(context)) and sweep.on_stage:
        along = fit.inputs(sweep.X)
        trail = [run.at_iteration(k).predict(along) for k in range(steps.at + 1)]
        marks = [Line(sweep.x, trail[-12:], width=1, color=COLOURS[method], opacity=0.4)]
    sentence = {
        "gd": (
            "Each step goes downhill, by the step size times the slope, so steps shorten near "
            "the bottom. Try a larger step size."
        ),
        "sgd": (
            "Each step follows the slope of a few rows only, so the path gets close within a "
            "pass and then jitters."
        ),
    }[method]
    if run.diverged_:
        sentence = (
            "The step is too large: each one overshoots the bottom by more than the last, and "
            "the path diverges. Lower the step size."
        )
    return Figure(
        sentence,
        [
            from_above(race, steps.at),
            from_the_side(race, method, steps.at),
            losses_on_the_way(race, steps.at, "Mean squared error", 0.0),
        ],
        note=race.note + _rate_note(run, own=bool(controls)),
        controls=controls,
        options={"method": method, "rate": rate} if controls else {},
        steps=steps,
        overlay=Overlay(marks, context.paint(now), "this step of the descent"),
    )


@view("newton-and-sgd", "Newton against SGD", tab="inside", models=LOGISTIC, slow=True, order=16)
def newton_and_sgd(context: Context, rate: Value = "auto", step: int | None = None) -> Figure:
    fit = context.fit
    need_two_classes(fit)
    rates: list[Value] = ["auto", *RATES]
    own = fit.core.solver not in ("gd", "sgd")
    rate = pick(rate, rates) if own else fit.core.learning_rate
    race = context.remembered("race", lambda: run_race(context, list(COLOURS), rate), rate)
    steps, marks = race.steps(step), []
    if staged := stage_lattice(context):
        lattice, X = staged
        Z = fit.inputs(X)
        for solver, run in race.runs.items():
            scores = run.at_iteration(steps.at).decision_function(Z)
            marks.append(
                lattice.borders(scores, color=COLOURS[solver], width=2.5, name=NAMES[solver])
            )
    sentence = (
        f"Newton's method uses the curvature, and stops after {race.runs['newton'].n_iter_[0]} "
        "passes. SGD gets close within one pass of cheap steps, then jitters."
    )
    actions = []
    if race.best.separation_ is not None:
        sentence = (
            "The classes are separable, so the loss has no bottom, and every solver keeps going"
            " outwards."
        )
        actions = [Action("Add a penalty", params={"C": 1})]
    elif any(run.diverged_ for run in race.runs.values()):
        sentence = (
            "The step is too large: descent overshoots the bottom and diverges. Newton's method"
            " needs no step size."
        )
    floor = min(run.loss_curve_.min() for run in [race.best, *race.runs.values()])
    return Figure(
        sentence,
        [
            from_above(race, steps.at),
            losses_on_the_way(race, steps.at, "Loss above the least", floor),
        ],
        note=race.note + _rate_note(race.runs["gd"], own=own),
        controls=[_rate_slider(rates)] * own,
        options={"rate": rate} if own else {},
        actions=actions,
        steps=steps,
        overlay=Overlay(marks),
    )


def _rate_slider(rates: Any) -> Setting:
    return slider("rate", "Step size", rates, "For standardised columns.")


def _rate_note(run: Any, *, own: bool) -> str:
    return "" if own else f"The step size, {run.learning_rate_:.2g}, is the model's own."
