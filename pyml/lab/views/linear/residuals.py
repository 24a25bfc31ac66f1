"""What least squares makes small: the residuals, and their squares."""

import numpy as np

from pyml.arrays import Vector
from pyml.lab.catalogue.entries import menu, slider
from pyml.lab.views import (
    Axis,
    Chart,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Points,
    Rects,
    Rule,
    Segments,
    view,
)
from pyml.lab.views.linear.places import sweep_of
from pyml.lab.views.linear.terms import REGRESSIONS, sample_of
from pyml.metrics import mean_squared_error

TILTS = [step / 20 for step in range(-20, 21)]
CONTROLS = [
    slider("tilt", "Tilt the fit", TILTS, "Adds a slope, in spreads of y for each spread of x."),
    menu("draw", "On the stage", {"squares": "Squares", "lines": "Residuals"}, ""),
]


@view(
    "residual-squares",
    "Residuals and squares",
    tab="inside",
    models=REGRESSIONS,
    controls=CONTROLS,
    order=10,
)
def residual_squares(context: Context, tilt: float = 0.0, draw: str = "squares") -> Figure:
    fit, data = context.fit, context.data
    sample, sweep = sample_of(fit), sweep_of(context)
    y, fitted = sample.y, fit.predictions[sample.rows]
    x = fitted
    if sweep:
        x = data.X[sample.rows, sweep.column]
        x = np.where(np.isnan(x), data.typical[sweep.column], x)
    slope = (y.std() or 1.0) / (x.std() or 1.0)
    lever = slope * (x - x.mean())
    tilted = fitted + tilt * lever
    errors = np.array([mean_squared_error(y, fitted + each * lever) for each in [*TILTS, tilt]])

    misses = Chart(
        Axis(sweep.name if sweep else "Prediction"),
        Axis(f"Residual of {data.target}"),
        [
            Segments(x, 0, x, y - tilted, width=1, color="problem", opacity=0.35),
            Rule(y=0),
            Points(x, y - tilted, size=2.5, rows=sample.rows, color="ink"),
        ],
        title="Residual = observed − predicted",
    )
    bowl = Chart(
        Axis("Tilt"),
        Axis("Mean squared residual", zero=True),
        [
            Line(TILTS, errors[:-1], color="problem"),
            Rule(x=tilt, option="tilt", color="ink"),
            Points(tilt, errors[-1], size=5, color="problem"),
        ],
        title=f"The mean square is {errors[-1]:.4g}",
    )
    marks: list[Mark] = []
    if len(context.plane.axes) == 1:
        marks = _misses(context, context.plane.places(data.X[sample.rows])[0], y, tilted, draw)
    if sweep and sweep.on_stage and tilt:
        curve = fit.model.predict(sweep.X) + tilt * slope * (sweep.x - x.mean())
        marks.append(Line(sweep.x, curve, color="problem", dashed=True))
    sentence = (
        "Least squares makes the total area of the squares as small as it can be. "
        "Tilt the fit either way, and the area grows."
    )
    if getattr(fit.core, "alpha", 0):
        sentence = (
            "A penalty gives up some of the fit for smaller weights, so a tilt can make the "
            "squares smaller."
        )
    note = sample.note + "Give the stage a single axis to see the squares on it." * (not marks)
    return Figure(sentence, [misses, bowl], note=note, overlay=Overlay(marks))


def _misses(context: Context, x: Vector, y: Vector, fitted: Vector, draw: str) -> list[Mark]:
    lines = Segments(x, y, x, fitted, color="problem")
    if draw == "lines":
        return [lines]
    window = context.window
    # The axes have different units, so a square is one that looks square.
    across, up = np.ptp(window["x"]) / window["width"], np.ptp(window["y"]) / window["height"]
    return [
        Rects(x, y, x + (fitted - y) * across / up, fitted, color="problem", opacity=0.08),
        lines,
    ]
