"""The Hessian H of a penalised mean loss: as a matrix, or only as the product H·v.

    one score:   H    = Σ shareᵢ·hᵢ·zᵢzᵢᵀ + diag(l2)            hᵢ the loss's second derivative
    softmax:     H_jk = Σ shareᵢ·p_ij([j = k] − p_ik)·zᵢzᵢᵀ + [j = k]·diag(l2)

The product costs two passes over the data and no memory, however many columns there are.
"""

from functools import cache, cached_property

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.linear_model.design import DenseDesign, Design

# Dependent columns make H singular. This much more on its diagonal makes it solvable, and since
# it only shortens steps, it does not move the point at which they end.
_DAMPING = 1e-12
_LEAST_DIAGONAL = 1e-24
_EVEN = 100  # classes bend alike if their diagonals differ by at most this factor
_HELD = 1e-8  # the penalty holds a weight if it is at least this share of its diagonal


class Curvature:
    """`bend` is h, (rows,), or the probabilities p, (rows, classes)."""

    def __init__(self, design: Design, bend: Matrix, l2: Vector) -> None:
        self.design, self.bend, self.l2 = design, bend, l2
        self.shape = (*bend.shape[1:], design.terms)  # that of θ

    def with_terms(self, terms: Indices) -> "Curvature":
        return Curvature(self.design.with_terms(terms), self.bend, self.l2[terms])

    def times(self, v: Matrix) -> Matrix:
        return self.undamped_times(v) + _DAMPING * self.diagonal * v

    def undamped_times(self, v: Matrix) -> Matrix:
        change = self.design.scores(v)
        if self.bend.ndim == 2:
            change = change - (self.bend * change).sum(axis=1, keepdims=True)
        return self.design.average(self.bend * change) + self.l2 * v

    @cached_property
    def diagonal(self) -> Matrix:
        h = self.bend if self.bend.ndim == 1 else self.bend * (1 - self.bend)
        return self.design.average_squares(h) + self.l2 + _LEAST_DIAGONAL

    def rough_solution(self, v: Matrix) -> Matrix:
        """A cheap guess at H⁻¹v, from the diagonal D.

        Adding the same to every class's parameters changes no probability, so that way only the
        penalty bends, far less than D says. That part is solved by itself. The rest is (v − λ) / D,
        with the λ for which it sums to zero over the classes.
        """
        D = self.diagonal
        if not self._is_even:
            return v / D
        shared = v.mean(axis=0) / np.where(self.l2 > 0, self.l2, np.inf)
        return np.asarray(shared + (v - (v / D).sum(axis=0) / (1 / D).sum(axis=0)) / D)

    @cached_property
    def _is_even(self) -> bool:
        """Whether the classes bend alike, and the penalty holds every weight.

        If not, a class may be all but separated, and has to move on its own.
        """
        if self.bend.ndim == 1:
            return False
        most, least = self.diagonal.max(axis=0), self.diagonal.min(axis=0)
        return bool((most <= _EVEN * least).all() and (self.l2 >= _HELD * most)[1:].all())

    def matrix(self) -> Matrix:
        """H for the flattened θ."""
        if not isinstance(self.design, DenseDesign):
            units = np.eye(self.diagonal.size).reshape(-1, *self.shape)
            H, l2 = np.array([self.times(unit).ravel() for unit in units]), 0 * self.l2
        else:
            H, l2 = _loss_hessian(self.design, self.bend), self.l2
        diagonal = H.reshape(-1)[:: len(H) + 1].reshape(self.shape)
        diagonal[...] = (diagonal + l2) * (1 + _DAMPING) + _LEAST_DIAGONAL
        return H


def _loss_hessian(design: DenseDesign, bend: Matrix) -> Matrix:
    if bend.ndim == 2:
        return _softmax_blocks(design, bend.T)
    if bend[0] == bend[-1] and (bend == bend[0]).all():  # as at every step of a lasso path
        return float(bend[0]) * design.gram
    return design.average_products(bend)


def _softmax_blocks(design: DenseDesign, p: Matrix) -> Matrix:
    """Each pair of classes gives a block. A row of blocks sums to zero, which gives the rest."""
    classes, terms = len(p), design.terms
    blocks = np.zeros((classes, classes, terms, terms))
    first, second = _pairs(classes)
    at_once = max(1, (1 << 22) // p.shape[1])
    for start in range(0, len(first), at_once):
        j, k = first[start : start + at_once], second[start : start + at_once]
        blocks[j, k] = blocks[k, j] = -design.average_products(p[j] * p[k])
    blocks.reshape(-1, terms, terms)[:: classes + 1] = -blocks.sum(axis=1)
    return blocks.swapaxes(1, 2).copy().reshape(classes * terms, -1)


@cache
def _pairs(classes: int) -> tuple[Indices, ...]:
    return np.triu_indices(classes, 1)
