"""The points lifted into three dimensions, where the machine is a flat plane."""

from dataclasses import dataclass

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.catalogue.entries import menu, slider
from pyml.lab.surface import centres
from pyml.lab.views import (
    Axis,
    Chart,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Rule,
    Segments,
    Shape,
    Steps,
    pick,
    view,
)
from pyml.lab.views.geometric.camera import BLANK, Camera, plane_in_cube
from pyml.lab.views.geometric.contests import MACHINES, SIDE, Contest, contest_of, level_line
from pyml.lab.views.geometric.feature_maps import FeatureMap, feature_map, maps_for
from pyml.lab.views.geometric.space import frame_of
from pyml.lab.views.row_marks import dots
from pyml.lab.views.spelling import sentences

MOST_ROWS = 400
_FRAMES = 13
_LINES, _ALONG = 9, 33  # the sheet's lines in each direction, and the points along one

TURN = slider("turn", "Turn", range(-180, 181, 5), "")
TILT = slider("tilt", "Tilt", range(0, 91, 5), "", more=True)


@dataclass(frozen=True)
class _Lifted:
    """The points and the sheet that they lie on, as (…, 3), before the lift and after it."""

    chosen: FeatureMap
    names: list[str]
    flat: list[Matrix]
    risen: list[Matrix]
    normal: Vector  # the plane is normalᵀp + chosen.intercept = 0


@view(
    "svm-lift", "The kernel's lift", tab="inside", models=MACHINES, controls=[TURN, TILT], order=30
)
def lift(
    context: Context,
    machine: int = 0,
    features: str | None = None,
    turn: int = 30,
    tilt: int = 15,
    step: int | None = None,
) -> Figure:
    contest = contest_of(context, machine, MOST_ROWS)
    words, is_linear = maps_for(contest), contest.model.kernel == "linear"
    name = pick(features, list(words), default=int(is_linear and len(words) > 1))
    lifted = context.remembered("lift", lambda: _lifted(context, contest, name), machine, name)
    steps = Steps.of(step, _FRAMES, "Lift", first=0)
    camera = Camera.around(np.vstack([part.reshape(-1, 3) for part in lifted.risen]), turn, tilt)
    space = _in_space(context, contest, lifted, camera, steps.at / (_FRAMES - 1))

    if name != "kernel":
        note = "The stage's thick line is this plane. The columns were scaled first."
    elif is_linear:
        note = "A linear kernel lifts nothing: these are the points as they were, turned."
    else:
        note = "Three directions at right angles in the kernel's space. The plane is the model's."
    kind = "boundary" if context.data.classify else "fit"
    return Figure(
        f"Among the lifted points, the {kind} is a flat plane.",
        [space, _edge_on(context, contest, lifted)],
        note=sentences(note, contest.note),
        controls=[menu("features", "Features", words, ""), *contest.controls],
        options={"features": name, **contest.options},
        steps=steps,
        overlay=None if name == "kernel" else Overlay(_brought_back(context, lifted.chosen)),
    )


def _lifted(context: Context, contest: Contest, name: str) -> _Lifted:
    chosen, Z, classify = feature_map(contest, name), contest.Z, context.data.classify
    sheet = _sheet(Z) if Z.shape[1] == 1 + classify else np.empty((0, _ALONG, Z.shape[1]))
    every = np.vstack([Z, sheet.reshape(-1, Z.shape[1])])
    risen, flat = chosen.features(every), np.zeros((len(every), 3))
    columns = every[:, : 1 + classify]
    flat[:, : columns.shape[1]] = Camera.around(columns, 0, 0).in_cube(columns)
    names, normal = chosen.names, chosen.weights
    if classify:
        flat[:, 2] = -1
    else:
        fitted = risen[len(Z) :] @ chosen.weights + chosen.intercept
        risen = np.column_stack([risen, np.concatenate([contest.targets, fitted])])
        names, normal = [*names, context.data.target], np.append(normal, -1)
        flat[:, 2] = Camera.around(risen, 0, 0).in_cube(risen)[:, 2]

    def parts(both: Matrix) -> list[Matrix]:
        return [both[: len(Z)], both[len(Z) :].reshape(-1, _ALONG, 3)]

    return _Lifted(chosen, names, parts(flat), parts(risen), normal)


