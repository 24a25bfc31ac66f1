"""Which settings Tune searches for each model, and over what values.

Values run from the simplest model to the most flexible, so that a tie goes to the simpler.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from pyml.lab.catalogue.entries import Setting, Value
from pyml.lab.dataset import Dataset
from pyml.lab.recipes import entry_of, recipe_for, starting_params
from pyml.lab.workbench import Scene

Grid: TypeAlias = dict[str, list[Value]]

MOST_STOPS = 7  # taken from a slider
MOST_POWERS = 300  # the columns that a search over degrees may make


@dataclass(frozen=True)
class Search:
    grid: Grid  # at most two settings
    fixed: dict[str, Value] = field(default_factory=dict)  # set along with each candidate


class _Situation:
    """What a range may depend on. It all comes from the training rows."""

    def __init__(self, scene: Scene, data: Dataset) -> None:
        self.scene, self.data, self.entry = scene, data, entry_of(scene)
        task, (_, y) = scene["task"], data.training
        own = self.entry.estimator(task)(**self.entry.defaults).get_params()
        self.params = own | starting_params(self.entry, task) | scene["model"]["params"]
        self.rows = len(y) * 2 // 3  # that every fold is sure to train on
        self.y_spread = 1.0 if data.classify else float(y.std()) or 1.0

    def prepared(self) -> Any:
        X, y = self.data.training
        transformer = recipe_for(self.scene, self.data).preparation.transformer
        return X if transformer is None else transformer.fit_transform(X[:2000], y[:2000])

    def below(self, share: float, counts: list[int]) -> list[Value]:
        return [count for count in counts if count <= max(1, share * self.rows)]


def search_for(scene: Scene, data: Dataset) -> Search:
    situation = _Situation(scene, data)
    return _RANGES.get(scene["model"]["name"], _from_sliders)(situation)


def settings_of(scene: Scene) -> list[Setting]:
    entry = entry_of(scene)
    every = [*(s for extension in entry.extensions for s in extension.settings), *entry.settings]
    return [setting for setting in every if setting.task in (None, scene["task"])]


def _powers(first: float, last: float, count: int, unit: float = 1) -> list[Value]:
    """From 10^first to 10^last times `unit`, each rounded to one digit."""
    return list(dict.fromkeys(float(f"{v:.0e}") for v in unit * np.logspace(first, last, count)))


def _from_sliders(now: _Situation) -> Search:
    grid: Grid = {}
    for setting in settings_of(now.scene):
        shown = all(now.params[name] in values for name, values in setting.when.items())
        if setting.control == "slider" and shown and not setting.more and len(grid) < 2:
            stops = [value for value in setting.values if not isinstance(value, str)]
            places = np.linspace(0, len(stops) - 1, min(MOST_STOPS, len(stops)))
            grid[setting.name] = [stops[round(place)] for place in places]
    return Search(grid)


def _degrees(now: _Situation, degrees: list[int]) -> list[Value]:
    width = now.prepared().shape[1]
    return [d for d in degrees if d == 1 or math.comb(width + d, d) <= MOST_POWERS]


def _linear(now: _Situation, grid: Grid) -> Search:
    """The penalty, against the richness of the features if the model has any of its own."""
    if now.params["features"] == "plain":
        return Search(grid)
    penalty = dict(list(grid.items())[:1])
    if now.params["features"] == "spline":
        return Search(penalty | {"n_knots": [2, 3, 5, 8, 12]})
    return Search(penalty | {"degree": _degrees(now, [1, 2, 3, 5, 7, 9])})


def _least_squares(now: _Situation) -> Search:
    if now.params["features"] == "spline":
        return Search({"n_knots": [2, 3, 4, 5, 6, 8, 12, 16, 20]})
    return Search({"degree": _degrees(now, [*range(1, 11)])}, {"features": "polynomial"})


def _sparse_penalties(now: _Situation) -> list[Value]:
    """On standardised columns, an L1 penalty as large as y's spread leaves no weight."""
    return _powers(0, -4, 9, now.y_spread)


def _machine(now: _Situation) -> Search:
    kernel = now.params["kernel"]
    fixed = {} if now.data.classify else {"epsilon": _powers(-1, -1, 1, now.y_spread)[0]}
    if kernel == "linear":
        return Search({"C": _powers(-3, 1, 9, now.y_spread)}, fixed)
    if kernel == "poly":
        return Search({"C": _powers(-2, 1, 4, now.y_spread), "degree": [1, 2, 3, 4]}, fixed)
    X = now.prepared()
    usual = 1 / (X.shape[1] * float(X.var()) or 1)  # what gamma="scale" gives
    grid = {"C": _powers(-1, 2, 4, now.y_spread), "gamma": _powers(-1.5, 1.5, 7, usual)}
    return Search(grid, fixed)


def _neighbours(now: _Situation) -> Search:
    counts = now.below(1, [101, 75, 51, 31, 21, 15, 11, 7, 5, 3, 1])
    return Search({"n_neighbors": counts, "weights": ["uniform", "distance"]})


def _tree(now: _Situation) -> Search:
    leaves = now.below(0.25, [50, 20, 10, 5, 2, 1])
    return Search({"max_depth": [1, 2, 3, 4, 6, 8, 12, None], "min_samples_leaf": leaves})


def _forest(now: _Situation) -> Search:
    grid = {"min_samples_leaf": now.below(0.25, [20, 10, 3, 1])}
    return Search(grid | ({"max_features": [0.3, 0.6, None]} if len(now.data.fields) > 1 else {}))


def _boosting(size: str, values: list[Value]) -> Callable[[_Situation], Search]:
    return lambda _: Search({"learning_rate": [0.02, 0.05, 0.1, 0.3], size: values})


_RANGES: dict[str, Callable[[_Situation], Search]] = {
    "LinearRegression": _least_squares,
    "Ridge": lambda now: _linear(now, {"alpha": _powers(1, -6, 8, max(now.rows, 1))}),
    "Lasso": lambda now: _linear(now, {"alpha": _sparse_penalties(now)}),
    "ElasticNet": lambda now: _linear(
        now, {"alpha": _powers(0, -6, 7, max(now.y_spread, 1)), "l1_ratio": [1.0, 0.9, 0.5, 0.1]}
    ),
    "LogisticRegression": lambda now: _linear(now, {"C": _powers(-3, 3, 7)}),
    "SVC": _machine,
    "SVR": _machine,
    "AdaBoostClassifier": lambda _: Search({"n_estimators": [10, 30, 100], "max_depth": [1, 2, 3]}),
} | {
    f"{stem}{kind}": search
    for kind in ("Classifier", "Regressor")
    for stem, search in {
        "KNeighbors": _neighbours,
        "DecisionTree": _tree,
        "RandomForest": _forest,
        "GradientBoosting": _boosting("max_depth", [1, 2, 3, 5]),
        "HistGradientBoosting": _boosting("max_leaf_nodes", [3, 7, 15, 31]),
        "MLP": lambda _: Search({"alpha": [10, 1, 0.1, 0.01], "units": [2, 4, 8, 16]}),
    }.items()
}
