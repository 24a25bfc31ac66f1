"""The requests that run a student's code. The page sends them only to students' workers."""

import ast
import io
import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from types import ModuleType
from typing import Any

from pyml.base import clone
from pyml.lab.catalogue.own import OWN
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import fit_scene
from pyml.lab.own.blame import FILE, in_a_sentence, own_traceback, remember_source
from pyml.lab.own.model import Staged, with_texts
from pyml.lab.workbench import Scene, Workbench

MOST_CHARACTERS = 100_000
MOST_WRITES = 20_000
CUT = "\n… The rest of the output is not shown.\n"


def run(bench: Workbench, scene: Scene, code: str) -> dict[str, Any]:
    """Run it, with its output going to the page. A staged model is fitted once, for its output."""
    data, output = bench.dataset(scene), _Output(import_module("pyml_page").show)
    with redirect_stdout(output), redirect_stderr(output), warnings.catch_warnings():
        warnings.simplefilter("default")
        warnings.showwarning = lambda message, *_: print(f"Warning: {message}")
        try:
            staged = _execute(code, data)
        except BaseException as error:
            return {"staged": None, "traceback": own_traceback(error)}
        if staged is None:
            return {"staged": None, "traceback": None}
        return {"staged": type(staged.template).__name__, "traceback": _try_out(scene, data)}


def replay(bench: Workbench, scene: Scene, code: str) -> None:
    """Give another worker the model that this code staged."""
    data = bench.dataset(scene)
    try:
        _execute(code, data)
    except BaseException as error:
        raise ValueError(in_a_sentence(error, "When it ran again, your code")) from None


def _execute(code: str, data: Dataset) -> Staged | None:
    staged: list[Staged] = []

    def stage(model: Any, *, prepare: bool = True) -> None:
        """Put an object with fit and predict on the stage.

        A table's columns reach it filled and encoded, or with prepare=False just as they are in X.
        """
        _check(model)
        staged.append(Staged(clone(model), prepare))

    # A real module, because dataclasses and pickle look a class's module up by name.
    main = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(main)
    names |= {"stage": stage, "features": data.features}
    for part, (X, y) in {"": data.training, "_test": data.testing}.items():
        names |= {f"X{part}": with_texts(X, data.fields), f"y{part}": y.copy()}
    names |= {"X_train": names["X"], "y_train": names["y"]}
    if "micropip" in code:
        import_module("pyml.lab.own.wheels").confine_micropip()
    remember_source(code)
    try:
        _finish(eval(compile(code, FILE, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names))
    except SystemExit as leaving:
        if leaving.code:
            raise
    if not staged:
        return None
    staged[-1].enter()
    return staged[-1]


def _finish(waiting: Any) -> None:
    """Code with `await` compiles to a coroutine. Nothing else runs here, so it cannot pause."""
    if waiting is None:
        return
    try:
        waiting.send(None)
        waiting.throw(RuntimeError("Here, await works only with micropip.install."))
    except StopIteration:
        pass


def _check(model: Any) -> None:
    if isinstance(model, type):
        raise TypeError(f"stage needs an object, not a class. Write stage({model.__name__}()).")
    for method in ("fit", "predict"):
        if not callable(getattr(model, method, None)):
            name = type(model).__name__
            raise TypeError(f"stage needs fit(X, y) and predict(X), but {name} has no {method}.")


def _try_out(scene: Scene, data: Dataset) -> str | None:
    """The traceback, if the staged model raises. The stage reports any other refusal."""
    own = scene | {"model": {"name": OWN.names[scene["task"]], "params": {}}}
    try:
        fit_scene(own, data).answer(data.training[0][:5])
    except ValueError as error:
        return None if error.__cause__ is None else own_traceback(error.__cause__)
    return None


class _Output(io.TextIOBase):
    """Sends each write at once, since the code may never end. Past a limit it sends no more."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show, self._room, self._writes = show, MOST_CHARACTERS, 0

    def write(self, text: str) -> int:
        if self._room >= 0:
            self._show(text[: self._room])
            self._writes += 1
            self._room = self._room - len(text) if self._writes < MOST_WRITES else -1
            if self._room < 0:
                self._show(CUT)
        return len(text)
