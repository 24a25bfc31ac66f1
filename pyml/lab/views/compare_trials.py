"""Cross-validating many models on the same folds of the training rows, a fold at a time."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyml import metrics
from pyml.base import clone
from pyml.lab.catalogue.entries import Setting, Value, menu
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import FOLDS, folds_for
from pyml.lab.memory import is_out_of_memory
from pyml.lab.recipes import recipe_for
from pyml.lab.views.context import Context, pick
from pyml.lab.views.panels import Column, Format
from pyml.lab.workbench import Scene

MOST_KEPT_CELLS = 12_000_000  # of prepared folds, at 8 bytes each


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    meaning: str
    format: Format = "number"
    sign: int = 1  # −1 if less is better

    def spell(self, value: float) -> str:
        if self.format == "percent":
            return f"{value:.1%}"
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}".replace("-", "−")


_FOR_CLASSES = [
    Measure("accuracy", "Accuracy", "The share of rows that it gets right.", "percent"),
    Measure("balanced", "Balanced accuracy", "Each class counts the same.", "percent"),
    Measure("auc", "AUC", "How well it ranks rows: 0.5 is guessing, and 1 is perfect."),
    Measure("log_loss", "Log loss", "It punishes sure mistakes. Lower is better.", sign=-1),
]
_FOR_NUMBERS = [
    Measure("r2", "R²", "0 is as good as the mean, and 1 is perfect."),
    Measure("rmse", "RMSE", "The root of the mean squared miss. Lower is better.", sign=-1),
    Measure("mae", "MAE", "The mean size of a miss. Lower is better.", sign=-1),
]


def choose_measure(data: Dataset, name: str | None) -> tuple[Measure, Setting]:
    """The measure that an option names, and the menu of those that suit the task."""
    known = {each.name: each for each in (_FOR_CLASSES if data.classify else _FOR_NUMBERS)}
    too_few_for_r2 = not data.classify and len(data.training[1]) < 2 * FOLDS
    chosen = known[pick(name, list(known), default=int(too_few_for_r2))]
    titles: dict[Value, str] = {key: each.title for key, each in known.items()}
    return chosen, menu("measure", "Measure", titles, chosen.meaning)


@dataclass(eq=False)
class Trial:
    """One model's results so far. Every measure is taken, so that choosing another is free."""

    scene: Scene
    folds: list[dict[str, float]] = field(default_factory=list)
    seconds: float = 0
    problem: str = ""
    done: bool = False

    def summary(self, measure: Measure) -> tuple[float, float]:
        """The mean and standard deviation over the folds that have this measure, or NaN."""
        values = np.array([fold.get(measure.name, np.nan) for fold in self.folds])
        values = values[np.isfinite(values)]
        if not self.done or self.problem or not len(values):
            return np.nan, np.nan
        return float(values.mean()), float(values.std())

    def remark(self, measure: Measure) -> str:
        """Why a finished trial has no score."""
        if not self.done or self.problem or not np.isnan(self.summary(measure)[0]):
            return self.problem
        if self.folds and measure.name not in self.folds[0]:
            return "It gives no probabilities."
        return "The folds have too few rows for this measure."


def excuse(error: Exception) -> str:
    """Why one model has no result. The others still get theirs."""
    return "It ran out of memory." if is_out_of_memory(error) else str(error)


def ranked(trials: list[Trial], measure: Measure) -> list[int]:
    """Positions, the best first and the unscored last. Of equals, the earlier wins."""
    means = np.array([trial.summary(measure)[0] for trial in trials])
    return list(np.argsort(-measure.sign * means.round(12), kind="stable").tolist())


def score_column(trials: list[Trial], measure: Measure) -> Column:
    means, spreads = np.array([trial.summary(measure) for trial in trials]).T
    spreads = np.array([float(f"{spread:.2g}") for spread in spreads])
    return Column(measure.title, means, measure.format, spread=spreads)


