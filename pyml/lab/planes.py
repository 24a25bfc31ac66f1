"""The plane that the stage shows: a slice along one or two columns, or a projection.

A plane gives each row a place, and each place a row at which the model can be asked.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.lab.dataset import Dataset


class Plane(Protocol):
    @property
    def axes(self) -> list[dict[str, Any]]:
        """The name and kind of each axis, with a category's labels."""

    def places(self, X: Matrix) -> Matrix:
        """(axes, rows)."""

    def rows_at(self, xs: Vector, ys: Vector) -> Matrix | None:
        """The row at each of these places, or None if a place does not amount to a row."""


@dataclass(frozen=True, eq=False)
class Slice:
    data: Dataset
    columns: list[int]
    anchor: Vector  # the other columns' values

    @property
    def axes(self) -> list[dict[str, Any]]:
        fields = (self.data.fields[column] for column in self.columns)
        return [{"name": each.name, "kind": each.kind, "labels": each.labels} for each in fields]

    def places(self, X: Matrix) -> Matrix:
        return X[:, self.columns].T

    def rows_at(self, xs: Vector, ys: Vector) -> Matrix:
        X = np.tile(self.anchor, (len(xs), 1))
        for axis, values in enumerate((xs, ys)[: len(self.columns)]):
            X[:, self.columns[axis]] = self._snapped(axis, values)
        return X

    def distinct(self, axis: int, values: Vector) -> tuple[Vector, Indices]:
        """The positions along an axis that differ to the model, and which of them each value is."""
        if axis == len(self.columns):
            return values[:1], np.zeros(len(values), dtype=np.intp)
        distinct, which = np.unique(self._snapped(axis, values), return_inverse=True)
        return distinct, which

    def _snapped(self, axis: int, values: Vector) -> Vector:
        """A category lies at a whole number, and owns the band around it."""
        each = self.data.fields[self.columns[axis]]
        return values if each.is_number else np.rint(values).clip(0, len(each.labels) - 1)


def plane_for(scene: dict[str, Any], data: Dataset) -> Plane:
    axes = scene.get("axes") if data.is_table else None
    plottable = data.columns("number", "date") + data.columns("category")
    if isinstance(axes, str) or not plottable:
        from pyml.lab.projection import project

        return project(data, "lda" if axes == "lda" and data.classify else "pca")
    columns = [
        column for name in axes or () for column in plottable if data.features[column] == name
    ]
    if not columns:
        columns = plottable[:2]
    row = scene.get("focus", {}).get("row")
    through_row = data.is_table and row is not None and 0 <= row < len(data.X)
    return Slice(data, columns, data.X[row] if through_row else data.typical)


def stage_rows(scene: dict[str, Any], data: Dataset) -> dict[str, Any]:
    """The source's points, for the stage to draw. NaN is a missing place or target."""
    source, plane = data.source, plane_for(scene, data)
    assert source is not None
    shown = source.shown
    first, *second = plane.places(source.X[shown])
    targets = source.y[shown]
    if source.classes:
        codes = {label: code for code, label in enumerate(source.classes)}
        targets = np.array([codes.get(label, np.nan) for label in targets.tolist()])
    return {
        "ids": source.ids[shown].astype(np.int32),
        "first": first,
        "second": second[0] if second else None,
        "targets": targets.astype(np.float64),
        "test": source.test[shown].astype(np.uint8),
        "axes": plane.axes,
        "classes": source.classes,
        "total": len(source.X),
        "count": source.rows - source.added,
    }


def focused_row(scene: dict[str, Any], data: Dataset, window: dict[str, Any]) -> Matrix:
    """The row that the user singled out, (1, columns); before any click, one near the middle."""
    focus, plane = scene.get("focus", {}), plane_for(scene, data)
    row = focus.get("row") if 0 <= focus.get("row", -1) < len(data.X) else None
    if "x" not in focus and row is not None:
        return data.X[[row]]
    x, y = (focus.get(axis, 0.45 * window[axis][0] + 0.55 * window[axis][1]) for axis in "xy")
    X = plane.rows_at(np.array([x], float), np.array([y], float))
    return data.X[[row or 0]] if X is None else X
