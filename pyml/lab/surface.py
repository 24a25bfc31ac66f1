"""What the stage paints behind the points: a shaded image with its boundary, or a curve.

A window is `{"x": [low, high], "y": [low, high], "width": …, "height": …}`. The model is asked
at the centre of each pixel, and row 0 is the lowest.
"""

from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.grid import Grid, OnGrid
from pyml.lab.boundary import Strength, trace_boundary
from pyml.lab.fitting import Fit

FULL_SCORE = 1.5  # the score at which shading is deepest; an SVM's margin lies at 1


def paint(fit: Fit, window: dict[str, Any]) -> dict[str, Any]:
    xs = _centres(window["x"], window["width"])
    if not fit.classify:
        return {"curve": fit.model.predict(_along_first_column(fit, xs))}
    ys = _centres(window["y"], window["height"])
    answers = OnGrid(fit.model, Grid(xs, ys, anchor=fit.means)) if len(fit.means) > 1 else None
    source: Any = answers or _Stripes(fit.model, xs, len(ys))
    codes = source.codes().astype(np.uint8)
    shading, depth, strength = _shade(source, fit.model)
    return {
        "codes": codes,
        "depth": depth.astype(np.uint8),
        "boundary": trace_boundary(codes.reshape(len(ys), len(xs)), strength).ravel(),
        "shading": shading,
    }


class _Stripes:
    """`OnGrid` for a model of one column, whose answers do not change with height."""

    def __init__(self, model: Any, xs: Vector, height: int) -> None:
        self.model, self._X = model, xs[:, None]
        self._column = np.tile(np.arange(len(xs)), height)

    def codes(self) -> Indices:
        codes: Indices = np.searchsorted(self.model.classes_, self.model.predict(self._X))
        return codes[self._column]

    def predict_proba(self) -> Matrix:
        return np.asarray(self.model.predict_proba(self._X)[self._column])

    def decision_function(self) -> Matrix:
        return np.asarray(self.model.decision_function(self._X)[self._column])


def _shade(answers: Any, model: Any) -> tuple[str, Vector, Strength]:
    """What the shading means, its depth from 0 to 255, and the scores that place the boundary."""
    classes = len(model.classes_)
    if classes > 1 and hasattr(model, "predict_proba"):
        p = answers.predict_proba().T
        depth = (p.max(axis=0) - 1 / classes) * (255 / (1 - 1 / classes))
        # Log-probabilities are close to linear across a pixel, however steep the probabilities.
        return "probability", depth, lambda at, code: np.log(p[code, at] + 1e-300)
    if classes > 1 and hasattr(model, "decision_function"):
        s = _leads(answers.decision_function())
        depth = s.max(axis=0).clip(0, FULL_SCORE) * (255 / FULL_SCORE)
        return "score", depth, lambda at, code: s[code, at]
    return "class", np.full(len(answers.codes()), 160.0), lambda at, code: np.zeros(len(at))


def _leads(decision: Matrix) -> Matrix:
    """Half of each class's lead over its closest rival, (classes, pixels)."""
    if decision.ndim == 1:
        return np.array([-decision, decision])
    scores = np.ascontiguousarray(decision.T)
    return np.array([s - np.delete(scores, c, 0).max(axis=0) for c, s in enumerate(scores)]) / 2


def _centres(span: list[float], count: int) -> Vector:
    low, high = span
    return low + (np.arange(count) + 0.5) * ((high - low) / count)


def _along_first_column(fit: Fit, xs: Vector) -> Matrix:
    X = np.tile(fit.means, (len(xs), 1))
    X[:, 0] = xs
    return X
