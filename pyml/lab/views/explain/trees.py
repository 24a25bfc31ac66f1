"""A tree's path, and the sums of leaves that forests and boosting make."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from pyml.arrays import Vector
from pyml.lab.views import Axis, Chart, Column, Line, Table
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.committees import averaged
from pyml.lab.views.explain.notation import tex
from pyml.lab.views.explain.routes import Routes
from pyml.lab.views.explain.working import (
    Cell,
    Sum,
    Working,
    by_shares,
    by_softmax,
    described,
    leading,
    score_titles,
    scored,
    winner,
)
from pyml.lab.views.spelling import counted

MOST_BOXES = 4


@dataclass
class _Path:
    routes: Routes
    title: str = "The path through the tree"

    def table(self, most: int) -> Table:
        """Every question, since none can be left out of a path."""
        routes, trees, case = self.routes, self.routes.trees, self.routes.case
        path = routes.path(0)
        lines: list[list[Cell]] = [["At the root"]]
        lines += [
            [routes.answer(*step), case.given(trees.feature[step[0]])] for step in pairwise(path)
        ]
        columns = described(["Answer", "Value"], lines)
        columns.append(Column("Rows left", trees.n_node_samples[path], "integer"))
        values = trees.value[path, 0]
        if case.classes is None:
            columns.append(Column("Their mean", values[:, 0]))
        else:
            columns += [
                Column(case.labels[c], values[:, c], "percent") for c in leading(values[-1])
            ]
        return Table(columns, strong=[len(path) - 1], title=self.title)


def tree(model: Any, case: Case) -> Working:
    routes = Routes(model, case)
    *asking, leaf = routes.path(0)
    weight = routes.trees.weighted_n_node_samples[leaf]
    totals = routes.values[0] * weight
    if case.classes is None:
        result = totals / weight
        fraction = rf"\frac{{{tex(totals[0])}}}{{{tex(weight)}}}"
        line = rf"\hat y = \frac{{\sum_i y_i}}{{n}} = {fraction} = {tex(result[0])}"
    else:
        result, line = by_shares(case.classes, totals)
    rows = counted(routes.trees.n_node_samples[leaf], "training row")
    notes = {
        "Rows count by their class's weight.": getattr(model, "class_weight", None),
        "Where a value is missing, a question on another column stands in, or else the row joins "
        "the side chosen in training.": np.isnan(case.values[routes.trees.feature[asking]]).any(),
    }
    return Working(
        f"After {counted(len(asking), 'question')} it reaches a leaf, which holds {rows}.",
        [_Path(routes)],
        [line],
        result,
        "Value" if case.classes is None else "Probability",
        marks=routes.boxes(np.arange(1), color="ink"),
        note=" ".join(note for note, applies in notes.items() if applies),
    )


def forest(model: Any, case: Case) -> Working:
    routes = Routes(model, case)
    working = averaged(
        case, "Tree", lambda t: [f"Tree {t + 1}", routes.leaf_name(t)], routes.values
    )
    drawn = np.arange(min(len(routes.values), MOST_BOXES))
    marks = routes.boxes(drawn, color="ink", hollow=True, dashed=True)
    note = f"The boxes are its leaves in the first {counted(len(drawn), 'tree')}."
    return replace(working, marks=marks, note=note * bool(marks))


def gradient_boosting(model: Any, case: Case) -> Working:
    routes, titles = Routes(model, case), score_titles(case.classes)
    trees = np.arange(len(routes.values)).reshape(-1, len(titles)).T  # (outputs, rounds)
    steps = routes.values[:, 0]

    def of_output(output: int) -> Sum:
        own = trees[output]
        return Sum(
            titles[output],
            ["Round", "Its leaf", "Step h"],
            lambda r: [f"Round {r + 1}", routes.leaf_name(own[r]), steps[own[r]]],
            model.learning_rate * steps[own, None],
            [f"{model.learning_rate:g} × h"],
            start=("Start F₀", model.baseline_[output]),
        )

    sums = [of_output(output) for output in range(len(titles))]
    idea = "From one constant for all rows, each round's tree adds a small correction."
    formula = rf"F_0 + {tex(model.learning_rate)} \textstyle\sum_m h_m(x)"
    working = scored(idea, sums, formula, case.classes)
    main = sums[working.main]
    so_far = model.baseline_[working.main] + np.append(0, main.amounts.cumsum())
    line = Line(np.arange(len(so_far)), so_far)
    marks = routes.boxes(
        trees[working.main, main.shown(MOST_BOXES)], color="ink", hollow=True, dashed=True
    )
    return replace(
        working,
        chart=Chart(
            Axis("Round", format="integer"), Axis("Sum so far"), [line], title="Round by round"
        ),
        marks=marks,
        note="The boxes are the leaves that add the most." * bool(marks),
    )


def adaboost(model: Any, case: Case) -> Working:
    members, says = [Routes(each, case) for each in model.estimators_], model.estimator_weights_
    chosen = np.array([member.values[0].argmax() for member in members])
    votes = Sum(
        "Each tree's say α goes to its class",
        ["Round", "Its leaf"],
        lambda r: [f"Round {r + 1}", members[r].leaf_name(0)],
        says[:, None] * (chosen[:, None] == np.arange(model.n_classes_)),
        [f"For {label}" for label in case.labels],
    )
    scores, line = _adaboost_scores(votes.total)
    shares, ending = by_softmax(model.classes_, scores)
    marks = [
        box
        for r in votes.shown(MOST_BOXES)
        for box in members[r].boxes(np.arange(1), classes=model.classes_[chosen[r]], hollow=True)
    ]
    return Working(
        "Every tree votes, and those that made fewer mistakes have more say.",
        [votes],
        [line, *ending],
        shares,
        "Probability",
        steps={"Votes": votes.total},
        marks=marks,
        note="The boxes are the leaves of the trees with the most say." * bool(marks),
    )


def _adaboost_scores(votes: Vector) -> tuple[Vector, str]:
    """The scores whose softmax is AdaBoost's probabilities, and the line for the largest."""
    classes, whole = len(votes), votes.sum()
    if classes == 2:
        score = 2 * (votes[1] - votes[0]) / whole
        lead = f"{tex(votes[1])} - {tex(votes[0])}"
        return np.array([score]), rf"s = 2 \cdot \frac{{{lead}}}{{{tex(whole)}}} = {tex(score)}"
    scores = (classes * votes / whole - 1) / (classes - 1) ** 2
    best = winner(scores)
    above = rf"{classes} \times {tex(votes[best])} / {tex(whole)} - 1"
    return scores, rf"s = \frac{{{above}}}{{({classes} - 1)^2}} = {tex(scores[best])}"
