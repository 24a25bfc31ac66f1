"""Scores for predicted classes."""

import numpy as np

from pyml.arrays import Data
from pyml.metrics.labels import check_label_pair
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
