"""Precision, recall and F-scores. For one class, from its true and false positives and negatives:

    precision = TP / (TP + FP)      recall = TP / (TP + FN)
    F_β = (1 + β²)·TP / (β²(TP + FN) + (TP + FP)), which for β = 1 is their harmonic mean

An `average` joins the classes: "binary" reports `pos_label` alone, "macro" takes the plain mean,
"weighted" weights by true rows, "micro" pools the counts, and None keeps them apart.
"""

import warnings
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from pyml.arrays import Data, Vector
from pyml.exceptions import DegenerateDataWarning
from pyml.metrics.labels import code_label_pair, places_of, positive_class
from pyml.parameters import NonNegative, check_parameter
from pyml.validation import check_weights

Average: TypeAlias = Literal["binary", "micro", "macro", "weighted"] | None
ZeroDivision: TypeAlias = Literal["warn"] | float


@dataclass
class Tally:
    """For each class: its rows found (TP), its rows (TP + FN), and the rows called it (TP + FP)."""

    classes: list[Any]
    hits: Vector
    actual: Vector
    called: Vector

    @classmethod
    def of(cls, y_true: Data, y_pred: Data, labels: Data, sample_weight: Data) -> "Tally":
        classes, truth, predicted = code_label_pair(y_true, y_pred)
        weights = check_weights(sample_weight, len(truth))
        sides = (truth, weights * (truth == predicted)), (truth, weights), (predicted, weights)
        counts = (np.bincount(codes, w, len(classes)).astype(np.float64) for codes, w in sides)
        tally = cls(classes.tolist(), *counts)
        return tally if labels is None else tally.only(labels)

    def only(self, labels: Data) -> "Tally":
        places = places_of(labels, np.array(self.classes))
        counts = (np.append(side, 0)[places] for side in (self.hits, self.actual, self.called))
        return Tally(np.asarray(labels).tolist(), *counts)

    def score(
        self, name: str, average: Average, zero_division: ZeroDivision, beta: float = 1.0
    ) -> Any:
        """The "precision", "recall" or "F-score". It is 0/0 for a class that is never met."""
        lean = {"precision": 0, "recall": 1, "F-score": beta**2 / (1 + beta**2)}[name]
        hits, chances = self.hits, lean * self.actual + (1 - lean) * self.called
        if average == "micro":
            hits, chances = hits.sum(keepdims=True), chances.sum(keepdims=True)
        scores = np.full(len(hits), self._undefined(name, chances, zero_division))
        np.divide(hits, chances, out=scores, where=chances > 0)
        if average is None:
            return scores
        known = ~np.isnan(scores)
        if not known.any():
            return np.nan
        weighted = average == "weighted" and self.actual[known].any()
        return float(np.average(scores[known], weights=self.actual[known] if weighted else None))

    def _undefined(self, name: str, chances: Vector, zero_division: ZeroDivision) -> float:
        if zero_division not in ("warn", 0, 1) and zero_division == zero_division:
            raise ValueError(f"zero_division is {zero_division!r} but must be 'warn', 0, 1 or NaN.")
        if not isinstance(zero_division, str):
            return float(zero_division)
        if not chances.all():
            cause = "is predicted as" if name == "precision" else "belongs to"
            warnings.warn(
                f"No row {cause} class {self.classes[chances.argmin()]!r}, so its {name} is 0/0 "
                "and counts as 0. Choose another value with zero_division.",
                DegenerateDataWarning,
                stacklevel=4,
            )
        return 0.0


def precision_score(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    pos_label: Any = 1,
    average: Average = "binary",
    sample_weight: Data = None,
    zero_division: ZeroDivision = "warn",
) -> Any:
    """Of the rows predicted as a class, the share that belong to it."""
    tally = _tally(y_true, y_pred, labels, pos_label, average, sample_weight)
    return tally.score("precision", average, zero_division)


def recall_score(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    pos_label: Any = 1,
    average: Average = "binary",
    sample_weight: Data = None,
    zero_division: ZeroDivision = "warn",
) -> Any:
    """Of the rows that belong to a class, the share that are found."""
    tally = _tally(y_true, y_pred, labels, pos_label, average, sample_weight)
    return tally.score("recall", average, zero_division)


def fbeta_score(
    y_true: Data,
    y_pred: Data,
    *,
    beta: float,
    labels: Data = None,
    pos_label: Any = 1,
    average: Average = "binary",
    sample_weight: Data = None,
    zero_division: ZeroDivision = "warn",
) -> Any:
    """Precision and recall in one number, where recall matters β times as much."""
    check_parameter("beta", beta, NonNegative)
    tally = _tally(y_true, y_pred, labels, pos_label, average, sample_weight)
    return tally.score("F-score", average, zero_division, beta)


def f1_score(y_true: Data, y_pred: Data, **options: Any) -> Any:
    """The harmonic mean of precision and recall. It takes the options of `fbeta_score`."""
    return fbeta_score(y_true, y_pred, beta=1.0, **options)


def precision_recall_fscore_support(
    y_true: Data,
    y_pred: Data,
    *,
    beta: float = 1.0,
    labels: Data = None,
    pos_label: Any = 1,
    average: Average = None,
    sample_weight: Data = None,
    zero_division: ZeroDivision = "warn",
) -> tuple[Any, Any, Any, Any]:
    """All three scores, and each class's number of true rows (None if they are averaged)."""
    check_parameter("beta", beta, NonNegative)
    tally = _tally(y_true, y_pred, labels, pos_label, average, sample_weight)
    support = tally.actual.astype(np.intp) if sample_weight is None else tally.actual
    return (
        tally.score("precision", average, zero_division),
        tally.score("recall", average, zero_division),
        tally.score("F-score", average, zero_division, beta),
        None if average else support,
    )


def _tally(
    y_true: Data, y_pred: Data, labels: Data, pos_label: Any, average: Average, weights: Data
) -> Tally:
    check_parameter("average", average, Average)
    if average != "binary":
        return Tally.of(y_true, y_pred, labels, weights)
    tally = Tally.of(y_true, y_pred, None, weights)
    if len(tally.classes) > 2:
        raise ValueError(
            f'There are {len(tally.classes)} classes, but average="binary" is for two. '
            'Choose "macro", "weighted", "micro" or None.'
        )
    return tally.only([positive_class(np.array(tally.classes), pos_label)])
