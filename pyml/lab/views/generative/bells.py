"""The Gaussians that a generative model has fitted, seen along one or two directions.

If x ~ N(μ, Σ), then Ax + b ~ N(Aμ + b, AΣAᵀ). Choosing columns is one such map, and so is the
stage's projection of a table of numbers.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Labels, Matrix, Vector
from pyml.lab.fitting import Fit
from pyml.lab.planes import Plane, Slice
from pyml.lab.views import Mark, Points, Shape

_ANGLES = np.linspace(0, 2 * np.pi, 72)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True)
class Bells:
    classes: Labels
    means: Matrix  # (classes, directions)
    covariances: Matrix  # (classes, directions, directions)

    @property
    def spreads(self) -> Matrix:
        return np.sqrt(self.covariances.diagonal(axis1=1, axis2=2))

    def ellipses(self) -> list[Mark]:
        """Each mean, and the places 1 and 2 standard deviations from it."""
        variances, axes = np.linalg.eigh(self.covariances)
        rings = axes * np.sqrt(variances.clip(0))[:, None] @ _CIRCLE  # (classes, 2, angles)
        marks: list[Mark] = [
            Shape(x + radius * dx, y + radius * dy, classes=label, dashed=radius == 2)
            for label, (x, y), (dx, dy) in zip(self.classes, self.means, rings, strict=True)
            for radius in (2, 1)
        ]
        return [*marks, Points(self.means[:, 0], self.means[:, 1], size=7, classes=self.classes)]

    def densities(self, at: Vector) -> Matrix:
        """Each class's density along the first direction, (classes, places); NaN if flat."""
        spreads = np.where(self.spreads[:, :1] > 0, self.spreads[:, :1], np.nan)
        z = (at - self.means[:, :1]) / spreads
        return np.asarray(np.exp(-z * z / 2) / (np.sqrt(2 * np.pi) * spreads))


def gaussian_columns(fit: Fit) -> dict[int, int]:
    """For each numeric column of the dataset that has a Gaussian, its place in the means."""
    model = fit.core
    if not hasattr(model, "theta_") and not hasattr(model, "means_"):
        return {}
    # Numbers come first among the prepared columns, in the dataset's order.
    numbers = fit.data.columns("number", "date")
    kinds = getattr(model, "kinds_", ["gaussian"] * len(numbers))
    columns = [column for column, kind in zip(numbers, kinds, strict=False) if kind == "gaussian"]
    return {column: place for place, column in enumerate(columns)}


def bells_of(fit: Fit, columns: list[int]) -> Bells:
    """Over some of `gaussian_columns`."""
    model: Any = fit.core
    known = gaussian_columns(fit)
    places = np.array([known[column] for column in columns])
    if hasattr(model, "theta_"):
        diagonals = model.var_[:, places, None] * np.eye(len(places))
        return Bells(model.classes_, model.theta_[:, places], diagonals)
    shape = len(model.classes_), len(places), len(places)
    covariances = np.broadcast_to(model.covariance_[..., places[:, None], places], shape)
    return Bells(model.classes_, model.means_[:, places], covariances)


def bells_on(fit: Fit, plane: Plane) -> Bells | None:
    """In the stage's coordinates, or None if its axes are not made of Gaussian columns alone."""
    columns = plane.columns if isinstance(plane, Slice) else list(range(len(fit.data.fields)))
    if not set(columns) <= gaussian_columns(fit).keys():
        return None
    bells = bells_of(fit, columns)
    if isinstance(plane, Slice):
        return bells
    centre = fit.data.typical
    A = plane.places(centre + np.eye(len(centre))) - plane.places(centre[None])
    return Bells(bells.classes, plane.places(bells.means).T, A @ bells.covariances @ A.T)
