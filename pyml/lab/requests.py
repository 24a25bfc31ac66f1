"""What the page can ask of one worker, and the little that the worker remembers between requests.

A scene arrives validated, with its defaults filled in. A `ValueError` carries a sentence for
the user.
"""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from pyml import progress
from pyml.exceptions import PymlWarning
from pyml.lab import fitting
from pyml.lab.dataset import assemble
from pyml.lab.sources import Source, read_source
from pyml.lab.surface import paint

if TYPE_CHECKING:
    from pyml.lab.tables import Table

_SOURCE_FIELDS = ("generator", "n", "noise", "seed", "table", "target", "features")


class Lab:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}
        self._source: tuple[list[Any], Source] | None = None
        self._fit: fitting.Fit | None = None

    def open_table(self, id: str, cells: Any) -> None:
        """Read a file's cells. They replace the table held before."""
        from pyml.lab.tables import read_table  # most visits open no file

        self._tables = {id: read_table(cells)}

    def suggest(self, table: str, task: Any = None, target: str | None = None) -> dict[str, Any]:
        """A first choice of task, target and columns."""
        from pyml.lab.tables import suggest

        chosen = suggest(self._tables[table], task, target)
        return dict(zip(("task", "target", "features"), chosen, strict=True))

    def columns(self, table: str) -> list[dict[str, Any]]:
        return [
            {"name": column.name, "kind": column.kind, "distinct": column.distinct}
            for column in self._tables[table].columns
        ]

    def rows(self, scene: dict[str, Any]) -> dict[str, Any] | None:
        """The source's points, for the stage to draw."""
        source = self._source_of(scene)
        return source.for_stage() if source else None

    def fit(self, scene: dict[str, Any], window: dict[str, Any]) -> dict[str, Any]:
        """Fit, score and paint. If the model refuses, `error` says why and the rest still holds."""
        self._fit = None
        data = assemble(scene, self._source_of(scene))
        listed = len(scene["data"].get("X", []))
        notices = data.notices()
        result = {
            "rows": data.rows,
            "features": data.features,
            "target": data.target,
            "counts": {"train": int(data.train.sum()), "test": int(data.test.sum())},
            "heldOut": data.test[len(data.test) - listed :].nonzero()[0].tolist(),
            "traits": data.traits(),
            "notices": notices,
        }
        try:
            with _collecting(notices):
                with progress.part(0, 0.7):
                    fit = fitting.fit_scene(scene, data)
                with progress.part(0.7, 0.85):
                    scored = fitting.evaluate(fit, data)
                with progress.part(0.85, 1):
                    surface = paint(fit, window)
        except ValueError as error:
            return result | {"error": str(error)}
        if len(scored["classes"]) == 1:
            notices.append("There is one class, so it is predicted everywhere. Add a second.")
        self._fit = fit
        return result | scored | {"surface": surface, "error": None}

    def surface(self, window: dict[str, Any]) -> dict[str, Any]:
        with _collecting([]):
            return paint(self._fitted(), window)

    def predict(self, X: Any) -> dict[str, Any]:
        with _collecting([]):
            return self._fitted().answer(X)

    def cross_validate(self, scene: dict[str, Any]) -> dict[str, Any]:
        with _collecting([]):
            return fitting.cross_validate(scene, assemble(scene, self._source_of(scene)))

    def _fitted(self) -> fitting.Fit:
        if self._fit is None:
            raise ValueError("No model is fitted.")
        return self._fit

    def _source_of(self, scene: dict[str, Any]) -> Source | None:
        data, task, share = scene["data"], scene["task"], scene["testShare"]
        if "generator" not in data and "table" not in data:
            return None
        key = [task, share, *map(data.get, _SOURCE_FIELDS)]
        if self._source is None or self._source[0] != key:
            table = self._tables[data["table"]] if "table" in data else None
            self._source = key, read_source(task, data, share, table)
        return self._source[1]


@contextmanager
def _collecting(notices: list[str]) -> Iterator[None]:
    """Add pyml's warnings to `notices`, each once."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PymlWarning)
        yield
    notices.extend(
        dict.fromkeys(str(w.message) for w in caught if isinstance(w.message, PymlWarning))
    )


_lab = Lab()
REQUESTS: dict[str, Callable[..., Any]] = {
    name: getattr(_lab, name) for name in vars(Lab) if not name.startswith("_")
}
