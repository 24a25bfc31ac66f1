"""The scene's model beside the Bayes predictor."""

import math
from typing import Any

from pyml.lab.catalogue.entries import Setting, menu, slider
from pyml.lab.recipes import has_threshold
from pyml.lab.views import (
    Action,
    Axis,
    Bars,
    Chart,
    Column,
    Context,
    Figure,
    Overlay,
    Rule,
    Table,
    pick,
    view,
)
from pyml.lab.views.panels import Format
from pyml.lab.views.truth.known import labels_of, population, written
from pyml.lab.views.truth.overlays import SIDE, best_marks, lost_ground
from pyml.theory import empirical_risk

LOSS = menu("loss", "Loss", {"squared": "Squared", "absolute": "Absolute"}, "")
COSTS = [0.1, 0.2, 0.25, 0.5, 1, 2, 3, 4, 5, 10]
MEANINGS = {
    "Bayes": "The least possible",
    "Excess": "What this fit adds",
    "Expected": "Both: on endless new rows",
    "Test": "Estimates the expected risk",
    "Training": "Tends to flatter the fit",
}


@view("bayes", "The best possible", tab="truth", order=10)
def bayes(context: Context, loss: str = "squared", cost: float = 1) -> Figure:
    judge, data, model = population(context, SIDE), context.data, context.fit.model
    labels = labels_of(context)
    chosen: Any = None
    controls: list[Setting] = []
    actions: list[Action] = []
    if labels is None:
        chosen, controls = pick(loss, ["squared", "absolute"]), [LOSS]
    elif len(labels) == 2:
        cost = cost if isinstance(cost, int | float) and COSTS[0] <= cost <= COSTS[-1] else 1
        about = f"Missing class {labels[0]} costs 1."
        controls = [slider("cost", f"Cost of missing {labels[1]}", COSTS, about)]
        chosen = None if cost == 1 else [[0, 1], [cost, 0]]
        actions = _threshold_for(context, cost)

    least, excess = judge.bayes_risk(chosen), judge.excess_risk(model, chosen)
    test, train = (
        empirical_risk(model, X, y, chosen, labels=labels) if len(y) else math.nan
        for X, y in (data.testing, data.training)
    )
    percent = chosen is None
    form: Format = "percent" if percent else "number"
    name = "Error rate" if percent else "Mean cost" if labels else f"Mean {chosen} error"
    columns = [
        Column("Risk", list(MEANINGS), "text"),
        Column(name, [least, excess, least + excess, test, train], form),
        Column("Meaning", list(MEANINGS.values()), "text"),
    ]
    shaded = "it leaves the Bayes boundary" if labels else "it leaves the true curve"
    return Figure(
        f"No model can expect less than {written(least, percent)}. "
        f"This one adds {written(excess, percent)} in the shaded parts, where {shaded}.",
        [
            _chart(Axis(name, format=form, zero=True), least, excess, test, train),
            Table(columns, strong=[2]),
        ],
        note="Training and test risk can fall below the Bayes risk, by overfitting or by luck.",
        controls=controls,
        options={"loss": pick(loss, ["squared", "absolute"]), "cost": cost},
        actions=actions,
        overlay=Overlay([lost_ground(context, chosen), *best_marks(context, chosen)]),
    )


def _chart(axis: Axis, least: float, excess: float, test: float, train: float) -> Chart:
    marks = [
        Bars([0, 1], least, horizontal=True, color="truth", name="Bayes risk"),
        Bars(1, least + excess, base=least, horizontal=True, color="problem", name="Excess risk"),
        Bars(2, test, horizontal=True, color="test"),
        Bars(3, train, horizontal=True, color="train"),
        Rule(x=least, color="ink", dashed=True),
    ]
    rows = Axis("Risk", categories=["Bayes", "Expected", "Test", "Training"])
    return Chart(axis, rows, marks, title="Risks side by side")


def _threshold_for(context: Context, cost: float) -> list[Action]:
    """The second class is the cheaper answer once its probability passes 1 / (1 + cost)."""
    best = round(1 / (1 + cost), 2)
    now = context.scene["model"]["params"].get("threshold", 0.5)
    if best == now or not has_threshold(context.fit.model, context.data):
        return []
    return [Action(f"Move the threshold to {best:g}", params={"threshold": best})]
