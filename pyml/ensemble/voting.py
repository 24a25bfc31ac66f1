"""Voting: fit different models on the same rows, and take their weighted mean.

hard    ŷ = argmax_c Σ_m w_m·[member m predicts c]
soft    p(c | x) = Σ_m w_m·p_m(c | x) / Σ_m w_m
"""

from typing import Any, Literal, Self

import numpy as np

from pyml.arrays import Data, Matrix, Vector
from pyml.base import ProbabilisticClassifier
from pyml.composite import offered_if
from pyml.ensemble.committee import Committee, Seat, mean_shares, mean_value
from pyml.parameters import NonNegative, check_parameter, estimator
from pyml.wrapping import Query, WrappingClassifier, WrappingRegressor


@estimator
class Voting(Committee):
    weights: list[float] | tuple[float, ...] | np.ndarray | None = None

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        self._check_members()
        self._member_weights()
        self._fit_members(X, self._read_y(y, X.shape[0]), sample_weight)
        return self

    def _member_weights(self) -> list[float]:
        """The weight of each member that is not dropped."""
        names = list(self.named_estimators)
        weights = [1.0] * len(names) if self.weights is None else list(self.weights)
        if len(weights) != len(names):
            raise ValueError(
                f"There are {len(names)} estimators but {len(weights)} weights. Give one for each."
            )
        for weight in weights:
            check_parameter("One of the weights", weight, NonNegative)
        say = [float(weights[names.index(name)]) for name in self._sitting()]
        if not any(say):
            raise ValueError("The weights are all zero. Give at least one member a say.")
        return say

    def _seats(self) -> list[Seat]:
        return [
            (m, None, weight)
            for m, weight in zip(self.estimators_, self._member_weights(), strict=True)
        ]


def _is_soft(model: "VotingClassifier", _: str) -> bool:
    return model.voting == "soft"


@estimator
class VotingClassifier(Voting, WrappingClassifier, ProbabilisticClassifier):
    voting: Literal["hard", "soft"] = "hard"

    predict_proba = offered_if(_is_soft)(ProbabilisticClassifier.predict_proba)
    predict_log_proba = offered_if(_is_soft)(ProbabilisticClassifier.predict_log_proba)

    def _check_member(self, name: str, member: Any) -> None:
        super()._check_member(name, member)
        if self.voting == "soft" and not hasattr(member, "predict_proba"):
            raise ValueError(
                f"Soft voting averages probabilities, and {name} has no predict_proba. "
                'Wrap it in CalibratedClassifierCV, or use voting="hard".'
            )

    def _combine(self, query: Query) -> Matrix:
        return mean_shares(query, self._seats(), self.classes_, soft=self.voting == "soft")

    def _proba_from(self, raw: Matrix) -> Matrix:
        return raw


@estimator
class VotingRegressor(Voting, WrappingRegressor):
    def _combine(self, query: Query) -> Vector:
        return mean_value(query, self._seats())
