"""Bagging: the mean answer of copies of one model, each fitted on its own sample of the rows.

    f(x) = (1/M) Σ_m member_m(x)

If the members have variance σ² and correlation ρ, their mean has ρσ² + (1 − ρ)σ²/M. The bias stays,
so bagging helps models that are flexible and unstable, such as deep trees.
"""

from dataclasses import field
from typing import Any, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import BaseEstimator, ProbabilisticClassifier, check_is_fitted, clone, is_classifier
from pyml.ensemble.bootstrap import OutOfBag, count_draws, draw_counts, out_of_bag_score, rows_drawn
from pyml.ensemble.committee import Seat, mean_shares, mean_value
from pyml.ensemble.forest import RandomForestClassifier, RandomForestRegressor
from pyml.ensemble.stages import earlier_copy
from pyml.model_selection.rows import take_rows
from pyml.parameters import Count, Seed, Share, Whole, estimator
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.validation import check_matrix, check_weights
from pyml.wrapping import (
    Query,
    Rows,
    Wrapper,
    WrappingClassifier,
    WrappingRegressor,
    seeded_clone,
    take_columns,
    takes_weights,
)

_FORESTS: dict[type, Any] = {
    DecisionTreeClassifier: RandomForestClassifier,
    DecisionTreeRegressor: RandomForestRegressor,
}


