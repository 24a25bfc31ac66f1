"""How often the predicted classes are right, and which are taken for which."""

from typing import Literal

import numpy as np

from pyml.arrays import Data, Labels
from pyml.losses import ZeroOneLoss, empirical_risk
from pyml.metrics.labels import check_label_pair, code_label_pair, places_of
from pyml.metrics.precision_recall import Tally
from pyml.parameters import check_parameter
from pyml.validation import check_weights


def accuracy_score(
    y_true: Data, y_pred: Data, *, normalize: bool = True, sample_weight: Data = None
) -> float:
    """The share of rows that are predicted right, or their number if `normalize` is False."""
    truth, predicted = check_label_pair(y_true, y_pred)
    if sample_weight is None:
        right, total = float(np.count_nonzero(truth == predicted)), float(len(truth))
    else:
        weights = check_weights(sample_weight, len(truth))
        right, total = float(weights[truth == predicted].sum()), float(weights.sum())
    return right / total if normalize else right


def zero_one_loss(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """The share of rows that are predicted wrong."""
    return empirical_risk(ZeroOneLoss(), *check_label_pair(y_true, y_pred), sample_weight)


def balanced_accuracy_score(
    y_true: Data, y_pred: Data, *, sample_weight: Data = None, adjusted: bool = False
) -> float:
    """The mean recall of the classes in y_true. `adjusted` moves guessing to a score of 0."""
    tally = Tally.of(y_true, y_pred, None, sample_weight)
    present = tally.actual > 0
    score = float((tally.hits[present] / tally.actual[present]).mean())
    if not adjusted:
        return score
    if (chance := 1 / int(present.sum())) == 1:
        raise ValueError("y_true has one class, so guessing is perfect. Use adjusted=False.")
    return (score - chance) / (1 - chance)


def confusion_matrix(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    sample_weight: Data = None,
    normalize: Literal["true", "pred", "all"] | None = None,
) -> Labels:
    """Cell (i, j) counts the rows of class i that were predicted as class j."""
    check_parameter("normalize", normalize, Literal["true", "pred", "all"] | None)
    classes, truth, predicted = code_label_pair(y_true, y_pred)
    weights = None if sample_weight is None else check_weights(sample_weight, len(truth))
    size = len(classes) + 1  # the last row and column stay empty, for labels that never occur
    counts = np.bincount(truth * size + predicted, weights, size * size).reshape(size, size)
    places = np.arange(len(classes)) if labels is None else places_of(labels, classes)
    counts = counts[places[:, None], places]
    if normalize is None:
        return counts
    totals = counts.sum(axis={"true": 1, "pred": 0, "all": None}[normalize], keepdims=True)
    return np.asarray(counts / np.where(totals, totals, 1))
