"""Which classes are taken for which."""

import numpy as np

from pyml.lab.views import Axis, Chart, Column, Context, Figure, Heat, Table, view
from pyml.lab.views.judging import baseline_guesses, judge
from pyml.metrics import (
    accuracy_score,
    balanced_accuracy_score,
    confusion_matrix,
    precision_recall_fscore_support,
)


@view(
    "confusion",
    "Confusion matrix",
    tab="evaluate",
    task="classification",
    order=10,
    slow="without test rows",
)
def confusion(context: Context) -> Figure:
    judged = judge(context)
    truth, predicted, guessed = judged.truth, judged.answers, baseline_guesses(context.data)
    labels = np.union1d(context.data.training[1], truth)
    names = [str(label) for label in labels.tolist()]
    counts = confusion_matrix(truth, predicted, labels=labels)
    precision, recall, f1, support = precision_recall_fscore_support(
        truth, predicted, labels=labels, zero_division=np.nan
    )
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    matrix = Chart(
        Axis("Predicted", categories=names),
        Axis("Actual", categories=names),
        [Heat(shares, text=counts, limits=(0, 1))],
        title="Rows by class",
    )
    by_class = [
        Column("Class", labels, "class"),
        Column("Rows", support, "integer"),
        Column("Precision", precision, "percent"),
        Column("Recall", recall, "percent"),
        Column("F1", f1, "percent"),
    ]
    scores = accuracy_score, balanced_accuracy_score
    overall = [
        Column("Score", ["Accuracy", "Mean recall"], "text"),
        Column("Model", [score(truth, predicted) for score in scores], "percent"),
        Column("Baseline", [score(truth, guessed) for score in scores], "percent"),
    ]

    mistakes = counts - np.diag(counts.diagonal())
    actual, taken = divmod(int(mistakes.argmax()), len(labels))
    sentence = "The diagonal holds the right answers. " + (
        f"The commonest mistake is to take “{names[actual]}” for “{names[taken]}”."
        if mistakes.any()
        else "There is no mistake on these rows."
    )
    note = (
        f"{judged.note} Precision is the share of a class's predictions that are right, and recall "
        "the share of its rows that are found. F1 balances the two. "
        "The baseline always says the commonest class."
    )
    tables = [
        Table(by_class, title="Each class", weight=1.1),
        Table(overall, title="Overall", weight=0.8),
    ]
    return Figure(sentence, [matrix, *tables], note=note)
