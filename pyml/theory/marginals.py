"""One column on its own: its distribution in each class, with the other columns ignored.

    P(X ≤ x | c) ≈ the share of the class's values that are at most x

For a sample that is the empirical distribution. For a known truth the values are so many that it
is the true one, to about 0.001 for classes and 0.005 for a curve.
"""

from collections.abc import Sequence

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.datasets import ClassDistribution
from pyml.theory.decisions import Truth

_POINTS = 2**15


class Marginal:
    """`groups` holds each class's values. Without `priors`, their counts give them."""

    def __init__(self, groups: Sequence[Vector], priors: Vector | None = None) -> None:
        self.groups = [np.sort(values, kind="stable") for values in groups]
        counts = np.array([len(values) for values in groups])
        self.priors = counts / counts.sum() if priors is None else priors

    @classmethod
    def of(cls, truth: Truth, column: int) -> "Marginal":
        """A curve's rows are all one group, and its last column is y."""
        if isinstance(truth, ClassDistribution):
            codes = range(truth.n_classes)
            return cls([truth.even_points(c, _POINTS)[:, column] for c in codes], truth.priors)
        return cls([np.column_stack(truth.sample(4 * _POINTS, random_state=0))[:, column]])

    def below(self, x: Data) -> Matrix:
        """P(X ≤ x | c), as (classes, places)."""
        return np.array([each.searchsorted(x, side="right") / len(each) for each in self.groups])

    def density(self, x: Vector, width: float) -> Matrix:
        """p(x | c), averaged over a window of this width."""
        return (self.below(x + width / 2) - self.below(x - width / 2)) / width

    def bayes_risk(self, edges: Vector) -> float:
        """The least error of a rule that knows only which edges x lies between."""
        joint = self.priors[:, None] * np.diff(self.below(edges), prepend=0, append=1)
        return float((joint.sum(axis=0) - joint.max(axis=0)).sum())
