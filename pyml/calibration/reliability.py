"""The calibration curve: of the rows given a probability near p, how many were positive?

For a calibrated model the answer is p, and the curve is the diagonal.
"""

from typing import Any, Literal

import numpy as np

from pyml.arrays import Data, Vector
from pyml.metrics.labels import positive_class
from pyml.parameters import Count, check_parameter
from pyml.validation import check_labels, check_targets

Strategy = Literal["uniform", "quantile"]


def calibration_curve(
    y_true: Data,
    y_prob: Data,
    *,
    pos_label: Any = None,
    n_bins: int = 5,
    strategy: Strategy = "uniform",
) -> tuple[Vector, Vector]:
    """The share of positives and the mean probability in each bin that has rows.

    "uniform" bins are equally wide, and "quantile" bins equally full.
    """
    check_parameter("n_bins", n_bins, Count)
    check_parameter("strategy", strategy, Strategy)
    classes, codes = check_labels(y_true)
    if not 1 <= len(classes) <= 2:
        raise ValueError(
            f"y_true has {len(classes)} classes, but a calibration curve is for two. "
            "For one class against the rest, pass y_true == that class."
        )
    proba = check_targets(y_prob, len(codes), "y_prob")
    if proba.min() < 0 or proba.max() > 1:
        raise ValueError(
            f"y_prob runs from {proba.min():g} to {proba.max():g} but must lie between 0 and 1. "
            "Pass a column of predict_proba."
        )
    positive = (classes == positive_class(classes, pos_label))[codes]

    edges = np.linspace(0, 1, n_bins + 1)[1:-1]
    bins = (edges if strategy == "uniform" else np.quantile(proba, edges)).searchsorted(proba)
    counts = np.bincount(bins)
    used = counts > 0
    return (
        np.bincount(bins, positive)[used] / counts[used],
        np.bincount(bins, proba)[used] / counts[used],
    )
