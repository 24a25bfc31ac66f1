"""Where to draw the line between two classes, given what each mistake costs."""

import numpy as np

from pyml.arrays import Mask, Vector
from pyml.lab.catalogue.entries import decades, slider
from pyml.lab.catalogue.shared_settings import THRESHOLD
from pyml.lab.recipes import has_threshold
from pyml.lab.views import Action, Axis, Chart, Column, Context, Figure, Line, Rule, Table, view
from pyml.lab.views.judging import judge, out_of_fold
from pyml.lab.views.spelling import counted, sentences, short
from pyml.metrics import confusion_matrix, roc_curve
from pyml.model_selection import best_threshold, cost_threshold

CONTROLS = [
    slider("threshold", "Threshold", THRESHOLD.values, ""),
    slider("miss", "Cost of a miss", decades(-2, 2), "A false alarm costs 1."),
]


@view(
    "threshold",
    "Threshold and costs",
    tab="evaluate",
    task="classification",
    needs=["a threshold"],
    controls=CONTROLS,
    order=40,
    slow=True,
)
def thresholds(context: Context, threshold: float | None = None, miss: float = 1) -> Figure:
    if not has_threshold(context.model(), context.data):
        raise ValueError("A threshold needs two classes, and a model that gives probabilities.")
    in_use = context.params["threshold"]
    threshold = in_use if threshold is None else threshold
    training = out_of_fold(context, "predict_proba")
    positive = np.unique(training.truth).tolist()[1]
    is_it, p = training.truth == positive, training.answers[:, 1]
    choices = {
        "The slider": threshold,
        "From the costs": round(cost_threshold(1, miss), 4),
        "Best out of fold": round(min(max(best_threshold(is_it, p, 1, miss)[0], 0), 1), 4),
    }
    _, by_costs, by_folds = values = list(choices.values())

    false, true, cuts = roc_curve(is_it, p, drop_intermediate=False)
    costs = false * (1 - is_it.mean()) + miss * (1 - true) * is_it.mean()
    chart = Chart(
        Axis("Threshold", domain=(0, 1)),
        Axis("Cost per row", zero=True),
        [
            Line([*cuts.clip(0, 1), 0], [*costs, costs[-1]], stepped=True),
            Rule(x=by_costs, color=0, dashed=True, name="From the costs"),
            Rule(x=by_folds, color=1, dashed=True, name="Best out of fold"),
            Rule(x=threshold, color="ink", option="threshold"),
        ],
        title="Cost on the training rows, out of fold",
    )

    alarms, misses = np.array([_mistakes(is_it, p, t) for t in values]).T
    table = Table(
        [
            Column("Choice", list(choices), "text"),
            Column("Threshold", values),
            Column("False alarms", alarms, "integer"),
            Column("Misses", misses, "integer"),
            Column("Cost per row", ((alarms + miss * misses) / len(p)).round(3)),
        ],
        actions=[None if t == in_use else Action("Use", params={"threshold": t}) for t in values],
        strong=[row for row, t in enumerate(values) if t == in_use],
        title="Each choice, on the same rows",
        weight=1.1,
    )
    sentence = f"A lower threshold misses fewer rows of “{positive}”, and raises more false alarms."
    note = sentences(
        _on_test_rows(context, positive, in_use, miss),
        "Out of fold, a row is predicted by a model fitted without it.",
    )
    return Figure(sentence, [chart, table], note=note, options={"threshold": threshold})


def _on_test_rows(context: Context, positive: object, in_use: float, miss: float) -> str:
    """Only for the threshold in use: test costs beside the choices would do the choosing."""
    if not context.data.test.any():
        return ""
    judged = judge(context, "predict_proba")
    alarms, misses = _mistakes(judged.truth == positive, judged.answers[:, 1], in_use)
    return (
        f"On {counted(len(judged.rows), 'test row')}, the threshold in use gives "
        f"{counted(alarms, 'false alarm')} and {counted(misses, 'miss', 'misses')}, "
        f"a cost of {short((alarms + miss * misses) / len(judged.rows))} a row."
    )


def _mistakes(actual: Mask, p: Vector, threshold: float) -> tuple[int, int]:
    """False alarms and misses. At one half the model is left as it is, so a tie is no alarm."""
    called = p > 0.5 if threshold == 0.5 else p >= threshold - 1e-14
    counts = confusion_matrix(actual, called, labels=[False, True])
    return counts[0, 1], counts[1, 0]
