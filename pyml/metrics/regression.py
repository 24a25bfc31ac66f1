"""Scores for predicted numbers. Most are the mean of a loss from `pyml.losses`."""

import math

from pyml.arrays import Data, Vector
from pyml.losses import AbsoluteLoss, Loss, QuantileLoss, SquaredLoss, weighted_mean
from pyml.metrics.labels import check_truth
from pyml.parameters import Proportion, check_parameter
from pyml.validation import check_targets, check_weights


def mean_squared_error(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    return _mean_loss(SquaredLoss(), *_check(y_true, y_pred, sample_weight))


def root_mean_squared_error(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    return math.sqrt(mean_squared_error(y_true, y_pred, sample_weight=sample_weight))


def mean_absolute_error(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    return _mean_loss(AbsoluteLoss(), *_check(y_true, y_pred, sample_weight))


def mean_pinball_loss(
    y_true: Data, y_pred: Data, *, sample_weight: Data = None, alpha: float = 0.5
) -> float:
    """The mean quantile loss, which is least for predictions of the α-quantile."""
    check_parameter("alpha", alpha, Proportion)
    return _mean_loss(QuantileLoss(alpha), *_check(y_true, y_pred, sample_weight))


def r2_score(y_true: Data, y_pred: Data, *, sample_weight: Data = None) -> float:
    """R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)². A constant y scores 1 if it is met, else 0."""
    truth, predicted, weights = _check(y_true, y_pred, sample_weight)
    residual = _mean_loss(SquaredLoss(), truth, predicted, weights)
    # Measured from one of its own values a constant y is exactly zero, whatever its mean rounds to.
    origin = float(truth[0 if weights is None else weights.argmax()])
    shifted = truth - origin
    total = weighted_mean((shifted - weighted_mean(shifted, weights)) ** 2, weights)
    return 1 - residual / total if total else float(math.sqrt(residual) <= 1e-14 * abs(origin))


def _check(y_true: Data, y_pred: Data, sample_weight: Data) -> tuple[Vector, Vector, Vector | None]:
    truth = check_targets(check_truth(y_true), name="y_true")
    weights = None if sample_weight is None else check_weights(sample_weight, len(truth))
    return truth, check_targets(y_pred, len(truth), "y_pred"), weights


def _mean_loss(loss: Loss, truth: Vector, predicted: Vector, weights: Vector | None) -> float:
    return weighted_mean(loss.value(truth, predicted), weights)
