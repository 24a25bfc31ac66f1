"""Curves from a score s to a probability. Neither ever falls as the score rises.

Platt's is p = σ(a·s + b), fitted by logistic regression. Its targets are (N₊ + 1)/(N₊ + 2) and
1/(N₋ + 2) in place of 1 and 0, so that an optimum exists even if the scores separate the classes.

The isotonic curve is the non-decreasing function nearest to the 0s and 1s in squared error. It
assumes no shape, and so needs many more rows.
"""

import math
from typing import Literal, TypeAlias

import numpy as np

from pyml.arrays import Mask, Matrix, Vector
from pyml.linear_model import LogisticRegression
from pyml.losses import weighted_mean
from pyml.scores import sigmoid
from pyml.wrapping import normalised

Method: TypeAlias = Literal["sigmoid", "isotonic"]


class PlattCurve:
    def __init__(self, scores: Vector, positive: Mask, weights: Vector) -> None:
        hits, misses = weights @ positive, weights @ ~positive
        targets = np.where(positive, (hits + 1) / (hits + 2), 1 / (misses + 2))
        share = weighted_mean(targets, weights)
        self.slope, self.intercept = 0.0, math.log(share / (1 - share))
        # The best slope has the sign of the covariance. A negative one would reverse the model.
        covariance = weighted_mean((targets - share) * (scores - scores[0]), weights)
        if covariance > 1e-10 * np.abs(scores).max():
            # A row with target t is a row of each class, with the weights t and 1 − t.
            fit = LogisticRegression(C=np.inf, tol=1e-8).fit(
                np.concatenate((scores, scores))[:, None],
                np.arange(2).repeat(len(scores)),
                sample_weight=np.concatenate((weights * (1 - targets), weights * targets)),
            )
            self.slope, self.intercept = fit.coef_.item(), fit.intercept_.item()
        self.is_flat = self.slope == 0

    def __call__(self, scores: Vector) -> Vector:
        return sigmoid(self.slope * scores + self.intercept)


class IsotonicCurve:
    def __init__(self, scores: Vector, positive: Mask, weights: Vector) -> None:
        knots, place = np.unique(scores, return_inverse=True)
        starts = np.arange(len(knots))  # of the runs of knots that share one value
        hits, totals = np.bincount(place, weights * positive), np.bincount(place, weights)
        while True:  # pool every run with its neighbour, wherever the values fail to rise
            values = hits / totals
            kept = np.concatenate(([True], values[1:] > values[:-1])).nonzero()[0]
            if len(kept) == len(starts):
                break
            starts = starts[kept]
            hits, totals = np.add.reduceat(hits, kept), np.add.reduceat(totals, kept)
        ends = np.append(starts[1:], len(knots)) - 1
        self.knots, self.values = knots[np.array([starts, ends]).T.ravel()], values.repeat(2)
        self.is_flat = len(values) == 1

    def __call__(self, scores: Vector) -> Vector:
        return np.asarray(np.interp(scores, self.knots, self.values))


class Calibrator:
    """One curve for two classes. With more, one for each class against the rest."""

    def __init__(self, method: Method, scores: Matrix, is_class: Mask, weights: Vector) -> None:
        """`is_class` is (classes, rows). So is `scores`, or (1, rows) for two classes."""
        kind, used = PlattCurve if method == "sigmoid" else IsotonicCurve, weights > 0
        self.curves = [
            kind(score[used], positive[used], weights[used])
            for score, positive in zip(scores, is_class[-len(scores) :], strict=True)
        ]

    def __call__(self, scores: Matrix) -> Matrix:
        """Probabilities, (rows, classes)."""
        by_class = [curve(score) for curve, score in zip(self.curves, scores, strict=True)]
        if len(by_class) == 1:
            return np.array([1 - by_class[0], by_class[0]]).T
        return normalised(np.array(by_class))
