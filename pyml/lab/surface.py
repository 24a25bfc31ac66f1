"""What the stage paints behind the points: classes with their boundary, a heat map, or a curve.

A window is `{"x": [low, high], "y": [low, high], "width": …, "height": …}`. The model is asked
at the centre of each pixel, and row 0 is the lowest.
"""

from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.grid import Grid, OnGrid
from pyml.lab.boundary import Strength, trace_boundary
from pyml.lab.fitting import Fit
from pyml.lab.planes import Plane, Slice
from pyml.wrapping import Answers, OnRows

FULL_SCORE = 1.5  # the score at which shading is deepest; an SVM's margin lies at 1
PROJECTED_SIDE = 96  # a projection has no shortcut, so it is painted only this finely


def paint(fit: Fit, plane: Plane, window: dict[str, Any]) -> dict[str, Any]:
    """The reply has its own width and height. If it is `final`, there is no finer one."""
    final = not isinstance(plane, Slice)
    width, height = (PROJECTED_SIDE,) * 2 if final else (window["width"], window["height"])
    xs, ys = centres(window["x"], width), centres(window["y"], height)
    size = {"width": width, "height": height, "final": final}
    if not fit.data.classify and len(plane.axes) == 1:
        return size | {"curve": fit.model.predict(plane.rows_at(xs, xs))}
    answers = answers_on(fit, plane, xs, ys)
    if answers is None:
        return size
    if not fit.data.classify:
        return size | {"values": answers.predict().astype(np.float32)}
    codes = answers.codes().astype(np.uint8)
    shading, depth, strength = _shade(
        answers, fit.model, getattr(fit.recipe.estimator, "threshold", None)
    )
    return size | {
        "codes": codes,
        "depth": depth.astype(np.uint8),
        "boundary": trace_boundary(codes.reshape(height, width), strength).ravel(),
        "shading": shading,
    }


def answers_on(fit: Fit, plane: Plane, xs: Vector, ys: Vector) -> Answers | None:
    """The model's answers at each (x, y) of a grid in the plane, with y changing slowest."""
    pixels = None
    if isinstance(plane, Slice):
        if len(plane.columns) == 2 and all(fit.data.fields[c].is_number for c in plane.columns):
            return OnGrid(fit.recipe.estimator, _prepared_grid(fit, plane, xs, ys))
        (xs, across), (ys, up) = plane.distinct(0, xs), plane.distinct(1, ys)
        pixels = (up[:, None] * len(xs) + across).ravel()
    X = plane.rows_at(np.tile(xs, len(ys)), np.repeat(ys, len(xs)))
    return None if X is None else _Repeated(fit.model, X, pixels)


def centres(span: list[float], count: int) -> Vector:
    low, high = span
    return low + (np.arange(count) + 0.5) * ((high - low) / count)


class _Repeated(OnRows):
    """Answers at a few rows, each standing for many pixels."""

    def __init__(self, model: Any, X: Matrix, pixels: Indices | None) -> None:
        super().__init__(model, X)
        self._pixels = slice(None) if pixels is None else pixels

    def codes(self) -> Indices:
        return OnRows(self.model, self.X).codes()[self._pixels]

    def _call(self, method: str) -> Labels:
        return super()._call(method).T[..., self._pixels].T


def _prepared_grid(fit: Fit, plane: Slice, xs: Vector, ys: Vector) -> Grid:
    """Preparation treats each number alone and keeps its order, so a grid stays a grid."""
    data, transformer = fit.data, fit.recipe.preparation.transformer
    across, up = plane.columns
    if transformer is None:
        filled: Vector = np.where(np.isnan(plane.anchor), data.typical, plane.anchor)
        return Grid(xs, ys, (across, up), filled)
    numbers = data.columns("number", "date")
    anchor: Vector
    anchor, typical = np.asarray(transformer.transform(np.array([plane.anchor, data.typical])))
    for_numbers = getattr(transformer, "named_transformers_", {"numbers": transformer})["numbers"]
    grid = Grid(xs, ys, (numbers.index(across), numbers.index(up)), data.typical[numbers])
    if for_numbers != "passthrough":
        grid = grid.mapped(for_numbers.transform)
    return Grid(
        grid.xs, grid.ys, grid.columns, np.asarray(np.where(np.isnan(anchor), typical, anchor))
    )


def _shade(answers: Answers, model: Any, threshold: float | None) -> tuple[str, Vector, Strength]:
    """What the shading means, its depth from 0 to 255, and the scores that place the boundary."""
    classes = len(model.classes_)
    if classes > 1 and hasattr(model, "predict_proba"):
        p = answers.predict_proba().T
        depth = (p.max(axis=0) - 1 / classes) * (255 / (1 - 1 / classes))
        # Log-probabilities are close to linear across a pixel, however steep the probabilities.
        needed = (
            np.ones(classes) if threshold is None else np.clip([1 - threshold, threshold], 1e-9, 1)
        )
        return "probability", depth, lambda at, code: np.log(p[code, at] / needed[code] + 1e-300)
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
    return np.array([(s - np.delete(scores, c, 0).max(0)) / 2 for c, s in enumerate(scores)])
