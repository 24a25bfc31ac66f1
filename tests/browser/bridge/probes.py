"""Stands in for pyml.lab.requests inside the browser, to try the bridge by itself."""

import os
import time
from importlib import import_module
from pathlib import Path

import numpy as np

import pyml
from pyml import progress


def describe(array):
    array += 1  # Requests may write to their arguments.
    return {"dtype": array.dtype.name, "shape": array.shape, "sum": array.sum()}


def work(seconds):
    start = time.monotonic()
    while (share := (time.monotonic() - start) / seconds) < 1:
        progress.report(share)
    return "done"


def fail(message):
    raise ValueError(message)


def recurse():
    class Endless:
        def __getattr__(self, name):
            return self.again

    return Endless().start


def import_all_of_pyml():
    folder = Path(pyml.__file__).parent
    modules = [path.relative_to(folder.parent).with_suffix("") for path in folder.rglob("[!_]*.py")]
    return [import_module(".".join(module.parts)).__name__ for module in modules]


REQUESTS = {
    "echo": lambda **arguments: arguments,
    "describe": describe,
    "work": work,
    "fail": fail,
    "recurse": recurse,
    "crash": os.abort,
    "import": lambda name: import_module(name).__name__,
    "import all of pyml": import_all_of_pyml,
    "evaluate": lambda expression: eval(expression, {"np": np}),
}
