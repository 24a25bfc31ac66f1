"""A scorer judges a fitted model on some rows: `scorer(model, X, y)`. Higher is always better."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from pyml.arrays import Data
from pyml.metrics.classification import accuracy_score
from pyml.metrics.regression import r2_score

ScoreFunction: TypeAlias = Callable[..., float]


def check_scorer(scoring: Any) -> ScoreFunction:
    if scoring is None:
        return _own_score
    if callable(scoring):
        return scoring
    metric = {"accuracy": accuracy_score, "r2": r2_score}[scoring]
    return lambda model, X, y: metric(y, model.predict(X))


def check_scorers(scoring: Any) -> dict[str, ScoreFunction]:
    if isinstance(scoring, Mapping):
        return {name: check_scorer(one) for name, one in scoring.items()}
    return {"score": check_scorer(scoring)}


def _own_score(model: Any, X: Data, y: Data, **weights: Data) -> float:
    return float(model.score(X, y, **weights))
