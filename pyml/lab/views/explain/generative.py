"""Bayes' rule: prior × likelihood for each class, divided by the sum over the classes."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyml.arrays import Vector
from pyml.lab.views import Mark, Segments
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.notation import chance, from_log, tex
from pyml.lab.views.explain.working import Cell, Sum, Working, winner
from pyml.lab.views.generative.bells import bells_on
from pyml.scores import log_sum_exp, softmax

_TITLE = "Prior × likelihood"


def naive_bayes(model: Any, case: Case) -> Working:
    def describe(column: int) -> list[Cell]:
        field, value = case.fit.terms[column]
        if hasattr(model, "binarize"):
            present = case.values[column] > (model.binarize or 0)
            return [
                case.name(column),
                None if value else case.given(column),
                "yes" if present else "no",
            ]
        is_word = field.kind == "text"
        return [case.name(column), case.values[column] if is_word else case.given(column)]

    product = Sum(
        _TITLE,
        ["Factor", "Value", "Counts as"],
        describe,
        model.log_likelihood_terms(case.inputs).T,
        case.labels,
        start=("Prior", model.class_log_prior_),
        logs=True,
    )
    idea = "Each column multiplies a class's prior by how likely its value is in that class."
    working = _by_bayes_rule(idea, product, r"\textstyle\prod_j p(x_j \mid c)", case)
    unknown = np.isnan(case.values).any()
    return replace(working, note="A missing value is a factor of 1." * bool(unknown))


def discriminant(model: Any, case: Case) -> Working:
    squares = model.mahalanobis(case.inputs)[0]
    product = Sum(
        _TITLE,
        ["Factor"],
        lambda term: [
            ["Height of the bell, 1 / √|2πΣ|", "Fall from its centre, exp(−d² / 2)"][term]
        ],
        np.array([model.log_peaks_, -squares / 2]),
        case.labels,
        start=("Prior", np.log(model.priors_)),
        logs=True,
    )
    idea = "A class is likelier the nearer its mean, measured in that class's standard deviations."
    working = _by_bayes_rule(idea, product, r"\mathcal N(x;\, \mu_c, \Sigma_c)", case)
    working.lines.insert(1, r"d^2 = (x - \mu_c)^\top \Sigma_c^{-1} (x - \mu_c)")
    return replace(working, steps={"Distance d": np.sqrt(squares)})


def _by_bayes_rule(idea: str, product: Sum, likelihood: str, case: Case) -> Working:
    joint: Vector = product.total
    shares = softmax(joint[None])[0]
    best, evidence = winner(shares), tex(from_log(log_sum_exp(joint[None])[0]))
    fraction = rf"\frac{{{tex(from_log(joint[best]))}}}{{{evidence}}}"
    lines = [
        rf"p(c \mid x) \propto p(c) \, {likelihood}",
        rf"\text{{Sum of the products}} = {evidence}",
        rf"{chance(case.labels[best])} = {fraction} = {tex(shares[best])}",
    ]
    return Working(idea, [product], lines, shares, "Probability", marks=_marks(case))


def _marks(case: Case) -> list[Mark]:
    """Each class's ellipses, and the way from the row to their centres."""
    bells = bells_on(case.fit, case.plane)
    if bells is None or bells.means.shape[1] < 2:
        return []
    x, y = bells.means.T
    return [*bells.ellipses(), Segments(*case.place, x, y, classes=bells.classes)]
