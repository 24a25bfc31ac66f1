"""Fit a scene's model, score it, and answer questions about single points."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Labels, Matrix, Vector
from pyml.lab.dataset import Dataset
from pyml.lab.recipes import build_model
from pyml.metrics import accuracy_score, r2_score
from pyml.model_selection import KFold, StratifiedKFold, cross_val_predict
from pyml.validation import check_matrix

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Fit:
    model: Any
    classify: bool
    means: Vector  # of the training rows: what fills a gap, and where a slice is taken

    def answer(self, rows: Any) -> dict[str, Any]:
        """The prediction for each row, with the classes' probabilities if the model has them."""
        X = check_matrix(rows, allow_nan=True)
        if X.shape[1] != len(self.means):
            raise ValueError(f"Each row needs {len(self.means)} values but has {X.shape[1]}.")
        X = np.where(np.isnan(X), self.means, X)
        has_proba = hasattr(self.model, "predict_proba")
        return {
            "predictions": self.model.predict(X).tolist(),
            "probabilities": self.model.predict_proba(X).tolist() if has_proba else None,
        }


def fit_scene(scene: dict[str, Any], data: Dataset) -> Fit:
    X, y = data.X[data.train], data.y[data.train]
    if not len(X):
        raise ValueError("There are no training points yet. Click the stage to add some.")
    model = build_model(scene, X, has_gaps=data.gaps > 0).fit(X, y)
    return Fit(model, data.classify, _means(X, data.features))


def evaluate(fit: Fit, data: Dataset) -> dict[str, Any]:
    """The scores, and the prediction for each point on the stage."""
    predicted = fit.model.predict(data.X)
    scores = {
        name: _score(data.y[rows], predicted[rows], data.classify)
        for name, rows in (("train", data.train), ("test", data.test))
    }
    shown = predicted[data.on_stage]
    if data.classify:
        shown = np.searchsorted(fit.model.classes_, shown)
    classes = fit.model.classes_.tolist() if data.classify else []
    return {"scores": scores, "fitted": shown.astype(np.float64), "classes": classes}


def cross_validate(scene: dict[str, Any], data: Dataset) -> dict[str, Any]:
    """The score of out-of-fold predictions, pooled so that a fold of one row still counts."""
    X, y = data.X[data.train], data.y[data.train]
    folds = min(FOLDS, len(X))
    if folds < 3:
        raise ValueError("Cross-validation needs at least 3 points.")
    splitter = (StratifiedKFold if data.classify else KFold)(folds, shuffle=True, random_state=0)
    predicted = cross_val_predict(build_model(scene, X, has_gaps=data.gaps > 0), X, y, cv=splitter)
    return {"score": _score(y, predicted, data.classify), "folds": folds}


def _score(truth: Labels, predicted: Labels, classify: bool) -> float | None:
    if classify:
        return accuracy_score(truth, predicted) if len(truth) else None
    return r2_score(truth, predicted) if len(truth) > 1 else None


def _means(X: Matrix, features: list[str]) -> Vector:
    known = ~np.isnan(X)
    counts = known.sum(axis=0)
    if not counts.all():
        name = features[int(counts.argmin())]
        raise ValueError(f'"{name}" has no value in any training row. Choose another column.')
    return np.asarray(np.where(known, X, 0).sum(axis=0) / counts)
