"""Discriminant analysis on a grid.

LDA's score is linear. For QDA, let a point lie u across and v up from the middle of the grid.
Whitened for one class it is m + u·a + v·b, and its squared length is

    (u²·aᵀa + 2u·aᵀm)  +  (v²·bᵀb + 2v·bᵀm + mᵀm)  +  2uv·aᵀb

which is a row, plus a column, plus one outer product.
"""

import numpy as np

from pyml.arrays import Matrix
from pyml.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from pyml.generative.base import contrast
from pyml.grid.lattice import Grid
from pyml.grid.outer_sum import linear_scores
from pyml.grid.registry import shortcut


@shortcut(LinearDiscriminantAnalysis)
def linear_discriminants(model: LinearDiscriminantAnalysis, grid: Grid) -> Matrix:
    centred = grid.mapped(lambda X: X - model.xbar_)
    return linear_scores(contrast(model._slopes), contrast(model._levels), centred)


@shortcut(QuadraticDiscriminantAnalysis)
def quadratic_discriminants(model: QuadraticDiscriminantAnalysis, grid: Grid) -> Matrix:
    i, j = grid.columns
    middle = grid.anchor.copy()
    middle[i], middle[j] = grid.xs[len(grid.xs) // 2], grid.ys[len(grid.ys) // 2]
    u, v = grid.xs - middle[i], grid.ys - middle[j]

    moves = np.zeros((len(model.means_), 3, len(middle)))  # across, up, and from the class's mean
    moves[:, 0, i] = moves[:, 1, j] = 1
    moves[:, 2] = middle - model.means_
    white = np.array([model._ellipsoids.whiten(code, rows) for code, rows in enumerate(moves)])
    a, b, m = white.transpose(1, 0, 2)  # each (classes, directions)
    across = -u * (0.5 * u * _dots(a, a) + _dots(a, m))
    up = -v * (0.5 * v * _dots(b, b) + _dots(b, m)) + (model._peaks()[:, None] - 0.5 * _dots(m, m))

    scores: Matrix = contrast(-v * _dots(a, b))[..., None] * u  # (classes, height, width)
    scores += contrast(across)[..., None, :]
    scores += contrast(up)[..., None]
    return scores.reshape(*scores.shape[:-2], grid.size).T


def _dots(left: Matrix, right: Matrix) -> Matrix:
    """Each class's dot product, as a column."""
    return np.asarray(np.vecdot(left, right)[:, None])
