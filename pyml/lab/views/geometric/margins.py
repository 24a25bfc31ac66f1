"""Margins, tubes, support vectors and slack."""

import numpy as np

from pyml.arrays import Indices, Mask, Matrix, Vector
from pyml.lab.views import (
    Axis,
    Chart,
    Column,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Rule,
    Segments,
    Table,
    view,
)
from pyml.lab.views.geometric.contests import Contest, contest_of, margin_marks, surface_of
from pyml.lab.views.geometric.space import frame_of, shows_the_space
from pyml.lab.views.row_marks import dots, rings
from pyml.lab.views.spelling import sentences
from pyml.losses import HingeLoss

MOST_ROWS = 1000
_RINGS = "Support vectors have bold rings, which are dashed if they have slack."
_CLEAR, _ON, _PAYING, _WRONG = range(4)


@view("svm-margin", "Margin", tab="inside", models=["SVC"], order=10)
def margin(context: Context, machine: int = 0) -> Figure:
    contest = contest_of(context, machine, MOST_ROWS)
    model, data, rows = contest.model, context.data, contest.rows
    scores = model.decision_function(contest.Z)
    margins = np.where(contest.targets, scores, -scores)
    slack = HingeLoss().value(contest.targets, scores)
    kinds = _kinds(contest, slack) + (slack > 1)

    reach = np.array([min(margins.min(), -0.5), 1, max(margins.max(), 1.5)])
    hinge = Line(reach, HingeLoss().value(np.ones(3, dtype=np.intp), reach), color="muted")
    lines = [Rule(x=0, color="ink", name="Boundary"), Rule(x=1, dashed=True, name="Margin")]
    across = Axis("Own class's score, y·f(x)")
    paid, weights = dots(data, rows, margins, slack), dots(data, rows, margins, abs(contest.beta))
    names = ["Clear", "On margin", "In margin", "Wrong side"]
    panels = [
        Chart(across, Axis("Slack ξ"), [hinge, *lines, paid], title="What each point pays"),
        Chart(across, Axis("Weight α", zero=True), [*lines, weights], title="How hard it pushes"),
        _tally(names, kinds, slack),
    ]
    marks = [
        *margin_marks(context, model, contest.sides),
        *_slack_lines(context, contest, slack, kinds >= _PAYING),
        *_support_rings(context, rows, kinds),
    ]
    width = model.margin_width_[0]
    where = "" if model.kernel == "linear" else " in the kernel's space"
    wide = f"The margin is {width:.3g} wide{where}." if np.isfinite(width) else ""
    return Figure(
        f"Only the {len(model.support_):,} support vectors hold the boundary in place. "
        "Every other point has a weight of zero.",
        panels,
        note=sentences(wide, _RINGS, contest.note),
        controls=contest.controls,
        options=contest.options,
        overlay=Overlay(
            marks,
            surface_of(context, model, contest.sides) if contest.controls else None,
            "one of the machines",
        ),
    )


@view("svm-tube", "Tube", tab="inside", models=["SVR"], order=10)
def tube(context: Context) -> Figure:
    contest = contest_of(context, 0, MOST_ROWS)
    model, data, rows = contest.model, context.data, contest.rows
    residuals = contest.targets - model.predict(contest.Z)
    slack = model.slack_[np.flatnonzero(data.train).searchsorted(rows)]
    kinds, radius = _kinds(contest, slack), model.epsilon

    far = max(np.abs(residuals).max(), 1.5 * radius)
    loss = Line([-far, -radius, radius, far], [far - radius, 0, 0, far - radius], color="muted")
    walls = Rule(x=[-radius, radius], dashed=True, name="The tube's walls, ±ε")
    across = Axis(f"Residual of {data.target}")
    paid, weights = dots(data, rows, residuals, slack), dots(data, rows, residuals, contest.beta)
    panels = [
        Chart(across, Axis("Slack ξ"), [loss, walls, paid], title="What each point pays"),
        Chart(across, Axis("Weight β", zero=True), [walls, weights], title="How hard it pulls"),
        _tally(["Inside the tube", "On its wall", "Outside it"], kinds, slack),
    ]
    marks = margin_marks(context, model, [])
    out = kinds == _PAYING
    if shows_the_space(context) and marks and out.any():
        x, y = data.X[rows[out], 0], contest.targets[out]
        marks.append(Segments(x, y, x, y - np.sign(residuals[out]) * slack[out], color="problem"))
    return Figure(
        f"Points inside the tube cost nothing. Only the {len(model.support_):,} support vectors, "
        "on its walls or outside, pull on the fit.",
        panels,
        note=sentences(_RINGS, contest.note),
        overlay=Overlay([*marks, *_support_rings(context, rows, kinds)]),
    )


def _kinds(contest: Contest, slack: Vector) -> Indices:
    """Slack within the solver's tolerance is none."""
    paying = slack > contest.model.tol
    return np.where(paying, _PAYING, np.where(contest.beta != 0, _ON, _CLEAR))


def _tally(names: list[str], kinds: Indices, slack: Vector) -> Table:
    paid = np.bincount(kinds, np.where(kinds >= _PAYING, slack, 0), len(names))
    columns = [
        Column("Where", names, "text"),
        Column("Points", np.bincount(kinds, minlength=len(names)), "integer"),
        Column("Slack", paid),
    ]
    return Table(columns, faint=[_CLEAR], title="Training points", weight=0.8)


def _support_rings(context: Context, rows: Indices, kinds: Indices) -> list[Mark]:
    paying = rings(context, rows[kinds >= _PAYING], "problem", dashed=True)
    return rings(context, rows[kinds == _ON]) + paying


def _slack_lines(context: Context, contest: Contest, slack: Vector, paying: Mask) -> list[Mark]:
    """From each point straight back to its own side's margin, where margins are straight."""
    frame = frame_of(context)
    is_plane = frame is not None and frame.is_whole and len(frame.corner) == 2
    if frame is None or not is_plane or contest.model.kernel != "linear" or not paying.any():
        return []
    w = contest.model.coef_[0]
    if not w.any():
        return []
    shortfall = np.where(contest.targets, slack, -slack)[paying]
    starts: Matrix = contest.Z[paying]
    ends = starts + shortfall[:, None] * (w / (w @ w))
    (x1, y1), (x2, y2) = frame.to_stage(starts).T, frame.to_stage(ends).T
    return [Segments(x1, y1, x2, y2, color="problem", width=1)]
