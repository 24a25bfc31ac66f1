"""Classes that are shapes in the plane, blurred by Gaussian noise.

A shape is a list of m centres, such as closely spaced points on a curve. A row is one of its
class's centres, chosen evenly, plus noise. The density is then a finite sum, and so is exact:

    p(x | c) = (1/m) Σ_j N(x; a_j, σ²I)
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.datasets.classes import ClassDistribution
from pyml.datasets.draws import to_normals
from pyml.datasets.points import check_points
from pyml.scores import log_sum_exp

_BLOCK = 2**18  # pairs of a row and a centre that are held at once
_STEPS = 240  # grid lines each way, for the Bayes risk


class BlurredShapes(ClassDistribution):
    """`shapes` holds an (m, 2) array of centres for each class, and `noise` is σ."""

    def __init__(self, shapes: Sequence[Data], noise: float, priors: Data = None) -> None:
        if not 0 < noise < math.inf:
            raise ValueError(f"noise is {noise!r} but must be a number above 0.")
        if len(shapes) == 0:
            raise ValueError("shapes is empty. Give a list of centres for each class.")
        self.shapes = [check_points(centres, 2) for centres in shapes]
        self.noise = noise
        super().__init__(len(shapes), 2, priors, draws=3)

    def bayes_risk(self) -> float:
        """∫ (Σ_c p(x, c) − max_c p(x, c)) dx, summed over a grid."""
        centres = np.concatenate(self.shapes)
        margin = 5 * self.noise
        lines = np.linspace(centres.min(axis=0) - margin, centres.max(axis=0) + margin, _STEPS)
        joint = self._on_grid(lines[:, 0], lines[:, 1], self._shares)
        return float((joint.sum(axis=0) - joint.max(axis=0)).sum())

    def joint_on_grid(self, xs: Vector, ys: Vector) -> Matrix:
        return self._on_grid(xs, ys, self._bells)

    def _on_grid(self, xs: Vector, ys: Vector, bells: Callable[[Vector, Vector], Matrix]) -> Matrix:
        """A round Gaussian is a bell in x times a bell in y, so a class is one matrix product."""
        joint = np.empty((self.n_classes, len(ys), len(xs)))
        for code, shape in enumerate(self.shapes):
            across, up = bells(xs, shape[:, 0]), bells(ys, shape[:, 1])
            joint[code] = np.einsum("im,jm->ij", up, across) * (self.priors[code] / len(shape))
        return joint.reshape(self.n_classes, -1)

    def _bells(self, lines: Vector, centres: Vector) -> Matrix:
        """Each centre's density at each grid line, as (lines, centres)."""
        exponents = -0.5 * ((lines[:, None] - centres) / self.noise) ** 2
        return np.asarray(np.exp(exponents) / (math.sqrt(2 * math.pi) * self.noise))

    def _shares(self, lines: Vector, centres: Vector) -> Matrix:
        """How each centre's probability is shared among the lines, however narrow its bell."""
        exponents = -0.5 * ((lines[:, None] - centres) / self.noise) ** 2
        bells = np.exp(exponents - exponents.max(axis=0))
        return np.asarray(bells / bells.sum(axis=0))

    def _place(self, code: int, uniforms: Matrix) -> Matrix:
        centres = self.shapes[code]
        chosen = (uniforms[:, 0] * len(centres)).astype(np.intp)
        return centres[chosen] + self.noise * to_normals(uniforms[:, 1:])

    def _log_density(self, code: int, X: Matrix) -> Vector:
        centres = self.shapes[code]
        log_sums = np.empty(len(X))
        step = max(1, _BLOCK // len(centres))
        for start in range(0, len(X), step):
            x, y = X[start : start + step].T
            squares = (centres[:, :1] - x) ** 2 + (centres[:, 1:] - y) ** 2  # (centres, rows)
            log_sums[start : start + step] = log_sum_exp(squares.T * (-0.5 / self.noise**2))
        return log_sums - math.log(2 * math.pi * self.noise**2 * len(centres))
