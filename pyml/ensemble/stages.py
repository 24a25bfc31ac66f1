"""Staged predictions: what an ensemble would answer after each of its rounds."""

from collections.abc import Iterator
from typing import Any

from pyml.arrays import Data, Labels, Matrix, Vector
from pyml.base import ProbabilisticClassifier, Regressor, ScoringClassifier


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
