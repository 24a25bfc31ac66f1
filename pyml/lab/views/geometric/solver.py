"""Sequential minimal optimisation, one move at a time."""

from typing import Any

import numpy as np

from pyml.arrays import Indices, Vector
from pyml.base import clone
from pyml.lab.views import (
    Axis,
    Chart,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Points,
    Rule,
    Segments,
    Steps,
    view,
)
from pyml.lab.views.geometric.contests import (
    MACHINES,
    Contest,
    contest_of,
    margin_marks,
    surface_of,
)
from pyml.lab.views.row_marks import dots, places_of, rings
from pyml.lab.views.spelling import sentences
from pyml.svm.path import SolverPath

MOST_ROWS = 400


@view("svm-smo", "SMO step by step", tab="inside", models=MACHINES, order=20, slow=True)
def smo(context: Context, machine: int = 0, step: int | None = None) -> Figure:
    contest = contest_of(context, machine, MOST_ROWS)
    path = context.remembered("smo", lambda: _path(context, contest), machine)
    steps = Steps.of(step, len(path), "Move", first=0)
    model, moved = path.model_at(steps.at), path.rows_moved(steps.at)

    moves = np.arange(len(path))
    left = np.maximum(path.slope, model.tol / 10)
    enough = Rule(y=model.tol, color="baseline", dashed=True, name="Stops below this")
    panels = [
        _weights(context, contest, model, moved),
        Chart(
            Axis("Move", format="integer"),
            Axis("Dual objective"),
            _so_far(moves, path.objective, steps.at),
            title="The objective only rises",
        ),
        Chart(
            Axis("Move", format="integer"),
            Axis("Steepest slope of any pair", log=True),
            [enough, *_so_far(moves, left, steps.at)],
            title="What is left to gain",
        ),
    ]
    return Figure(
        _sentence(steps, len(moved), len(model.support_), path.slope[-1] <= model.tol),
        panels,
        note=sentences(
            "Large rings mark the points that this move changed.",
            "It was a last step on all the free weights together."
            * (steps.at == steps.count - 1 and len(moved) > 2),
            contest.note,
        ),
        controls=contest.controls,
        options=contest.options,
        steps=steps,
        overlay=_overlay(context, contest, model, contest.rows[moved]),
    )


def _path(context: Context, contest: Contest) -> SolverPath:
    """The machine's own problem: γ and the class weights came from all of the rows."""
    model = clone(contest.model).set_params(gamma=contest.model.gamma_)
    if not context.data.classify:
        return SolverPath(model, contest.Z, contest.targets)
    if contest.targets.all() or not contest.targets.any():
        raise ValueError("One of the two classes is too rare to be in the sample that is shown.")
    model.set_params(class_weight=dict(enumerate(contest.model.class_weight_.tolist())))
    return SolverPath(model, contest.Z, contest.targets.astype(np.intp))


def _sentence(steps: Steps, moved: int, supports: int, converged: bool) -> str:
    if steps.at == steps.count - 1:
        end = "No pair can improve the fit" if converged else "The solver gave up"
        return (
            f"{end} after {steps.at:,} moves, with {supports:,} support vectors. "
            "Play to watch the weights change two at a time."
        )
    if moved == 0:
        return "Every weight starts at zero, so there is no support vector yet."
    if moved == 2:
        return (
            "SMO takes a pair of points with much to gain, and solves for just their two weights."
        )
    return f"Pairs zigzag near the top, so now and then all {moved} free weights move together."


def _so_far(moves: Indices, values: Vector, at: int) -> list[Mark]:
    return [
        Line(moves, values, color="muted", width=1),
        Line(moves[: at + 1], values[: at + 1]),
        Points(at, values[at], size=4.5),
    ]


def _weights(context: Context, contest: Contest, model: Any, moved: Indices) -> Chart:
    """At the optimum the points lie on a staircase."""
    data, weights = context.data, np.zeros(len(contest.rows))
    weights[model.support_] = model.dual_coef_[0]
    if data.classify:
        scores, weights = model.decision_function(contest.Z), np.abs(weights)
        x, edges = np.where(contest.targets, scores, -scores), [1.0]
        across, up = "Own class's score, y·f(x)", "Weight α"
    else:
        x, edges = contest.targets - model.predict(contest.Z), [-model.epsilon, model.epsilon]
        across, up = f"Residual of {data.target}", "Weight β"
    marks: list[Mark] = [Rule(x=edges, dashed=True), dots(data, contest.rows, x, weights)]
    if len(moved):
        marks.append(Points(x[moved], weights[moved], size=7, hollow=True, color="problem"))
    return Chart(Axis(across), Axis(up, zero=True), marks, title="The weights settle into a step")


def _overlay(context: Context, contest: Contest, model: Any, moved: Indices) -> Overlay:
    marks = margin_marks(context, model, contest.sides)
    marks += rings(context, contest.rows[model.support_]) + rings(context, moved, "problem", 11)
    pair = places_of(context, context.data.X[moved], context.data.y[moved])
    if pair is not None and len(moved) == 2:
        (x1, x2), (y1, y2) = pair
        marks.append(Segments(x1, y1, x2, y2, color="problem", width=2))
    return Overlay(marks, surface_of(context, model, contest.sides), "the machine at this step")
