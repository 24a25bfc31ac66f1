"""The words and categories that speak most strongly for a class."""

import numpy as np

from pyml.lab.catalogue.entries import menu
from pyml.lab.fitting import Fit
from pyml.lab.preparation import spell_term
from pyml.lab.views import Column, Context, Figure, Table, pick, view
from pyml.lab.views.generative.chances import COUNTING, Chances, chances_of
from pyml.scores import log_sum_exp

MOST_SHOWN = 30


@view("telling", "Most telling", tab="inside", models=COUNTING, order=10)
def telling(context: Context, label: str | None = None) -> Figure:
    fit = context.fit
    names = [str(each) for each in fit.core.classes_.tolist()]
    if len(names) < 2:
        raise ValueError("With one class there is nothing to tell apart. Add a second.")
    chances = chances_of(fit)
    if not chances.outcomes:
        raise ValueError("This ranks words and categories, and every column here is a measurement.")
    label = pick(label, names)
    start = names.index(label) if len(names) > 2 else 0
    return Figure(
        "Each of these multiplies the odds of its class by its ratio: "
        "how much likelier it is there than elsewhere.",
        [_ranking(fit, chances, code % len(names)) for code in (start, start + 1)],
        note="Smoothing keeps the ratio finite for what the other classes never showed.",
        controls=[menu("label", "Class", {name: name for name in names}, "")] * (len(names) > 2),
        options={"label": label},
    )


def _ranking(fit: Fit, chances: Chances, code: int) -> Table:
    """The other classes count as one, mixed by their priors."""
    priors = np.delete(fit.core.class_prior_, code)
    others = np.delete(chances.logs, code, axis=0).T + np.log(priors / priors.sum())
    here, elsewhere = chances.logs[code], log_sum_exp(others)
    top = (elsewhere - here).argsort(kind="stable")[:MOST_SHOWN]
    top = top[here[top] > elsewhere[top]]
    outcomes = [chances.outcomes[place] for place in top]
    names = [
        f"“{value}”"
        if len(fit.data.fields) == 1 and each.kind == "text"
        else spell_term(each, value)
        for each, value in outcomes
    ]
    label = fit.core.classes_[code]
    columns = [
        Column("Evidence", [name.replace(" = above ", " > ") for name in names], "text"),
        Column(f"In {label}", np.exp(here[top]), "percent"),
        Column("Elsewhere", np.exp(elsewhere[top]), "percent"),
        Column("Ratio", np.exp(here[top] - elsewhere[top]), bars=True),
    ]
    if fit.data.columns("text"):  # one word's share is too small for a percentage
        columns[1].format = columns[2].format = "number"
    return Table(columns, title=f"For {label}")
