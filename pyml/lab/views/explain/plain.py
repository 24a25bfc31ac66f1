"""The models with no formula to show: the baseline, and any that Explain does not know."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.lab.views import Table
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.notation import tex
from pyml.lab.views.explain.working import Working, by_shares, described


@dataclass
class _Inputs:
    case: Case
    title: str = "The row"

    def table(self, most: int) -> Table:
        names = self.case.fit.data.features
        lines = [[name, self.case.cell(feature)] for feature, name in enumerate(names)]
        return Table(described(["Column", "Value"], lines), title=self.title)


def baseline(model: Any, case: Case) -> Working:
    if model.strategy not in ("prior", "mean"):
        return unknown(model, case)
    y, parts = case.fit.data.training[1], [_Inputs(case, "The row, which it ignores")]
    if case.classes is None:
        fraction = rf"\frac{{{tex(y.sum())}}}{{{len(y)}}}"
        line = rf"\hat y = \frac{{\sum_i y_i}}{{n}} = {fraction} = {tex(y.mean())}"
        idea = "The baseline gives the training rows' mean everywhere."
        return Working(idea, parts, [line], y.mean(keepdims=True), "Value")
    counts = np.unique(y, return_counts=True)[1].astype(np.float64)
    shares, line = by_shares(case.classes, counts)
    idea = "The baseline gives the classes' shares of the training rows everywhere."
    return Working(idea, parts, [line], shares, "Probability", steps={"Training rows": counts})


def unknown(model: Any, case: Case) -> Working:
    """What goes in and what comes out."""
    whole, parts = case.fit.model, [_Inputs(case)]
    idea, predicted = (
        "This is what the model is given, and what it answers.",
        whole.predict(case.row),
    )
    if case.classes is None:
        return Working(idea, parts, [], np.asarray(predicted, dtype=np.float64), "Value")
    chosen = np.asarray(case.classes == predicted[0], dtype=np.float64)
    if len(chosen) == 1:
        idea = "Every training point is in this class, so there is nothing to weigh."
    if not hasattr(whole, "predict_proba"):
        return Working(idea, parts, [], chosen, "Votes")
    shares = whole.predict_proba(case.row)[0]
    return Working(idea, parts, [], shares, "Probability", choice=int(chosen.argmax()))
