"""Precision, recall and F1 for every class, as one table."""

from typing import Any

from pyml.arrays import Data
from pyml.metrics.precision_recall import Average, Tally, ZeroDivision
from pyml.parameters import Whole, check_parameter

_SCORES = {"precision": "precision", "recall": "recall", "f1-score": "F-score"}


def classification_report(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    target_names: Data = None,
    sample_weight: Data = None,
    digits: int = 2,
    output_dict: bool = False,
    zero_division: ZeroDivision = "warn",
) -> Any:
    """The table as text, or with `output_dict` as a dictionary of its rows."""
    check_parameter("digits", digits, Whole)
    whole = Tally.of(y_true, y_pred, None, sample_weight)
    tally = whole if labels is None else whole.only(labels)
    names = [str(name) for name in (tally.classes if target_names is None else target_names)]
    if len(names) != len(tally.classes):
        raise ValueError(
            f"target_names has {len(names)} names for the classes {tally.classes}. "
            "Give one for each, or list the classes in labels."
        )
    columns = {title: tally.score(score, None, zero_division) for title, score in _SCORES.items()}
    columns["support"] = tally.actual
    by_class = {
        name: {title: float(column[place]) for title, column in columns.items()}
        for place, name in enumerate(names)
    }
    quietly = 0.0 if zero_division == "warn" else zero_division
    overall: dict[str, Any] = {
        "micro avg": _averages(tally, "micro", quietly),
        "macro avg": _averages(tally, "macro", quietly),
        "weighted avg": _averages(tally, "weighted", quietly),
    }
    if set(whole.classes) <= set(tally.classes):  # then all three micro averages are the accuracy
        pooled = overall.pop("micro avg")
        brief = {title: pooled[title] for title in ("f1-score", "support")}
        overall = {"accuracy": pooled["recall"] if output_dict else brief, **overall}
    return by_class | overall if output_dict else _as_text([by_class, overall], digits)


def _averages(tally: Tally, average: Average, zero_division: ZeroDivision) -> dict[str, float]:
    row = {title: tally.score(score, average, zero_division) for title, score in _SCORES.items()}
    return row | {"support": float(tally.actual.sum())}


def _as_text(blocks: list[dict[str, dict[str, float]]], digits: int) -> str:
    margin = max(len(name) for block in blocks for name in block)
    width = max(9, digits + 2)

    def line(name: str, cells: list[str]) -> str:
        return f"{name:>{margin}}  " + " ".join(f"{cell:>{width}}" for cell in cells) + "\n"

    def cells(row: dict[str, float]) -> list[str]:
        scores = [f"{row[title]:.{digits}f}" if title in row else "" for title in _SCORES]
        return [*scores, f"{row['support']:.9g}"]

    tables = ["".join(line(name, cells(row)) for name, row in block.items()) for block in blocks]
    return "\n".join([line("", [*_SCORES, "support"]), *tables])
