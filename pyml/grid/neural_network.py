"""A network's first layer on a grid is an outer sum: z = u(x) + v(y) for each hidden unit.

For the S-shaped activations the exponential splits too, σ(u + v) = 1 / (1 + e⁻ᵘe⁻ᵛ) and
tanh z = 2σ(2z) − 1, so no pixel needs one. The later layers run as usual, a band of the grid at a
time, since pixels × units is too much to hold.
"""

from collections.abc import Callable

import numpy as np

from pyml import progress
from pyml.arrays import Matrix
from pyml.grid.lattice import Grid
from pyml.grid.outer_sum import linear_scores
from pyml.grid.registry import shortcut
from pyml.neural_network import MLPClassifier, MLPRegressor
from pyml.neural_network.network import ACTIVATIONS, ActivationName, rows_per_block


@shortcut(MLPClassifier, MLPRegressor)
def network_scores(model: MLPClassifier | MLPRegressor, grid: Grid) -> Matrix:
    W, b = model.coefs_[0], model.intercepts_[0]
    left_edge = Grid(np.zeros(1), grid.ys, grid.columns, grid.anchor)  # where x = 0
    u = grid.xs[:, None] * W[grid.columns[0]]  # (width, units)
    v = np.ascontiguousarray(linear_scores(W.T, b, left_edge))  # (height, units)
    first_layer = _first_layer(u, v, model.activation if len(model.coefs_) > 1 else "identity")
    step = max(1, rows_per_block(model.coefs_) // len(u))
    bands = [
        model._finish(first_layer(slice(start, start + step)).reshape(-1, len(b)), depth=1)
        for start in progress.each(range(0, len(v), step))
    ]
    return np.concatenate(bands)


def _first_layer(u: Matrix, v: Matrix, activation: ActivationName) -> Callable[[slice], Matrix]:
    """From a band of the grid's rows to the activations there, (rows, width, units)."""
    could_overflow = max(np.abs(u).max(), np.abs(v).max()) > 150
    if activation not in ("logistic", "tanh") or could_overflow:
        return lambda band: ACTIVATIONS[activation].apply(v[band, None] + u)
    gain = 2.0 if activation == "tanh" else 1.0
    across, down = np.exp(-gain * u), np.exp(-gain * v)

    def squashed(band: slice) -> Matrix:
        a: Matrix = down[band, None] * across
        a += 1
        np.divide(gain, a, out=a)
        if activation == "tanh":
            a -= 1
        return a

    return squashed
