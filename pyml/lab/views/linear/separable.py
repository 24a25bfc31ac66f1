"""Without a penalty, logistic regression's weights never settle on separable classes."""

from typing import Any

import numpy as np

from pyml.arrays import Indices
from pyml.lab.catalogue.entries import switch
from pyml.lab.views import Axis, Chart, Context, Figure, Line, Mark, Overlay, Points, Steps, view
from pyml.lab.views.linear.probabilities import log_odds
from pyml.lab.views.linear.terms import LOGISTIC, Sample, need_two_classes, sample_of
from pyml.lab.views.row_marks import rings
from pyml.lab.views.stand_ins import with_core
from pyml.scores import sigmoid

TIDY = switch("tidy", "Leave out the overlap", "The rest are then separable.")
STEPS = 15
_OVERLAPPING = (
    "These classes overlap, so larger weights would make some rows surely wrong. The weights "
    "settle even without a penalty."
)
_SEPARABLE = (
    "On separable classes, larger weights always fit better, so they grow without end and the "
    "sigmoid becomes a step. A penalty stops them."
)


@view(
    "growing-weights",
    "Growing weights",
    tab="inside",
    models=LOGISTIC,
    controls=[TIDY],
    slow=True,
    order=18,
)
def growing_weights(context: Context, tidy: bool = True, step: int | None = None) -> Figure:
    fit = context.fit
    need_two_classes(fit)
    sample, dropped, free, held = context.remembered("growth", lambda: _runs(context, tidy), tidy)
    steps = Steps.of(step, min(int(free.path_steps_[-1]), STEPS) + 1, "Step", first=0)
    now = free.at_iteration(steps.at)
    return Figure(
        _OVERLAPPING if free.separation_ is None else _SEPARABLE,
        _charts(sample, free, held, steps),
        note=sample.note
        + f"Rows on the wrong side ({len(dropped):,}, ringed) are left out." * bool(len(dropped)),
        steps=steps,
        overlay=Overlay(
            rings(context, dropped, "problem", 6),
            context.paint(with_core(fit, now), 160),
            "this step, with no penalty",
        ),
    )


def _charts(sample: Sample, free: Any, held: Any, steps: Steps) -> list[Chart]:
    """The weights' length at every step, and the sigmoid at this one, for both fits."""
    last = len(free.classes_) - 1
    every = np.arange(steps.count)

    # Distances are taken across the last step's boundary, so that the points keep still.
    final = free.at_iteration(steps.count - 1)
    distance = log_odds(final, sample.Z, last) / (np.linalg.norm(final.coef_) or 1.0)
    along = np.linspace(distance.min(), distance.max(), 400)
    lengths: list[Mark] = []
    curves: list[Mark] = [
        Points(distance, sample.y == free.classes_[last], classes=sample.y, rows=sample.rows)
    ]
    runs: list[tuple[Any, dict[str, Any]]] = [
        (held, {"name": f"C = {held.C * sample.share:g}", "color": "model"}),
        (free, {"name": "No penalty", "color": "problem"}),
    ]
    for run, look in runs:
        length = np.array([np.linalg.norm(run.at_iteration(k).coef_) for k in every])
        lengths += [
            Line(every, length, **look),
            Points(steps.at, length[steps.at], size=4.5, color=look["color"]),
        ]
        curves.append(Line(along, sigmoid(length[steps.at] * along), **look))

    chance = Axis(f"Probability of {free.classes_[last]}", domain=(0, 1), format="percent")
    size = Axis("Length of the weights ‖w‖", zero=True)
    return [
        Chart(Axis("Newton step", format="integer"), size, lengths, title="The weights"),
        Chart(Axis("Distance d from the boundary"), chance, curves, title="The sigmoid σ(‖w‖·d)"),
    ]


def _runs(context: Context, tidy: bool) -> tuple[Sample, Indices, Any, Any]:
    """The rows kept and dropped, and Newton's method on them without a penalty and with one."""
    core, sample = context.fit.core, sample_of(context.fit, 1000)
    same = {"solver": "newton", "max_iter": 100}
    free, dropped = sample.fitted(core, C=np.inf, **same), sample.rows[:0]
    if tidy and len(wrong := np.flatnonzero(free.predict(sample.Z) != sample.y)):
        right, dropped = np.delete(np.arange(len(sample.y)), wrong), sample.rows[wrong]
        if len(np.unique(sample.y[right])) < len(core.classes_):
            raise ValueError(
                "One class lies wholly on the wrong side, so leaving out the overlap would "
                "lose it. "
                "Try classes that a line can nearly part, or add powers."
            )
        sample = Sample(sample.rows[right], sample.Z[right], sample.y[right], sample.share)
        free = sample.fitted(core, C=np.inf, **same)
    C = core.C if np.isfinite(core.C) else 1.0
    return sample, dropped, free, sample.fitted(core, C=C / sample.share, **same)
