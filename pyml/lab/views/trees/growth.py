"""The fitted tree beside its boxes, and its growth one split at a time."""

from typing import Any

import numpy as np

from pyml.ensemble.tree_ensemble import as_estimators
from pyml.lab.views import Axis, Chart, Context, Figure, Overlay, Rule, Steps, view
from pyml.lab.views.error_curves import curves, error_axis, judged_note, train_and_test
from pyml.lab.views.spelling import counted, short
from pyml.lab.views.stand_ins import surface_of
from pyml.lab.views.trees.diagram import TREES, Diagram
from pyml.tree.history import growth_errors, split_order
from pyml.tree.structure import Tree

MOST_STEPS = 500


def with_tree(model: Any, tree: Tree) -> Any:
    """A copy of a decision tree, with this smaller tree in place of its own."""
    return as_estimators(tree, model, model)[0]


@view("tree", "The tree", tab="inside", models=TREES, order=10)
def whole_tree(context: Context, node: str | None = None) -> Figure:
    model = context.fit.core
    diagram = Diagram(context, model, node)
    marks, chosen = diagram.marks(), diagram.node
    if chosen is None:
        sentence = "Each question cuts one box in two. Choose a node to see its box on the stage."
    elif diagram.is_leaf(chosen):
        sentence = f"This leaf holds {diagram.describe(chosen)}. Its whole box gets one answer."
    else:
        sentence = f"This node holds {diagram.describe(chosen)}. {_effect(diagram, chosen)}"
    following = (
        f"The bold path leads the selected place to {diagram.answer(diagram.path[-1])}."
        if diagram.path
        else "Click the stage with the Select tool to light that place's path."
    )
    size = f"{counted(model.tree_.n_leaves, 'leaf', 'leaves')}, depth {model.tree_.max_depth}"
    return Figure(
        sentence,
        [diagram.panel(title=f"{size}; “yes” goes left")],
        note=diagram.note or following,
        overlay=Overlay(marks),
    )


@view("tree-growth", "Split by split", tab="inside", models=TREES, order=12)
def growth(context: Context, step: int | None = None, node: str | None = None) -> Figure:
    fit, model = context.fit, context.fit.core
    order, errors = context.remembered(
        "tree growth",
        lambda: (
            split_order(model.tree_)[:MOST_STEPS],
            train_and_test(fit, lambda X, y: growth_errors(model, X, y)[: MOST_STEPS + 1]),
        ),
    )
    steps = Steps.of(min(3, len(order)) if step is None else step, len(order) + 1, "Split", first=0)
    early = with_tree(model, model.tree_.with_splits(order[: steps.at]))
    diagram = Diagram(context, early, node)
    sentence = "Before any split, every place gets the same answer."
    if steps.at:
        left = model.tree_.children_left[order[: steps.at]]
        newest = int(
            np.sort(np.concatenate([[0], left, left + 1])).searchsorted(order[steps.at - 1])
        )
        sentence = f"The leaf that gains most is split next. {_effect(diagram, newest)}"
        if node is None:
            diagram.choose(newest)
    marks = [*curves(np.arange(len(order) + 1), errors), Rule(x=steps.at, color="muted")]
    chart = Chart(
        Axis("Splits", format="integer"), error_axis(fit.data), marks, title="Error as it grows"
    )
    cut = f"Only the first {MOST_STEPS} splits are shown." * (model.tree_.n_leaves > MOST_STEPS + 1)
    return Figure(
        sentence,
        [diagram.panel(title="The tree so far", weight=2), chart],
        note=cut + judged_note(fit.data),
        steps=steps,
        overlay=Overlay(
            diagram.marks(),
            surface_of(context, early),
            f"the tree after {counted(steps.at, 'split')}",
        ),
    )


def impurity_name(model: Any) -> str:
    return {"gini": "Gini impurity", "squared_error": "variance"}.get(model.criterion, "entropy")


def _effect(diagram: Diagram, node: int) -> str:
    tree = diagram.tree
    children = tree.children_left[node] + np.arange(2)
    after = np.average(tree.impurity[children], weights=tree.weighted_n_node_samples[children])
    return (
        f"“{diagram.question(node)}” takes its {impurity_name(diagram.model)} "
        f"from {short(tree.impurity[node])} to {short(after)}."
    )
