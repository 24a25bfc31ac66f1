"""Calibrate a classifier on scores that it gave to rows it had not seen.

A model is too sure of its own training rows, so a curve fitted to those scores would be too steep.
With `ensemble`, each fold's model gets a curve from its held-out rows, and their probabilities are
averaged. Without, one curve is fitted to all the held-out scores, for one model of all the rows.
"""

import warnings
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import ProbabilisticClassifier, clone
from pyml.calibration.curves import Calibrator, Method
from pyml.exceptions import DegenerateDataWarning
from pyml.model_selection import cross_val_predict
from pyml.model_selection.rows import take_rows
from pyml.model_selection.trials import Folds
from pyml.parameters import estimator
from pyml.svm import SVC
from pyml.validation import check_weights
from pyml.wrapping import Query, WrappingClassifier, fold_count, takes_weights


@dataclass
class CalibratedMember:
    estimator: Any
    calibrator: Calibrator | None  # None if it knows only one class


@estimator
class CalibratedClassifierCV(WrappingClassifier, ProbabilisticClassifier):
    estimator: Any = field(default=None, kw_only=False)
    method: Method = "sigmoid"
    cv: Any = None
    ensemble: bool | Literal["auto"] = "auto"
    n_jobs: int | None = None

    def _templates(self) -> list[Any]:
        return [SVC(kernel="linear") if self.estimator is None else self.estimator]

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        """The weights always count in the curves, and also in the model if it takes them."""
        X = self._start_fit(X)
        (model,) = self._templates()
        self._check_member("estimator", model)
        codes = self._read_labels(y, X.shape[0])
        y, weights = self.classes_[codes], check_weights(sample_weight, len(codes))
        weighted = sample_weight is not None and takes_weights(model)
        params = {"sample_weight": weights} if weighted else {}

        if len(self.classes_) == 1:
            members = [CalibratedMember(clone(model).fit(X, y, **params), None)]
        elif self.ensemble:
            folds = Folds(model, X, y, fold_count(self.cv, codes), None, params)
            members = [
                self._calibrate(folds.fit(model, train), take_rows(X, test), y[test], weights[test])
                for train, test in progress.each(folds)
                if weights[test].any()
            ]
        else:
            with progress.part(0, 0.8):
                calibrator = calibrate_on_folds(
                    model, X, self.classes_, codes, weights, params, self.method, self.cv
                )
            with progress.part(0.8, 1):
                members = [CalibratedMember(clone(model).fit(X, y, **params), calibrator)]
        self.calibrated_classifiers_ = members
        if len(self.classes_) > 1:
            warn_if_flat([member.calibrator for member in members])
        return self

    def _calibrate(self, fitted: Any, X: Any, y: Labels, weights: Vector) -> CalibratedMember:
        if len(fitted.classes_) == 1:
            return CalibratedMember(fitted, None)
        scores = by_class(getattr(fitted, _score_method(fitted))(X), len(fitted.classes_))
        is_class = fitted.classes_[:, None] == y
        return CalibratedMember(fitted, Calibrator(self.method, scores, is_class, weights))

    def _combine(self, query: Query) -> Matrix:
        total = np.zeros((len(self.classes_), query.size))
        for member in progress.each(self.calibrated_classifiers_):
            model, proba = member.estimator, np.ones((1, 1))
            if member.calibrator is not None:
                scores = getattr(query.ask(model), _score_method(model))()
                proba = member.calibrator(by_class(scores, len(model.classes_)))
            total[np.searchsorted(self.classes_, model.classes_)] += proba.T
        total /= len(self.calibrated_classifiers_)
        return total.T

    def _proba_from(self, raw: Matrix) -> Matrix:
        return raw


def calibrate_on_folds(
    model: Any,
    X: Any,
    classes: Labels,
    codes: Indices,
    weights: Vector,
    params: dict[str, Any],
    method: Method = "sigmoid",
    cv: Any = None,
) -> Calibrator:
    """The curves that suit this model's out-of-fold scores."""
    scores = cross_val_predict(
        model,
        X,
        classes[codes],
        cv=fold_count(cv, codes),
        params=params,
        method=_score_method(model),
    )
    is_class = np.arange(len(classes))[:, None] == codes
    return Calibrator(method, by_class(scores, len(classes)), is_class, weights)


def by_class(scores: Matrix, classes: int) -> Matrix:
    """Scores as a `Calibrator` takes them: a row for each class, or one row for two classes."""
    if scores.ndim == 1:
        return scores[None]
    if scores.shape[1] != classes:
        raise ValueError(
            f"The model gives {scores.shape[1]} scores for {classes} classes, but calibration "
            'needs one for each. Use decision_function_shape="ovr".'
        )
    return scores.T[1:] if classes == 2 else scores.T


def warn_if_flat(calibrators: list[Calibrator | None]) -> None:
    if all(curve.is_flat for each in calibrators if each for curve in each.curves):
        warnings.warn(
            "The model's scores say nothing about held-out rows, so the calibrated probabilities "
            "are the same everywhere. Add rows, or change the model's settings.",
            DegenerateDataWarning,
            stacklevel=3,
        )


def _score_method(model: Any) -> Literal["decision_function", "predict_proba"]:
    if hasattr(model, "decision_function"):
        return "decision_function"
    if hasattr(model, "predict_proba"):
        return "predict_proba"
    raise ValueError(
        f"{type(model).__name__} has neither decision_function nor predict_proba, so there is no "
        "score to calibrate. Use a model that has one."
    )
