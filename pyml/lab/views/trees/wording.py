"""A tree's questions in the file's names and units, whatever preparation came before it."""

from typing import Any

import numpy as np

from pyml.arrays import Vector
from pyml.lab.fitting import Fit
from pyml.lab.preparation import spell_term
from pyml.lab.views.spelling import spell
from pyml.preprocessing import StandardScaler
from pyml.tree.questions import Questions

MOST_LISTED = 4  # categories in one question


class Wording:
    def __init__(self, fit: Fit, model: Any) -> None:
        """`model` is a decision tree that takes `fit.inputs`."""
        self._fit, self._categories = fit, model.categories_
        transformer = fit.recipe.preparation.transformer
        numbers = getattr(transformer, "named_transformers_", {}).get("numbers", transformer)
        steps = (step for _, step in getattr(numbers, "steps", ()))
        self._scaler: Any = next((step for step in steps if isinstance(step, StandardScaler)), None)

    def name(self, column: int) -> str:
        return spell_term(*self._fit.terms[column])

    def in_units(self, column: int, thresholds: Any) -> Any:
        if self._scaler is None or not self._fit.terms[column][0].is_number:
            return thresholds
        return thresholds * self._scaler.scale_[column] + self._scaler.mean_[column]

    def labels(self, column: int, codes: Vector) -> list[str]:
        return self._fit.terms[column][0].decode(codes)

    def question(
        self, questions: Questions, index: int, *, reverse: bool = False, finer: int = 0
    ) -> str:
        """What holds of the rows that go left; or with `reverse`, right."""
        column, threshold = int(questions.feature[index]), float(questions.threshold[index])
        field, value = self._fit.terms[column]
        if threshold == np.inf:
            return f"{field.name} is {'missing' if reverse else 'known'}"
        if np.isnan(threshold):
            labels = self.labels(column, self._categories[column][questions.left_codes(index)])
            return f"{field.name} is {'not ' * reverse}{either(labels)}"
        if field.kind == "category":  # a 0/1 column for one of its values
            return f"{field.name} is {'not ' * (not reverse)}{value}"
        spelled = self.amount(column, self.in_units(column, threshold), finer)
        return f"{self.name(column)} {'>' if reverse else '≤'} {spelled}"

    def amount(self, column: int, value: float, finer: int = 0) -> str:
        """With enough digits to place it among the column's values, however large those are."""
        field = self._fit.terms[column][0]
        if field.kind == "date":
            from pyml.lab.tables.dates import spell_date

            return spell_date(value)[:10]
        if not field.is_number:
            return spell(value, 3 + finer)
        data = self._fit.data
        values = data.X[:1000, data.fields.index(field)]
        span = np.fmax.reduce(values) - np.fmin.reduce(values)
        decimals = finer + (max(0, 2 - int(np.floor(np.log10(span)))) if span > 0 else 3)
        if not 1e-6 < abs(span) < 1e12:
            return f"{value:.6g}".replace("-", "−")
        # A threshold halfway between two values with few digits keeps its final 5.
        halfway = abs(value - round(value, decimals + 1)) < 1e-9 * span
        return f"{round(value, decimals + halfway) + 0.0:.15g}".replace("-", "−")


def either(labels: list[str]) -> str:
    if len(labels) > MOST_LISTED:
        labels = [*labels[: MOST_LISTED - 1], f"{len(labels) - MOST_LISTED + 1} more"]
    return " or ".join(filter(None, [", ".join(labels[:-1]), labels[-1]]))
