"""From class scores to a choice and to probabilities.

Scores have one column for each class, or are a single vector that favours the second of two
classes where it is positive:

    p(c | x) = exp(s_c) / Σ_k exp(s_k)          σ(s) = 1 / (1 + e⁻ˢ)

There are many rows and few classes, so the work goes column by column, and results keep each
class's column contiguous. NumPy is several times slower along a short last axis.
"""

from functools import reduce

import numpy as np

from pyml.arrays import Indices, Matrix, Vector


def first_largest(scores: Matrix | Vector) -> Indices:
    """Each row's best class. A tie goes to the first."""
    if scores.ndim == 1:
        return (scores > 0).astype(np.intp)
    if scores.shape[1] == 2:
        return (scores[:, 1] > scores[:, 0]).astype(np.intp)
    if len(scores) < 64 * scores.shape[1]:
        return np.asarray(scores.argmax(axis=1))
    best = reduce(np.maximum, scores.T)
    # The winner's code is the number of classes before it, all of which score less.
    all_less = scores[:, 0] < best
    chosen = all_less.astype(np.uint8 if scores.shape[1] < 256 else np.intp)
    for column in scores.T[1:-1]:
        all_less &= column < best
        chosen += all_less.view(np.uint8)
    return np.asarray(chosen, dtype=np.intp)


@np.errstate(over="ignore")  # e⁻ˢ = ∞ gives the right answer, 0
def sigmoid(scores: Vector) -> Vector:
    return np.asarray(1.0 / (1.0 + np.exp(-scores)))


def softmax(scores: Matrix | Vector) -> Matrix:
    """The probabilities, (rows, classes), whose logarithms are the scores up to a constant."""
    if scores.ndim == 2 and scores.shape[1] == 2:
        scores = scores[:, 1] - scores[:, 0]
    if scores.ndim == 1:
        # One exponential serves both classes, and keeps the digits of the smaller probability.
        odds = np.exp(scores.clip(max=700))
        result = np.empty((2, len(scores)))
        np.divide(1, 1 + odds, out=result[0])
        np.multiply(odds, result[0], out=result[1])
        return result.T
    by_class = np.ascontiguousarray(scores.T)
    result = np.exp(by_class - by_class.max(axis=0))
    result /= result.sum(axis=0)
    return np.asarray(result.T)


def log_sum_exp(scores: Matrix) -> Vector:
    """log Σ_k exp(s_k) of each row, without overflow."""
    by_class = np.ascontiguousarray(scores.T)
    top = by_class.max(axis=0)
    return np.asarray(top + np.log(np.exp(by_class - top).sum(axis=0)))


def log_softmax(scores: Matrix | Vector) -> Matrix:
    """The logarithm of `softmax`, which stays finite where the probability underflows."""
    if scores.ndim == 1:
        return np.asarray(-np.logaddexp(0, [scores, -scores]).T)
    return scores - log_sum_exp(scores)[:, None]
