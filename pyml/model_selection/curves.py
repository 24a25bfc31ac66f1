"""Training and held-out scores, as the number of rows or one hyperparameter grows.

A wide gap between the two is variance, which more rows can close. Two poor scores are bias.
"""

import warnings
from typing import Any, Literal

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Matrix
from pyml.base import clone, is_classifier
from pyml.exceptions import DegenerateDataWarning
from pyml.metrics.scorers import get_scorer
from pyml.model_selection.holdout import shuffler
from pyml.model_selection.trials import ErrorScore, Examiner, Folds, Trial, report_failures
from pyml.parameters import Seed, check_parameter
from pyml.validation import check_labels

_FIVE_SHARES = np.linspace(0.1, 1, 5)


def learning_curve(
    estimator: Any,
    X: Data,
    y: Data,
    *,
    groups: Data = None,
    train_sizes: Data = _FIVE_SHARES,
    cv: Any = None,
    scoring: Any = None,
    shuffle: bool | Literal["auto"] = "auto",
    random_state: Seed = None,
    error_score: ErrorScore = np.nan,
    return_times: bool = False,
    params: dict[str, Any] | None = None,
    n_jobs: int | None = None,
    verbose: int = 0,
) -> tuple[Any, ...]:
    """The sizes, and the training and held-out scores, (sizes, splits).

    Each model trains on the first rows of a split. Whole sizes count rows; the others are shares.
    `shuffle="auto"` shuffles only rows that are grouped by class, whose first few lack a class.
    """
    folds = Folds(estimator, X, y, cv, groups, params)
    examiner = Examiner(folds, {"score": get_scorer(scoring)}, error_score, score_training=True)
    check_parameter("shuffle", shuffle, bool | Literal["auto"])
    sizes = _row_counts(train_sizes, len(folds[0][0]))
    grouped = is_classifier(estimator) and _is_grouped(check_labels(y)[1][folds[0][0]], sizes[0])
    if shuffle == "auto":  # unasked, the curve must still repeat
        shuffle, random_state = grouped, 0 if random_state is None else random_state
    if grouped and not shuffle:
        warnings.warn(
            "The rows are grouped by class, so the smaller training sets lack a class. "
            "Pass shuffle=True.",
            DegenerateDataWarning,
            stacklevel=2,
        )
    rng = shuffler(random_state)
    by_split = []
    for train, test in progress.each(folds):
        rows = rng.permutation(train) if shuffle else train
        by_split.append([examiner.trial(estimator, rows[:n], test) for n in progress.each(sizes)])
    report_failures(trial for trials in by_split for trial in trials)
    keys = ["train_score", "test_score", *(["fit_time", "score_time"] if return_times else [])]
    return np.array(sizes), *(_table(by_split, key).T for key in keys)


def validation_curve(
    estimator: Any,
    X: Data,
    y: Data,
    *,
    param_name: str,
    param_range: Data,
    groups: Data = None,
    cv: Any = None,
    scoring: Any = None,
    error_score: ErrorScore = np.nan,
    params: dict[str, Any] | None = None,
    n_jobs: int | None = None,
    verbose: int = 0,
) -> tuple[Matrix, Matrix]:
    """The training and held-out scores, (values, splits), at each value of one hyperparameter."""
    folds = Folds(estimator, X, y, cv, groups, params)
    examiner = Examiner(folds, {"score": get_scorer(scoring)}, error_score, score_training=True)
    models = [clone(estimator).set_params(**{param_name: value}) for value in param_range]
    if not models:
        raise ValueError(f"param_range is empty. List the values of {param_name} to try.")
    trials = examiner.compare(models)
    return _table(trials, "train_score"), _table(trials, "test_score")


def _table(trials: list[list[Trial]], key: str) -> Matrix:
    return np.array([[trial.findings[key] for trial in row] for row in trials])


def _row_counts(train_sizes: Data, most: int) -> list[int]:
    sizes = np.asarray(train_sizes)
    shares = sizes.dtype.kind == "f"
    if sizes.ndim != 1 or not len(sizes) or not 0 < sizes.min() <= sizes.max() <= (shares or most):
        raise ValueError(
            f"train_sizes is {sizes.tolist()} but must list shares above 0 and up to 1, "
            f"or whole numbers of rows from 1 to {most}."
        )
    return sorted({max(1, int(size)) for size in (sizes * most if shares else sizes)})


def _is_grouped(codes: Indices, fewest: int) -> bool:
    """Whether the classes come one after another, so that the first `fewest` rows lack one."""
    starts = np.flatnonzero(codes[1:] != codes[:-1]) + 1
    return bool(0 < len(starts) <= codes.max() and fewest <= starts[-1])
