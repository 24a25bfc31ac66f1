"""Sums and products with twice the digits, from ordinary arithmetic.

A result is a pair (high, low): the rounded answer, and what rounding took from it. For example
1e16 + 1 is 1e16 in float64, and `add(1e16, 1)` is (1e16, 1).
"""

from typing import TypeAlias

import numpy as np

from pyml.arrays import Matrix

Pair: TypeAlias = tuple[Matrix, Matrix]


def add(a: Matrix, b: Matrix) -> Pair:
    """a + b exactly (Knuth)."""
    high = a + b
    b_kept = high - a
    return high, (a - (high - b_kept)) + (b - b_kept)


def multiply(a: Matrix, b: Matrix) -> Pair:
    """a·b exactly (Dekker): the products of the halves have few enough digits not to round."""
    (a_top, a_rest), (b_top, b_rest) = _halves(a), _halves(b)
    high = a * b
    return high, a_top * b_top - high + a_top * b_rest + a_rest * b_top + a_rest * b_rest


def total(high: Matrix, low: Matrix, axis: int) -> Pair:
    """The sum of pairs along an axis.

    Adding a large number and taking it away again rounds the terms to one coarse grid, on which
    they add up exactly. What is left of them is so small that its own rounding does not matter.
    """
    large = 4 * np.abs(high).sum(axis=axis, keepdims=True)
    coarse = (high + large) - large
    return add(coarse.sum(axis=axis), (high - coarse + low).sum(axis=axis))


def dot(a: Pair, b: Pair, axis: int) -> Pair:
    high, low = multiply(a[0], b[0])
    return total(high, low + a[0] * b[1] + a[1] * b[0], axis)


def _halves(a: Matrix) -> Pair:
    """The first 26 bits of each number, and the rest."""
    stretched = a * (2.0**27 + 1)
    top = stretched - (stretched - a)
    return top, a - top