class Trials:
    """It is handed only the training rows' X and y."""

    def __init__(self, data: Dataset) -> None:
        self._data, (self._X, self._y) = data, data.training
        self.splits = list(folds_for(data).split(self._X, self._y))
        self._trials: dict[str, Trial] = {}
        self._prepared: dict[tuple[str, int], tuple[Any, Any]] = {}

    @classmethod
    def of(cls, context: Context) -> "Trials":
        """Results last as long as the data, so that using a model does not start it all again."""
        return context.bench.remembered("trials", context.data, lambda: cls(context.data))

    @property
    def description(self) -> str:
        return (
            f"Mean ± spread over the same {len(self.splits)} folds of the {len(self._y):,} "
            "training rows. No test row is used."
        )

    def trial(self, scene: Scene) -> Trial:
        key = json.dumps([scene["model"], scene.get("scale")], sort_keys=True)
        return self._trials.setdefault(key, Trial(scene))

    def run(self, trials: list[Trial]) -> Iterator[float | None]:
        """Do the folds that are left. Yields the share done before each, and None at the end."""
        for place, trial in enumerate(trials):
            while not trial.done:
                yield (place + len(trial.folds) / len(self.splits)) / len(trials)
                if not trial.done:
                    self._advance(trial)
        yield None

    def _advance(self, trial: Trial) -> None:
        fold = len(trial.folds)
        seen, held = self.splits[fold]
        try:
            recipe = recipe_for(trial.scene, self._data)
            X, X_held = self._columns(recipe.preparation.transformer, fold)
            started = time.perf_counter()
            model = recipe.estimator.fit(X, self._y[seen])
            predicted = model.predict(X_held)
            trial.seconds += time.perf_counter() - started
            trial.folds.append(self._measures(model, X_held, self._y[held], predicted))
        except (ValueError, MemoryError) as error:
            trial.problem = excuse(error)
        trial.done = bool(trial.problem) or len(trial.folds) == len(self.splits)

    def _columns(self, transformer: Any, fold: int) -> tuple[Any, Any]:
        """A fold's two parts, prepared once for all the models that take them the same way."""
        seen, held = self.splits[fold]
        if transformer is None:
            return self._X[seen], self._X[held]
        key = repr(transformer), fold
        if key not in self._prepared:
            if sum(_cells(X) for X, _ in self._prepared.values()) > MOST_KEPT_CELLS:
                self._prepared.clear()
            fitted = clone(transformer)
            X = fitted.fit_transform(self._X[seen], self._y[seen])
            self._prepared[key] = X, fitted.transform(self._X[held])
        return self._prepared[key]

    def _measures(self, model: Any, X: Any, y: Any, predicted: Any) -> dict[str, float]:
        if not self._data.classify:
            return {
                "r2": metrics.r2_score(y, predicted) if len(y) > 1 else np.nan,
                "rmse": metrics.root_mean_squared_error(y, predicted),
                "mae": metrics.mean_absolute_error(y, predicted),
            }
        found = {
            "accuracy": metrics.accuracy_score(y, predicted),
            "balanced": metrics.balanced_accuracy_score(y, predicted),
        }
        if hasattr(model, "predict_proba"):
            scores = model.predict_proba(X)
            classes = np.union1d(model.classes_, y)  # a rare class may be only in the held part
            every = np.zeros((len(y), len(classes)))
            every[:, np.searchsorted(classes, model.classes_)] = scores
            many = len(classes) > 1
            found["log_loss"] = metrics.log_loss(y, every, labels=classes) if many else np.nan
        elif hasattr(model, "decision_function"):
            scores = model.decision_function(X)
        else:
            return found
        return found | {"auc": _auc(y, scores, model.classes_)}


def _auc(y: Any, scores: Any, classes: Any) -> float:
    """The mean for each class against the rest, over the classes that this fold can rank."""
    scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    columns = [1] if len(classes) == 2 else range(len(classes))
    areas = [
        metrics.roc_auc_score(ours, scores[:, column])
        for column in columns
        if 0 < (ours := y == classes[column]).sum() < len(y)
    ]
    return float(np.mean(areas)) if areas else np.nan


def _cells(X: Any) -> int:
    return int(X.size if isinstance(X, np.ndarray) else 2 * X.nnz)
