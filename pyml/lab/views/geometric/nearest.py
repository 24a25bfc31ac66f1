"""The neighbours of the place under the pointer, inside the ball that just holds them."""

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.lab.views import (
    Axis,
    Bars,
    Chart,
    Context,
    Figure,
    Labels,
    Mark,
    Overlay,
    Points,
    Rects,
    Rule,
    Segments,
    Shape,
    view,
)
from pyml.lab.views.geometric.space import focused_input, frame_of, shows_the_space
from pyml.lab.views.row_marks import dots, places_of, rings
from pyml.lab.views.spelling import spell
from pyml.neighbors.distance import Metric

NEIGHBOURS = ["KNeighborsClassifier", "KNeighborsRegressor"]
_AROUND = np.linspace(0, 2 * np.pi, 97)[:-1]


@view("neighbours", "Neighbours", tab="inside", models=NEIGHBOURS, order=10, follows_pointer=True)
def neighbours(context: Context) -> Figure:
    data, model = context.data, context.fit.core
    row, query = focused_input(context)
    k, answer = model.n_neighbors_, context.fit.model.predict(row)[0]
    # Hashing may find other rows when it is asked for more, so the k are asked for alone.
    distances, found = (each[0] for each in model.kneighbors(query))
    further, others = (
        each[0] for each in model.kneighbors(query, min(2 * k + 5, model.n_samples_fit_))
    )
    spare = ~np.isin(others, found) & (further >= distances[-1])
    training = np.flatnonzero(data.train)
    rows, others, further = training[found], training[others[spare]], further[spare]

    def heights(which: Indices, first: int) -> Vector:
        return first + np.arange(len(which), dtype=float) if data.classify else data.y[which]

    marks: list[Mark] = [
        Rule(x=distances[-1], color="ink", dashed=True, name="The ball's radius"),
        dots(data, rows, distances, heights(rows, 1), size=4),
    ]
    if len(others):
        marks.append(dots(data, others, further, heights(others, k + 1), size=4, hollow=True))
    if not data.classify:
        marks.append(Segments(0, answer, distances[-1], answer, width=2, name="Prediction"))
    up = Axis("Rank", format="integer") if data.classify else Axis(data.target)
    panels = [Chart(Axis("Distance", zero=True), up, marks, title="The nearest training points")]
    if data.classify:
        panels.append(_votes(model.classes_.tolist(), model.predict_proba(query)[0]))

    nearest = "The nearest point" if k == 1 else f"The {k} nearest points"
    outcome = (
        f"choose{'s' * (k == 1)} {answer}"
        if data.classify
        else f"give{'s' * (k == 1)} {spell(answer)}"
    )
    return Figure(
        f"{nearest} {outcome}. Point at the stage, or choose a place with Select: "
        "the ball grows where points are sparse.",
        panels,
        note=_note(context),
        overlay=Overlay(_on_stage(context, row, answer, rows, distances[-1])),
    )


def _note(context: Context) -> str:
    if shows_the_space(context):
        return "Hollow points are the next in line, and have no say."
    return "Distances use columns that the stage does not show, so a close point may be left out."


def _votes(classes: list[str], shares: Vector) -> Chart:
    at = np.arange(len(classes))
    texts = [f"{share:.0%}" for share in shares]
    marks = [
        Bars(at, shares, classes=classes, horizontal=True),
        Labels(shares, at, texts, "start", color="ink"),
    ]
    across = Axis("Share of the vote", domain=(0, 1.1), format="percent")
    return Chart(across, Axis("", categories=list(map(str, classes))), marks, title="Their votes")


def _on_stage(
    context: Context, row: Matrix, answer: float, rows: Indices, radius: float
) -> list[Mark]:
    data = context.data
    marks = ball(context, row, context.fit.core.index_.metric, radius)
    here = places_of(context, row, np.array([answer]))
    there = places_of(context, data.X[rows], data.y[rows])
    if here is None or there is None:
        return marks
    spokes = Segments(here[0], here[1], there[0], there[1], color="ink", width=1)
    if not (shows_the_space(context) and len(context.plane.axes) == 2):  # or the ball says which
        marks += rings(context, rows)
    return [*marks, spokes, Points(here[0], here[1], size=4, color="ink")]


def ball(context: Context, row: Matrix, metric: Metric, radius: float) -> list[Mark]:
    """The places on the stage that the model finds within `radius` of this row."""
    frame, window = frame_of(context), context.window
    if frame is None:
        return []
    centre = context.plane.places(row)[:, 0]
    spans = np.array([np.ptp(window[axis]) for axis in "xy"])[: len(centre)]
    ways = np.array([[-1.0], [1.0]])
    if len(centre) == 2:
        ways = np.column_stack([np.cos(_AROUND), np.sin(_AROUND)])
    # Rays that are evenly spread for the model pass through a diamond's corners.
    sizes = np.abs(frame.stretch).max(axis=1)
    ways = ways / np.where(sizes > 0, sizes, 1)
    lengths = metric.to_distance(metric.reduced((ways @ frame.stretch).T))
    off_stage = 3 / np.abs(ways / spans).max(axis=1)  # for a direction that the model ignores
    reach = np.minimum(radius / np.maximum(lengths, 1e-100), off_stage)
    edge = centre + ways * reach[:, None]
    if len(centre) == 1:
        return [Rects(edge[0], window["y"][0], edge[1], window["y"][1])]
    return [Shape(edge[:, 0], edge[:, 1], color="ink")]
