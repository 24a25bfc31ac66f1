"""How well scores put the positive rows above the negative ones, over every threshold.

Lower the threshold through the distinct scores, and count the rows at or above it:

    score    0.9  0.6  0.6  0.2        threshold  0.9  0.6  0.2
    class     +    +    −    −         TP          1    2    2
                                       FP          0    1    2

The ROC curve is TP/P against FP/N. The area under it is the chance that a positive row outscores
a negative one, with a tie counting half: here 7/8.
"""

import warnings
from collections.abc import Callable
from itertools import permutations
from typing import Any, Literal, TypeAlias

import numpy as np

from pyml.arrays import Data, Indices, Labels, Mask, Matrix, Vector
from pyml.exceptions import DegenerateDataWarning
from pyml.metrics.labels import code_truth, positive_class
from pyml.parameters import check_parameter
from pyml.validation import check_matrix, check_targets, check_weights

Average: TypeAlias = Literal["macro", "weighted", "micro"] | None
_Area: TypeAlias = Callable[[Mask, Vector, Vector], float]


def roc_curve(
    y_true: Data,
    y_score: Data,
    *,
    pos_label: Any = None,
    sample_weight: Data = None,
    drop_intermediate: bool = True,
) -> tuple[Vector, Vector, Vector]:
    """The false and true positive rates, and the falling thresholds, which start at ∞."""
    false, true, thresholds = sweep_thresholds(
        *two_sides(y_true, y_score, pos_label, sample_weight)
    )
    if drop_intermediate and len(true) > 2:  # a point midway between its neighbours adds nothing
        bends = (np.diff(false, 2) != 0) | (np.diff(true, 2) != 0)
        kept = np.concatenate([[True], bends, [True]])
        false, true, thresholds = false[kept], true[kept], thresholds[kept]
    return _rate(false, "negative"), _rate(true, "positive"), np.append(np.inf, thresholds)


def precision_recall_curve(
    y_true: Data, y_score: Data, *, pos_label: Any = None, sample_weight: Data = None
) -> tuple[Vector, Vector, Vector]:
    """Precision and recall at each rising threshold, and a last point (1, 0) that has none."""
    false, true, thresholds = sweep_thresholds(
        *two_sides(y_true, y_score, pos_label, sample_weight)
    )
    precision = np.append(1, true / (true + false))
    return precision[::-1], _rate(true, "positive")[::-1], thresholds[::-1]


def auc(x: Data, y: Data) -> float:
    """The area under a curve, by trapezoids. x must only rise or only fall."""
    across = check_targets(x, name="x")
    steps = np.diff(across)
    if not len(steps) or steps.min() < 0 < steps.max():
        raise ValueError("x must hold at least two values, in rising or in falling order.")
    area = float(np.trapezoid(check_targets(y, len(across)), across))
    return -area if steps.min() < 0 else area


def roc_auc_score(
    y_true: Data,
    y_score: Data,
    *,
    average: Average = "macro",
    sample_weight: Data = None,
    multi_class: Literal["ovr", "ovo"] = "ovr",
    labels: Data = None,
) -> Any:
    """The area under the ROC curve. One score for each row favours the second of two classes.

    With a column for each class, "ovr" sets each class against the rest and "ovo" against each
    other class. Classes in `labels` that have no rows are left out of the average.
    """
    check_parameter("average", average, Average)
    check_parameter("multi_class", multi_class, Literal["ovr", "ovo"])
    classes, codes = code_truth(y_true, labels)
    weights = check_weights(sample_weight, len(codes))
    scores = _class_scores(y_score, classes, len(codes))
    if scores.ndim == 1:
        return _roc_area(codes == 1, scores, weights)
    if multi_class == "ovr":
        return _each_against_rest(_roc_area, codes, scores, weights, average)
    check_parameter('With multi_class="ovo", average', average, Literal["macro", "weighted"])
    return _each_against_each(codes, scores, weights, average)


def average_precision_score(
    y_true: Data,
    y_score: Data,
    *,
    average: Average = "macro",
    pos_label: Any = 1,
    sample_weight: Data = None,
) -> Any:
    """AP = Σ (Rₖ − Rₖ₋₁)·Pₖ: the precision at each threshold, weighted by the recall it adds."""
    check_parameter("average", average, Average)
    if np.ndim(y_score) == 1:
        return _precision_area(*two_sides(y_true, y_score, pos_label, sample_weight))
    classes, codes = code_truth(y_true)
    weights = check_weights(sample_weight, len(codes))
    scores = _class_scores(y_score, classes, len(codes))
    if scores.ndim == 1:
        return _precision_area(codes == 1, scores, weights)
    return _each_against_rest(_precision_area, codes, scores, weights, average)


