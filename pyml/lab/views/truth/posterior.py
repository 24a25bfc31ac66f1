"""The belief about one class's mean and variance, as its rows arrive."""

from itertools import accumulate

import numpy as np

from pyml.arrays import Vector
from pyml.lab.catalogue.entries import menu
from pyml.lab.surface import centres
from pyml.lab.views import (
    Axis,
    Band,
    Chart,
    Context,
    Figure,
    Heat,
    Line,
    Mark,
    Points,
    Rule,
    Steps,
    pick,
    view,
)
from pyml.lab.views.truth.feature import Feature, choose_feature, truth_lines
from pyml.theory import NormalInverseGamma

MOST_ROWS = 60  # after these, a row changes too little to see
SIDE = 72


@view("posterior", "Uncertainty", tab="truth", order=90, uses_model=False)
def posterior(
    context: Context, feature: str | None = None, group: str | None = None, step: int | None = None
) -> Figure:
    one, control = choose_feature(context, feature)
    names = [str(label) for label in one.classes]
    code = names.index(pick(group, names))
    values = one.groups[code][:MOST_ROWS]
    beliefs = context.bench.remembered("beliefs", (one, code), lambda: _beliefs(one, values))
    steps = Steps.of(step, len(beliefs), "Rows", first=0)
    classes = menu("group", "Class", {name: name for name in names}, "")
    return Figure(
        "Each row tightens the belief about μ and σ². Epistemic uncertainty (too few rows) fades; "
        "aleatoric uncertainty (noise) stays.",
        [
            _belief(one, code, beliefs[steps.at], beliefs[-1]),
            _next_value(one, code, beliefs[steps.at], values[: steps.at]),
            _parts(one, code, beliefs, steps.at),
        ],
        note="The prior is weak, with the whole column's mean and variance.",
        controls=[control, classes] if one.data.classify else [control],
        options={"feature": one.name, "group": names[code]},
        steps=steps,
    )


def _beliefs(one: Feature, values: Vector) -> list[NormalInverseGamma]:
    """The prior, and the posterior after each value."""
    prior = NormalInverseGamma(float(one.values.mean()), 0.5, 2, float(one.values.var()))
    return list(accumulate(values[:, None], NormalInverseGamma.update, initial=prior))


def _belief(one: Feature, code: int, now: NormalInverseGamma, last: NormalInverseGamma) -> Chart:
    """Its axes stay still from step to step, so that the tightening shows."""
    reach = 2 * last.aleatoric_variance**0.5
    across, up = (last.mean - reach, last.mean + reach), (0.0, 3.5 * last.aleatoric_variance)
    logs = now.log_density(centres(list(across), SIDE), centres(list(up), SIDE)[:, None])
    marks: list[Mark] = [Heat(np.exp(logs - logs.max()), x=across, y=up)]
    if one.truth:
        true = one.truth.groups[code]
        marks.append(Points(true.mean(), true.var(), size=4, color="ink", name="Truth"))
    axes = Axis("Mean μ", domain=across), Axis("Variance σ²", domain=up)
    return Chart(*axes, marks, title="The posterior")


def _next_value(one: Feature, code: int, now: NormalInverseGamma, seen: Vector) -> Chart:
    means, variances = (each[:, None] for each in now.sample(12, random_state=0))
    bells = np.exp(-((one.xs - means) ** 2) / (2 * variances)) / np.sqrt(2 * np.pi * variances)
    true = one.true_densities()
    marks = [
        Line(one.xs, bells, width=1, color="muted", opacity=0.45, name="Plausible"),
        Line(one.xs, now.predictive_density(one.xs), width=3, name="Predictive", **one.paint(code)),
        *truth_lines(one, None if true is None else true[code]),
        Points(seen, 0, **one.paint(code)),
    ]
    top = 1.6 * float(one.bells_joint(one.xs)[code].max() / one.bells.priors[code])
    return Chart(one.axis, Axis("Density", domain=(0, top)), marks, title="The next value")


def _parts(one: Feature, code: int, beliefs: list[NormalInverseGamma], at: int) -> Chart:
    rows = np.arange(len(beliefs))
    aleatoric = [belief.aleatoric_variance for belief in beliefs]
    total = [belief.predictive_variance for belief in beliefs]
    marks: list[Mark] = [
        Band(rows, aleatoric, total, color="model", opacity=0.6, name="Epistemic"),
        Band(rows, 0, aleatoric, color="muted", opacity=0.4, name="Aleatoric"),
        Rule(x=at, color="ink"),
    ]
    if one.truth:
        marks.append(Rule(y=one.truth.groups[code].var(), color="ink", dashed=True, name="Truth"))
    up = Axis("Variance", domain=(0, min(max(total), 5 * total[-1])))
    return Chart(Axis("Rows seen", format="integer"), up, marks, title="Its variance, in two parts")
