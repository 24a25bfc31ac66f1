"""New rows drawn from a fitted generative model."""

from typing import Any

import numpy as np

from pyml.arrays import Labels, Matrix
from pyml.lab.catalogue.entries import slider
from pyml.lab.fitting import Fit
from pyml.lab.planes import Slice
from pyml.lab.views import (
    Action,
    Axis,
    Chart,
    Column,
    Context,
    Figure,
    Overlay,
    Panel,
    Points,
    Table,
    pick,
    view,
)
from pyml.lab.views.generative.bells import bells_on, gaussian_columns
from pyml.lab.views.generative.chances import COUNTING

MODELS = ["GaussianNB", *COUNTING, "LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"]
COUNTS = [20, 50, 100, 200, 500, 1000]
ROWS = slider("rows", "New points", COUNTS, "")
SEED = slider("seed", "Seed", range(100), "Another seed draws other points.", more=True)
MOST_LISTED, MOST_COLUMNS, MOST_WORDS = 20, 8, 30


@view("samples", "New points from the fit", tab="inside", models=MODELS, controls=[SEED], order=20)
def samples(context: Context, rows: int = 200, seed: int = 0) -> Figure:
    fit, plane = context.fit, context.plane
    data, places = fit.data, gaussian_columns(fit)
    again = [Action("Draw again", options={"seed": (seed + 1) % len(SEED.values)})]
    if len(places) < 2:
        return Figure(
            "The model made these rows up: "
            "it drew a class from the prior, and then values that suit that class.",
            [_listing(fit, *fit.core.sample(MOST_LISTED, seed))],
            note="It knows how often each word occurs, and nothing of their order."
            * bool(data.columns("text")),
            actions=again,
        )

    rows = pick(rows, COUNTS, COUNTS.index(200))
    drawn, labels = fit.core.sample(rows, seed)
    numbers = data.columns("number", "date")  # which come first among the prepared columns
    X = np.tile(data.typical, (rows, 1))
    X[:, numbers] = np.asarray(drawn[:, : len(numbers)], dtype=np.float64)
    on_stage = len(plane.axes) == 2 and bells_on(fit, plane) is not None
    shown = plane if on_stage else Slice(data, list(places)[:2], data.typical)
    real, made = shown.places(data.training[0]), shown.places(X)

    both = np.hstack([real, made])
    x, y = (
        Axis(axis["name"], domain=_span(values))
        for axis, values in zip(shown.axes, both, strict=True)
    )
    panels: list[Panel] = [
        Chart(
            x, y, [Points(real[0], real[1], classes=data.training[1])], title="The training points"
        ),
        Chart(
            x,
            y,
            [Points(made[0], made[1], classes=labels, hollow=True)],
            title="Drawn from the model",
        ),
    ]
    return Figure(
        "A generative model can make up data. "
        "Whatever differs between the two pictures, it has failed to learn.",
        panels,
        note="On the stage, they are the small points." * on_stage,
        controls=[ROWS],
        options={"rows": rows},
        actions=again,
        overlay=Overlay([Points(made[0], made[1], 2, classes=labels, opacity=0.6)])
        if on_stage
        else None,
    )


def _span(values: Matrix) -> tuple[float, float] | None:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    return (low - (high - low) / 30, high + (high - low) / 30) if high > low else None


def _listing(fit: Fit, drawn: Any, labels: Labels) -> Table:
    values = np.asarray(drawn, dtype=np.float64)
    columns = [Column("Class", labels, "class")]
    for each in fit.data.fields[:MOST_COLUMNS]:
        own = [place for place, (field, _) in enumerate(fit.terms) if field is each]
        names = [str(fit.terms[place][1]) for place in own]
        if own and fit.terms[own[0]][1] is None:
            cells = each.decode(values[:, own[0]])
            if hasattr(fit.core, "binarize"):
                cut = fit.core.binarize or 0
                cells = [f"{'>' if cell > cut else '≤'} {cut:g}" for cell in cells]
        else:
            joint = " " if each.kind == "text" else ", "
            cells = [joint.join(names[j] for j in _present(fit, row)) for row in values[:, own]]
        columns.append(Column(each.name, cells, "number" if each.is_number else "text"))
    return Table(columns, title="Rows drawn from the model")


def _present(fit: Fit, row: Matrix) -> list[int]:
    """The words or categories that a drawn row has. Of a Gaussian's, the largest if nearer 1."""
    if hasattr(fit.core, "means_"):
        return [int(row.argmax())] if len(row) and row.max() > 0.5 else []
    return list(np.flatnonzero(row > 0)[:MOST_WORDS].tolist())
