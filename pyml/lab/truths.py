"""The distribution behind a scene: a named example, or one that the user drew."""

import json
import math
from functools import lru_cache
from typing import Any

import numpy as np

from pyml.arrays import Matrix
from pyml.datasets import EXAMPLES, ClassDistribution, NoisyCurve, RegressionDistribution
from pyml.datasets.mixture import GaussianMixtureClasses

Truth = ClassDistribution | RegressionDistribution
_FIELDS = "generator", "noise", "blobs", "priors", "curve"


def truth_of(data: dict[str, Any]) -> Truth:
    """The same object for another seed or size, so that what is known of it can be kept."""
    return _described_by(json.dumps({name: data[name] for name in _FIELDS if name in data}))


@lru_cache(maxsize=1)
def _described_by(description: str) -> Truth:
    data = json.loads(description)
    if "blobs" in data:
        blobs, weights = data["blobs"], np.array(data["priors"], dtype=np.float64)
        return GaussianMixtureClasses(
            [blob["centre"] for blob in blobs],
            [_covariance(blob["spreads"], blob["angle"]) for blob in blobs],
            [blob["class"] for blob in blobs],
            weights / weights.sum(),
        )
    if "curve" in data:
        curve = data["curve"]
        knots = np.linspace(curve["x"][0], curve["x"][1], len(curve["y"]))
        return NoisyCurve(
            lambda x: np.interp(x, knots, curve["y"]),
            lambda x: np.interp(x, knots, curve["noise"]),
            tuple(curve["x"]),
        )
    return EXAMPLES[data["generator"]].distribution(data["noise"])


def _covariance(spreads: list[float], degrees: float) -> Matrix:
    along, across = spreads
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    axes = np.array([[along * cos, -across * sin], [along * sin, across * cos]])
    return np.asarray(axes @ axes.T)
