"""Fit a scene's model, and score it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyml.arrays import Labels, Matrix
from pyml.dummy import DummyClassifier, DummyRegressor
from pyml.lab.dataset import Dataset
from pyml.lab.fields import Field
from pyml.lab.preparation import spell_term, term_names
from pyml.lab.recipes import Recipe, recipe_for
from pyml.metrics import accuracy_score, r2_score
from pyml.model_selection import KFold, StratifiedKFold, cross_val_predict

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Fit:
    data: Dataset
    recipe: Recipe  # whose parts are now fitted

    @cached_property
    def model(self) -> Any:
        """Takes rows like the dataset's X."""
        return self.recipe.model

    @cached_property
    def predictions(self) -> Labels:
        """For every row of the dataset."""
        return np.asarray(self.model.predict(self.data.X))

    @cached_property
    def terms(self) -> list[tuple[Field, str | None]]:
        """Each prepared column's feature, and the category or word that it stands for, if any."""
        return term_names(self.recipe.preparation.transformer, self.data)

    @cached_property
    def layers(self) -> tuple[list[Any], Any]:
        """The transformers that rows pass through, and the catalogue's own model inside it all."""
        steps, model = [], self.model
        while True:
            if hasattr(model, "steps"):
                *before, model = (step for _, step in model.steps)
                steps += before
            elif type(model).__name__ == "FixedThresholdClassifier":
                model = model.estimator_
            elif type(model).__name__ == "TransformedTargetRegressor":
                model = model.regressor_
            else:
                return steps, model

    @property
    def core(self) -> Any:
        return self.layers[1]

    @property
    def expansion(self) -> Any:
        """The step that makes powers or splines, if there is one."""
        kinds = "PolynomialFeatures", "SplineTransformer"
        return next((step for step in self.layers[0] if type(step).__name__ in kinds), None)

    def inputs(self, X: Matrix) -> Any:
        """Rows as `core` sees them. With word counts they are a SparseMatrix."""
        for step in self.layers[0]:
            X = step.transform(X)
        return X

    def complete(self, X: Matrix) -> Matrix:
        """New rows, with their gaps filled if the model has no way of its own to take them."""
        takes_gaps = self.data.is_table or getattr(self.model, "_allows_nan", False)
        return X if takes_gaps else np.where(np.isnan(X), self.data.typical, X)

    def answer(self, X: Matrix) -> dict[str, Any]:
        """The prediction for each row, with the classes' probabilities if the model has them."""
        X = self.complete(X)
        has_proba = hasattr(self.model, "predict_proba")
        scores = None
        if not has_proba and hasattr(self.model, "decision_function"):
            decision = self.model.decision_function(X)
            scores = (np.abs(decision) if decision.ndim == 1 else decision.max(axis=1)).tolist()
        return {
            "scores": scores,
            "predictions": self.model.predict(X).tolist(),
            "probabilities": self.model.predict_proba(X).tolist() if has_proba else None,
        }


class _Named(np.ndarray[Any, Any]):
    """An array with column names, so that a model's warnings can use them."""

    columns: list[str]
    dtypes = ()


def fit_scene(scene: dict[str, Any], data: Dataset) -> Fit:
    X, y = data.training
    if not len(X):
        pen = "Untick the test pen, and click" if data.test.any() else "Click"
        raise ValueError(f"There are no training points yet. {pen} the stage to add some.")
    fit = Fit(data, recipe_for(scene, data))
    if (transformer := fit.recipe.preparation.transformer) is not None:
        X = transformer.fit_transform(X, y)
    if isinstance(X, np.ndarray):
        named = X.view(_Named)
        named.columns = [spell_term(*term) for term in fit.terms]
        X = named
    fit.recipe.estimator.fit(X, y)
    return fit


def baseline_for(data: Dataset) -> Any:
    """The model that ignores the features."""
    return DummyClassifier() if data.classify else DummyRegressor()


def score(data: Dataset, truth: Labels, predicted: Labels) -> float | None:
    """Accuracy or R², or None if there are too few rows for it."""
    if data.classify:
        return accuracy_score(truth, predicted) if len(truth) else None
    return r2_score(truth, predicted) if len(truth) > 1 else None


def evaluate(fit: Fit) -> dict[str, Any]:
    """The scores, and the prediction for each point on the stage."""
    data, predicted = fit.data, fit.predictions
    guess = (
        baseline_for(data)
        .fit(np.zeros((len(data.training[1]), 1)), data.training[1])
        .predict([[0]])
    )
    parts = {"train": data.train, "test": data.test}
    shown = predicted[data.on_stage]
    if data.classify:
        shown = np.searchsorted(fit.model.classes_, shown)
    return {
        "scores": {
            name: score(data, data.y[rows], predicted[rows]) for name, rows in parts.items()
        },
        "baseline": {
            name: score(data, data.y[rows], guess.repeat(rows.sum()))
            for name, rows in parts.items()
        },
        "fitted": shown.astype(np.float64),
        "classes": fit.model.classes_.tolist() if data.classify else [],
    }


def folds_for(data: Dataset) -> KFold:
    """The one way that the page cross-validates the training rows."""
    count = min(FOLDS, len(data.training[1]))
    if count < 3:
        raise ValueError("Cross-validation needs at least 3 training points.")
    return (StratifiedKFold if data.classify else KFold)(count, shuffle=True, random_state=0)


def cross_validate(scene: dict[str, Any], data: Dataset) -> dict[str, Any]:
    """The score of out-of-fold predictions, pooled so that a fold of one row still counts."""
    (X, y), folds = data.training, folds_for(data)
    try:
        predicted = cross_val_predict(recipe_for(scene, data).model, X, y, cv=folds)
    except ValueError as error:
        raise ValueError(f"With some rows held out: {error}") from None
    guessed = cross_val_predict(baseline_for(data), np.zeros((len(y), 1)), y, cv=folds)
    return {
        "score": score(data, y, predicted),
        "baseline": score(data, y, guessed),
        "folds": folds.n_splits,
    }
