"""From logistic regression's score to a probability, and from that to a decision."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyml.arrays import Vector
from pyml.lab.catalogue.entries import Setting, menu, slider
from pyml.lab.catalogue.shared_settings import THRESHOLD
from pyml.lab.fitting import Fit
from pyml.lab.views import (
    Action,
    Axis,
    Bars,
    Chart,
    Context,
    Figure,
    Labels,
    Line,
    Mark,
    Overlay,
    Points,
    Rule,
    pick,
    view,
)
from pyml.lab.views.linear.places import Lattice, stage_lattice
from pyml.lab.views.linear.terms import LOGISTIC, need_two_classes, sample_of
from pyml.metrics import precision_recall_curve
from pyml.model_selection import FixedThresholdClassifier
from pyml.scores import log_sum_exp, sigmoid

LEVELS = np.array([0.1, 0.25, 0.5, 0.75, 0.9])
GROUPS = 8


def log_odds(model: Any, Z: Any, code: int) -> Vector:
    """Of one class against all the others."""
    scores = model.decision_function(Z)
    if scores.ndim == 1:
        return np.asarray(scores if code else -scores)
    return np.asarray(scores[:, code] - np.ravel(log_sum_exp(np.delete(scores, code, axis=1))))


def logit(p: Any) -> Any:
    return np.log(p / (1 - p))


def choose_class(fit: Fit, label: str | None, choices: list[str]) -> tuple[str, list[Setting]]:
    """The class that a view is about, and a menu if there is more than one to choose from."""
    many = len(fit.core.classes_) > 2
    control = menu("label", "Class", {each: str(each) for each in choices}, "")
    return pick(label if many else None, choices, -1), [control] * many


def probability_lines(lattice: Lattice, odds: Vector, levels: Vector) -> list[Mark]:
    """Contours of probability, each labelled near its right end, where points are few."""
    marks: list[Mark] = []
    for place, level in enumerate(levels):
        line = lattice.contours(odds, [logit(level)], color="ink", width=1, opacity=0.55)
        x, y = np.ravel(line.x), np.ravel(line.y)
        if len(x):
            across = (x - lattice.x[0]) / np.ptp(lattice.x)
            up = (y - lattice.y[0]) / np.ptp(lattice.y)
            clipped = np.maximum(abs(across - 0.5), abs(up - 0.5)) > 0.46 - 0.025 * place
            at = np.argmax(across + 0.3 * up - 9 * clipped)
            marks += [line, Labels(x[at], y[at], f"{level:.0%}", color="ink")]
    return marks


@view("sigmoid", "The sigmoid", tab="inside", models=LOGISTIC, order=10)
def sigmoid_curve(context: Context, label: str | None = None) -> Figure:
    fit = context.fit
    need_two_classes(fit)
    classes, sample = fit.core.classes_.tolist(), sample_of(fit)
    label, controls = choose_class(fit, label, classes)
    code = classes.index(label)
    z, is_it = log_odds(fit.core, sample.Z, code), sample.y == label
    along = np.linspace(min(z.min(), -5), max(z.max(), 5), 300)
    groups = np.array_split(np.argsort(z, kind="stable"), max(1, min(GROUPS, len(z) // 5)))
    marks = [
        Rule(x=0, color="muted", dashed=True),
        Line(along, sigmoid(along), width=2.5, color="ink", name="σ(z) = 1 / (1 + e⁻ᶻ)"),
        Points(z, is_it, rows=sample.rows, classes=sample.y, opacity=0.5),
        Points(
            [np.median(z[group]) for group in groups],
            [is_it[group].mean() for group in groups],
            size=5,
            color=0,
            name=f"Share of {label} among rows with similar scores",
        ),
    ]
    score = (
        "Score z = wᵀx + b"
        if len(classes) == 2
        else f"Score z: the log-odds of {label} against the rest"
    )
    chart = Chart(
        Axis(score),
        Axis(f"Probability of {label}", domain=(0, 1), format="percent"),
        marks,
        title="From a score to a probability",
    )
    overlay = None
    if staged := stage_lattice(context):
        overlay = Overlay(
            probability_lines(staged[0], log_odds(fit.core, fit.inputs(staged[1]), code), LEVELS)
        )
    return Figure(
        "The sigmoid squeezes any score into a probability. A score of 0 gives 50%, and far"
        " from it the model is nearly sure.",
        [chart],
        note=f"{sample.note}Rows of {label} lie along the top, and the others along the bottom.",
        controls=controls,
        options={"label": label},
        overlay=overlay,
    )


@view("moving-threshold", "Moving the threshold", tab="inside", models=LOGISTIC, order=12)
def moving_threshold(context: Context, cut: float | None = None) -> Figure:
    fit = context.fit
    need_two_classes(fit)
    if len(fit.core.classes_) > 2:
        raise ValueError("A threshold chooses between two classes. With more, the likeliest wins.")
    own = context.scene["model"]["params"].get("threshold", 0.5)
    cut = cut if cut in THRESHOLD.values else own
    assert cut is not None
    sample, (first, second) = sample_of(fit), fit.core.classes_.tolist()
    p, positive = fit.core.predict_proba(sample.Z)[:, 1], sample.y == second
    edges = np.linspace(0, 1, 21)
    ours, theirs = (np.histogram(p[rows], edges)[0] for rows in (positive, ~positive))
    at, handle = edges[1:] - 0.025, Rule(x=cut, option="cut", color="ink")
    missed, alarms = np.sum(positive & (p < cut)), np.sum(~positive & (p >= cut))
    histogram = Chart(
        Axis(f"Probability of {second}", domain=(0, 1)),
        Axis("Rows", format="integer"),
        [
            Bars(at - 0.011, theirs, width=0.021, classes=first),
            Bars(at + 0.011, ours, width=0.021, classes=second),
            handle,
        ],
        title=f"{missed:,} of {second} missed, {alarms:,} of {first} taken for {second}",
    )
    precision, recall, cuts = precision_recall_curve(positive, p)
    trade = Chart(
        Axis("Threshold", domain=(0, 1)),
        Axis(f"For {second}", domain=(0, 1), format="percent"),
        [
            Line(cuts, precision[:-1], color=2, name="Precision"),
            Line(cuts, recall[:-1], color=3, name="Recall"),
            handle,
        ],
        title="Precision is traded for recall",
    )
    return Figure(
        f"A lower threshold moves the boundary to catch more of {second}, with more false "
        "alarms. The weights stay the same.",
        [histogram, trade],
        note=f"{sample.note}Counted on training rows.",
        controls=[slider("cut", "Threshold", THRESHOLD.values, "")],
        options={"cut": cut},
        actions=[Action("Use this threshold", params={"threshold": cut})] * (cut != own),
        overlay=_moved(context, cut) if cut != own else None,
    )


def _moved(context: Context, cut: float) -> Overlay | None:
    """The stage as it would be at this threshold, with the 50% line to compare."""
    if (staged := stage_lattice(context)) is None:
        return None
    fit, (lattice, X) = context.fit, staged
    odds = log_odds(fit.core, fit.inputs(X), 1)
    moved = FixedThresholdClassifier(fit.recipe.estimator, threshold=cut)
    surface = context.paint(Fit(fit.data, replace(fit.recipe, estimator=moved)), 256)
    boundary = lattice.contours(odds, [logit(cut)], color="ink", width=2.5)
    return Overlay(
        [boundary, *probability_lines(lattice, odds, np.unique([0.5, cut]))],
        surface | {"boundary": surface["boundary"][:0]},
        f"a threshold of {cut:g}",
    )
