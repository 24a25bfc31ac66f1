"""The requests that fill the grid. A row is named by its place in the dataset, however sorted.

With `fitted` false they never touch the model, so they work while it fails or is being fitted.
"""

from typing import Any

import numpy as np

from pyml.arrays import Indices, Mask, Vector
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import Fit
from pyml.lab.sheet.outcomes import predict_in_blocks
from pyml.lab.sheet.sheet import PointSheet, Sheet, TableSheet, keys_of, sheet_for
from pyml.lab.workbench import Scene, Workbench

USES = ("train", "test", "no target", "erased", "unused")
_SAMPLE = 20  # rows that decide a column's width


def outline(
    bench: Workbench, scene: Scene, fitted: bool, show: str, sort: int | str | None, falling: bool
) -> dict[str, Any]:
    """The columns, and the rows to show in their order.

    `sort` is a column's place, or "use", "prediction" or "figure". Missing values come last.
    """
    sheet, fit = sheet_for(bench, scene), bench.fit(scene) if fitted else None
    uses = _uses(bench, scene, sheet)
    groups = {name: uses == USES.index(name) for name in USES[:3]}
    groups["all"] = np.ones(sheet.rows, dtype=bool)
    if fit and fit.data.classify:
        groups["mistakes"] = _mistakes(fit)
    rows = np.flatnonzero(groups.get(show, []))

    if isinstance(sort, int):
        keys = sheet.sort_keys(sort)[rows]
    elif sort == "use":
        keys = uses[rows].astype(np.float64)
    elif fit and sort == "prediction":
        keys = keys_of(fit.predictions[rows])
    elif fit and sort == "figure":
        keys = _figures(fit, rows)
    else:
        keys = rows.astype(np.float64)
    return {
        "columns": _describe(sheet, scene),
        "order": rows[np.argsort(-keys if falling else keys, kind="stable")],
        "counts": {name: int(group.sum()) for name, group in groups.items()},
    }


def window(
    bench: Workbench, scene: Scene, fitted: bool, rows: list[int], start: int, stop: int
) -> list[dict[str, Any]]:
    """For each row that exists, its target, its cells from `start` to `stop`, and its outcome."""
    sheet = sheet_for(bench, scene)
    rows = [row for row in rows if row < sheet.rows]
    places = [0, *range(start, min(stop, len(sheet.names)))]
    cells = zip(*(sheet.cells(place, rows) for place in places), strict=True)
    uses = _uses(bench, scene, sheet)
    lines: list[dict[str, Any]] = [
        {"row": row, "use": USES[uses[row]], "target": target, "cells": others}
        for row, (target, *others) in zip(rows, cells, strict=True)
    ]
    if isinstance(sheet, PointSheet):
        for line, place in zip(lines, _places(sheet.data)[rows].tolist(), strict=True):
            line["place"] = place
    if fitted and rows:
        fit, chosen = bench.fit(scene), np.array(rows, dtype=np.intp)
        outcomes = fit.predictions[chosen], _figures(fit, chosen), _mistakes(fit, chosen)
        for line, *outcome in zip(lines, *(each.tolist() for each in outcomes), strict=True):
            line |= dict(zip(("prediction", "figure", "wrong"), outcome, strict=True))
    return lines


def row_at(bench: Workbench, scene: Scene, x: float, y: float) -> int | None:
    """The example's or drawn point that is at this place on the stage."""
    data = bench.dataset(scene)
    found = np.flatnonzero(data.kept & (_places(data) == [x, y]).all(axis=1))
    return int(found[0]) if len(found) else None


def _places(data: Dataset) -> Vector:
    up = np.zeros(len(data.X)) if data.classify else data.y
    return np.column_stack([data.X[:, :2], up])[:, :2]


def _describe(sheet: Sheet, scene: Scene) -> list[dict[str, Any]]:
    names = sheet.names
    used = {names[0], *scene["data"]["features"]} if isinstance(sheet, TableSheet) else set(names)

    def letters(place: int) -> int:
        if isinstance(sheet, PointSheet):
            return 10
        return max(map(len, sheet.columns[place].cells[:2000].split("\n", _SAMPLE)[:_SAMPLE]))

    return [
        {
            "name": name,
            "ignored": name not in used,
            "numeric": sheet.is_number(place),
            "letters": letters(place),
        }
        for place, name in enumerate(names)
    ]


def _uses(bench: Workbench, scene: Scene, sheet: Sheet) -> Indices:
    """Each row's position in USES."""
    try:
        data = bench.dataset(scene)
    except ValueError:  # the target does not suit the task, and the stage says so
        return np.full(sheet.rows, USES.index("unused"), dtype=np.intp)
    return bench.remembered(
        "uses", data, lambda: np.select([data.train, data.test, data.kept], [0, 1, 2], 3)
    )


def _mistakes(fit: Fit, rows: Indices | slice = slice(None)) -> Mask:
    data = fit.data
    judged = (data.train[rows] | data.test[rows]) & data.classify
    return np.asarray(judged & (fit.predictions[rows] != data.y[rows]))


def _figures(fit: Fit, rows: Indices) -> Vector:
    """The probability of each row's predicted class, or its residual. NaN if there is none."""
    data, predicted = fit.data, fit.predictions[rows]
    if not data.classify:
        return np.asarray(data.y[rows] - predicted)
    if not len(rows) or not hasattr(fit.model, "predict_proba"):
        return np.full(len(rows), np.nan)
    shares = predict_in_blocks(fit.model.predict_proba, data.X[rows])
    return np.asarray(shares[np.arange(len(rows)), np.searchsorted(fit.model.classes_, predicted)])
