"""From a scene's model to an estimator, with the preparation that its data needs."""

import math
from typing import Any

from pyml.arrays import Matrix
from pyml.impute import SimpleImputer
from pyml.lab.catalogue.entries import Entry, Task
from pyml.lab.catalogue.models import MODELS
from pyml.pipeline import make_pipeline
from pyml.preprocessing import StandardScaler

_ENTRIES = {(task, name): entry for entry in MODELS for task, name in entry.names.items()}


def starting_params(entry: Entry, task: Task) -> dict[str, Any]:
    """What the page passes unasked. The fixed seed makes a link give everyone the same picture."""
    params = {name: value for e in entry.extensions for name, value in e.defaults.items()}
    if hasattr(entry.estimator(task), "random_state"):
        params["random_state"] = 0
    return params | dict(entry.defaults)


def build_model(scene: dict[str, Any], X: Matrix, *, has_gaps: bool) -> Any:
    """The unfitted estimator. Filling and scaling are steps of it, fitted on training rows."""
    task, chosen = scene["task"], scene["model"]
    entry = _ENTRIES[task, chosen["name"]]
    given = {
        name: math.inf if value == "inf" else value for name, value in chosen["params"].items()
    }
    params = starting_params(entry, task) | given
    wrappers = [(e.wrap, {name: params.pop(name) for name in e.defaults}) for e in entry.extensions]
    model = entry.estimator(task)(**entry.defaults).set_params(**params)
    for wrap, values in wrappers:
        model = wrap(model, X, **values)

    steps: list[Any] = [SimpleImputer()] if has_gaps else []
    if entry.needs_scaling and scene.get("scale", "table" in scene["data"]):
        steps.append(StandardScaler())
    return make_pipeline(*steps, model) if steps else model
