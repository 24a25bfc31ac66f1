"""Two ways to split a problem of K classes into problems of two.

One-vs-one fits K(K − 1)/2 small models, each on one pair of classes, and lets them vote.
One-vs-rest fits K models on all the rows, each for one class against the others, and believes the
most confident. With two classes, both fit a single model.
"""

from dataclasses import field
from typing import Any, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Mask, Matrix, Vector
from pyml.base import ProbabilisticClassifier, ScoringClassifier, clone
from pyml.composite import offered_if
from pyml.model_selection.rows import take_params, take_rows
from pyml.multiclass.votes import class_pairs, rows_of_pairs, tally
from pyml.parameters import Whole, estimator
from pyml.wrapping import Answers, Query, WrappingClassifier, normalised, weight_params


@estimator
class _Strategy(WrappingClassifier, ScoringClassifier):
    estimator: Any = field(kw_only=False)
    n_jobs: int | None = None

    def _templates(self) -> list[Any]:
        return [self.estimator]

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        self._check_member("estimator", self.estimator)
        rows = X.shape[0]
        codes = self._read_labels(y, rows)
        params = weight_params(self.estimator, sample_weight, rows)
        self.estimators_ = [
            clone(self.estimator).fit(
                take_rows(X, chosen), positive.astype(np.intp), **take_params(params, chosen, rows)
            )
            for chosen, positive in progress.each(self._problems(codes))
        ]
        self.n_classes_ = len(self.classes_)
        return self

    def _problems(self, codes: Indices) -> list[tuple[Indices, Mask]]:
        """The rows of each two-class problem, and which of them are its second class."""
        raise NotImplementedError

    def _confidence(self, answers: Answers) -> Vector:
        """A member's most detailed answer, as a score that is positive for its second class."""
        if hasattr(self.estimator, "decision_function"):
            return answers.decision_function()
        if hasattr(self.estimator, "predict_proba"):
            return answers.predict_proba()[:, 1] - 0.5
        return np.asarray(answers.predict() - 0.5)


@estimator
class OneVsOneClassifier(_Strategy):
    def _problems(self, codes: Indices) -> list[tuple[Indices, Mask]]:
        classes = len(self.classes_)
        contests = zip(class_pairs(classes), rows_of_pairs(codes, classes), strict=True)
        return [(rows, codes[rows] == second) for (_, second), rows in contests]

    def _combine(self, query: Query) -> Matrix:
        contests = (self._confidence(query.ask(m)) for m in progress.each(self.estimators_))
        return tally(contests, len(self.classes_), query.size)


def _member_has_proba(model: _Strategy, _: str) -> bool:
    return hasattr(model.estimator, "predict_proba")


@estimator
class OneVsRestClassifier(_Strategy, ProbabilisticClassifier):
    """Its probabilities are the members', scaled to sum to 1."""

    verbose: bool | Whole = 0

    predict_proba = offered_if(_member_has_proba)(ProbabilisticClassifier.predict_proba)
    predict_log_proba = offered_if(_member_has_proba)(ProbabilisticClassifier.predict_log_proba)

    def _problems(self, codes: Indices) -> list[tuple[Indices, Mask]]:
        classes, rows = len(self.classes_), np.arange(len(codes))
        return [(rows, codes == code) for code in range(0 if classes > 2 else 1, classes)]

    def _combine(self, query: Query) -> Matrix:
        """Each member's score, followed by each one's probability if they have those."""
        if not self.estimators_:
            return np.ones((query.size, 2))
        count, has_proba = len(self.estimators_), hasattr(self, "predict_proba")
        raw = np.empty((2 * count if has_proba else count, query.size))
        for place, member in enumerate(progress.each(self.estimators_)):
            answers = query.ask(member)
            if has_proba:
                raw[count + place] = answers.predict_proba()[:, 1]
            if has_proba and not hasattr(member, "decision_function"):
                raw[place] = raw[count + place] - 0.5
            else:
                raw[place] = self._confidence(answers)
        return raw.T

    def _decision_from(self, raw: Matrix) -> Matrix:
        return raw[:, 0] if len(self.classes_) == 2 else raw[:, : len(self.classes_)]

    def _codes_from(self, raw: Matrix) -> Indices:
        # Platt scaling gives each member a curve of its own, which can reorder their scores.
        calibrated = (
            getattr(self.estimator, "probability", False) is True and len(self.classes_) > 1
        )
        return super()._codes_from((self._proba_from if calibrated else self._decision_from)(raw))

    def _proba_from(self, raw: Matrix) -> Matrix:
        if len(self.classes_) == 2:
            return np.array([1 - raw[:, 1], raw[:, 1]]).T
        return normalised(raw.T[len(self.classes_) :])
