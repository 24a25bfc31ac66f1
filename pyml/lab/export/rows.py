"""The scene's rows as named columns, with one more that says which are for testing."""

from typing import Any

import numpy as np

from pyml.arrays import Mask, Vector
from pyml.lab.dataset import Dataset
from pyml.lab.tables import Column
from pyml.lab.tables.dates import spell_date
from pyml.lab.workbench import Scene, Workbench


def columns(bench: Workbench, scene: Scene) -> dict[str, Any]:
    """Every row that is not erased. For a table, that includes the columns the model ignores."""
    data = bench.dataset(scene)
    if data.source and data.source.table:
        names = [column.name for column in data.source.table.columns]
        values = [_cells(column, data.kept) for column in data.source.table.columns]
    else:
        names = [*data.features, data.target]
        values = [*data.X[data.kept].T, data.y[data.kept].tolist()]
    return {"names": [*names, split_name(names)], "columns": [*values, split_of(data, data.kept)]}


def split_name(taken: list[str]) -> str:
    name = "split"
    while name in taken:
        name += "_"
    return name


def split_of(data: Dataset, rows: Mask) -> list[str]:
    """A row with no target is in neither part."""
    return list(np.array(["", "train", "test"])[(data.train + 2 * data.test)[rows]].tolist())


def spell_dates(years: Vector) -> list[str | None]:
    spelled = {year: spell_date(year) for year in set(years[years == years].tolist())}
    return [spelled.get(year) for year in years.tolist()]


def _cells(column: Column, rows: Mask) -> Any:
    if column.numbers is not None and column.kind == "date":
        return spell_dates(column.numbers[rows])
    if column.numbers is not None and column.kind == "number":
        return column.numbers[rows]
    if column.kind == "category":
        labels, codes = column.as_classes()
        return np.array([*labels, None], dtype=object)[codes[rows]]
    return np.array(column.texts(), dtype=object)[rows]
