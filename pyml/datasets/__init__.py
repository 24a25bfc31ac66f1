"""Distributions that can be sampled, and that know the best possible prediction; real tables."""

from pyml.datasets.classes import ClassDistribution
from pyml.datasets.curves import NoisyCurve, RegressionDistribution
from pyml.datasets.examples import EXAMPLES, Example
from pyml.datasets.gaussian import GaussianClasses
from pyml.datasets.published import (
    load_breast_cancer,
    load_diabetes,
    load_iris,
    load_penguins,
    load_wine,
)
from pyml.datasets.shapes import BlurredShapes

__all__ = [
    "EXAMPLES",
    "BlurredShapes",
    "ClassDistribution",
    "Example",
    "GaussianClasses",
    "NoisyCurve",
    "RegressionDistribution",
    "load_breast_cancer",
    "load_diabetes",
    "load_iris",
    "load_penguins",
    "load_wine",
]
