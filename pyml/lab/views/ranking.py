"""How well a classifier's scores rank the rows, and whether its probabilities can be believed."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.arrays import Mask, Vector
from pyml.calibration import calibration_curve
from pyml.lab.catalogue.entries import slider
from pyml.lab.views import Axis, Chart, Context, Figure, Line, Mark, Points, Rule, view
from pyml.lab.views.judging import Judged, judge
from pyml.metrics import (
    average_precision_score,
    brier_score_loss,
    precision_recall_curve,
    roc_auc_score,
    roc_curve,
)

_SHARED: dict[str, Any] = {"tab": "evaluate", "task": "classification", "slow": "without test rows"}


@view("roc", "ROC and precision-recall", order=20, **_SHARED)
def roc(context: Context) -> Figure:
    methods = [m for m in ("predict_proba", "decision_function") if hasattr(context.model(), m)]
    if not methods:
        raise ValueError("This model gives only a class, with no score to rank the rows by.")
    judged = judge(context, methods[0])
    rocs: list[Mark] = [Line([0, 1], [0, 1], 1, color="baseline", dashed=True, name="Guessing")]
    precisions: list[Mark] = []
    for label, is_it, scores in _against_the_rest(context, judged):
        false, true, _ = roc_curve(is_it, scores)
        area = roc_auc_score(is_it, scores)
        rocs.append(Line(false, true, classes=label, name=f"{label}: area {area:.3f}"))
        precision, recall, _ = precision_recall_curve(is_it, scores)
        name = f"{label}: average {average_precision_score(is_it, scores):.3f}"
        precisions += [
            Rule(y=is_it.mean(), classes=label, dashed=True, opacity=0.5),
            Line(recall, precision, stepped=True, classes=label, name=name),
        ]
    charts = [
        Chart(_share("False positive rate"), _share("True positive rate"), rocs, title="ROC"),
        Chart(_share("Recall"), _share("Precision"), precisions, title="Precision and recall"),
    ]
    sentence = (
        "Each point on a curve is one threshold. "
        "The further a curve is above its dashed line, the better the model ranks that class."
    )
    return Figure(sentence, charts, note=f"{judged.note} Each class stands against the rest.")


@view(
    "calibration",
    "Calibration",
    order=30,
    controls=[slider("bins", "Bins", range(2, 21), "")],
    **_SHARED,
)
def calibration(context: Context, bins: int = 5) -> Figure:
    if not hasattr(context.model(), "predict_proba"):
        raise ValueError("This model gives no probabilities, so there are none to check.")
    judged = judge(context, "predict_proba")
    marks: list[Mark] = [Line([0, 1], [0, 1], 1, color="baseline", dashed=True, name="Perfect")]
    spreads: list[Mark] = []
    for label, is_it, scores in _against_the_rest(context, judged):
        p = scores.clip(0, 1)
        observed, predicted = calibration_curve(is_it, p, n_bins=bins)
        name = f"{label}: Brier score {brier_score_loss(is_it, p):.3f}"
        marks += [
            Line(predicted, observed, classes=label, name=name),
            Points(predicted, observed, classes=label),
        ]
        counts, edges = np.histogram(p, bins, (0, 1))
        spreads.append(Line(edges.repeat(2)[1:-1], counts.repeat(2), classes=label))
    across, rows = _share("Predicted probability"), Axis("Rows", zero=True, format="integer")
    charts = [
        Chart(across, _share("Share in that class"), marks, title="Calibration"),
        Chart(across, rows, spreads, title="Rows in each bin"),
    ]
    sentence = (
        "Of the rows given a probability of 70%, about 70% should be in that class. "
        "A bin with few rows says little."
    )
    brier = "The Brier score is the probabilities' mean squared error. Lower is better."
    return Figure(sentence, charts, note=f"{judged.note} {brier}")


def _against_the_rest(context: Context, judged: Judged) -> Iterator[tuple[Any, Mask, Vector]]:
    """Each class, which rows are in it, and their scores for it. Of two, only the second."""
    classes = np.unique(context.data.training[1]).tolist()
    columns = judged.answers.reshape(len(judged.truth), -1).T
    pairs = list(zip(classes[::-1], columns[::-1], strict=False))[::-1]
    sides = [
        (label, judged.truth == label, s) for label, s in pairs[-1 if len(classes) == 2 else 0 :]
    ]
    usable = [side for side in sides if 0 < side[1].sum() < len(judged.truth)]
    if len(classes) < 2 or not usable:
        raise ValueError("These curves need two classes, both in training and in the rows judged.")
    return iter(usable)


def _share(label: str) -> Axis:
    return Axis(label, domain=(0, 1), format="percent")
