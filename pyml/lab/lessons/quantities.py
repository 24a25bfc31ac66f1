"""The values that conditions can name. One that a scene does not have is None."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from pyml.arrays import Mask
from pyml.lab import fitting, stage
from pyml.lab.planes import stage_rows
from pyml.lab.views.context import Context
from pyml.lab.views.registry import find_view
from pyml.lab.views.running import advance
from pyml.lab.views.truth.known import population
from pyml.lab.workbench import Scene, Workbench
from pyml.theory.risks import DETAIL, bayes_risk


class Quantities:
    def __init__(self, bench: Workbench, scene: Scene, module: str | None) -> None:
        self.bench, self.scene, self.module = bench, scene, module
        self.data = bench.dataset(scene)
        self.context = Context(bench, scene, {})
        self.panel = scene.get("panel") or {}

    def value(self, name: str) -> Any:
        head, *path = name.split(".")
        try:
            found = _follow(NAMED[head](self), path)
        except ValueError:  # no fit, truth or view, as may happen while a student draws
            return None
        if isinstance(found, np.ndarray | np.generic):
            found = found.item() if found.size == 1 else None
        if not isinstance(found, str | int | float | list):
            return None
        return math.inf if found == "inf" else found

    @property
    def fit(self) -> fitting.Fit:
        return self.bench.fit(self.scene)

    @cached_property
    def scores(self) -> dict[str, Any]:
        return fitting.evaluate(self.fit)

    @cached_property
    def validated(self) -> dict[str, Any]:
        return fitting.cross_validate(self.scene, self.data)

    def tested(self, among: str, instead: str) -> Any:
        """As above the stage: on the test rows, or by cross-validation if there are none."""
        return self.scores[among]["test"] if self.data.test.any() else self.validated[instead]

    def loss(self, rows: Mask) -> float | None:
        y, predicted = self.data.y[rows], self.fit.predictions[rows]
        losses = y != predicted if self.data.classify else (y - predicted) ** 2
        return float(losses.mean()) if len(y) else None

    @cached_property
    def risk(self) -> float:
        return population(self.context, DETAIL).risk(self.fit.model)

    def expected(self) -> float:
        if self.data.classify:
            return 1 - self.risk
        judge = population(self.context, DETAIL)
        variance = float(judge.target.var()) + judge.noise
        return 1 - self.risk / variance if variance else math.nan

    def of_core(self, name: str) -> Any:
        method = getattr(self.fit.core, name, None)
        return method() if callable(method) else method

    def settings(self) -> dict[str, Any]:
        scale = self.scene.get("scale", self.data.is_table)
        return self.context.params | {"scale": scale}

    def options(self) -> dict[str, Any]:
        defaults = find_view(self.module, self.panel["view"]).defaults if self.module else {}
        return defaults | dict(self.panel.get("options", {}))

    @cached_property
    def answer(self) -> dict[str, Any] | None:
        focus = self.scene.get("focus") or {}
        if "x" in focus and "y" in focus:
            return stage.predict_at(self.bench, self.scene, focus["x"], focus["y"])
        row = focus.get("row", len(self.data.X))
        return self.fit.answer(self.data.X[[row]]) if row < len(self.data.X) else None

    @cached_property
    def figure(self) -> dict[str, Any]:
        """The open view's last figure."""
        if self.module is None:
            raise ValueError("No view is open.")
        name, options = self.panel["view"], self.panel.get("options", {})
        reply = advance(self.bench, self.scene, self.window(), self.module, name, options)
        if reply["figure"] is None:
            raise ValueError(reply["refusal"])
        return dict(reply["figure"])

    def window(self) -> dict[str, Any]:
        """The scene's own, or the points' extent, so that no value depends on the screen."""
        size = {"width": 160, "height": 120}
        if view := self.scene.get("view"):
            return dict(view) | size
        if self.data.is_table:
            rows = stage_rows(self.scene, self.data)
            across, up = rows["first"], rows["targets" if rows["second"] is None else "second"]
        else:
            X = self.data.X
            numbers = np.zeros(1) if self.data.classify else self.data.y
            across, up = X[:, 0], X[:, 1] if X.shape[1] > 1 else numbers
        return {"x": _span(across), "y": _span(up)} | size

    def cells(self) -> list[tuple[Any, ...]]:
        """The rows of the open view's tables, one table after another."""
        tables = [panel for panel in self.figure["panels"] if panel["kind"] == "table"]
        columns = ([column["values"] for column in table["columns"]] for table in tables)
        return [row for each in columns for row in zip(*each, strict=False)]


def _span(values: Any) -> list[float]:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = 0.08 * (high - low) or 1
    return [low - margin, high + margin]


def _follow(value: Any, path: Sequence[str]) -> Any:
    for part in path:
        if isinstance(value, dict):
            value = value.get(part)
        elif part.isdigit() and (isinstance(value, list | tuple) or np.ndim(value)):
            value = value[int(part)] if int(part) < len(value) else None
        else:  # of a model, only what it has learned
            learned = part.endswith("_") and not part.startswith("_")
            value = getattr(value, part, None) if learned else None
    return value


def _unless_none(value: Any, function: Callable[[Any], Any]) -> Any:
    return None if value is None else function(value)


NAMED: dict[str, Callable[[Quantities], Any]] = {
    "train": lambda q: q.scores["scores"]["train"],
    "test": lambda q: q.tested("scores", "score"),
    "cv": lambda q: q.validated["score"],
    "baseline": lambda q: q.tested("baseline", "baseline"),
    "best": lambda q: stage.best_possible(q.bench, q.scene),
    "expected": Quantities.expected,
    "train_loss": lambda q: q.loss(q.data.train),
    "test_loss": lambda q: q.loss(q.data.test),
    "risk": lambda q: q.risk,
    "bayes_risk": lambda q: _unless_none(q.data.truth, bayes_risk),
    "train_points": lambda q: q.data.train.sum(),
    "test_points": lambda q: q.data.test.sum(),
    "added_points": lambda q: len(q.data.X) - (len(q.data.source.X) if q.data.source else 0),
    "removed_points": lambda q: (~q.data.kept).sum(),
    "classes": lambda q: len(set(q.data.training[1].tolist())) if q.data.classify else None,
    "features": lambda q: len(q.data.features),
    "leaves": lambda q: q.of_core("get_n_leaves"),
    "depth": lambda q: q.of_core("get_depth"),
    "support_vectors": lambda q: _unless_none(q.of_core("support_"), len),
    "nonzero": lambda q: _unless_none(q.of_core("coef_"), np.count_nonzero),
    "prediction": lambda q: _follow(q.answer, ["predictions", "0"]),
    "probability": lambda q: _unless_none(_follow(q.answer, ["probabilities", "0"]), max),
    "task": lambda q: q.scene["task"],
    "model": lambda q: q.scene["model"]["name"],
    "view": lambda q: q.panel.get("view"),
    "sentence": lambda q: q.figure["sentence"],
    "cell": Quantities.cells,
    "settings": Quantities.settings,
    "option": Quantities.options,
    "data": lambda q: q.scene["data"],
    "focus": lambda q: q.scene.get("focus"),
    "fitted": lambda q: q.fit.core,
}
