"""How far a least-squares fit can be trusted: its intervals, its tests and its diagnostics."""

from typing import Any

import numpy as np

from pyml.arrays import Indices
from pyml.lab.catalogue.entries import menu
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
    Rule,
    Segments,
    Table,
    view,
)
from pyml.lab.views.linear.places import sweep_of
from pyml.lab.views.linear.summaries import obstacle, offer, summary_of
from pyml.lab.views.linear.terms import REGRESSIONS, features_of
from pyml.lab.views.row_marks import rings

LEVEL = menu("level", "Level", {0.5: "50%", 0.8: "80%", 0.9: "90%", 0.95: "95%", 0.99: "99%"}, "")
MOST_POINTS = 1500
MOST_RINGED = 5
_SPIKES = (
    "Click a point to follow it. The tallest spikes above 4/n (dashed) are crosses, "
    "and are ringed on the stage."
)


@view(
    "regression-bands",
    "Confidence and prediction bands",
    tab="inside",
    models=REGRESSIONS,
    controls=[LEVEL],
    order=12,
)
def bands(context: Context, level: float = 0.95) -> Figure:
    if blocked := obstacle(context):
        return offer(*blocked)
    fit, data, summary = context.fit, context.data, summary_of(context)
    if (sweep := sweep_of(context)) is None:
        raise ValueError("Bands are drawn along a column of numbers, and this model has none.")
    Z = fit.inputs(sweep.X)
    mean, single = summary.confidence_interval(Z, level), summary.prediction_interval(Z, level)
    if np.isnan(mean.lower).all():
        raise ValueError(f'The training rows do not determine the effect of "{sweep.name}".')
    of_mean, of_single = "Confidence: the mean", "Prediction: a new point"
    marks: list[Mark] = [
        Band(sweep.x, single.lower, single.upper, name=of_single, color="muted", opacity=0.2),
        Band(sweep.x, mean.lower, mean.upper, name=of_mean, opacity=0.35),
    ]
    across = Axis(sweep.name)
    around = Chart(
        across, Axis(data.target), [*marks, Line(sweep.x, mean.fit)], title=f"{level:.0%} bands"
    )
    widths = Chart(
        across,
        Axis("Half the band's width", zero=True),
        [
            Line(sweep.x, single.upper - single.fit, name=of_single, color="muted"),
            Line(sweep.x, mean.upper - mean.fit, name=of_mean),
        ],
        title="Both widen away from the data",
    )
    note = sweep.note + "Both assume the right terms, and normal noise of one size."
    if len(rows := np.flatnonzero(data.test)[:MOST_POINTS]):
        _, low, high = summary.prediction_interval(fit.inputs(data.X[rows]), level)
        inside = np.mean((low <= data.y[rows]) & (data.y[rows] <= high))
        note = f"{inside:.0%} of {len(rows):,} test rows lie in their prediction interval. {note}"
    return Figure(
        "The narrow band is for the true mean, and shrinks with more points. "
        "The wide one is for a new point, whose noise stays.",
        [around, widths],
        note=note,
        overlay=Overlay(marks) if sweep.on_stage else None,
    )


@view("regression-tests", "t and F tests", tab="inside", models=REGRESSIONS, order=14)
def coefficient_tests(context: Context) -> Figure:
    if blocked := obstacle(context):
        return offer(*blocked)
    summary = summary_of(context)
    each = Table(
        [
            Column("Term", summary.names, "text"),
            Column("Estimate", summary.estimate),
            Column("Std. error", summary.std_error),
            Column("t", summary.statistic),
            Column("p", summary.p_value, "p"),
            Column("95% from", summary.lower),
            Column("to", summary.upper),
        ],
        strong=np.flatnonzero(summary.p_value < 0.05).tolist(),
        title="Is each weight zero?",
        weight=2.4,
    )
    overall = summary.overall
    measures = {
        f"F({overall.df[0]:,}, {overall.df[1]:,})": f"{overall.statistic:.4g}",
        "p": "< 0.001" if overall.p_value < 0.001 else f"{overall.p_value:.3f}",
        "R²": f"{summary.r_squared:.3f}",
        "Adjusted R²": f"{summary.adjusted_r_squared:.3f}".replace("-", "−"),
        "Noise σ": f"{summary.sigma:.4g}",
    }
    values = [None if value == "nan" else value for value in measures.values()]
    whole = Table(
        [Column("Measure", list(measures), "text"), Column("Value", values)],
        title="Are they all zero?",
    )
    scaled = ["Estimates are for standardised powers of standardised columns."]
    return Figure(
        "t is an estimate over its standard error. Beyond about ±2, chance alone is an unlikely "
        "cause. F tests all the weights at once.",
        [each, whole],
        note=" ".join(
            [
                "Bold rows have p < 0.05.",
                *summary.notes,
                *scaled * (features_of(context) == "polynomial"),
            ]
        ),
    )


@view("regression-diagnostics", "Diagnostics", tab="inside", models=REGRESSIONS, order=16)
def diagnostics(context: Context) -> Figure:
    if blocked := obstacle(context):
        return offer(*blocked)
    summary, rows = summary_of(context), np.flatnonzero(context.data.train)
    if not summary.sigma:
        raise ValueError("The fit passes through every point, so there are no residuals to check.")
    cook = np.nan_to_num(summary.cooks_distance)
    worst = np.argsort(-cook, kind="stable")[:MOST_RINGED]
    worst = worst[cook[worst] > 4 / len(rows)]
    shown = np.union1d(np.arange(0, len(rows), -(-len(rows) // MOST_POINTS)), worst)

    ringed = rings(context, rows[worst], "problem", 10)
    return Figure(
        "Hope for a shapeless cloud, a straight line and no tall spike. A bend calls for more "
        "terms; a fan means uneven noise.",
        _checks(summary, rows, shown, worst),
        note=_SPIKES + f" {len(shown):,} rows are drawn." * (len(shown) < len(rows)),
        overlay=Overlay(ringed) if ringed else None,
    )


def _checks(summary: Any, rows: Indices, shown: Indices, worst: Indices) -> list[Chart]:
    """`shown` and `worst` are positions among the training `rows`."""
    cook = np.nan_to_num(summary.cooks_distance)

    def points(x: Any, y: Any) -> list[Mark]:
        return [
            Points(x[shown], y[shown], size=2.5, rows=rows[shown]),
            Points(x[worst], y[worst], size=4, rows=rows[worst], color="problem"),
        ]

    qq, number = summary.qq_points(), rows + 1
    expected = np.full(len(rows), np.nan)
    expected[qq.rows] = qq.expected
    ends = qq.expected[[0, -1]]
    return [
        Chart(
            Axis("Prediction"),
            Axis("Residual"),
            [Rule(y=0, color="muted"), *points(summary.fitted, summary.residuals)],
            title="Residuals: is there a pattern?",
        ),
        Chart(
            Axis("Normal quantile"),
            Axis("Standardised residual"),
            [
                Line(ends, ends, color="muted", width=1.5),
                *points(expected, summary.standardized_residuals),
            ],
            title="QQ: is the noise normal?",
        ),
        Chart(
            Axis("Row", format="integer"),
            Axis("Cook's distance", zero=True),
            [
                Segments(number[shown], 0, number[shown], cook[shown], width=1, opacity=0.4),
                Rule(y=4 / len(rows), color="muted", dashed=True),
                *points(number, cook),
            ],
            title="Cook: which rows sway the fit?",
        ),
    ]
