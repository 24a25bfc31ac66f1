"""Scores for predicted probabilities. Both are least, on average, for the true ones.

    log loss = mean of −log p(y)          Brier = mean of Σ_c (p(c) − [y = c])²

Probabilities come as a column for each class in sorted order, or as the second of two classes'.
"""

import warnings
from typing import Any, Literal

import numpy as np

from pyml.arrays import Data, Matrix
from pyml.exceptions import DataConversionWarning
from pyml.losses import SoftmaxLoss, SquaredLoss, weighted_mean
from pyml.metrics.labels import code_truth, positive_class
from pyml.parameters import check_parameter
from pyml.validation import check_matrix, check_targets, check_weights

# A probability of 0 for the true class counts as this, so one row costs at most about 36.
_LEAST_PROBABILITY = np.finfo(np.float64).eps


def log_loss(
    y_true: Data,
    y_proba: Data,
    *,
    normalize: bool = True,
    sample_weight: Data = None,
    labels: Data = None,
) -> float:
    """Cross-entropy, in nats: the mean over the rows, or the sum if `normalize` is False."""
    classes, codes = code_truth(y_true, labels)
    proba = _check_probabilities(y_proba, len(codes), len(classes))
    weights = check_weights(sample_weight, len(codes))
    losses = SoftmaxLoss(len(classes)).value(codes, np.log(np.maximum(proba, _LEAST_PROBABILITY)))
    return weighted_mean(losses, weights) if normalize else float(weights @ losses)


def brier_score_loss(
    y_true: Data,
    y_proba: Data,
    *,
    sample_weight: Data = None,
    pos_label: Any = None,
    labels: Data = None,
    scale_by_half: bool | Literal["auto"] = "auto",
) -> float:
    """The squared error of the probabilities. For two classes it is halved, to (p − y)²."""
    check_parameter("scale_by_half", scale_by_half, bool | Literal["auto"])
    classes, codes = code_truth(y_true, labels)
    count = len(classes)
    if np.ndim(y_proba) == 1 and count <= 2:
        if pos_label is not None or count == 1:
            codes = (classes == positive_class(classes, pos_label)).astype(np.intp)[codes]
        count = 2
    proba = _check_probabilities(y_proba, len(codes), count)
    losses = SquaredLoss().value(codes[:, None] == np.arange(count), proba).sum(axis=1)
    halved = count == 2 if scale_by_half == "auto" else scale_by_half
    return weighted_mean(losses, check_weights(sample_weight, len(codes))) / (2 if halved else 1)


def _check_probabilities(y_proba: Data, rows: int, classes: int) -> Matrix:
    if np.ndim(y_proba) == 1:
        second = check_targets(y_proba, rows, "y_proba")
        proba = np.array([1 - second, second]).T
    else:
        proba = check_matrix(y_proba)
    if proba.shape != (rows, classes):
        raise ValueError(
            f"y_proba is for {len(proba)} rows and {proba.shape[1]} classes, but y_true has "
            f"{rows} and {classes}. If it lacks some classes, list them all in labels."
        )
    totals = proba.sum(axis=1, keepdims=True)
    if proba.min() < -1e-9 or proba.max() > 1 + 1e-9 or not totals.all():
        raise ValueError(
            "y_proba must hold probabilities: from 0 to 1, and adding up to 1 in each row. "
            "Pass what predict_proba gives."
        )
    if abs(totals - 1).max() > 1e-6:
        message = "Some rows of y_proba do not add up to 1, so they were rescaled."
        warnings.warn(message, DataConversionWarning, stacklevel=3)
    return np.asarray(proba / totals)
