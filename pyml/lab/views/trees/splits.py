"""One node's split, against the splits it passed over and the surrogates that stand in for it."""

from typing import Any

import numpy as np

from pyml.lab.catalogue.entries import menu
from pyml.lab.views import (
    Axis,
    Bars,
    Chart,
    Column,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Points,
    Rule,
    Table,
    Text,
    pick,
    view,
)
from pyml.lab.views.sampling import some_of
from pyml.lab.views.spelling import short
from pyml.lab.views.trees.diagram import TREES, Diagram
from pyml.lab.views.trees.growth import impurity_name
from pyml.lab.views.trees.wording import Wording, either
from pyml.tree.gains import Candidates, split_gains

MOST_CELLS = 400_000
MOST_COLUMNS = 30  # in the menu
MOST_BARS = 12


@view("split-gains", "Choosing a split", tab="inside", models=TREES, order=14)
def gains(
    context: Context, node: str | None = None, column: str | None = None, cut: float | None = None
) -> Figure:
    diagram = _at_a_node(context, node)
    at, wording = diagram.node or 0, diagram.wording
    found, note = context.remembered("split gains", lambda: _gains_at(context, at), at)
    offered = _ranked(found, int(diagram.tree.feature[at]))
    panel = diagram.panel(title="Choose a node", clears=["column", "cut"], weight=1.2)
    marks = diagram.marks(all_cuts=False)
    if not offered or diagram.tree.impurity[at] == 0:
        why = "Its rows all agree." if offered else "No cut leaves enough rows on both sides."
        reason = Text([f"This leaf has no split to gain by. {why}"])
        return Figure(
            "Choose a node that asks a question.", [panel, reason], overlay=Overlay(marks)
        )
    words: dict[Any, str] = {
        wording.name(c): f"{wording.name(c)} ({short(found[c].best)})" for c in offered
    }
    shown = offered[list(words).index(pick(column, list(words)))]
    own = found[shown]
    y_axis = Axis(f"Fall in {impurity_name(diagram.model)}", zero=True)
    best = Rule(y=found[offered[0]].best, name="Best of all columns", color="muted", dashed=True)
    if len(own.categories):
        chart, sentence = _by_category(wording, shown, own, y_axis, best)
    elif np.isfinite(own.gains).any():
        chart, sentence, threshold = _by_threshold(wording, shown, own, cut, y_axis, best)
        marks += diagram.boxes.trial(at, shown, threshold, color="ink", width=2.5, dashed=True)
    else:
        sentence = "This column's one split here is whether its value is known."
        x_axis = Axis(wording.name(shown), categories=["known or missing"])
        chart = Chart(x_axis, y_axis, [Bars(0, own.if_known, width=0.3), best], title="Gain")
    if diagram.is_leaf(at):
        note += " The settings stopped the tree at this leaf."
    elif own.if_known == own.best:
        note += f" Asking whether it is known gains most: {short(own.if_known)}."
    return Figure(
        sentence,
        [panel, chart],
        note=note or diagram.note,
        controls=[menu("column", "Column", words, "Each with its best gain.")],
        options={"column": wording.name(shown)},
        overlay=Overlay(marks),
    )


