"""A tree's rules as text."""

from collections.abc import Sequence

import numpy as np

from pyml.arrays import Labels
from pyml.base import check_is_fitted
from pyml.parameters import Count, Whole, check_parameter
from pyml.tree.decision_tree import DecisionTree, DecisionTreeClassifier
from pyml.tree.questions import Questions
from pyml.tree.structure import NO_CHILD, parents_by_depth


def export_text(
    decision_tree: DecisionTree,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[str] | None = None,
    max_depth: int = 10,
    spacing: int = 3,
    decimals: int = 2,
    show_weights: bool = False,
) -> str:
    """One line for each answer to each question, and for each leaf, indented by depth."""
    model = decision_tree
    if not isinstance(model, DecisionTree):
        raise TypeError(
            f"export_text takes one decision tree, not a {type(model).__name__}. "
            "For an ensemble, pass one of its estimators_."
        )
    check_is_fitted(model)
    check_parameter("max_depth", max_depth, Whole)
    check_parameter("spacing", spacing, Count)
    check_parameter("decimals", decimals, Whole)
    numbered = [f"feature_{column}" for column in range(model.n_features_in_)]
    names = _names("feature_names", feature_names, getattr(model, "feature_names_in_", numbered))
    classes = _names("class_names", class_names, getattr(model, "classes_", ()))

    tree, lines = model.tree_, []
    waiting = [(0, 0, "")]  # node, depth, the answer that leads to it
    while waiting:
        node, depth, answer = waiting.pop()
        if answer:
            lines.append((depth - 1, answer))
        if (left := int(tree.children_left[node])) == NO_CHILD:
            lines.append((depth, _leaf(model, node, classes, decimals, show_weights)))
        elif depth > max_depth:
            lines.append((depth, f"truncated branch of depth {_height(model, node)}"))
        else:
            yes, no = word_question(tree.questions, node, names, model.categories_, decimals)
            waiting += [(left + 1, depth + 1, no), (left, depth + 1, yes)]
    indent, dashes = "|" + " " * spacing, "|" + "-" * spacing
    return "".join(f"{indent * depth}{dashes} {text}\n" for depth, text in lines)


def word_question(
    questions: Questions,
    index: int,
    names: Sequence[str],
    categories: dict[int, Labels],
    decimals: int = 2,
) -> tuple[str, str]:
    """What holds of the rows that answer "yes" and go left, and of those that go right."""
    column, threshold = int(questions.feature[index]), questions.threshold[index]
    name = names[column]
    if np.isnan(threshold):
        members = categories[column][questions.left_codes(index)].tolist()
        subset = ", ".join(
            str(m).removesuffix(".0") if isinstance(m, float) else str(m) for m in members
        )
        return f"{name} in {{{subset}}}", f"{name} not in {{{subset}}}"
    if threshold == np.inf:
        return f"{name} is known", f"{name} is missing"
    return f"{name} <= {threshold:.{decimals}f}", f"{name} >  {threshold:.{decimals}f}"


def _leaf(
    model: DecisionTree, node: int, classes: list[str], decimals: int, show_weights: bool
) -> str:
    value = model.tree_.value[node, 0]
    if not isinstance(model, DecisionTreeClassifier):
        return f"value: [{value[0]:.{decimals}f}]"
    weights = ", ".join(
        f"{w:.{decimals}f}" for w in value * model.tree_.weighted_n_node_samples[node]
    )
    return f"weights: [{weights}] " * show_weights + f"class: {classes[value.argmax()]}"


def _height(model: DecisionTree, node: int) -> int:
    return 1 + len(parents_by_depth(model.tree_.children_left, np.array([node])))


def _names(parameter: str, given: Sequence[str] | None, default: Sequence[object]) -> list[str]:
    if given is not None and len(default) and len(given) != len(default):
        raise ValueError(f"{parameter} has {len(given)} names but the tree needs {len(default)}.")
    return [str(name) for name in (default if given is None else given)]
