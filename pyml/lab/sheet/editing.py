"""What was typed or pasted in the grid, as values that a scene can hold."""

import math
from typing import Any

import numpy as np

from pyml.lab.sheet.new_cells import known_labels, number_column
from pyml.lab.sheet.sheet import PointSheet, TableSheet, sheet_for
from pyml.lab.table_source import MOST_CLASSES
from pyml.lab.tables import Column
from pyml.lab.tables.spelling import NO_VALUE, quote
from pyml.lab.workbench import Scene, Workbench

_LARGEST = 1e100  # the most that a scene holds


def read(
    bench: Workbench, scene: Scene, rows: list[int | None], start: int, texts: list[list[str]]
) -> dict[str, Any]:
    """Read a block of cells that begins at the column `start`. A row of None is a new one.

    A table gets its `edits`, and other data its changed `points`. One bad cell refuses them all.
    """
    sheet = sheet_for(bench, scene)
    width, room = max(map(len, texts)), len(sheet.names) - start
    if width > room:
        raise ValueError(
            f"Those cells span {width:,} columns, but there is room here for {room:,}. "
            "Start further left, or copy fewer."
        )
    fresh = iter(range(sheet.rows, sheet.rows + len(rows)))
    cells = {
        next(fresh) if row is None else row: dict(enumerate(map(str.strip, line), start))
        for row, line in zip(rows, texts, strict=True)
    }
    if isinstance(sheet, TableSheet):
        return {"rows": list(cells), "edits": _edits(sheet, scene, cells)}
    return {
        "points": [_point(sheet, row, line) for row, line in cells.items()],
        **identify(bench, scene, None),
    }


def identify(bench: Workbench, scene: Scene, row: int | None) -> dict[str, Any]:
    """How a scene names a row that is not a table's, and which listed points are for testing."""
    sheet = PointSheet(bench.dataset(scene))
    return {
        "point": None if row is None else _name(sheet, row),
        "firstListed": sheet.first_listed,
        "heldOut": np.flatnonzero(sheet.data.test[sheet.first_listed :]).tolist(),
    }


def _name(sheet: PointSheet, row: int) -> dict[str, Any]:
    source = sheet.data.source
    if source and row < sheet.first_listed:
        return {"listed": False, "id": int(source.ids[row])}
    return {"listed": True, "id": row - sheet.first_listed}


def _edits(sheet: TableSheet, scene: Scene, cells: dict[int, dict[int, str]]) -> list[Any]:
    edits = [
        (row, sheet.columns[place].name, _value(sheet.columns[place], text))
        for row, line in cells.items()
        for place, text in line.items()
    ]
    targets = [edit for edit in edits if edit[1] == sheet.target and edit[2] is not None]
    if targets and scene["task"] == "classification":
        classes = sheet.table.with_edits(targets).column(sheet.target).distinct
        if classes > max(MOST_CLASSES, sheet.columns[0].distinct):
            raise ValueError(
                f"That would give {quote(sheet.target)} {classes} classes, and the limit is "
                f"{MOST_CLASSES}. Use the classes that it has."
            )
    return edits


def _value(column: Column, text: str) -> float | str | None:
    if column.numbers is None:
        return text or None
    number = column.read_number(text)
    if abs(number) > _LARGEST:
        raise ValueError(f"{quote(text)} is too large. The limit is {_LARGEST:g}.")
    return None if math.isnan(number) else number


def _point(sheet: PointSheet, row: int, line: dict[int, str]) -> dict[str, Any]:
    """The whole point once changed. A new one starts from typical values."""
    data, known = sheet.data, row < sheet.rows
    first = data.y[:1].tolist() or ["A" if data.classify else 0.0]
    values = [*(data.y[row : row + 1].tolist() or first), *(data.X[row] if known else data.typical)]
    for place, text in line.items():
        if place == 0 and text in NO_VALUE - {"-"}:
            raise ValueError(f"A point needs its {quote(data.target)}. To drop it, erase the row.")
        if place == 0 and data.classify and isinstance(values[0], str | bool):
            values[0] = known_labels(np.unique(data.y).tolist(), [text])[0]
        else:
            values[place] = _value(number_column(sheet.names[place]), text)
    test = known and bool(data.test[row])
    return {**_name(sheet, row), "test": test, "label": values[0], "values": values[1:]}
