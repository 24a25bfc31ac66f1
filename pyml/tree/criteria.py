"""How mixed a node is, and how much a split unmixes it.

    variance    I = Σ wᵢ (yᵢ − ȳ)² / W             W = Σ wᵢ
    Gini        I = Σ_k p_k (1 − p_k)              p_k: class k's share of W
    entropy     I = −Σ_k p_k log₂ p_k

    gain = W·I − W_left·I_left − W_right·I_right

Each gain depends on the rows only through sums of a few numbers per row, its *statistics*: the
weight w comes first, then w·y, or w·[y = k] for each class. Gini is the variance of those class
indicators, and with S = Σ w·y the gain in variance is

    W_left·W_right / W · (ȳ_left − ȳ_right)²
        = (S_left·W_right − S_right·W_left)² / (W_left·W_right·W)
"""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.losses import SquaredLoss, ZeroOneLoss

_TINY = 1e-300

# One array for each statistic, stacked or not.
Sums: TypeAlias = Matrix | list[Matrix]


def exact_unit(bound: float) -> float:
    """A power of two whose multiples add without any rounding, as long as sums stay in ±bound."""
    return math.ldexp(1.0, max(math.frexp(bound)[1] - 52, -1000))


def round_for_exact_sums(values: Matrix, bound: float) -> Matrix:
    """Give up the last bits, so that sums no longer depend on the order of their terms."""
    unit = exact_unit(bound)
    return np.asarray(np.rint(values / unit) * unit)


def exact_weights(weights: Vector) -> Vector:
    """The same for weights, but rounding up, so that only an empty set of rows weighs nothing."""
    unit = exact_unit(np.add.reduce(weights))
    return np.asarray(np.ceil(weights / unit) * unit)


class Criterion:
    def statistics(self, targets: Labels, weights: Vector) -> Matrix:
        """(statistics, rows). Their sums are exact, so equal splits have equal gains."""
        raise NotImplementedError

    def gain(self, left: Sums, right: Sums) -> Matrix:
        """The gains of many splits, from each side's summed statistics (on the first axis)."""
        raise NotImplementedError

    def orderings(self, statistics: Matrix) -> Matrix:
        """The statistics by whose means it is worth sorting a column's categories."""
        return statistics[1:2]

    def moments(self, node: Indices, nodes: int, targets: Labels, weights: Vector) -> Matrix:
        """Sums over each node's rows, (nodes, moments), from which `describe` works."""
        raise NotImplementedError

    def describe(self, moments: Matrix) -> tuple[Vector, Matrix, Vector]:
        """Each node's weight, its prediction (nodes, outputs) and its impurity."""
        raise NotImplementedError

    def errors(self, predictions: Matrix, targets: Labels) -> Vector:
        """What it costs to answer these rows with these nodes' predictions."""
        raise NotImplementedError


@dataclass(frozen=True)
class Variance(Criterion):
    origin: float = 0.0  # a typical y: measuring from it keeps the digits of, say, timestamps

    def statistics(self, targets: Labels, weights: Vector) -> Matrix:
        weights = exact_weights(weights)
        products = weights * (targets - self.origin if self.origin else targets)
        return np.array([weights, round_for_exact_sums(products, np.add.reduce(np.abs(products)))])

    def gain(self, left: Sums, right: Sums) -> Matrix:
        return _variance_gain(left, right)

    def moments(self, node: Indices, nodes: int, targets: Labels, weights: Vector) -> Matrix:
        offsets = targets - self.origin
        first = weights * offsets
        terms = weights, weights * targets, first, first * offsets
        return np.array([np.bincount(node, term, nodes) for term in terms], dtype=np.float64).T

    def describe(self, moments: Matrix) -> tuple[Vector, Matrix, Vector]:
        weight = moments[:, 0]
        mean, first, second = moments.T[1:] / weight
        return weight, mean[:, None], np.maximum(second - first * first, 0)

    def errors(self, predictions: Matrix, targets: Labels) -> Vector:
        return SquaredLoss().value(targets, predictions[:, 0])


