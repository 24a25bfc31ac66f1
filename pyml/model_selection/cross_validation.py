"""Estimate how a model does on rows it has not seen, using every row for that once.

    CV = (1/k) Σ_j score(model fitted without fold j, fold j)

`n_jobs` and `verbose` are accepted so that scripts run unchanged. The folds run one at a time.
"""

import warnings
from typing import Any, Literal

import numpy as np

from pyml import progress
from pyml.arrays import Data, Labels, Matrix, Vector
from pyml.exceptions import DegenerateDataWarning
from pyml.metrics.scorers import get_scorer, get_scorers
from pyml.model_selection.rows import take_rows
from pyml.model_selection.trials import ErrorScore, Examiner, Folds
from pyml.parameters import check_parameter
from pyml.validation import check_labels

Method = Literal["predict", "predict_proba", "predict_log_proba", "decision_function"]


def cross_validate(
    estimator: Any,
    X: Data,
    y: Data = None,
    *,
    groups: Data = None,
    scoring: Any = None,
    cv: Any = None,
    n_jobs: int | None = None,
    verbose: int = 0,
    params: dict[str, Any] | None = None,
    return_train_score: bool = False,
    return_estimator: bool = False,
    return_indices: bool = False,
    error_score: ErrorScore = np.nan,
) -> dict[str, Any]:
    """Each fold's "test_score", "fit_time" and "score_time"; "test_NAME" for several scorers."""
    folds = Folds(estimator, X, y, cv, groups, params)
    (trials,) = Examiner(
        folds,
        get_scorers(scoring),
        error_score,
        score_training=return_train_score,
        keep_models=return_estimator,
    ).compare([estimator])
    results: dict[str, Any] = {
        key: np.array([trial.findings[key] for trial in trials]) for key in trials[0].findings
    }
    if return_estimator:
        results["estimator"] = [trial.model for trial in trials]
    if return_indices:
        results["indices"] = dict(zip(("train", "test"), zip(*folds, strict=True), strict=True))
    return results


def cross_val_score(
    estimator: Any,
    X: Data,
    y: Data = None,
    *,
    groups: Data = None,
    scoring: Any = None,
    cv: Any = None,
    n_jobs: int | None = None,
    verbose: int = 0,
    params: dict[str, Any] | None = None,
    error_score: ErrorScore = np.nan,
) -> Vector:
    """The score on each held-out fold. `params` go to `fit`, cut down to the training rows."""
    folds = Folds(estimator, X, y, cv, groups, params)
    (trials,) = Examiner(folds, {"score": get_scorer(scoring)}, error_score).compare([estimator])
    return np.array([trial.findings["test_score"] for trial in trials])


def cross_val_predict(
    estimator: Any,
    X: Data,
    y: Data = None,
    *,
    groups: Data = None,
    cv: Any = None,
    n_jobs: int | None = None,
    verbose: int = 0,
    params: dict[str, Any] | None = None,
    method: Method = "predict",
) -> Labels:
    """Each row's prediction by the model that did not train on it.

    There is a column for every class of y, in sorted order. A class that a fold's training rows
    lack gets probability 0 there, or a score below all the others.
    """
    check_parameter("method", method, Method)
    folds = Folds(estimator, X, y, cv, groups, params)
    order = np.concatenate([test for _, test in folds])
    if not np.array_equal(np.sort(order), np.arange(folds.rows)):
        raise ValueError("cross_val_predict needs each row held out exactly once. Use KFold.")
    classes = None if method == "predict" else check_labels(y)[0]
    pieces = []
    for train, test in progress.each(folds):
        model = folds.fit(estimator, train)
        piece = getattr(model, method)(take_rows(X, test))
        if classes is not None and len(model.classes_) < len(classes):
            piece = _with_every_class(piece, model.classes_, classes, method)
        pieces.append(piece)
    stacked = np.concatenate(pieces)
    predictions = np.empty_like(stacked)
    predictions[order] = stacked
    return predictions


def _with_every_class(piece: Matrix, seen: Labels, classes: Labels, method: str) -> Matrix:
    places = np.searchsorted(classes, seen)
    warnings.warn(
        f"Class {np.delete(classes, places).tolist()[0]!r} has so few rows that one fold trains "
        "without it and cannot predict it. Add rows of that class.",
        DegenerateDataWarning,
        stacklevel=3,
    )
    if method == "decision_function":
        piece = _score_columns(piece, len(seen))
        absent = piece.min() - 1
    else:
        absent = 0.0 if method == "predict_proba" else -np.inf
    full = np.full((len(piece), len(classes)), absent)
    full[:, places] = piece
    return full[:, 1] - full[:, 0] if method == "decision_function" and len(classes) == 2 else full


def _score_columns(scores: Matrix, classes: int) -> Matrix:
    """One column for each class, also where two classes share one score."""
    if classes == 1:
        return np.zeros((len(scores), 1))
    if scores.ndim == 1:
        return np.outer(scores, [-0.5, 0.5])
    if scores.shape[1] != classes:
        raise ValueError(
            f"decision_function gives {scores.shape[1]} columns for {classes} classes, so folds "
            'that lack a class cannot be lined up. Use decision_function_shape="ovr".'
        )
    return scores
