"""Stands in for pyml.lab.requests inside the browser, to try the bridge by itself."""

import os
import pkgutil
import time
from importlib import import_module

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
    names = [module.name for module in pkgutil.walk_packages(pyml.__path__, "pyml.")]
    return [import_module(name).__name__ for name in names if not name.endswith("__main__")]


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
