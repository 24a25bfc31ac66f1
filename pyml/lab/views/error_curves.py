"""Charts of error against a model's size."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml.arrays import Labels, Vector
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import Fit
from pyml.lab.views import Axis, Line, Mark, Points
from pyml.lab.views.sampling import some_of
from pyml.lab.views.spelling import short

MOST_JUDGED = 3000


def error_axis(data: Dataset, **rest: Any) -> Axis:
    if data.classify:
        return Axis("Error rate", zero=True, format="percent", **rest)
    return Axis("Mean squared error", zero=True, **rest)


def spell_error(data: Dataset, error: float) -> str:
    return f"{error:.1%}" if data.classify else short(error)


def train_and_test(fit: Fit, measure: Callable[[Any, Labels], Vector]) -> dict[str, Vector]:
    """`measure(inputs, y)` on the training rows, and on the test rows if there are any."""
    found = {}
    for part, (X, y) in {"train": fit.data.training, "test": fit.data.testing}.items():
        if len(rows := some_of(len(y), MOST_JUDGED)):
            found[part] = measure(fit.inputs(X[rows]), y[rows])
    return found


def judged_note(data: Dataset) -> str:
    if max(len(data.training[1]), len(data.testing[1])) <= MOST_JUDGED:
        return ""
    return f" Measured on at most {MOST_JUDGED:,} rows of each kind."


def curves(x: Any, errors: dict[str, Vector]) -> list[Mark]:
    marks: list[Mark] = []
    for part, values in errors.items():
        style: dict[str, Any] = {"color": part, "name": "Training" if part == "train" else "Test"}
        marks.append(curve(x, values, **style))
    return marks


def curve(x: Any, values: Vector, **style: Any) -> Mark:
    """A line, or a point where there is only one value."""
    return Line(x, values, **style) if np.size(values) > 1 else Points(x, values, **style)