def two_sides(
    y_true: Data, y_score: Data, pos_label: Any, sample_weight: Data
) -> tuple[Mask, Vector, Vector]:
    """Which rows are positive, with their scores and weights."""
    classes, codes = code_truth(y_true)
    if np.ndim(y_score) == 2 and np.shape(y_score)[1] > 1:
        raise ValueError("y_score has several columns. Pass the positive class's: proba[:, 1].")
    positive = (classes == positive_class(classes, pos_label))[codes]
    scores = check_targets(y_score, len(codes), "y_score")
    return positive, scores, check_weights(sample_weight, len(codes))


def _class_scores(y_score: Data, classes: Labels, rows: int) -> Matrix:
    """A column for each class, or one vector where there are at most two."""
    if np.ndim(y_score) == 1 and len(classes) <= 2:
        return check_targets(y_score, rows, "y_score")
    if np.shape(y_score) != (rows, len(classes)):
        raise ValueError(
            f"y_score has shape {np.shape(y_score)} for {rows} rows of {len(classes)} classes. "
            "Give a column for each class, and list them in labels if y_true lacks some."
        )
    scores = check_matrix(y_score)
    return scores[:, -1] if len(classes) <= 2 else scores


def sweep_thresholds(
    positive: Mask, scores: Vector, weights: Vector
) -> tuple[Vector, Vector, Vector]:
    """The false and true positives at each distinct score, from the highest down."""
    order = (-scores).argsort(kind="stable")
    order = order[weights[order] > 0]
    positive, scores, weights = positive[order], scores[order], weights[order]
    last = np.append(scores[1:] != scores[:-1], True)
    return (weights * ~positive).cumsum()[last], (weights * positive).cumsum()[last], scores[last]


def _rate(counts: Vector, side: str) -> Vector:
    """Running counts as shares of their total, starting from 0."""
    if counts[-1] == 0:
        _warn_of_no_rows(side)
        return np.full(len(counts) + 1, np.nan)
    return np.append(0, counts / counts[-1])


def _warn_of_no_rows(side: str) -> None:
    warnings.warn(
        f"y_true has no {side} rows, so this score is undefined (NaN). Include both classes.",
        DegenerateDataWarning,
        stacklevel=4,
    )


def _roc_area(positive: Mask, scores: Vector, weights: Vector) -> float:
    false, true, _ = sweep_thresholds(positive, scores, weights)
    return float(np.trapezoid(_rate(true, "positive"), _rate(false, "negative")))


def _precision_area(positive: Mask, scores: Vector, weights: Vector) -> float:
    false, true, _ = sweep_thresholds(positive, scores, weights)
    return float(np.diff(_rate(true, "positive")) @ (true / (true + false)))


def _each_against_rest(
    area: _Area, codes: Indices, scores: Matrix, weights: Vector, average: Average
) -> Any:
    classes = scores.shape[1]
    if average == "micro":
        members = codes[:, None] == np.arange(classes)
        return area(members.ravel(), scores.ravel(), weights.repeat(classes))
    totals = np.bincount(codes, weights, classes)
    present = np.flatnonzero(totals)
    areas = np.full(classes, np.nan)
    areas[present] = [area(codes == code, scores[:, code], weights) for code in present]
    if average is None:
        return areas
    shares = totals[present] if average == "weighted" else None
    return float(np.average(areas[present], weights=shares))


def _each_against_each(codes: Indices, scores: Matrix, weights: Vector, average: Average) -> float:
    totals = np.bincount(codes, weights)
    areas, shares = [], []
    for one, other in permutations(np.flatnonzero(totals), 2):
        pair = (codes == one) | (codes == other)
        areas.append(_roc_area(codes[pair] == one, scores[pair, one], weights[pair]))
        shares.append(totals[one] + totals[other] if average == "weighted" else 1)
    if not areas:
        _warn_of_no_rows("negative")
        return np.nan
    return float(np.average(areas, weights=shares))