@dataclass(frozen=True)
class PenalisedVariance(Variance):
    """The gain when each leaf's value v also costs l2·v². A leaf then saves S² / (W + l2)."""

    l2: float = 0.0

    def gain(self, left: Sums, right: Sums) -> Matrix:
        apart = self._saving(left[0], left[1]) + self._saving(right[0], right[1])
        together = self._saving(left[0] + right[0], left[1] + right[1])
        return np.asarray(np.maximum(apart - together, 0))

    def _saving(self, weight: Matrix, total: Matrix) -> Matrix:
        return np.asarray(total * total / (weight + self.l2))


@dataclass(frozen=True)
class _ClassCriterion(Criterion):
    classes: int

    def statistics(self, targets: Labels, weights: Vector) -> Matrix:
        # The first class needs no statistic of its own: it has the weight that the others lack.
        members = np.arange(self.classes)[:, None] == targets
        members[0] = True
        return np.asarray(members * exact_weights(weights))

    def orderings(self, statistics: Matrix) -> Matrix:
        return statistics[1:2] if self.classes == 2 else self._by_class(statistics)

    def moments(self, node: Indices, nodes: int, targets: Labels, weights: Vector) -> Matrix:
        cells = np.bincount(node * self.classes + targets, weights, nodes * self.classes)
        return np.asarray(cells, dtype=np.float64).reshape(nodes, self.classes)

    def describe(self, moments: Matrix) -> tuple[Vector, Matrix, Vector]:
        moments = np.asfortranarray(moments)  # NumPy is slow along a short contiguous axis
        weight = moments.sum(axis=1)
        shares = moments / np.maximum(weight, _TINY)[:, None]
        # Fractional weights that tie on paper must tie here, so that the first class wins.
        top = shares.max(axis=1, keepdims=True)
        shares = np.where(shares > top - 1e-13, top, shares)
        return weight, shares, self._impurity(shares)

    def errors(self, predictions: Matrix, targets: Labels) -> Vector:
        return ZeroOneLoss().value(targets, predictions.argmax(axis=1))

    def _impurity(self, shares: Matrix) -> Vector:
        raise NotImplementedError

    def _by_class(self, sums: Matrix) -> Matrix:
        others = sums[1 : self.classes]
        return np.concatenate([sums[:1] - others.sum(axis=0), others])


class Gini(_ClassCriterion):
    def gain(self, left: Sums, right: Sums) -> Matrix:
        if self.classes == 2:  # the two indicators have the same variance
            return 2 * _variance_gain(left, right)
        gaps = np.multiply(left[1 : self.classes], right[0])
        gaps -= np.multiply(right[1 : self.classes], left[0])
        first = gaps.sum(axis=0)  # the gaps of all the classes sum to zero
        gaps *= gaps
        return np.asarray((first * first + gaps.sum(axis=0)) / _weight_product(left[0], right[0]))

    def _impurity(self, shares: Matrix) -> Vector:
        return np.asarray((shares * (1 - shares)).sum(axis=1))


class Entropy(_ClassCriterion):
    def gain(self, left: Sums, right: Sums) -> Matrix:
        left, right = np.asarray(left), np.asarray(right)
        both = left + right
        gain = self._information(both) - (self._information(left) + self._information(right))
        gain *= gain > 1e-12 * both[0]  # what is left of a zero after rounding
        return gain

    def _information(self, sums: Matrix) -> Matrix:
        """W·I = W log₂ W − Σ_k W_k log₂ W_k."""
        return np.asarray(_x_log_x(sums[0]) - _x_log_x(self._by_class(sums)).sum(axis=0))

    def _impurity(self, shares: Matrix) -> Vector:
        return np.asarray(0 - _x_log_x(shares).sum(axis=1))


def _variance_gain(left: Sums, right: Sums) -> Matrix:
    weight_left, weight_right = left[0], right[0]
    gap: Matrix = left[1] * weight_right
    gap -= right[1] * weight_left
    gap *= gap
    gap /= _weight_product(weight_left, weight_right)
    return gap


def _weight_product(left: Matrix, right: Matrix) -> Matrix:
    product = left + right
    product *= left * right
    return product


def _x_log_x(values: Matrix) -> Matrix:
    return np.asarray(values * np.log2(np.maximum(values, _TINY)))
