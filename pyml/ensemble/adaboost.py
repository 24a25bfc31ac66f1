"""AdaBoost for K classes (SAMME): a weighted vote of learners, each drawn to the others' errors.

    ε = the weight of the rows that the learner gets wrong, where all the weights sum to 1
    α = η · (log((1 − ε) / ε) + log(K − 1))          its say in the vote
    wᵢ ← wᵢ · e^α for those rows, and then the weights are scaled to sum to 1 again

A learner with no error ends the boosting, and has more say than all the earlier ones together.
One that is no better than guessing ends it too.
"""

import math
import warnings
from collections.abc import Iterator
from dataclasses import field
from functools import cached_property
from typing import Any, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Mask, Matrix, Vector
from pyml.base import check_is_fitted, clone
from pyml.ensemble.learners import AnyLearners, TreeLearners
from pyml.ensemble.stages import StagedScoringClassifier, earlier_copy
from pyml.exceptions import ConvergenceWarning, DegenerateDataWarning
from pyml.parameters import Count, Positive, Seed, estimator
from pyml.scores import softmax
from pyml.tree import DecisionTreeClassifier
from pyml.tree.criteria import round_for_exact_sums
from pyml.validation import check_column, check_weights
from pyml.wrapping import Query, Rows, Wrapper, takes_weights

# No row's weight may fall to nothing, or a learner that is wrong about it would seem perfect.
_LEAST_WEIGHT = 1e-16
# From this learning rate on, a round no longer lowers the exponential loss.
_OVERSHOOTING_RATE = 2


