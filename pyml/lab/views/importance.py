"""How much the score falls when one of the data's own columns is shuffled."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.arrays import Labels, Matrix
from pyml.inspection import permutation_importance
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import folds_for
from pyml.lab.views import Axis, Bars, Chart, Column, Context, Figure, Segments, Table, view
from pyml.lab.views.judging import judged_on, score_name
from pyml.lab.views.panels import Format

REPEATS = 5
MOST_ROWS = 5000
MOST_BARS = 10


@view("importance", "Column importance", tab="evaluate", order=50, slow=True)
def importance(context: Context) -> Iterator[Figure]:
    data = context.data
    if data.test.any():
        yield _figure(data, _falls(data, context.fit.model, *data.testing), 1)
        return
    (X, y), folds, falls = data.training, folds_for(data), []
    for train, held in folds.split(X, y):
        falls.append(_falls(data, context.model().fit(X[train], y[train]), X[held], y[held]))
        yield _figure(data, np.hstack(falls), len(falls) / folds.n_splits)


def _falls(data: Dataset, model: Any, X: Matrix, y: Labels) -> Matrix:
    if len(y) < 2:
        raise ValueError("There are too few held-out rows to shuffle. Add more points.")
    if len(y) > MOST_ROWS:
        sample = np.random.default_rng(0).choice(len(y), MOST_ROWS, replace=False)
        X, y = X[sample], y[sample]
    result = permutation_importance(model, X, y, n_repeats=REPEATS, random_state=0)
    return np.asarray(result.importances)


def _figure(data: Dataset, falls: Matrix, progress: float) -> Figure:
    order = np.argsort(-falls.mean(axis=1), kind="stable")
    names = [data.features[column] for column in order]
    mean, spread = falls.mean(axis=1)[order], falls.std(axis=1)[order]
    label = f"Fall in {score_name(data).replace('Acc', 'acc')}"
    style: Format = "percent" if data.classify else "number"
    at = np.arange(min(len(names), MOST_BARS))
    chart = Chart(
        Axis(label, zero=True, format=style),
        Axis("", categories=names[:MOST_BARS]),
        [
            Bars(at, mean[at], horizontal=True),
            Segments((mean - spread)[at], at, (mean + spread)[at], at, color="ink"),
        ],
        title="When one column is shuffled",
        weight=1.4,
    )
    columns = [
        Column("Column", names, "text"),
        Column(label, mean.round(3), style, spread=spread.round(3)),
    ]
    lead = (
        f"The model leans most on “{names[0]}”."
        if mean[0] > 0
        else "Shuffling no single column makes the model worse."
    )
    sampled = (data.test.sum() or data.train.sum() / 5) > MOST_ROWS
    return Figure(
        f"{lead} Columns that can stand in for each other may all look unimportant.",
        [chart, Table(columns, title="Every column")],
        note=f"{judged_on(data)} Each column is shuffled {REPEATS} times"
        + f", in a sample of {MOST_ROWS:,} rows" * bool(sampled)
        + "; ± is the standard deviation.",
        progress=progress,
    )
