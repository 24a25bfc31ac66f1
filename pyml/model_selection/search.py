"""Choose hyperparameters by cross-validating every combination of them.

The winner's score is a little optimistic, because it won. For an honest one, hold rows out
before the search, or cross-validate the search itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from itertools import product
from typing import Any, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Labels, Matrix, Vector
from pyml.base import BaseEstimator, check_is_fitted, clone, kind_of
from pyml.composite import offered_if
from pyml.metrics.scorers import get_scorers, is_several
from pyml.model_selection.trials import ErrorScore, Examiner, Folds, Trial
from pyml.parameters import check_parameters, estimator


def _winner_has(search: "GridSearchCV", method: str) -> bool:
    model = getattr(search, "best_estimator_", search.estimator)
    return bool(search.refit) and hasattr(model, method)


@estimator
class GridSearchCV(BaseEstimator):
    """`param_grid` maps names to the values to try, or is a list of such dictionaries.

    The best mean score wins, and of equals the first. With several scores, `refit` names the one
    that decides. It may also be a function that picks a row of `cv_results_`.
    """

    estimator: Any = field(kw_only=False)
    param_grid: Mapping[str, Any] | list[Any] | tuple[Any, ...] = field(kw_only=False)
    scoring: Any = None
    refit: bool | str | Callable[..., int] = True
    cv: Any = None
    error_score: ErrorScore = np.nan
    return_train_score: bool = False
    n_jobs: int | None = None
    verbose: int | bool = 0

    def fit(self, X: Data, y: Data = None, *, groups: Data = None, **params: Any) -> Self:
        check_parameters(self)
        self._forget()
        scorers, candidates = get_scorers(self.scoring), _combinations(self.param_grid)
        deciding = self._deciding_score(list(scorers))
        folds = Folds(self.estimator, X, y, self.cv, groups, params)
        examiner = Examiner(
            folds, scorers, self.error_score, score_training=self.return_train_score
        )
        models = [clone(self.estimator).set_params(**clone(one)) for one in candidates]
        searching = 1 - bool(self.refit) / (1 + len(models) * len(folds))
        with progress.part(0, searching):
            results = _tabulate(candidates, examiner.compare(models))
        if callable(self.refit):
            self.best_index_ = int(self.refit(results))
        elif deciding:
            self.best_index_ = _best(results[f"mean_test_{deciding}"])
            self.best_score_ = float(results[f"mean_test_{deciding}"][self.best_index_])
        if hasattr(self, "best_index_"):
            self.best_params_ = candidates[self.best_index_]
        if self.refit:
            with progress.part(searching, 1):
                self.best_estimator_ = folds.fit(models[self.best_index_], np.arange(folds.rows))
        self.scorer_ = scorers if is_several(self.scoring) else scorers["score"]
        self.cv_results_, self.n_splits_ = results, len(folds)
        return self

    @offered_if(_winner_has)
    def predict(self, X: Data) -> Labels:
        return np.asarray(self._winner.predict(X))

    @offered_if(_winner_has)
    def predict_proba(self, X: Data) -> Matrix:
        return np.asarray(self._winner.predict_proba(X))

    @offered_if(_winner_has)
    def predict_log_proba(self, X: Data) -> Matrix:
        return np.asarray(self._winner.predict_log_proba(X))

    @offered_if(_winner_has)
    def decision_function(self, X: Data) -> Matrix:
        return np.asarray(self._winner.decision_function(X))

    @offered_if(_winner_has)
    def transform(self, X: Data) -> Any:
        return self._winner.transform(X)

    def score(self, X: Data, y: Data = None, **weights: Data) -> float:
        """The winner's score, by the same measure that chose it."""
        winner, scorers = self._winner, get_scorers(self.scoring)
        deciding = self._deciding_score(list(scorers)) or next(iter(scorers))
        return float(scorers[deciding](winner, X, y, **weights))

    @property
    def classes_(self) -> Any:
        return self.best_estimator_.classes_

    @property
    def n_features_in_(self) -> int:  # type: ignore[override]
        return int(self.best_estimator_.n_features_in_)

    @property
    def feature_names_in_(self) -> Any:  # type: ignore[override]
        return self.best_estimator_.feature_names_in_

    @property
    def _allows_nan(self) -> bool:  # type: ignore[override]
        return getattr(self.estimator, "_allows_nan", False)

    @property
    def _allows_sparse(self) -> bool:  # type: ignore[override]
        return getattr(self.estimator, "_allows_sparse", False)

    @property
    def _winner(self) -> Any:
        check_is_fitted(self)
        if not self.refit:
            raise ValueError("With refit=False the search keeps no model. Set refit=True.")
        return self.best_estimator_

    def _kind(self) -> str | None:
        return kind_of(self.estimator)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "cv_results_")

    def _deciding_score(self, names: list[str]) -> str | None:
        if not is_several(self.scoring):
            return "score"
        if self.refit is False or callable(self.refit):
            return None
        if self.refit not in names:
            raise ValueError(f"refit is {self.refit!r} but must name the deciding one of {names}.")
        return str(self.refit)


def _combinations(param_grid: Any) -> list[dict[str, Any]]:
    candidates = []
    for grid in [param_grid] if isinstance(param_grid, Mapping) else param_grid or [None]:
        if not isinstance(grid, Mapping):
            raise ValueError(f'param_grid is {param_grid!r} but must be like {{"C": [1, 10]}}.')
        names = sorted(grid)
        for name in names:
            values = grid[name]
            if isinstance(values, str) or not isinstance(values, Sequence | np.ndarray):
                raise ValueError(f"param_grid gives {name} as {values!r}. Write [{values!r}].")
            if not len(values):
                raise ValueError(f"param_grid has no values for {name}. List at least one.")
        choices = product(*(grid[name] for name in names))
        candidates += [dict(zip(names, choice, strict=True)) for choice in choices]
    return candidates


def _tabulate(candidates: list[dict[str, Any]], trials: list[list[Trial]]) -> dict[str, Any]:
    """Columns with a row for each candidate, ready for a DataFrame."""
    results: dict[str, Any] = {"params": candidates}
    for name in dict.fromkeys(name for candidate in candidates for name in candidate):
        results[f"param_{name}"] = _column([candidate.get(name) for candidate in candidates])
    for key in trials[0][0].findings:
        table = np.array([[trial.findings[key] for trial in row] for row in trials])
        if key not in ("fit_time", "score_time"):
            results |= {f"split{split}_{key}": column for split, column in enumerate(table.T)}
        with np.errstate(invalid="ignore"):  # an error_score of −∞ has no spread
            results[f"mean_{key}"], results[f"std_{key}"] = table.mean(axis=1), table.std(axis=1)
        if key.startswith("test_"):
            shortfall = -results[f"mean_{key}"]  # NaN sorts last
            results[f"rank_{key}"] = 1 + np.sort(shortfall).searchsorted(shortfall)
    return results


def _column(values: list[Any]) -> Labels:
    if all(isinstance(value, int | float | np.number) for value in values):
        return np.array(values)
    return np.fromiter(values, dtype=object, count=len(values))


def _best(scores: Vector) -> int:
    if np.isnan(scores).all():
        raise ValueError(
            "No candidate has a score on every fold, so none can be chosen. "
            'Use fewer folds, or error_score="raise" to see what goes wrong.'
        )
    return int(np.nanargmax(scores))
