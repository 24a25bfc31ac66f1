"""The weakest-link path from the whole tree to its root, judged by cross-validation."""

from typing import Any

from pyml.arrays import Vector
from pyml.base import clone
from pyml.lab.fitting import Fit
from pyml.lab.views import Action, Axis, Chart, Context, Figure, Overlay, Points, Rule, Steps, view
from pyml.lab.views.error_curves import (
    curve,
    curves,
    error_axis,
    judged_note,
    spell_error,
    train_and_test,
)
from pyml.lab.views.sampling import with_fewer_rows
from pyml.lab.views.spelling import counted, short
from pyml.lab.views.stand_ins import surface_of
from pyml.lab.views.trees.diagram import TREES, Diagram
from pyml.lab.views.trees.growth import with_tree
from pyml.tree.history import pruning_errors
from pyml.tree.pruning import prune

MOST_ROWS = 20_000


@view("pruning", "Pruning", tab="inside", models=TREES, order=16, slow=True)
def pruning(context: Context, step: int | None = None, node: str | None = None) -> Figure:
    whole, validated, errors, note = context.remembered("pruning", lambda: _path(context))
    path, data = validated.pruning_path_, context.data
    best = int(path.ccp_alphas.searchsorted(validated.ccp_alpha_))
    steps = Steps.of(best if step is None else step, len(path.ccp_alphas), "Cut", first=0)
    at, leaves, cv = steps.at, path.n_leaves, path.validation_errors
    pruned = with_tree(whole, prune(whole.tree_, path.ccp_alphas[at]))
    diagram = Diagram(context, pruned, node)
    marks = [
        *curves(leaves, errors),
        curve(leaves, cv, name="Cross-validated", color="ink"),
        Points(leaves[best], cv[best], 4, color="ink"),
        Rule(x=leaves[at], color="muted"),
    ]
    x_axis = Axis("Leaves", log=bool(leaves[0] > 40), format="integer")
    size = counted(int(leaves[at]), "leaf", "leaves")
    return Figure(
        "The weakest branch falls first. Cross-validation prefers "
        f"{counted(int(leaves[best]), 'leaf', 'leaves')} of {leaves[0]:,}, "
        f"with an error of {spell_error(data, cv[best])}.",
        [
            Chart(x_axis, error_axis(data), marks, title="Error along the pruning path"),
            diagram.panel(title=f"{size}, from α = {short(path.ccp_alphas[at])}", weight=1.3),
        ],
        note=note + judged_note(data),
        steps=steps,
        actions=[Action("Prune by cross-validation", params={"ccp_alpha": "cv"})]
        * (context.fit.core.ccp_alpha != "cv"),
        overlay=Overlay(diagram.marks(), surface_of(context, pruned), f"the tree with {size}"),
    )


def _path(context: Context) -> tuple[Any, Any, dict[str, Vector], str]:
    """The unpruned tree, the cross-validated one, the errors along the path, and a note."""
    data, note = with_fewer_rows(context.data, MOST_ROWS)
    fit, (X, y) = context.fit, data.training
    inputs = fit.inputs(X)
    whole = clone(fit.core).set_params(ccp_alpha=0.0).fit(inputs, y)
    if whole.tree_.n_leaves == 1:
        raise ValueError("This tree made no split, so there is nothing to prune.")
    validated = clone(whole).set_params(ccp_alpha="cv").fit(inputs, y)
    alphas = validated.pruning_path_.ccp_alphas
    errors = train_and_test(Fit(data, fit.recipe), lambda X, y: pruning_errors(whole, alphas, X, y))
    return whole, validated, errors, note