def _sheet(Z: Matrix) -> Matrix:
    """Lines across the points' range, (lines, points along one, columns)."""
    low, high = Z.min(axis=0), Z.max(axis=0)
    if Z.shape[1] == 1:
        return np.linspace(low, high, _ALONG)[None]
    # Rings and spokes have no corners, which squares would fling far above the points.
    radii, angles = np.linspace(0, 1, _ALONG), np.linspace(0, 2 * np.pi, _ALONG)
    disc = radii[:, None] * np.exp(1j * angles)
    stride = _ALONG // (_LINES - 1)
    lines = np.vstack([disc[2 * stride :: 2 * stride], disc.T[: -1 : stride // 2]])
    return np.asarray((low + high) / 2 + (high - low) / 2 * np.dstack([lines.real, lines.imag]))


def _in_space(
    context: Context, contest: Contest, lifted: _Lifted, camera: Camera, share: float
) -> Chart:
    """`share` of the way up. The plane comes last, and tints the points behind it."""
    points, sheet = (
        (1 - share) * flat + share * camera.in_cube(risen)
        for flat, risen in zip(lifted.flat, lifted.risen, strict=True)
    )
    marks = camera.box(lifted.names if share == 1 else [""] * 3)
    if len(sheet) and context.data.classify:
        marks.append(Line(*camera.project(sheet), color="muted", width=1, opacity=0.35))
    elif len(sheet):
        marks.append(Line(*camera.project(sheet)))
    normal = lifted.normal * camera.half_sides
    offset = float(lifted.normal @ camera.centre) + lifted.chosen.intercept
    in_front = (points @ normal + offset) * (normal @ camera.towards()) > 0
    x, y = camera.project(points)
    behind, before = (
        [dots(context.data, contest.rows[side], x[side], y[side])] if side.any() else []
        for side in (~in_front, in_front)
    )
    corners = plane_in_cube(normal, offset)
    marks += behind
    if share == 1 and len(corners):
        marks.append(Shape(*camera.project(corners), color="ink" if contest.sides else "model"))
    marks += before
    return Chart(BLANK, BLANK, marks, title="In three dimensions")


def _edge_on(context: Context, contest: Contest, lifted: _Lifted) -> Chart:
    points, chosen, data = lifted.risen[0], lifted.chosen, context.data
    scores = points[:, : len(chosen.weights)] @ chosen.weights + chosen.intercept
    title = "Looking along the plane"
    if not data.classify:
        ends = np.array([scores.min(), scores.max()])
        walls = [ends - contest.model.epsilon, ends + contest.model.epsilon]
        marks: list[Mark] = [
            dots(data, contest.rows, scores, contest.targets),
            Line(ends, walls, width=1, dashed=True, name="Tube"),
            Line(ends, ends, name="Plane"),
        ]
        return Chart(Axis("Score wᵀφ(x) + b"), Axis(data.target), marks, title=title)
    across = int(np.abs(chosen.weights).argmin())
    marks = [
        dots(data, contest.rows, points[:, across], scores),
        Rule(y=0, color="ink", name="Plane"),
        Rule(y=[-1, 1], color="ink", dashed=True, name="Margins"),
    ]
    label = f"Feature: {lifted.names[across]}"
    return Chart(Axis(label), Axis("Score wᵀφ(x) + b"), marks, title=title)


def _brought_back(context: Context, chosen: FeatureMap) -> list[Mark]:
    """A written map's plane, on the stage."""
    frame, window = frame_of(context), context.window
    if frame is None or not frame.is_whole:
        return []
    xs, ys = centres(window["x"], SIDE), centres(window["y"], SIDE)
    grid = np.column_stack([np.tile(xs, SIDE), ys.repeat(SIDE)])
    places = grid if context.data.classify else xs[:, None]
    scores = chosen.score(frame.to_model(places))
    if not context.data.classify:
        return [Line(xs, scores, color="ink", width=4)]
    return (
        [Segments(*level_line(scores, window), color="ink", width=4)]
        if scores.min() < 0 < scores.max()
        else []
    )
