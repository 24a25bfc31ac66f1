"""A joint distribution of features and a class, from which the best classifier follows.

    p(x, c) = π_c p(x | c)        p(c | x) = p(x, c) / Σ_k p(x, k)

No classifier errs less often than the one that picks the most probable class. Its error is the
Bayes risk, R* = E[1 − max_c p(c | x)].
"""

from abc import ABC, abstractmethod

import numpy as np

from pyml.arrays import Data, Indices, Matrix, Vector
from pyml.datasets.draws import Seed, even_uniforms, random_uniforms
from pyml.datasets.points import check_points
from pyml.scores import softmax
from pyml.validation import check_targets


class ClassDistribution(ABC):
    """Classes 0, …, k − 1, each with a prior probability and a density."""

    def __init__(self, n_classes: int, n_features: int, priors: Data, draws: int) -> None:
        self.n_classes = n_classes
        self.n_features = n_features
        self.priors = _check_priors(priors, n_classes)
        self._draws = draws  # how many uniform numbers `_place` needs for one point

    def sample(self, n: int, random_state: Seed = None) -> tuple[Matrix, Indices]:
        """n independent rows. With the same seed, a larger sample begins with the smaller one."""
        uniforms = random_uniforms(n, 1 + self._draws, random_state)
        y = self.priors.cumsum()[:-1].searchsorted(uniforms[:, 0], side="right")
        X = np.empty((n, self.n_features))
        for code in range(self.n_classes):
            rows = y == code
            X[rows] = self._place(code, uniforms[rows, 1:])
        return X, y

    def log_joint(self, X: Data) -> Matrix:
        """log p(x, c), as (rows, classes)."""
        points = check_points(X, self.n_features)
        by_class = np.array([self._log_density(code, points) for code in range(self.n_classes)])
        with np.errstate(divide="ignore"):  # a class with prior 0 has log p = −∞
            return np.asarray(by_class.T + np.log(self.priors))

    def posterior(self, X: Data) -> Matrix:
        """p(c | x), as (rows, classes)."""
        return softmax(self.log_joint(X))

    def even_points(self, code: int, n: int) -> Matrix:
        """n fixed points of one class that cover it more evenly than a sample, for integrals."""
        return self._place(code, even_uniforms(n, self._draws))

    def joint_on_grid(self, xs: Vector, ys: Vector) -> Matrix:
        """p(x, c) in the plane, as (classes, points). The point (xs[j], ys[i]) is i·len(xs) + j."""
        points = np.array([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]).T
        return np.asarray(np.exp(self.log_joint(points).T))

    @abstractmethod
    def bayes_risk(self) -> float:
        """The lowest error rate that any classifier can have."""

    @abstractmethod
    def _place(self, code: int, uniforms: Matrix) -> Matrix:
        """Turn each row of uniform numbers into a point of this class."""

    @abstractmethod
    def _log_density(self, code: int, X: Matrix) -> Vector:
        """log p(x | c) of each row."""


def _check_priors(priors: Data, n_classes: int) -> Vector:
    if priors is None:
        return np.full(n_classes, 1 / n_classes)
    shares = check_targets(priors, name="priors")
    if len(shares) != n_classes or shares.min() < 0 or abs(shares.sum() - 1) > 1e-6:
        raise ValueError(
            f"priors is {shares.tolist()} but must be {n_classes} probabilities that sum to 1."
        )
    return np.asarray(shares / shares.sum())
