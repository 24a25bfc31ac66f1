"""Scores for predicted classes."""

import numpy as np

from pyml.arrays import Data
from pyml.validation import check_column, check_weights


def accuracy_score(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """The share of rows that are predicted right."""
    truth = check_column(y_true, name="y_true")
    right = truth == check_column(y_pred, len(truth), "y_pred")
    return float(np.average(right, weights=check_weights(sample_weight, len(truth))))
