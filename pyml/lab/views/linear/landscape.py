"""The loss over two of a linear model's parameters, with the others held fixed."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.views import Line
from pyml.lab.views.linear.places import Lattice
from pyml.lab.views.linear.terms import Sample

SIDE, RINGS = 44, 8


@dataclass(frozen=True, eq=False)
class Landscape:
    lattice: Lattice
    losses: Vector

    def rings(self) -> Line:
        """Contours that would be evenly spaced around a bowl."""
        low, high = self.losses.min(), self.losses.max()
        levels = low + (high - low) * (np.arange(1, RINGS + 1) / (RINGS + 1)) ** 2
        return self.lattice.contours(self.losses, levels, width=1, color="muted", opacity=0.6)


def parameters(coefs: Matrix, intercepts: Any) -> Matrix:
    """A stack of w and b as rows (w₁, …, b), with one class's after another's."""
    together = np.concatenate([coefs, np.asarray(intercepts)[..., None]], axis=-1)
    return together.reshape(len(coefs), -1)


def survey(
    model: Any, sample: Sample, held: Vector, pair: list[int], lattice: Lattice
) -> Landscape:
    """`pair` are the places in the parameters `held` that the lattice's x and y replace."""
    losses = []
    for places in np.array_split(np.column_stack(lattice.places), lattice.side):
        stack = np.tile(held, (len(places), 1))
        stack[:, pair] = places
        stack = stack.reshape(len(places), -1, sample.Z.shape[1] + 1)
        stack = stack if hasattr(model, "predict_proba") else stack[:, 0]
        losses.append(model.loss_at(sample.Z, sample.y, stack[..., :-1], stack[..., -1]))
    return Landscape(lattice, np.concatenate(losses))


def framing(points: Matrix, margin: float, *, square: bool = False) -> Lattice:
    """Around these points, with a margin that is a share of their extent."""
    low, high = points.min(axis=0), points.max(axis=0)
    extent = high - low
    extent = np.maximum(extent, extent.max() * (1 if square else 0.4) or 1.0)
    half = extent * (0.5 + margin) * [1.25 if square else 1, 1]
    x, y = np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half]).tolist()
    return Lattice(x, y, SIDE)