@estimator
class Bagging(Wrapper):
    """A whole number counts rows or columns. A float is a share of them."""

    estimator: Any = field(default=None, kw_only=False)
    n_estimators: Count = field(default=10, kw_only=False)
    max_samples: Count | Share | None = None
    max_features: Count | Share = 1.0
    bootstrap: bool = True
    bootstrap_features: bool = False
    oob_score: bool = False
    random_state: Seed = None
    n_jobs: int | None = None
    verbose: bool | Whole = 0

    def _templates(self) -> list[Any]:
        if self.estimator is not None:
            return [self.estimator]
        return [DecisionTreeClassifier() if is_classifier(self) else DecisionTreeRegressor()]

    def _check_X(self, X: Data) -> Any:
        X = super()._check_X(X)
        # Members see only some of the cells, so they could all miss one that they would refuse.
        numeric = isinstance(X, np.ndarray) and X.dtype.kind == "f"
        if numeric and isinstance(self._templates()[0], BaseEstimator):
            check_matrix(X, allow_nan=self._allows_nan)
        return X

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """A row's chance of being drawn follows its weight."""
        X = self._start_fit(X)
        (template,) = self._templates()
        self._check_member("estimator", template)
        y, weights = self._read_y(y, X.shape[0]), check_weights(sample_weight, X.shape[0])
        self._check_sizes(int(np.count_nonzero(weights)))

        self._forest = self._as_forest(template)
        self._seats: list[Seat]
        with progress.part(0, 0.8 if self.oob_score else 1):
            if self._forest is None:
                self._seats, counts = self._fit_one_by_one(template, X, y, weights)
            else:
                self._seats = [(self._forest.fit(X, y, weights), None, 1.0)]
                counts = self._forest.bootstrap_counts_
        self.estimator_, self.bootstrap_counts_ = clone(template), counts  # (members, rows)
        if self.oob_score:
            with progress.part(0.8, 1):
                self._score_out_of_bag(X, y)
        return self

    @property
    def estimators_(self) -> list[Any]:
        check_is_fitted(self)
        return list(self._forest.estimators_) if self._forest else [m for m, *_ in self._seats]

    @property
    def estimators_samples_(self) -> list[Indices]:
        """The rows that each member drew, each as often as it was drawn."""
        check_is_fitted(self)
        return [rows_drawn(counts) for counts in self.bootstrap_counts_]

    @property
    def estimators_features_(self) -> list[Indices]:
        """The columns that each member sees."""
        check_is_fitted(self)
        seats = self._seats * len(self.bootstrap_counts_) if self._forest else self._seats
        return [np.arange(self.n_features_in_) if own is None else own for _, own, _ in seats]

    def member_answers(self, X: Data) -> Matrix:
        """Each member's class shares or value, (members, rows, outputs)."""
        rows = Rows(self._check_query(X))
        if self._forest:
            return np.asarray(self._forest.member_answers(rows.X))
        answers = np.array([self._average(rows, [seat]) for seat in self._seats])
        return answers.reshape(len(answers), rows.size, -1)

    def truncated(self, rounds: int) -> Self:
        """A copy for predicting, with only the first members."""
        check_is_fitted(self)
        early = earlier_copy(self, rounds, len(self.bootstrap_counts_))
        early._forest = self._forest and self._forest.truncated(rounds)
        early._seats = [(early._forest, None, 1.0)] if self._forest else self._seats[:rounds]
        return early

    def _check_sizes(self, rows: int) -> None:
        for name, available, unit, switch in (
            ("max_samples", rows, "rows", "bootstrap"),
            ("max_features", self.n_features_in_, "columns", "bootstrap_features"),
        ):
            if count_draws(getattr(self, name), available) > available and not getattr(
                self, switch
            ):
                raise ValueError(
                    f"{name} is {getattr(self, name)} but there are only {available} {unit}. "
                    f"Lower it, or set {switch}=True."
                )
        if self.oob_score and not self.bootstrap and count_draws(self.max_samples, rows) == rows:
            raise ValueError("oob_score needs rows that are left out. Set bootstrap=True.")

    def _uses_every_column(self) -> bool:
        columns = self.n_features_in_
        return not self.bootstrap_features and count_draws(self.max_features, columns) == columns

    def _as_forest(self, template: Any) -> Any:
        """Bagged trees are a random forest, which grows them together and so far sooner."""
        if type(template) not in _FORESTS or not (self.bootstrap and self._uses_every_column()):
            return None
        settings = template.get_params(deep=False)
        if settings["ccp_alpha"] == "cv" or settings.get("class_weight") is not None:
            return None  # these depend on each tree's own sample
        del settings["cv"]
        own = ("n_estimators", "max_samples", "oob_score", "random_state")
        return _FORESTS[type(template)](**settings | {name: getattr(self, name) for name in own})

    def _fit_one_by_one(
        self, template: Any, X: Any, y: Labels, weights: Vector
    ) -> tuple[list[Seat], Labels]:
        rng = np.random.default_rng(self.random_state)
        counts = self._draw_rows(rng, weights)
        weighted, seats = takes_weights(template), list[Seat]()
        for drawn in progress.each(list(counts)):
            member, columns = seeded_clone(template, rng), self._draw_columns(rng)
            # A row drawn three times is one row of weight 3, if the model takes weights.
            rows = drawn.nonzero()[0] if weighted else rows_drawn(drawn)
            params = {"sample_weight": drawn[rows].astype(np.float64)} if weighted else {}
            member.fit(take_columns(take_rows(X, rows), columns), y[rows], **params)
            seats.append((member, columns, 1.0))
        return seats, counts

    def _draw_rows(self, rng: np.random.Generator, weights: Vector) -> Labels:
        draws = count_draws(self.max_samples, int(np.count_nonzero(weights)))
        if self.bootstrap:
            return draw_counts(rng, self.n_estimators, draws, weights)
        counts = np.zeros((self.n_estimators, len(weights)), dtype=np.uint8)
        for drawn in counts:
            drawn[rng.choice(len(weights), draws, replace=False, p=weights / weights.sum())] = 1
        return counts

    def _draw_columns(self, rng: np.random.Generator) -> Indices | None:
        if self._uses_every_column():
            return None
        count = count_draws(self.max_features, self.n_features_in_)
        columns = rng.choice(self.n_features_in_, count, replace=self.bootstrap_features)
        return np.sort(columns).astype(np.intp)

    def _score_out_of_bag(self, X: Any, y: Labels) -> None:
        raise NotImplementedError

    def _out_of_bag(self, X: Any, outputs: int) -> Matrix:
        answers = OutOfBag(X.shape[0], outputs)
        for seat, drawn in progress.each(
            list(zip(self._seats, self.bootstrap_counts_, strict=True))
        ):
            if len(rows := (drawn == 0).nonzero()[0]):
                answer = self._average(Rows(take_rows(X, rows)), [seat])
                answers.add(rows, answer.reshape(len(rows), outputs))
        return answers.average()

    def _combine(self, query: Query) -> Matrix:
        return self._average(query, self._seats)

    def _average(self, query: Query, seats: list[Seat]) -> Matrix:
        raise NotImplementedError


@estimator
class BaggingClassifier(Bagging, WrappingClassifier, ProbabilisticClassifier):
    """The members' probabilities are averaged. Members that have none vote."""

    def _average(self, query: Query, seats: list[Seat]) -> Matrix:
        soft = hasattr(self.estimator_, "predict_proba")
        return mean_shares(query, seats, self.classes_, soft)

    def _proba_from(self, raw: Matrix) -> Matrix:
        return raw

    def _score_out_of_bag(self, X: Any, y: Labels) -> None:
        forest, codes = self._forest, np.searchsorted(self.classes_, y)
        answers = (
            forest.oob_decision_function_ if forest else self._out_of_bag(X, len(self.classes_))
        )
        self.oob_decision_function_ = answers
        self.oob_score_ = out_of_bag_score(answers, codes, classify=True)


@estimator
class BaggingRegressor(Bagging, WrappingRegressor):
    def _average(self, query: Query, seats: list[Seat]) -> Vector:
        return mean_value(query, seats)

    def _score_out_of_bag(self, X: Any, y: Labels) -> None:
        forest = self._forest
        self.oob_prediction_ = forest.oob_prediction_ if forest else self._out_of_bag(X, 1)[:, 0]
        self.oob_score_ = out_of_bag_score(self.oob_prediction_[:, None], y, classify=False)
