"""The requests for one case that is typed in."""

from typing import Any

import numpy as np

from pyml.lab.dataset import Dataset
from pyml.lab.sheet.new_cells import column_like, read_feature
from pyml.lab.sheet.sheet import spell
from pyml.lab.tables.dates import spell_date
from pyml.lab.tables.spelling import quote
from pyml.lab.workbench import Scene, Workbench

_MOST_LISTED = 500  # labels in a menu


def form(bench: Workbench, scene: Scene, row: int | None) -> list[dict[str, Any]]:
    """A field for each feature, holding this row's value or else a typical one."""
    data = bench.dataset(scene)
    row = row if row is not None and row < len(data.X) else None
    return [
        {
            "name": field.name,
            "kind": field.kind,
            "labels": field.labels
            if field.kind == "category" and len(field.labels) <= _MOST_LISTED
            else None,
            "text": _starting_text(data, place, row),
        }
        for place, field in enumerate(data.fields)
    ]


def answer(bench: Workbench, scene: Scene, texts: list[str]) -> dict[str, Any]:
    """The prediction, unless a field cannot be read. `remarks` has a sentence or None for each."""
    fit = bench.fit(scene)
    data = fit.data
    if len(texts) != len(data.fields):
        raise ValueError(f"The model needs {len(data.fields)} values, not {len(texts)}.")
    readings = [read_feature(data, i, [" ".join(text.split())]) for i, text in enumerate(texts)]
    remarks: list[str | None] = [None] * len(texts)
    for place, (field, reading) in enumerate(zip(data.fields, readings, strict=True)):
        if reading.unreadable[0]:
            remarks[place] = f"{quote(texts[place])} is not a {field.kind}."
        elif reading.unseen[0]:
            remarks[place] = "No training row has this value."
    invalid = [bool(reading.unreadable[0]) for reading in readings]
    X = np.array([reading.values for reading in readings]).T
    return {
        "remarks": remarks,
        "invalid": invalid,
        "answer": None if any(invalid) else fit.answer(X),
    }


def _starting_text(data: Dataset, place: int, row: int | None) -> str:
    field = data.fields[place]
    value = float(data.typical[place] if row is None else data.X[row, place])
    if value != value or not (field.is_number or field.labels):
        return ""
    if not field.is_number:
        return field.labels[int(value)]
    like = column_like(data, field.name)
    if field.kind == "date":
        return spell_date(value)[: 10 if row is None else None]
    if row is None:
        value = float(round(value)) if like.rows and like.is_whole else float(spell(value, 4))
    return spell(value).replace(".", like.mark)
