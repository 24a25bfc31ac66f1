"""A neural network: a weighted sum in every unit, layer after layer."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyml.arrays import Indices, Vector
from pyml.lab.views import Axis, Chart, Labels, Mark, Points, Segments
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.linear import Describe, weighted_sum
from pyml.lab.views.explain.working import Sum, Working, score_titles, scored
from pyml.lab.views.spelling import spell
from pyml.neural_network.network import ACTIVATIONS

MOST_UNITS = 8  # drawn in one layer
_BENDS = {"relu": r"\max(0, z)", "tanh": r"\tanh z", "logistic": r"\sigma(z)", "identity": "z"}


def network(model: Any, case: Case) -> Working:
    *hidden, (last_W, last_b) = zip(model.coefs_, model.intercepts_, strict=True)
    layers = [case.values]
    units: list[Sum] = []
    reads: Describe = case.entering
    for depth, (W, b) in enumerate(hidden, start=1):
        sums = [
            weighted_sum(f"z of layer {depth}, unit {unit + 1}", reads, layers[-1], w, b[unit])
            for unit, w in enumerate(W.T)
        ]
        z = np.concatenate([each.total for each in sums])
        layers.append(ACTIVATIONS[model.activation].apply(z.copy()))
        reads = _units_of(z, layers[-1])
        units += sums if depth == 1 else [_over_units(each, depth - 1) for each in sums]
    scaled = case.classes is None and hasattr(case.fit.recipe.estimator, "transformer_")
    titles = ["The output"] if scaled else score_titles(case.classes)
    outputs = [
        weighted_sum(title, reads, layers[-1], w, b)
        for title, w, b in zip(titles, last_W.T, last_b, strict=True)
    ]
    if hidden:
        outputs = [_over_units(each, len(hidden)) for each in outputs]
    idea = "Each unit bends a weighted sum of the layer before. The output weighs the last units."
    formula = r"b + \textstyle\sum_j w_j a_j"
    working = scored(idea, outputs, formula, case.classes, "s" if scaled else r"\hat y")
    layers.append(np.concatenate([each.total for each in outputs]))
    return replace(
        working,
        parts=[*outputs, *units],
        lines=[rf"z = b + w^\top x, \quad a = {_BENDS[model.activation]}", *working.lines],
        chart=_diagram(model, layers),
    )


def _units_of(z: Vector, a: Vector) -> Describe:
    return lambda unit: [f"Unit {unit + 1}", z[unit], a[unit]]


def _over_units(each: Sum, depth: int) -> Sum:
    return replace(each, headings=[f"From layer {depth}", "z", "a", "Weight w"], outputs=["w × a"])


def _diagram(model: Any, layers: list[Vector]) -> Chart:
    """The units that pass on the most, with their values. Weak links are faint."""
    passed = [np.abs(a) * np.abs(W).sum(axis=1) for a, W in zip(layers, model.coefs_, strict=False)]
    drawn = [np.sort((-p).argsort(kind="stable")[:MOST_UNITS]) for p in [*passed, layers[-1]]]
    marks: list[Mark] = []
    for depth, W in enumerate(model.coefs_):
        before, after = drawn[depth : depth + 2]
        terms = layers[depth][before, None] * W[np.ix_(before, after)]
        strong = np.abs(terms) >= np.abs(terms).max() / 4
        for chosen, name, color in [(terms > 0, "Adds", 0), (terms < 0, "Takes away", 1)]:
            for weight, opacity in [(strong, 0.8), (~strong, 0.15)]:
                start, end = (chosen & weight).nonzero()
                ends = depth, _heights(before)[start], depth + 1, _heights(after)[end]
                marks.append(
                    Segments(*ends, color=color, opacity=opacity, name=name * (opacity > 0.5))
                )
    for depth, (values, units) in enumerate(zip(layers, drawn, strict=True)):
        texts = [spell(round(value, 2)) for value in values[units].tolist()]
        marks += [
            Points(depth, _heights(units), size=4, color="ink"),
            Labels(depth + 0.08, _heights(units), texts, anchor="start", color="ink"),
        ]
    names = ["Input", *map(str, range(1, len(layers) - 1)), "Output"]
    y = Axis("", categories=[""] * MOST_UNITS)
    return Chart(Axis("Layer", categories=names), y, marks, title="Each unit's value", weight=1.4)


def _heights(units: Indices) -> Vector:
    return np.asarray((np.arange(len(units)) + 0.5) * MOST_UNITS / len(units) - 0.5)
