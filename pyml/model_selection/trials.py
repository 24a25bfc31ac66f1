"""One trial: fit a fresh copy of a model on a split's training rows, and score it.

Cross-validation, the searches and the curves are all lists of such trials.
"""

import time
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices
from pyml.base import clone, is_classifier
from pyml.exceptions import PymlWarning
from pyml.metrics.scorers import ScoreFunction
from pyml.model_selection.holdout import Split
from pyml.model_selection.rows import row_count, take_params, take_rows
from pyml.model_selection.splitters import check_cv
from pyml.parameters import check_parameter

ErrorScore: TypeAlias = float | Literal["raise"]


class Folds(Sequence[Split]):
    """A data set and its splits, drawn once so that every model meets the same ones.

    A training side that is simply all the other rows is not stored: for leave-one-out those
    would come to rows × rows numbers.
    """

    def __init__(
        self, model: Any, X: Data, y: Data, cv: Any, groups: Data, params: dict[str, Any] | None
    ) -> None:
        self.X, self.y, self.params = X, y, params or {}
        self.rows = row_count(X, y)
        splitter = check_cv(cv, y, classifier=is_classifier(model))
        self._splits = [
            (None if np.array_equal(train, self._all_but(test)) else train, test)
            for train, test in splitter.split(X, y, groups)
        ]

    def __len__(self) -> int:
        return len(self._splits)

    def __getitem__(self, number: Any) -> Any:
        train, test = self._splits[number]
        return self._all_but(test) if train is None else train, test

    def take(self, rows: Indices) -> tuple[Any, Any]:
        return take_rows(self.X, rows), take_rows(self.y, rows)

    def fit(self, model: Any, rows: Indices) -> Any:
        """A copy of the model, fitted on these rows."""
        fresh = clone(model)
        fresh.fit(*self.take(rows), **take_params(self.params, rows, self.rows))
        return fresh

    def _all_but(self, test: Indices) -> Indices:
        kept = np.ones(self.rows, dtype=bool)
        kept[test] = False
        return np.flatnonzero(kept)


@dataclass
class Trial:
    """What one trial found. Its keys are "fit_time", "score_time", "test_score" and the like."""

    findings: dict[str, float]
    model: Any = None
    error: ValueError | None = None


@dataclass
class Examiner:
    """Runs trials on the same folds, with the same scorers."""

    folds: Folds
    scorers: dict[str, ScoreFunction]
    error_score: ErrorScore = np.nan
    score_training: bool = field(default=False, kw_only=True)
    keep_models: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        check_parameter("error_score", self.error_score, ErrorScore)

    def compare(self, models: Sequence[Any]) -> list[list[Trial]]:
        """Each model's trial on each split."""
        trials = [
            [self.trial(model, train, test) for train, test in progress.each(self.folds)]
            for model in progress.each(models)
        ]
        report_failures(trial for of_model in trials for trial in of_model)
        return trials

    def trial(self, model: Any, train: Indices, test: Indices) -> Trial:
        sides = {"test": test, "train": train} if self.score_training else {"test": test}
        started = time.perf_counter()
        try:
            fitted = self.folds.fit(model, train)
            fit_time = time.perf_counter() - started
            scores = {
                f"{side}_{name}": float(scorer(fitted, *self.folds.take(rows)))
                for side, rows in sides.items()
                for name, scorer in self.scorers.items()
            }
        except ValueError as error:
            if isinstance(self.error_score, str):
                raise
            keys = [f"{side}_{name}" for side in sides for name in self.scorers]
            untimed = {"fit_time": 0.0, "score_time": 0.0}
            return Trial(untimed | dict.fromkeys(keys, self.error_score), error=error)
        times = {"fit_time": fit_time, "score_time": time.perf_counter() - started - fit_time}
        return Trial(times | scores, fitted if self.keep_models else None)


def report_failures(trials: Iterable[Trial]) -> None:
    """Warn if some trials failed. If all did there is nothing to report but the cause."""
    outcomes = [trial.error for trial in trials]
    errors = [error for error in outcomes if error is not None]
    if errors and len(errors) == len(outcomes):
        raise errors[0]
    if errors:
        warnings.warn(
            f"{len(errors)} of {len(outcomes)} fits could not be made or scored. "
            f"The first said: {errors[0]}",
            PymlWarning,
            stacklevel=3,
        )
