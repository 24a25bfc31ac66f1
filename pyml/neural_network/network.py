"""The layers of a network, and back-propagation through them.

    forward     a₀ = x,    z_l = a_(l−1) W_l + b_l,    a_l = φ(z_l);    the output is the last z
    backward    δ_last = ∂L/∂z,    δ_(l−1) = (δ_l W_lᵀ) ∘ φ′(z_(l−1))
    gradient    ∂L/∂W_l = a_(l−1)ᵀ δ_l,    ∂L/∂b_l = Σ δ_l over the rows

Every W and b is a view into one long vector θ, so an optimiser's step is a few array operations
however many layers there are.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from pyml.arrays import Labels, Matrix, Vector
from pyml.losses import SlopedLoss, SoftmaxLoss
from pyml.scores import sigmoid

ActivationName: TypeAlias = Literal["relu", "tanh", "logistic", "identity"]

_CELLS_PER_BLOCK = 1 << 18


class Activation(NamedTuple):
    apply: Callable[[Matrix], Matrix]  # a = φ(z), which may be written over z
    slope: Callable[[Matrix], Labels | float]  # φ′(z), in terms of a


ACTIVATIONS = {
    "relu": Activation(lambda z: np.maximum(z, 0.0, out=z), lambda a: a > 0),
    "tanh": Activation(lambda z: np.tanh(z, out=z), lambda a: 1 - a * a),
    "logistic": Activation(sigmoid, lambda a: a * (1 - a)),
    "identity": Activation(lambda z: z, lambda a: 1.0),
}


def forward(
    inputs: Matrix, coefs: list[Matrix], intercepts: list[Vector], activation: ActivationName
) -> list[Matrix]:
    """The inputs, each hidden layer's a, and the output z."""
    layers = [inputs]
    for depth, (W, b) in enumerate(zip(coefs, intercepts, strict=True), start=1):
        z = layers[-1] @ W
        z += b
        layers.append(z if depth == len(coefs) else ACTIVATIONS[activation].apply(z))
    return layers


def rows_per_block(coefs: list[Matrix]) -> int:
    return max(64, _CELLS_PER_BLOCK // sum(W.shape[1] for W in coefs))


class Network:
    """A network in training. Its objective is (Σ wᵢL(yᵢ, zᵢ) + ½α‖W‖²) / Σ wᵢ."""

    def __init__(
        self, sizes: list[int], activation: ActivationName, loss: SlopedLoss, alpha: float
    ) -> None:
        self.sizes, self.activation, self.loss, self.alpha = sizes, activation, loss, alpha
        self.weight_count = sum(fan_in * fan_out for fan_in, fan_out in pairwise(sizes))
        self.theta = np.zeros(self.weight_count + sum(sizes[1:]))
        self.coefs, self.intercepts = self._views(self.theta)
        self._part = np.zeros_like(self.theta)  # one block's share of the gradient
        self._part_by_layer = list(zip(*self._views(self._part), strict=True))
        self._block = rows_per_block(self.coefs)

    def _views(self, flat: Vector) -> tuple[list[Matrix], list[Vector]]:
        """All the W come first, so that the penalty covers one slice."""
        shapes = list(pairwise(self.sizes))
        lengths = [fan_in * fan_out for fan_in, fan_out in shapes] + self.sizes[1:]
        pieces = np.split(flat, np.cumsum(lengths)[:-1])
        coefs = [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=False)]
        return coefs, pieces[len(shapes) :]

    def randomise(self, rng: np.random.Generator) -> None:
        """Glorot's rule, under which signals neither grow nor fade from layer to layer."""
        gain = 2 if self.activation == "logistic" else 6
        for W, b in zip(self.coefs, self.intercepts, strict=True):
            bound = math.sqrt(gain / sum(W.shape))
            W[:] = rng.uniform(-bound, bound, W.shape)
            b[:] = rng.uniform(-bound, bound, b.shape)

    def evaluate(self, X: Matrix, y: Labels, weights: Vector) -> tuple[float, Vector]:
        """The objective on these rows, and its gradient with respect to θ."""
        penalised = self.theta[: self.weight_count]
        value = self.alpha / 2 * float(penalised @ penalised)
        gradient = self.alpha * self.theta
        gradient[self.weight_count :] = 0
        for start in range(0, len(X), self._block):
            block = slice(start, start + self._block)
            value += self._backpropagate(X[block], y[block], weights[block])
            gradient += self._part
        total = float(weights.sum())
        gradient /= total
        return value / total, gradient

    def _backpropagate(self, X: Matrix, y: Labels, weights: Vector) -> float:
        *inputs, output = forward(X, self.coefs, self.intercepts, self.activation)
        scores = output if isinstance(self.loss, SoftmaxLoss) else output[:, 0]
        delta = self.loss.gradient(y, scores).reshape(output.shape) * weights[:, None]
        for depth in reversed(range(len(inputs))):
            for_W, for_b = self._part_by_layer[depth]
            np.matmul(inputs[depth].T, delta, out=for_W)
            delta.sum(axis=0, out=for_b)
            if depth:
                delta = delta @ self.coefs[depth].T
                delta *= ACTIVATIONS[self.activation].slope(inputs[depth])
        return float(weights @ self.loss.value(y, scores))
