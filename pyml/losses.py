"""Losses: what it costs to answer z when the truth is y.

    loss           L(y, z)                          best constant z
    0-1            [y ≠ z]                          the mode
    squared        (y − z)²                         the mean
    absolute       |y − z|                          the median
    quantile       max(τ(y − z), (τ − 1)(y − z))    the τ-quantile
    logistic       log(1 + e⁻ᵐ)                     the log-odds
    exponential    e⁻ᵐ                              half the log-odds
    hinge          max(0, 1 − m)                    ±1, for the heavier class
    softmax        log Σ_k exp(z_k) − z_y           the logarithms of the class shares

A class is given by its code 0, 1, …, and the margin m is z where y = 1 and −z where y = 0.
Derivatives are with respect to z, row by row. The empirical risk is the mean loss.
"""

import math
from typing import Any

import numpy as np

from pyml.arrays import Data, Labels, Matrix, Vector
from pyml.parameters import Proportion, check_parameter
from pyml.scores import log_sum_exp, sigmoid, softmax
from pyml.validation import check_column, check_labels, check_matrix, check_targets, check_weights

# A class that has no weight counts as this share, so that its logarithm stays finite.
_LEAST_SHARE = 1e-15


class Loss:
    """The methods take clean arrays, since solvers call them at every step."""

    score_shape: tuple[int, ...] = ()  # that of one row's z

    def value(self, y: Labels, z: Labels) -> Vector:
        """Each row's loss."""
        raise NotImplementedError

    def best_constant(self, y: Labels, weights: Vector | None = None) -> Any:
        """The one answer for all rows that has the least weighted loss."""
        raise NotImplementedError

    def _check(self, y: Data, z: Data) -> tuple[Labels, Labels]:
        truth = check_targets(y)
        return truth, check_targets(z, len(truth), "predictions")


class SlopedLoss(Loss):
    """A loss that descent can follow. At a kink, the gradient is one of the subgradients."""

    def gradient(self, y: Labels, z: Matrix) -> Matrix:
        raise NotImplementedError


class SmoothLoss(SlopedLoss):
    """A loss that Newton's method can follow."""

    def hessian(self, y: Labels, z: Matrix) -> Matrix:
        """The second derivative."""
        return self.derivatives(y, z)[1]

    def derivatives(self, y: Labels, z: Matrix) -> tuple[Matrix, Matrix]:
        """The first and second derivatives, which share most of their work."""
        raise NotImplementedError


class ZeroOneLoss(Loss):
    """Takes labels of any type."""

    def value(self, y: Labels, z: Labels) -> Vector:
        return np.asarray(y != z, dtype=np.float64)

    def best_constant(self, y: Labels, weights: Vector | None = None) -> Any:
        classes, codes = np.unique(y, return_inverse=True)
        return classes[np.bincount(codes, weights).argmax()]

    def _check(self, y: Data, z: Data) -> tuple[Labels, Labels]:
        truth = check_column(y)
        return truth, check_column(z, len(truth), "predictions")


class SquaredLoss(SmoothLoss):
    """With `scale=0.5` the gradient is z − y and the second derivative is 1."""

    def __init__(self, scale: float = 1.0) -> None:
        self.scale = scale

    def value(self, y: Labels, z: Vector) -> Vector:
        return np.asarray(self.scale * (y - z) ** 2)

    def gradient(self, y: Labels, z: Vector) -> Vector:
        return np.asarray(2 * self.scale * (z - y))

    def derivatives(self, y: Labels, z: Vector) -> tuple[Vector, Vector]:
        return self.gradient(y, z), np.full(z.shape, 2.0 * self.scale)

    def best_constant(self, y: Labels, weights: Vector | None = None) -> float:
        return weighted_mean(y, weights)


class AbsoluteLoss(SlopedLoss):
    def value(self, y: Labels, z: Vector) -> Vector:
        return np.asarray(np.abs(y - z))

    def gradient(self, y: Labels, z: Vector) -> Vector:
        return np.asarray(np.sign(z - y))

    def best_constant(self, y: Labels, weights: Vector | None = None) -> float:
        return weighted_quantile(y, 0.5, weights)


class QuantileLoss(SlopedLoss):
    """An answer that is too low costs τ for each unit, and one that is too high 1 − τ."""

    def __init__(self, quantile: float = 0.5) -> None:
        check_parameter("quantile", quantile, Proportion)
        self.quantile = quantile

    def value(self, y: Labels, z: Vector) -> Vector:
        return np.asarray((z - y) * self.gradient(y, z))

    def gradient(self, y: Labels, z: Vector) -> Vector:
        return np.asarray((z > y) - float(self.quantile))

    def best_constant(self, y: Labels, weights: Vector | None = None) -> float:
        return weighted_quantile(y, self.quantile, weights)


class _MarginLoss(SlopedLoss):
    """A loss for two classes, coded 0 and 1, whose score z is positive for the second."""

    def _check(self, y: Data, z: Data) -> tuple[Labels, Labels]:
        scores = check_targets(z, name="predictions")
        return _class_codes(y, len(scores), 2), scores


class LogisticLoss(_MarginLoss, SmoothLoss):
    """−log p(y), where p(1) = σ(z)."""

    def value(self, y: Labels, z: Vector) -> Vector:
        margin = _signs(y) * z
        return np.asarray(np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0))

    def gradient(self, y: Labels, z: Vector) -> Vector:
        # This is σ(z) − y, written so that it keeps its digits where σ(z) is nearly y.
        away = 1.0 - 2.0 * y
        return away * sigmoid(away * z)

    def derivatives(self, y: Labels, z: Vector) -> tuple[Vector, Vector]:
        gradient = self.gradient(y, z)
        miss = np.abs(gradient)
        return gradient, miss * (1.0 - miss)

    def best_constant(self, y: Labels, weights: Vector | None = None) -> float:
        return _log_odds(y, weights)


