"""The playground's examples: each is a family of distributions with one setting, the noise.

A link holds only an example's name, rows, noise and seed. Changing a shape here would change the
points of every link that has been shared, so add a new example instead.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.datasets.classes import ClassDistribution
from pyml.datasets.curves import NoisyCurve, RegressionDistribution
from pyml.datasets.gaussian import GaussianClasses
from pyml.datasets.shapes import BlurredShapes

Distribution: TypeAlias = ClassDistribution | RegressionDistribution

_MOST_NOISE = 10
_LEAST_SPREAD = 1e-9  # With no spread at all a class has no density, and so no posterior.
_INTERVAL = (-3.0, 3.0)


@dataclass(frozen=True)
class Example:
    task: Literal["classification", "regression"]
    title: str
    about: str
    noise: float  # the default
    max_noise: float  # the top of the slider
    view: tuple[tuple[float, float], tuple[float, float]]  # ((x0, x1), (y0, y1))
    _build: Callable[[float], Distribution] = field(repr=False)

    def distribution(self, noise: float | None = None) -> Distribution:
        """The distribution at this noise, from 0 to 10, or at the default."""
        noise = self.noise if noise is None else noise
        if not 0 <= noise <= _MOST_NOISE:
            raise ValueError(f"noise is {noise!r} but must be from 0 to {_MOST_NOISE}.")
        return self._build(max(noise, _LEAST_SPREAD) if self.task == "classification" else noise)


def _polar(radius: float | Vector, angle: Vector) -> Matrix:
    return np.array([radius * np.cos(angle), radius * np.sin(angle)]).T


def _blobs(noise: float) -> Distribution:
    return GaussianClasses([[-1.5, -0.8], [1.5, -0.8], [0, 1.2]], [noise**2 * np.eye(2)] * 3)


def _moons(noise: float) -> Distribution:
    arc = _polar(1, np.linspace(0, np.pi, 150))
    return BlurredShapes([arc, np.array([1, 0.5]) - arc], noise)


def _circles(noise: float) -> Distribution:
    ring = _polar(1, np.linspace(0, 2 * np.pi, 200, endpoint=False))
    return BlurredShapes([ring, 0.5 * ring], noise)


def _xor(noise: float) -> Distribution:
    return BlurredShapes([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]], noise)


def _spirals(noise: float) -> Distribution:
    # Length along a spiral grows as the square of the angle, so the root spaces centres evenly.
    turns = 1.5 * np.sqrt(np.linspace(0.02, 1, 250))
    arm = _polar(1.4 * turns, 2 * np.pi * turns)
    return BlurredShapes([arm, -arm], noise)


def _unequal_covariances(noise: float) -> Distribution:
    shapes = np.array([[[0.4, -0.15], [-0.15, 0.3]], [[4.0, 1.5], [1.5, 2.2]]])
    return GaussianClasses([[-0.9, 0.2], [0.6, -0.1]], noise**2 * shapes)


def _imbalanced(noise: float) -> Distribution:
    return GaussianClasses([[-0.6, -0.3], [1.2, 0.6]], [noise**2 * np.eye(2)] * 2, [0.9, 0.1])


def _straight(x: Vector) -> Vector:
    return 0.5 + 0.6 * x


def _line(noise: float) -> Distribution:
    return NoisyCurve(_straight, noise, _INTERVAL)


def _sine(noise: float) -> Distribution:
    return NoisyCurve(lambda x: np.sin(np.pi / 2 * x), noise, _INTERVAL)


def _step(noise: float) -> Distribution:
    return NoisyCurve(lambda x: np.where(x < 0, -1.0, 1.0), noise, _INTERVAL)


def _outliers(noise: float) -> Distribution:
    return NoisyCurve(_straight, noise, _INTERVAL, outlier_share=0.1, outlier_scale=10)


def _growing_noise(noise: float) -> Distribution:
    # The spread rises from nothing at the left end, through `noise` in the middle.
    return NoisyCurve(_straight, lambda x: noise * np.maximum(1 + x / 3, 0), _INTERVAL)


EXAMPLES: dict[str, Example] = {
    "blobs": Example(
        "classification",
        "Blobs",
        "Three round clouds, best parted by straight lines.",
        noise=0.7,
        max_noise=2.0,
        view=((-4.4, 4.4), (-3.1, 3.5)),
        _build=_blobs,
    ),
    "moons": Example(
        "classification",
        "Moons",
        "Two interlocking arcs that no straight line can part.",
        noise=0.2,
        max_noise=0.6,
        view=((-1.7, 2.7), (-1.4, 1.9)),
        _build=_moons,
    ),
    "circles": Example(
        "classification",
        "Circles",
        "One class surrounds the other.",
        noise=0.12,
        max_noise=0.5,
        view=((-2.0, 2.0), (-1.5, 1.5)),
        _build=_circles,
    ),
    "xor": Example(
        "classification",
        "XOR",
        "Neither feature says anything alone, but together they give the class.",
        noise=0.5,
        max_noise=1.5,
        view=((-3.6, 3.6), (-2.7, 2.7)),
        _build=_xor,
    ),
    "spirals": Example(
        "classification",
        "Spirals",
        "Two winding arms that need a flexible model and many points.",
        noise=0.12,
        max_noise=0.5,
        view=((-3.2, 3.2), (-2.4, 2.4)),
        _build=_spirals,
    ),
    "unequal_covariances": Example(
        "classification",
        "Unequal covariances",
        "One class is tight and one is wide, so the best boundary is curved.",
        noise=0.7,
        max_noise=2.0,
        view=((-3.9, 4.9), (-3.4, 3.2)),
        _build=_unequal_covariances,
    ),
    "imbalanced": Example(
        "classification",
        "Imbalanced classes",
        "One class is nine times as common, so always guessing it scores 90%.",
        noise=0.8,
        max_noise=2.0,
        view=((-4.0, 4.0), (-3.0, 3.0)),
        _build=_imbalanced,
    ),
    "line": Example(
        "regression",
        "Line",
        "A straight line with the same noise everywhere.",
        noise=0.5,
        max_noise=2.0,
        view=((-3.3, 3.3), (-2.8, 3.8)),
        _build=_line,
    ),
    "sine": Example(
        "regression",
        "Sine",
        "A smooth wave that a straight line cannot follow.",
        noise=0.25,
        max_noise=1.0,
        view=((-3.3, 3.3), (-2.0, 2.0)),
        _build=_sine,
    ),
    "step": Example(
        "regression",
        "Step",
        "A sudden jump, easy for a tree and hard for a smooth curve.",
        noise=0.25,
        max_noise=1.0,
        view=((-3.3, 3.3), (-2.0, 2.0)),
        _build=_step,
    ),
    "outliers": Example(
        "regression",
        "Outliers",
        "A line where one point in ten has ten times the noise.",
        noise=0.25,
        max_noise=1.0,
        view=((-3.3, 3.3), (-5.5, 6.5)),
        _build=_outliers,
    ),
    "growing_noise": Example(
        "regression",
        "Growing noise",
        "A line whose points spread out more towards the right.",
        noise=0.5,
        max_noise=2.0,
        view=((-3.3, 3.3), (-2.0, 5.0)),
        _build=_growing_noise,
    ),
}