@estimator
class AdaBoostClassifier(Wrapper, StagedScoringClassifier):
    """`estimator` is any classifier that takes sample weights. By default it is a stump."""

    estimator: Any = field(default=None, kw_only=False)
    n_estimators: Count = 50
    learning_rate: Positive = 1.0
    random_state: Seed = None

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        table, learner = self._start_fit(X), self._checked_learner()
        codes = self._read_labels(y, table.shape[0])
        weights = check_weights(sample_weight, len(codes))
        weights = initial = weights / weights.sum()
        learners: AnyLearners | TreeLearners
        if TreeLearners.suit(learner):
            learners = TreeLearners(learner, table, self.classes_, codes, self.random_state)
        else:
            learners = AnyLearners(learner, table, self.classes_, codes, self.random_state)

        says: list[float] = []
        errors: list[float] = []
        for _ in progress.each(range(self.n_estimators)):
            wrong = learners.fit_next(weights) != codes
            error = float(weights[wrong].sum())
            useless = error > 0 and error >= 1 - 1 / len(self.classes_) - 1e-12
            if useless and says:
                break
            says.append(1 + sum(says) if useless or error == 0 else self._say(error))
            errors.append(error)
            if useless:
                _warn_of_guessing(error)
            if useless or error == 0:
                break
            weights = _reweigh(weights, wrong, says[-1])

        self.estimator_, self.n_classes_ = learner, len(self.classes_)
        self.estimator_errors_ = np.array(errors)
        self.estimator_weights_ = round_for_exact_sums(np.array(says), 4 * sum(says))
        self._committee = learners.committee(self.estimator_weights_)
        if self.learning_rate >= _OVERSHOOTING_RATE:
            wrong = self._codes_from(self._raw(table)) != codes
            _warn_if_diverged(errors[0], float(initial[wrong].sum()), self.learning_rate)
        return self

    @cached_property
    def estimators_(self) -> list[Any]:
        check_is_fitted(self)
        return self._committee.members()

    @property
    def feature_importances_(self) -> Vector:
        """The learners' importances, weighted by their say."""
        each = [member.feature_importances_ for member in self.estimators_]
        return np.asarray(np.average(each, axis=0, weights=self.estimator_weights_))

    @property
    def error_bounds_(self) -> Vector:
        """After each round, a bound on the training error: Π ((1 − ε)·e^(−α/2) + ε·e^(α/2)).

        With two classes and η = 1, each factor is 2·√(ε·(1 − ε)). A bound above 1 is given as 1.
        """
        check_is_fitted(self)
        errors, half = self.estimator_errors_, self.estimator_weights_ / 2
        with np.errstate(divide="ignore"):
            factors = np.logaddexp(np.log1p(-errors) - half, np.log(errors) + half)
        return np.asarray(np.exp(np.minimum(factors.cumsum(), 0)))

    def truncated(self, rounds: int) -> Self:
        """A copy for predicting, with only the first rounds."""
        check_is_fitted(self)
        early = earlier_copy(self, rounds, len(self.estimator_weights_))
        early.estimator_weights_ = self.estimator_weights_[:rounds]
        early.estimator_errors_ = self.estimator_errors_[:rounds]
        early._committee = self._committee.first(rounds)
        return early

    def staged_sample_weights(
        self, X: Data, y: Data, sample_weight: Data = None
    ) -> Iterator[Vector]:
        """Given the training data again: the weights that each learner was trained with."""
        table = self._check_query(X)
        labels = check_column(y, table.shape[0])
        weights = check_weights(sample_weight, len(labels))
        weights = weights / weights.sum()
        for codes, say in zip(self._committee.choices(table), self.estimator_weights_, strict=True):
            yield weights
            weights = _reweigh(weights, self.classes_[codes] != labels, say)

    def _say(self, error: float) -> float:
        return self.learning_rate * math.log((1 - error) / error * (len(self.classes_) - 1))

    def _combine(self, query: Query) -> Matrix:
        return self._raw_from(self._committee.total(query), len(self.estimator_weights_))

    def _stages(self, X: Any) -> Iterator[Matrix]:
        for done, votes in enumerate(self._committee.stages(Rows(X)), start=1):
            yield self._raw_from(votes, done)

    def _raw_from(self, votes: Matrix, rounds: int) -> Matrix:
        """A vote counts 1 for its class and −1/(K − 1) for each of the others."""
        classes, shares = len(self.classes_), votes / self.estimator_weights_[:rounds].sum()
        if classes == 2:
            return np.asarray(2 * shares[0])
        return np.asarray((classes * shares.T - 1) / max(classes - 1, 1))

    def _proba_from(self, raw: Matrix) -> Matrix:
        return softmax(raw / (len(self.classes_) - 1) if len(self.classes_) > 2 else raw)

    def _templates(self) -> list[Any]:
        return [DecisionTreeClassifier(max_depth=1) if self.estimator is None else self.estimator]

    def _checked_learner(self) -> Any:
        (learner,) = self._templates()
        self._check_member("estimator", learner)
        if not takes_weights(learner):
            raise ValueError(
                f"{type(learner).__name__} takes no sample_weight, which AdaBoost needs. "
                "Boost a tree, or use BaggingClassifier."
            )
        return clone(learner)


def _reweigh(weights: Vector, wrong: Mask, say: float) -> Vector:
    # Shrinking the rows that were right is the same, after scaling, and cannot overflow.
    changed = np.where(wrong, weights, weights * math.exp(-min(say, 600)))
    changed /= changed.sum()
    return np.asarray(np.maximum(changed, _LEAST_WEIGHT * (weights > 0)))


def _warn_if_diverged(first: float, last: float, learning_rate: float) -> None:
    if last > first + 1e-9:
        warnings.warn(
            f"Boosting diverged: the training error rose from {first:.1%} to {last:.1%}. "
            f"Lower learning_rate from {learning_rate:g}.",
            ConvergenceWarning,
            stacklevel=3,
        )


def _warn_of_guessing(error: float) -> None:
    warnings.warn(
        f"The first learner is wrong on {error:.0%} of the rows, no better than guessing, so there "
        "is nothing to boost. Use a stronger one, such as a deeper tree.",
        DegenerateDataWarning,
        stacklevel=3,
    )
