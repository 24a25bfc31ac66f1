"""Ways to give each point three coordinates, in which a machine is a plane."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.views.geometric.contests import Contest
from pyml.lab.views.sampling import some_of
from pyml.preprocessing import StandardScaler
from pyml.svm import SVC, SVR
from pyml.svm.lift import KernelLift

COST = 10
_ANCHORS = 80  # the rows that a kernel's directions are fitted to

# For each written map: its words, and its features from the columns. A regression has one column.
_WRITTEN: dict[str, tuple[list[str], Callable[..., list[Vector]]]] = {
    "bowl": (["x₁", "x₂", "x₁² + x₂²"], lambda a, b: [a, b, a * a + b * b]),
    "saddle": (["x₁", "x₂", "x₁x₂"], lambda a, b: [a, b, a * b]),
    "cone": (["x₁²", "√2 x₁x₂", "x₂²"], lambda a, b: [a * a, math.sqrt(2) * a * b, b * b]),
    "parabola": (["x", "x²"], lambda a: [a, a * a]),
}


@dataclass(frozen=True)
class FeatureMap:
    """A classifier's three features, or a regressor's two, which y then joins."""

    names: list[str]
    features: Callable[[Matrix], Matrix]
    weights: Vector  # the score is features · weights + intercept
    intercept: float

    def score(self, Z: Matrix) -> Vector:
        return np.asarray(self.features(Z) @ self.weights + self.intercept)


def maps_for(contest: Contest) -> dict[Any, str]:
    """The maps that suit these columns, with their words."""
    shape = bool(contest.sides), contest.Z.shape[1]
    written = {(True, 2): ["bowl", "saddle", "cone"], (False, 1): ["parabola"]}.get(shape, [])
    return {"kernel": "The model's kernel"} | {
        name: f"({', '.join(_WRITTEN[name][0])})" for name in written
    }


def feature_map(contest: Contest, name: str) -> FeatureMap:
    return _of_kernel(contest) if name == "kernel" else _written(contest, name)


def _of_kernel(contest: Contest) -> FeatureMap:
    lift = KernelLift(contest.model, contest.Z[some_of(len(contest.Z), _ANCHORS)])
    if contest.sides:
        names = ["widest", "next widest", "along w"]
        return FeatureMap(names, lift.transform, np.array([0, 0, lift.norm]), 0)
    return FeatureMap(
        ["along w", "widest other"],
        lambda Z: lift.transform(Z)[:, [2, 0]],
        np.array([lift.norm, 0]),
        0,
    )


def _written(contest: Contest, name: str) -> FeatureMap:
    """A linear machine is fitted to the features."""
    names, formula = _WRITTEN[name]
    scaler = StandardScaler().fit(contest.Z)

    def features(Z: Matrix) -> Matrix:
        return np.column_stack(formula(*scaler.transform(Z).T))

    model: Any = SVC(kernel="linear", C=COST)
    if not contest.sides:  # a regressor's cost is in the units of y
        cost = COST * (float(contest.targets.std()) or 1)
        model = SVR(kernel="linear", C=cost, epsilon=contest.model.epsilon)
    model.fit(features(contest.Z), contest.targets)
    return FeatureMap(names, features, model.coef_[0], float(model.intercept_[0]))
