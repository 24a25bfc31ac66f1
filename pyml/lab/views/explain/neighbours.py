"""Nearest neighbours: who they are, and how they vote."""

from typing import Any

import numpy as np

from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.notation import tex
from pyml.lab.views.explain.working import Cell, Sum, Working, by_shares
from pyml.lab.views.spelling import counted
from pyml.neighbors.voting import inverse_distance

_SPACES = {
    "NeighborhoodComponentsAnalysis": "Distances are measured in the learned metric.",
    "PCA": "Distances are measured along the widest directions.",
}


def neighbours(model: Any, case: Case) -> Working:
    (distances,), (positions,) = model.kneighbors(case.inputs)
    rows, even = case.training_rows(positions), model.weights == "uniform"
    weights = np.ones(len(rows)) if even else inverse_distance(distances[:, None])[:, 0]
    targets, classes = case.fit.data.y[rows], case.classes

    def describe(term: int) -> list[Cell]:
        target = targets[term] if classes is None else str(targets[term])
        weight = None if even or classes is not None else weights[term]
        return [case.row_name(rows[term]), distances[term], target, weight]

    terms = Sum(
        f"The {counted(len(rows), 'nearest neighbour')}",
        ["Neighbour", "Distance", "y" if classes is None else "Class", "Weight w"],
        describe,
        weights[:, None] * (targets[:, None] if classes is None else targets[:, None] == classes),
        ["Adds" if even else "w × y"] if classes is None else [f"For {c}" for c in case.labels],
        in_order=True,
    )
    weighing = "w_i = 1" if even else r"w_i = d_\text{nearest} / d_i"
    if classes is None:
        result = terms.total / weights.sum()
        fraction = rf"\frac{{{tex(terms.total[0])}}}{{{tex(weights.sum())}}}"
        line = rf"\hat y = \frac{{\sum_i w_i y_i}}{{\sum_i w_i}} = {fraction} = {tex(result[0])}"
        idea = "The nearest training points' targets are averaged"
    else:
        result, line = by_shares(classes, terms.total)
        idea = "The nearest training points vote for their own classes"
    return Working(
        f"{idea}{'' if even else ', and nearer ones count more'}.",
        [terms],
        [weighing, line],
        result,
        "Value" if classes is None else "Probability",
        marks=case.ties_to(rows, weights),
        note=" ".join(
            _SPACES[name] for step in case.fit.layers[0] if (name := type(step).__name__) in _SPACES
        ),
    )