@view("surrogates", "Surrogates", tab="inside", models=TREES, order=40)
def surrogates(context: Context, node: str | None = None) -> Figure:
    if len(context.fit.terms) < 2:
        raise ValueError("A surrogate asks about another column, and this data has only one.")
    diagram = _at_a_node(context, node)
    at, tree, wording = diagram.node or 0, diagram.tree, diagram.wording
    panel, marks = diagram.panel(title="Choose a node", weight=1.2), diagram.marks(all_cuts=False)
    if diagram.is_leaf(at):
        words = Text(["A leaf asks nothing, so it needs no surrogate."])
        return Figure("Choose a node that asks a question.", [panel, words], overlay=Overlay(marks))
    found = tree.surrogates
    own = (found.node == at).nonzero()[0].tolist()
    questions = [wording.question(found.questions, i, reverse=bool(found.reverse[i])) for i in own]
    for i in own:
        column, threshold = int(found.questions.feature[i]), found.questions.threshold[i]
        if np.isfinite(threshold):
            place = float(wording.in_units(column, threshold))
            marks += diagram.boxes.trial(at, column, place, color="ink", width=2, dashed=True)
    left = tree.children_left[at] + (not tree.missing_go_to_left[at])
    heavier = float(tree.weighted_n_node_samples[left] / tree.weighted_n_node_samples[at])
    last = f"Otherwise go {'left' if tree.missing_go_to_left[at] else 'right'}"
    columns = [
        Column("Question", [diagram.question(at), *questions, last], "text"),
        Column("Agrees", [1.0, *found.agreement[own].tolist(), heavier], "percent", bars=True),
    ]
    name = wording.name(int(tree.feature[at]))
    sentence = (
        f"A row that lacks {name} is asked the next question, which best imitates the split."
        if own
        else f"No other column imitates this split, so a row without {name} joins the larger side."
    )
    return Figure(
        sentence,
        [panel, Table(columns, strong=[0], faint=[len(own) + 1], title="In the order of asking")],
        note=diagram.note or "A surrogate must agree more often than joining the larger side does.",
        overlay=Overlay(marks),
    )


def _at_a_node(context: Context, route: object) -> Diagram:
    return Diagram(context, context.fit.core, route if isinstance(route, str) else "")


def _gains_at(context: Context, node: int) -> tuple[list[Candidates], str]:
    fit, (X, y) = context.fit, context.data.training
    reach = int(fit.core.tree_.n_node_samples[node])
    kept = max(MOST_CELLS // len(fit.terms), 500) / reach
    rows = some_of(len(y), int(kept * len(y))) if kept < 1 else np.arange(len(y))
    weights = np.zeros(len(y))
    weights[rows] = 1
    note = f"Estimated from {kept:.0%} of the node's rows." * (kept < 1)
    return split_gains(fit.core, fit.inputs(X), y, node, weights), note


def _ranked(found: list[Candidates], own: int) -> list[int]:
    """The columns that offer a split, the best first. Of equals, the node's own comes first."""
    able = [column for column, each in enumerate(found) if np.isfinite(each.best)]
    return sorted(able, key=lambda c: (-float(f"{found[c].best:.10g}"), c != own))[:MOST_COLUMNS]


def _by_threshold(
    wording: Wording, column: int, own: Candidates, cut: object, y_axis: Axis, best: Mark
) -> tuple[Chart, str, float]:
    allowed = np.isfinite(own.gains)
    x, y = wording.in_units(column, own.thresholds[allowed]), own.gains[allowed]
    peak = int((y >= y.max() * (1 - 1e-10)).argmax())
    tried = int(np.abs(x - cut).argmin()) if isinstance(cut, int | float) else peak
    marks = [
        best,
        Line(x, y),
        Points(x[peak], y[peak], 4),
        Rule(x=x[tried], option="cut", color="ink"),
    ]
    name = wording.name(column)
    chart = Chart(Axis(f"Threshold on {name}"), y_axis, marks, title="Gain of every threshold")
    gained = f"“{name} ≤ {wording.amount(column, x[tried])}” gains {short(y[tried])}"
    if tried == peak:
        return (
            chart,
            f"{gained}, the most of this column's thresholds. Drag the line to try others.",
            x[tried],
        )
    return chart, f"{gained}, against {short(y[peak])} at the peak.", x[tried]


def _by_category(
    wording: Wording, column: int, own: Candidates, y_axis: Axis, best: Mark
) -> tuple[Chart, str]:
    labels, gains = wording.labels(column, own.categories), np.nan_to_num(own.gains)
    shown = np.sort((-gains).argsort(kind="stable")[:MOST_BARS])
    names = [f"{labels[k]} | {labels[k + 1]}" for k in shown]
    x_axis = Axis(f"Cut in the order of {wording.name(column)}", categories=names)
    marks = [Bars(np.arange(len(shown)), gains[shown]), best]
    sentence = "Categories are sorted by their targets, and then cut like numbers."
    if len(gains):
        sentence += f" Parting {either(labels[: gains.argmax() + 1])} from the rest gains most."
    return Chart(x_axis, y_axis, marks, title="Gain of every cut"), sentence
