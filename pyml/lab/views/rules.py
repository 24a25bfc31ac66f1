"""A decision tree as one rule for each leaf, in the data's own words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pyml.lab.fields import Field
from pyml.lab.fitting import Fit
from pyml.lab.preparation import spell_term
from pyml.lab.views import Column, Context, Figure, Table, view
from pyml.tree.structure import NO_CHILD

MOST_RULES = 100


@dataclass(frozen=True)
class Condition:
    """All that the questions on a path have found out about one column."""

    above: float = -np.inf
    up_to: float = np.inf
    codes: frozenset[int] | None = None  # of the categories that remain
    known: bool | None = None


@view(
    "rules",
    "Rules",
    tab="inside",
    models=["DecisionTreeClassifier", "DecisionTreeRegressor"],
    order=20,
)
def rules(context: Context) -> Figure:
    fit = context.fit
    tree, data = fit.core.tree_, fit.data
    paths = sorted(leaf_paths(fit), key=lambda path: -tree.n_node_samples[path[0]])[:MOST_RULES]
    leaves = [leaf for leaf, _ in paths]
    values = tree.value[leaves, 0]
    words = [
        " and ".join(spell_condition(fit, *each) for each in path.items()) or "Always"
        for _, path in paths
    ]
    if data.classify:
        codes, threshold = values.argmax(axis=1), context.params["threshold"]
        if values.shape[1] == 2 and threshold != 0.5:
            codes = (values[:, 1] >= threshold - 1e-14).astype(np.intp)
        outcome = [
            Column("Then", fit.core.classes_[codes], "class"),
            Column("Probability", values[np.arange(len(codes)), codes], "percent"),
        ]
    else:
        outcome = [Column(f"Then {data.target}", values[:, 0])]
    rows = Column("Training rows", tree.n_node_samples[leaves], "integer", bars=True)
    notes = {
        f"These are the largest {MOST_RULES} of {tree.n_leaves:,} rules.": tree.n_leaves
        > MOST_RULES,
        "A row that misses a value is sent on by its other columns, or with the majority.": (
            data.gaps.any()
        ),
        "A word's number is its tf-idf.": data.columns("text"),
    }
    return Figure(
        "Each rule is one leaf, and each row meets one rule. A rule with few rows may be chance.",
        [Table([Column("If", words, "text"), *outcome, rows], title="Largest first")],
        note=" ".join(note for note, applies in notes.items() if applies),
    )


def leaf_paths(fit: Fit) -> Iterator[tuple[int, dict[int, Condition]]]:
    """Each leaf, with the condition on each prepared column that leads to it."""
    children = fit.core.tree_.children_left
    waiting: list[tuple[int, dict[int, Condition]]] = [(0, {})]
    while waiting:
        node, path = waiting.pop()
        if (left := int(children[node])) == NO_CHILD:
            yield node, path
            continue
        column = int(fit.core.tree_.feature[node])
        yes, no = answers_at(fit, node, path.get(column, Condition()))
        waiting += [(left + 1, path | {column: no}), (left, path | {column: yes})]


def answers_at(fit: Fit, node: int, before: Condition) -> tuple[Condition, Condition]:
    """What holds of the node's column in its left child and in its right."""
    tree = fit.core.tree_
    threshold = float(tree.threshold[node])
    if threshold == np.inf:
        return replace(before, known=True), replace(before, known=False)
    if not np.isnan(threshold):
        return replace(before, up_to=threshold), replace(before, above=threshold)
    seen = fit.core.categories_[int(tree.feature[node])].astype(int)
    remaining = frozenset(seen.tolist()) if before.codes is None else before.codes
    left = frozenset(seen[tree.questions.left_codes(node)].tolist())
    return replace(before, codes=remaining & left), replace(before, codes=remaining - left)


def spell_condition(fit: Fit, column: int, condition: Condition) -> str:
    each, name = fit.terms[column][0], spell_term(*fit.terms[column])
    if condition.known is False or condition.codes == frozenset():
        return f"{name} is missing"
    if condition.codes is not None:
        labels = " or ".join(each.labels[code] for code in sorted(condition.codes))
        return f"{name} is ({labels})" if len(condition.codes) > 1 else f"{name} is {labels}"
    low, high = (
        _spell_cut(fit, each, cut) if np.isfinite(cut) else None
        for cut in (condition.above, condition.up_to)
    )
    if low and high:
        return f"{low} < {name} ≤ {high}"
    return f"{name} > {low}" if low else f"{name} ≤ {high}" if high else f"{name} is known"


def _spell_cut(fit: Fit, each: Field, cut: float) -> str:
    """With just enough digits that every training row stays on its side."""
    if each.kind == "text":
        return f"{cut:.3g}"
    values = fit.data.training[0][:, fit.data.fields.index(each)]
    last = values.max(initial=-np.inf, where=values <= cut)
    first = values.min(initial=np.inf, where=values > cut)
    if each.kind == "date":
        from pyml.lab.tables.dates import spell_date

        day = spell_date(cut).partition(" ")[0]
        return (
            day
            if spell_date(last) <= day and not spell_date(first).startswith(day)
            else spell_date(cut)
        )
    rounded = (float(f"{cut:.{digits}g}") for digits in range(3, 17))
    short = next((value for value in rounded if last < value < first), cut)
    return str(short).removesuffix(".0").replace("-", "−")
