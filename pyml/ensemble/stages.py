"""Staged predictions: what an ensemble would answer after each of its rounds."""

import copy
from collections.abc import Iterator
from typing import Any, TypeVar

from pyml.arrays import Data, Labels, Matrix, Vector
from pyml.base import ProbabilisticClassifier, Regressor, ScoringClassifier
from pyml.parameters import Count, check_parameter

_Model = TypeVar("_Model")


def earlier_copy(model: _Model, rounds: int, done: int) -> _Model:
    """A shallow copy to cut back to `rounds`, without the results that hold only for the whole."""
    check_parameter("rounds", rounds, Count)
    if rounds > done:
        raise ValueError(f"rounds is {rounds} but the model has {done}. Ask for at most that many.")
    early = copy.copy(model)
    for name in vars(model):
        if name == "estimators_" or (name.startswith("oob_") and name.endswith("_")):
            delattr(early, name)
    for name, extra in {"bootstrap_counts_": 0, "train_loss_": 1, "validation_loss_": 1}.items():
        if name in vars(model):
            setattr(early, name, getattr(model, name)[: rounds + extra])
    return early


class Staged:
    def _stages(self, X: Any) -> Iterator[Matrix]:
        """`_raw(X)` after each round."""
        raise NotImplementedError


class StagedClassifier(Staged, ProbabilisticClassifier):
    def staged_predict(self, X: Data) -> Iterator[Labels]:
        return (self.classes_[self._codes_from(raw)] for raw in self._stages(self._check_query(X)))

    def staged_predict_proba(self, X: Data) -> Iterator[Matrix]:
        return map(self._proba_from, self._stages(self._check_query(X)))

    def staged_score(self, X: Data, y: Data, sample_weight: Data = None) -> Iterator[float]:
        from pyml.metrics import accuracy_score

        return (accuracy_score(y, p, sample_weight=sample_weight) for p in self.staged_predict(X))


class StagedScoringClassifier(StagedClassifier, ScoringClassifier):
    def staged_decision_function(self, X: Data) -> Iterator[Matrix]:
        return map(self._decision_from, self._stages(self._check_query(X)))


class StagedRegressor(Staged, Regressor):
    def staged_predict(self, X: Data) -> Iterator[Vector]:
        return map(self._values_from, self._stages(self._check_query(X)))

    def staged_score(self, X: Data, y: Data, sample_weight: Data = None) -> Iterator[float]:
        from pyml.metrics import r2_score

        return (r2_score(y, p, sample_weight=sample_weight) for p in self.staged_predict(X))
