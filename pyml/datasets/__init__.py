"""Distributions that can be sampled, and that know the best possible prediction."""

from pyml.datasets.classes import ClassDistribution
from pyml.datasets.curves import NoisyCurve, RegressionDistribution
from pyml.datasets.examples import EXAMPLES, Example
from pyml.datasets.gaussian import GaussianClasses
from pyml.datasets.shapes import BlurredShapes

__all__ = [
    "EXAMPLES",
    "BlurredShapes",
    "ClassDistribution",
    "Example",
    "GaussianClasses",
    "NoisyCurve",
    "RegressionDistribution",
]
