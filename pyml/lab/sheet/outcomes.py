"""Predictions for many rows, as columns to put beside a file's own."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml import progress
from pyml.arrays import Labels, Matrix
from pyml.lab.fitting import Fit
from pyml.lab.sheet.sheet import spell

_BLOCK = 5000  # rows


def predict_in_blocks(predict: Callable[[Matrix], Labels], X: Matrix) -> Labels:
    starts = range(0, len(X), _BLOCK)
    return np.concatenate([predict(X[start : start + _BLOCK]) for start in progress.each(starts)])


def outcome_columns(fit: Fit, X: Matrix, taken: list[str]) -> list[dict[str, Any]]:
    """The predictions, then any probabilities, under names that are not among those `taken`."""
    X, model = fit.complete(X), fit.model
    with progress.part(0, 0.5):
        columns = {f"predicted {fit.data.target}": predict_in_blocks(model.predict, X)}
    if hasattr(model, "predict_proba"):
        with progress.part(0.5, 1):
            shares = predict_in_blocks(model.predict_proba, X)
        for label, column in zip(model.classes_.tolist(), shares.T, strict=True):
            columns[f"probability of {spell(label)}"] = column

    def unused(name: str) -> str:
        return unused(f"{name} (new)") if name in taken else name

    return [{"name": unused(name), "values": values} for name, values in columns.items()]
