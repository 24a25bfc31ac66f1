"""Error against the number of neighbours."""

import numpy as np

from pyml.arrays import Vector
from pyml.lab.fitting import Fit
from pyml.lab.views import Action, Axis, Chart, Context, Figure, Line, Mark, Points, Rule, view
from pyml.lab.views.error_curves import error_axis
from pyml.lab.views.geometric.nearest import NEIGHBOURS
from pyml.lab.views.sampling import some_of

MOST_JUDGED = 500
MOST_NEIGHBOURS = 151


@view("neighbours-k", "Error against k", tab="inside", models=NEIGHBOURS, order=20, slow=True)
def error_against_k(context: Context) -> Figure:
    data, scene, fit = context.data, context.scene, context.fit
    if len(data.training[1]) < 3:
        raise ValueError("Comparing values of k needs at least 3 training points.")
    key = data, context.scene_with(n_neighbors=1)["model"], scene.get("scale")
    errors = context.bench.remembered("errors by k", key, lambda: _errors(fit))
    held_out = errors["Leave one out"]
    ks, best = np.arange(1, len(held_out) + 1), int(held_out.argmin()) + 1

    marks: list[Mark] = [Rule(x=fit.core.n_neighbors_, color="muted", name="This model's k")]
    if data.truth is not None:
        least = data.truth.bayes_risk()
        marks.append(Rule(y=least, color="truth", dashed=True, name="Best possible"))
    marks.append(Line(ks, errors["Train"], color="train", name="Training"))
    if "Test" in errors:
        marks.append(Line(ks, errors["Test"], color="test", name="Test"))
    marks += [
        Line(ks, held_out, color="ink", name="Leave one out"),
        Points(best, held_out[best - 1], size=5, color="ink"),
    ]
    sampled = max(data.train.sum(), data.test.sum()) > MOST_JUDGED
    return Figure(
        "A small k follows the noise and a large one blurs the pattern. "
        f"Leaving each point out in turn favours k = {best}.",
        [Chart(Axis("Neighbours k", log=True), error_axis(data), marks, title="Error against k")],
        note="In the training error each point is its own nearest neighbour."
        + f" Each curve is judged on at most {MOST_JUDGED} rows." * bool(sampled),
        actions=[Action(f"Use k = {best}", params={"n_neighbors": best})],
    )


def _errors(fit: Fit) -> dict[str, Vector]:
    model, count = fit.core, fit.core.n_samples_fit_
    # Near k = n, leaving a point out tips the vote against it, and that error dwarfs the rest.
    most = min(MOST_NEIGHBOURS, max(2 * count // 3, 2))
    errors = {"Leave one out": model.leave_one_out_errors(most, some_of(count, MOST_JUDGED))}
    for name, (X, y) in {"Train": fit.data.training, "Test": fit.data.testing}.items():
        if len(y):
            rows = some_of(len(y), MOST_JUDGED)
            errors[name] = model.errors_by_k(fit.inputs(X[rows]), y[rows], most)
    return errors
