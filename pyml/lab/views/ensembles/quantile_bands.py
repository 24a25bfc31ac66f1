"""A band from boosting three times: for a low quantile, the median and a high quantile."""

from collections.abc import Iterator

import numpy as np

from pyml.lab.catalogue.entries import slider
from pyml.lab.fitting import Fit, fit_scene
from pyml.lab.surface import centres
from pyml.lab.views import (
    Axis,
    Band,
    Chart,
    Column,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Points,
    Table,
    view,
)
from pyml.lab.views.ensembles.kinds import GRADIENT_BOOSTED
from pyml.lab.views.error_curves import judged_note, train_and_test
from pyml.lab.views.row_marks import marks_on_rows
from pyml.lab.views.sampling import some_of, with_fewer_rows

SHARES = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95]
COVER = slider("cover", "Aim to cover", SHARES, "", words={s: f"{s:.0%}" for s in SHARES})
MOST_ROWS = 5000
MOST_POINTS = 400


@view(
    "quantile-bands",
    "Quantile bands",
    tab="inside",
    task="regression",
    models=[name for name in GRADIENT_BOOSTED if name.endswith("Regressor")],
    controls=[COVER],
    order=14,
    slow=True,
)
def bands(context: Context, cover: float = 0.8) -> Iterator[Figure]:
    data, note = with_fewer_rows(context.data, MOST_ROWS)
    name = "quantile" if context.scene["model"]["name"].startswith("Hist") else "alpha"
    fits: list[Fit] = []
    for slot, share in {"low": (1 - cover) / 2, "middle": 0.5, "high": (1 + cover) / 2}.items():
        yield Figure(f"Boosting for the {share:.3g} quantile.", progress=len(fits) / 3)
        scene = context.scene_with(loss="quantile", **{name: share})
        fits.append(context.remembered(f"{slot} band", lambda: fit_scene(scene, data), share))  # noqa: B023
    low, _, high = fits

    def sides(X: object, y: np.ndarray) -> np.ndarray:
        below = y < low.core.predict(X)
        above = (y > high.core.predict(X)) & ~below
        return np.array([above.mean(), (~below & ~above).mean(), below.mean()])

    shares = train_and_test(low, sides)
    columns = [
        Column("Rows", ["Above", "Inside", "Below"], "text"),
        Column("Aim", [(1 - cover) / 2, cover, (1 - cover) / 2], "percent"),
        *(Column("Training" if p == "train" else "Test", s, "percent") for p, s in shares.items()),
    ]
    judged = "test" if "test" in shares else "train"
    chart, marks = _by_row(context, fits, judged)
    yield Figure(
        f"The quantile loss makes boosting trace the data's edges. This band aims at {cover:.0%}, "
        f"and holds {shares[judged][1]:.0%} of the {judged.replace('train', 'training')} rows.",
        [chart, Table(columns, strong=[1], title="Where the rows fall")],
        note=f"Too many rounds make the band too narrow for new rows.{note}{judged_note(data)}",
        overlay=Overlay(_on_stage(context, fits) or marks),
    )


def _by_row(context: Context, fits: list[Fit], part: str) -> tuple[Chart, list[Mark]]:
    """Each row's band and target, and rings for the stage around those that fall outside."""
    data = context.data
    rows = getattr(data, part).nonzero()[0]
    rows = rows[some_of(len(rows), MOST_POINTS)]
    answers = np.array([fit.model.predict(data.X[rows]) for fit in fits])
    order = answers[1].argsort(kind="stable")
    rows, (low, middle, high) = rows[order], answers[:, order]
    y, x = data.y[rows], np.arange(1, len(rows) + 1)
    out = (y < low) | (y > high)
    marks = [
        Band(x, low, high, name="Band"),
        Line(x, middle, name="Median"),
        Points(x[~out], y[~out], 2.5, rows=rows[~out], color="muted"),
        Points(x[out], y[out], rows=rows[out], color="problem", name="Outside"),
    ]
    kind = "Test" if part == "test" else "Training"
    x_axis = Axis(f"{kind} rows, in the order of their medians", format="integer")
    chart = Chart(x_axis, Axis(data.target), marks, title="Each row's band", weight=1.8)
    return chart, marks_on_rows(context, rows[out], 8, hollow=True, color="problem")


def _on_stage(context: Context, fits: list[Fit]) -> list[Mark]:
    if len(context.plane.axes) > 1:
        return []
    xs = centres(context.window["x"], 600)
    low, middle, high = (fit.model.predict(context.plane.rows_at(xs, xs)) for fit in fits)
    return [
        Band(xs, low, high),
        Line(xs, np.array([low, high]), width=1),
        Line(xs, middle, dashed=True),
    ]
