"""Linear models: weighted sums, wᵀx + b."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyml.arrays import Labels, Vector
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.working import Cell, Sum, Working, score_titles, scored

Describe = Callable[[int], Sequence[Cell]]  # an input's name, its value in the file, and x


def weighted_sum(title: str, describe: Describe, x: Vector, w: Vector, b: float) -> Sum:
    return Sum(
        title,
        ["Term", "Value", "Input x", "Weight w"],
        lambda column: [*describe(column), w[column]],
        (w * x)[:, None],
        ["w × x"],
        start=("Intercept b", b),
    )


def linear_working(model: Any, describe: Describe, x: Vector, classes: Labels | None) -> Working:
    weights = zip(np.atleast_2d(model.coef_), np.atleast_1d(model.intercept_), strict=True)
    sums = [
        weighted_sum(title, describe, x, w, b)
        for title, (w, b) in zip(score_titles(classes), weights, strict=True)
    ]
    idea = "Each input is multiplied by its weight, and the products are added up."
    if classes is not None:
        idea = "The weighted inputs add up to a score, which σ turns into a probability."
    if len(sums) > 1:
        idea = "Each class weighs the inputs into a score, and softmax makes those probabilities."
    return scored(idea, sums, r"b + \textstyle\sum_j w_j x_j", classes)


def linear(model: Any, case: Case) -> Working:
    working = linear_working(model, case.entering, case.values, case.classes)
    if any(type(step).__name__ == "PolynomialFeatures" for step in case.fit.layers[0]):
        return replace(
            working, note="Powers are taken of standardised columns, and standardised too."
        )
    return working
