"""The scene's fit as `pyml.inference` sees it, and the way to a fit that it can describe."""

from typing import Any

import numpy as np

from pyml.inference import summarize
from pyml.lab.catalogue.entries import Value
from pyml.lab.views import Action, Context, Figure, Text
from pyml.lab.views.linear.terms import shared_params
from pyml.lab.views.term_names import names_of

PENALISED = (
    "A penalty pulls the weights towards zero, so the usual intervals and tests would be wrong."
)
MOST_TERMS = 300


def summary_of(context: Context) -> Any:
    """It has a value for each training row, and takes rows from `Fit.inputs`."""
    fit = context.fit
    if fit.core.coef_.size > MOST_TERMS:
        raise ValueError(
            f"Intervals and tests are worked out for up to {MOST_TERMS} weights, and this model "
            f"has {fit.core.coef_.size:,}. Use fewer columns."
        )

    def make() -> Any:
        X, y = context.data.training
        return summarize(fit.core, fit.inputs(X), y, feature_names=np.array(names_of(fit)))

    return context.remembered("summary", make)


def obstacle(context: Context) -> tuple[str, Action] | None:
    """Why the fit has no summary, and the button that mends it."""
    core = context.fit.core
    if context.data.classify:
        plain: dict[str, Value] = {"C": "inf", "class_weight": None, "solver": "newton"}
        if np.isfinite(core.C):
            return PENALISED, Action("Remove the penalty", params=plain)
        if core.class_weight is not None:
            why = "With class weights, the usual intervals and tests would be wrong."
            return why, Action("Count every row the same", params=plain)
    elif type(core).__name__ != "LinearRegression":
        kept = shared_params(context)
        return PENALISED, Action("Use least squares", model="LinearRegression", params=kept)
    if core.solver in ("gd", "sgd"):
        exact = "newton" if context.data.classify else "exact"
        why = (
            "Descent stops near the best fit, and intervals and tests describe the best fit itself."
        )
        return why, Action("Solve it exactly", params={"solver": exact})
    return None


def offer(why: str, action: Action) -> Figure:
    needed = "This view needs an exact fit without a penalty."
    return Figure(
        why, [Text([f"{needed} Press “{action.label}” to switch to one."])], actions=[action]
    )