class ExponentialLoss(_MarginLoss, SmoothLoss):
    def value(self, y: Labels, z: Vector) -> Vector:
        return np.asarray(np.exp(-_signs(y) * z))

    def gradient(self, y: Labels, z: Vector) -> Vector:
        return self.derivatives(y, z)[0]

    def derivatives(self, y: Labels, z: Vector) -> tuple[Vector, Vector]:
        value = self.value(y, z)
        return -_signs(y) * value, value

    def best_constant(self, y: Labels, weights: Vector | None = None) -> float:
        return _log_odds(y, weights) / 2


class HingeLoss(_MarginLoss):
    def value(self, y: Labels, z: Vector) -> Vector:
        return np.asarray(np.maximum(1 - _signs(y) * z, 0))

    def gradient(self, y: Labels, z: Vector) -> Vector:
        away = 1.0 - 2.0 * y
        return np.asarray(away * (away * z > -1.0))

    def best_constant(self, y: Labels, weights: Vector | None = None) -> float:
        return 1.0 if weighted_mean(y, weights) > 0.5 else -1.0


class SoftmaxLoss(SmoothLoss):
    """Cross-entropy: −log p(y), where p = softmax(z) and z is (rows, classes).

    The second derivative given is the diagonal, p_k(1 − p_k); off it lies −p_j·p_k.
    """

    def __init__(self, classes: int) -> None:
        self.classes, self.score_shape = classes, (classes,)

    def value(self, y: Labels, z: Matrix) -> Vector:
        return np.asarray(log_sum_exp(z) - z[np.arange(len(y)), y])

    def gradient(self, y: Labels, z: Matrix) -> Matrix:
        return self.gradient_from(y, softmax(z))

    def derivatives(self, y: Labels, z: Matrix) -> tuple[Matrix, Matrix]:
        proba = softmax(z)
        return self.gradient_from(y, proba), proba * (1 - proba)

    def gradient_from(self, y: Labels, proba: Matrix) -> Matrix:
        """p − [k = y]. The true class gets minus the others' sum, which keeps its digits."""
        truth = np.arange(self.classes)[:, None] == y  # (classes, rows), as `softmax` lays out
        others = np.where(truth, 0.0, proba.T)
        return np.where(truth, -others.sum(axis=0), others).T

    def best_constant(self, y: Labels, weights: Vector | None = None) -> Vector:
        """A score for each class. They sum to zero."""
        totals = np.bincount(y, weights, minlength=self.classes)
        scores = np.log(np.maximum(totals / totals.sum(), _LEAST_SHARE))
        return np.asarray(scores - scores.sum() / self.classes)

    def _check(self, y: Data, z: Data) -> tuple[Labels, Labels]:
        scores = check_matrix(z)
        if scores.shape[1] != self.classes:
            raise ValueError(
                f"predictions has {scores.shape[1]} columns for {self.classes} classes. "
                "Give one score for each class."
            )
        return _class_codes(y, len(scores), self.classes), scores


def empirical_risk(loss: Loss, y: Data, predictions: Data, sample_weight: Data = None) -> float:
    """The mean loss, Σ wᵢ L(yᵢ, zᵢ) / Σ wᵢ. For a loss on scores, y may hold any labels."""
    truth, answers = loss._check(y, predictions)
    if not len(truth):
        raise ValueError("y has no rows. Add at least one.")
    return weighted_mean(loss.value(truth, answers), check_weights(sample_weight, len(truth)))


def weighted_mean(values: Labels, weights: Vector | None = None) -> float:
    if weights is None:
        return float(values.sum() / len(values))
    return float(weights @ values / weights.sum())


def weighted_quantile(values: Vector, quantile: float, weights: Vector | None = None) -> float:
    """The value with this share of the weight below it; where a gap qualifies, its middle."""
    if weights is None:
        weights = np.ones(len(values))
    values, weights = values[weights > 0], weights[weights > 0]
    order = values.argsort(kind="stable")
    reached = weights[order].cumsum()
    wanted, rounding = quantile * reached[-1], 1e-12 * reached[-1]
    low, high = reached[:-1].searchsorted([wanted - rounding, wanted + rounding])
    return float(values[order[low]] + values[order[high]]) / 2


def _signs(y: Labels) -> Vector:
    return np.asarray(2.0 * y - 1.0)


def _log_odds(y: Labels, weights: Vector | None) -> float:
    share = weighted_mean(y, weights)
    return math.log(max(share, _LEAST_SHARE) / max(1 - share, _LEAST_SHARE))


def _class_codes(y: Data, rows: int, classes: int) -> Labels:
    """Positions among the sorted labels. If some class is absent, y must hold codes already."""
    labels, codes = check_labels(y, rows)
    if len(labels) == classes:
        return codes
    if set(labels.tolist()) <= set(range(classes)):
        return labels.astype(np.intp)[codes]
    raise ValueError(
        f"The scores are for {classes} classes but y has {len(labels)}. "
        f"Give each row's class as a code from 0 to {classes - 1}."
    )


def log_loss_for(classes: int) -> SlopedLoss:
    """The loss whose scores are log-odds: one score for two classes, else one for each."""
    return LogisticLoss() if classes == 2 else SoftmaxLoss(classes)
