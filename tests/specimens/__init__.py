"""Small instances of every estimator, for the suites that run over all of them.

Each module in this folder lists one family's as `SPECIMENS`. A model in the page's catalogue that
none of them lists is taken with its defaults.
"""

import pkgutil
from dataclasses import dataclass, field
from importlib import import_module

import numpy as np
import pytest

from pyml.base import clone, is_classifier
from pyml.lab.catalogue import MODELS

# The names of scikit-learn's checks that integer weights equal repeated rows.
WEIGHT_CHECKS = [f"check_sample_weight_equivalence_on_{kind}_data" for kind in ("dense", "sparse")]


@dataclass
class Specimen:
    model: object
    # scikit-learn's checks that do not apply, each with the reason.
    exempt: dict = field(default_factory=dict)
    # Why integer weights differ from repeated rows, if they do.
    weights_differ: str = ""
    # Whether pyml.grid must have a shortcut for it.
    shortcut: bool = False
    # Whether its predictions must not depend on a column's unit and origin.
    unit_free: bool = False
    # What it takes: any "numbers", non-negative whole "counts", or "text".
    takes: str = "numbers"
    # Whether it takes only two classes.
    binary: bool = False

    def fresh(self):
        return clone(self.model)

    def data(self, rows=60, columns=3, classes=3, seed=0):
        """X and y that this specimen can learn from."""
        rng = np.random.default_rng(seed)
        classes = min(classes, 2) if self.binary else classes
        codes = np.arange(rows) % classes
        X = 1.5 * rng.normal(size=(classes, columns))[codes] + rng.normal(size=(rows, columns))
        if self.takes == "counts":
            X = np.round(np.abs(X))
        if is_classifier(self.model) or not hasattr(self.model, "predict"):
            return X, codes
        return X, X @ rng.normal(size=columns) + np.sin(X[:, 0]) + 0.3 * rng.normal(size=rows)


def all_specimens():
    modules = [import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)]
    listed = [specimen for module in modules for specimen in module.SPECIMENS]
    kinds = {type(specimen.model) for specimen in listed}
    return listed + [
        _with_defaults(entry, task)
        for entry in MODELS
        for task in entry.names
        if entry.estimator(task) not in kinds
    ]


def _with_defaults(entry, task):
    model = entry.estimator(task)(**entry.defaults)
    if "random_state" in model.get_params():
        model.set_params(random_state=0)
    takes = "counts" if entry.needs in ("no negatives", "whole numbers") else "numbers"
    return Specimen(model, takes=takes, binary=entry.needs == "two classes")


def for_each(condition=lambda specimen: True):
    """Run a test once for each specimen that takes a table and meets the condition."""
    chosen = [s for s in all_specimens() if s.takes != "text" and condition(s)]
    return pytest.mark.parametrize("specimen", chosen, ids=lambda s: type(s.model).__name__)


def answers(model, X):
    """The most detailed numbers that a fitted estimator gives."""
    methods = ("predict_proba", "decision_function", "predict", "transform")
    result = getattr(model, next(name for name in methods if hasattr(model, name)))(X)
    return result.toarray() if hasattr(result, "toarray") else result
