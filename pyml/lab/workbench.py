"""What one worker remembers between requests: the latest table, rows and fit.

Each is worked out from the scene when first asked for, so a request can go to any worker.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from pyml.exceptions import PymlWarning
from pyml.lab.dataset import Dataset, assemble
from pyml.lab.fitting import Fit, fit_scene
from pyml.lab.sources import Source, sample_example

if TYPE_CHECKING:
    from pyml.lab.tables import Table

# Validated by the page, with its defaults filled in: see docs/scenes.md.
Scene: TypeAlias = dict[str, Any]
_Value = TypeVar("_Value")

_EXAMPLE = ("generator", "n", "noise", "seed", "blobs", "priors", "curve")
_TABLE = ("table", "reading", "kinds")
_ROWS = (*_TABLE, "target", "features", "edits", "test", "classes")


class Workbench:
    def __init__(self) -> None:
        self._latest: dict[str, tuple[object, Any]] = {}
        self._file: Table | None = None

    def remembered(self, slot: str, key: object, make: Callable[[], _Value]) -> _Value:
        """`make()`, unless this slot already holds its result for an equal key."""
        if slot not in self._latest or self._latest[slot][0] != key:
            self._latest.pop(slot, None)  # so that two large results are never held at once
            self._latest[slot] = key, make()
        value: _Value = self._latest[slot][1]
        return value

    def open(self, table: str, cells: Any, header_row: int | None) -> None:
        """Read a file's cells, or a built-in table. It replaces the one held before."""
        from pyml.lab import tables

        cells = cells or tables.builtin_cells(table.removeprefix("builtin:"))
        self._file = tables.read_table(cells, header_row)

    def table(self, data: dict[str, Any]) -> "Table":
        """The open table with the scene's kinds of column, but not its edits."""
        if (file := self._file) is None:
            raise ValueError("No table is open.")
        kinds = data.get("kinds")
        return self.remembered(
            "table", (file, kinds), lambda: file.with_kinds(kinds) if kinds else file
        )

    def dataset(self, scene: Scene) -> Dataset:
        source = self._source(scene)
        key = source, scene["task"], scene["data"], scene["testShare"]
        return self.remembered("dataset", key, lambda: assemble(scene, source))

    def fit(self, scene: Scene) -> Fit:
        return self.fit_and_notices(scene)[0]

    def fit_and_notices(self, scene: Scene) -> tuple[Fit, list[str]]:
        data = self.dataset(scene)

        def make() -> tuple[Fit, list[str]]:
            with collecting() as notices:
                return fit_scene(scene, data), notices

        return self.remembered("fit", (data, scene["model"], scene.get("scale")), make)

    def _source(self, scene: Scene) -> Source | None:
        data, share = scene["data"], scene["testShare"]
        if "generator" in data:
            key = share, *map(data.get, _EXAMPLE)
            return self.remembered("source", key, lambda: sample_example(data, share))
        if "table" not in data:
            return None
        from pyml.lab.table_source import table_source

        table = self.table(data)
        key = table, scene["task"], share, *map(data.get, _ROWS)
        return self.remembered("source", key, lambda: table_source(scene, table))


@contextmanager
def collecting() -> Iterator[list[str]]:
    """A list that, once the block ends, holds each of pyml's warnings from it once."""
    notices: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PymlWarning)
        yield notices
    notices += dict.fromkeys(str(w.message) for w in caught if isinstance(w.message, PymlWarning))
