"""Scores for predicted numbers."""

import numpy as np

from pyml.arrays import Data
from pyml.validation import check_targets, check_weights


def r2_score(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)². A constant y scores 1 if it is met exactly, else 0."""
    truth = check_targets(y_true, name="y_true")
    weights = check_weights(sample_weight, len(truth))
    residual = weights @ (truth - check_targets(y_pred, len(truth), "y_pred")) ** 2
    total = weights @ (truth - np.average(truth, weights=weights)) ** 2
    return float(1 - residual / total) if total else float(residual == 0)
