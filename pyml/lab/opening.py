"""The requests that open a table and choose how to start on it."""

from typing import Any

from pyml.lab import tables
from pyml.lab.dataset import Dataset
from pyml.lab.recipes import entry_of
from pyml.lab.workbench import Scene, Workbench


def open_table(bench: Workbench, table: str, cells: Any, header_row: int | None) -> None:
    bench.open(table, cells, header_row)


def names(bench: Workbench, data: dict[str, Any]) -> list[str]:
    return [column.name for column in bench.table(data).columns]


def describe(bench: Workbench, data: dict[str, Any]) -> dict[str, Any]:
    table = bench.table(data)
    return {
        "columns": tables.describe(table),
        "rows": table.rows,
        "headerRow": table.header_row,
        "notices": table.notices,
    }


def suggest(
    bench: Workbench, data: dict[str, Any], task: Any = None, target: str | None = None
) -> dict[str, Any]:
    """A first choice of task, target, features and axes."""
    builtin = tables.BUILTIN_TABLES.get(data["table"].removeprefix("builtin:"))
    if builtin and target is None and task in (None, builtin.task):
        task, target = builtin.task, builtin.target
    chosen = tables.suggest(bench.table(data), task, target)
    return {name: getattr(chosen, name) for name in ("task", "target", "features", "axes")}


def suggest_model(bench: Workbench, scene: Scene, keep: bool) -> str:
    """The scene's own model if it is to be kept and suits the table; else a quick, sound one."""
    data, entry = bench.dataset(scene), entry_of(scene)
    if keep and entry.needs in (None, *data.traits()) and data.train.sum() <= entry.quick_rows:
        return str(scene["model"]["name"])
    return _first_model(data)


def _first_model(data: Dataset) -> str:
    texts = len(data.columns("text"))
    if data.classify:
        return "MultinomialNB" if texts == len(data.fields) else "LogisticRegression"
    terms = sum(len(each.labels) or 1 for each in data.fields)
    return "Ridge" if texts or 5 * terms > data.train.sum() else "LinearRegression"
