"""The rows that a model is judged on: the test rows, or else each training row while held out."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Matrix
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import baseline_for, folds_for
from pyml.lab.views.context import Context
from pyml.lab.views.spelling import counted
from pyml.model_selection import cross_val_predict


@dataclass(frozen=True)
class Judged:
    rows: Indices  # of the dataset
    truth: Labels
    answers: Labels
    note: str  # which rows these are


def judge(context: Context, method: str = "predict") -> Judged:
    """What `method` answers for rows that the model did not train on."""
    data = context.data
    if not data.test.any():
        return out_of_fold(context, method)
    X, y = data.testing
    answers = context.remembered(f"test {method}", lambda: getattr(context.fit.model, method)(X))
    return Judged(data.test.nonzero()[0], y, answers, judged_on(data))


def out_of_fold(context: Context, method: str) -> Judged:
    data = context.data
    (X, y), folds = data.training, folds_for(data)

    def predict() -> Labels:
        chosen: Any = method
        return cross_val_predict(context.model(), X, y, cv=folds, method=chosen)

    answers = context.remembered(f"folds {method}", predict)
    return Judged(data.train.nonzero()[0], y, answers, judged_on(data))


def baseline_guesses(data: Dataset) -> Labels:
    """The baseline's predictions for the rows of `judge`."""
    y, baseline = data.training[1], baseline_for(data)
    blank: Matrix = np.zeros((len(y), 1))
    if data.test.any():
        return np.asarray(baseline.fit(blank, y).predict(np.zeros((data.test.sum(), 1))))
    return cross_val_predict(baseline, blank, y, cv=folds_for(data))


def judged_on(data: Dataset) -> str:
    if count := int(data.test.sum()):
        return f"Judged on {counted(count, 'test row')}."
    return f"With no test rows, judged on {data.train.sum():,} out-of-fold predictions."


def score_name(data: Dataset) -> str:
    return "Accuracy" if data.classify else "R²"
