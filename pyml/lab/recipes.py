"""From a scene's model to an estimator, with the preparation that its data needs."""

import math
from dataclasses import dataclass
from typing import Any

from pyml.lab.catalogue.entries import Entry, Task
from pyml.lab.catalogue.models import MODELS
from pyml.lab.catalogue.own import OWN
from pyml.lab.ceilings import check_size
from pyml.lab.dataset import Dataset
from pyml.lab.preparation import Preparation, prepare
from pyml.model_selection import FixedThresholdClassifier
from pyml.pipeline import Pipeline

_ENTRIES: dict[tuple[Task, str], Entry] = {
    (task, name): entry for entry in (*MODELS, OWN) for task, name in entry.names.items()
}


@dataclass(frozen=True)
class Recipe:
    preparation: Preparation
    estimator: Any  # what the prepared columns go to

    @property
    def model(self) -> Any:
        """Both as one estimator, which takes the dataset's X."""
        if self.preparation.transformer is None:
            return self.estimator
        return Pipeline([("prepare", self.preparation.transformer), ("model", self.estimator)])


def enter(entry: Entry) -> None:
    """From now on, this worker's scenes mean this entry by its names."""
    _ENTRIES.update(dict.fromkeys(entry.names.items(), entry))


def entry_of(scene: dict[str, Any]) -> Entry:
    key: tuple[Task, str] = scene["task"], scene["model"]["name"]
    return _ENTRIES[key]


def starting_params(entry: Entry, task: Task) -> dict[str, Any]:
    """What the page passes unasked. The fixed seed makes a link give everyone the same picture."""
    params = {name: value for e in entry.extensions for name, value in e.defaults.items()}
    if hasattr(entry.estimator(task), "random_state"):
        params["random_state"] = 0
    if task == "classification":
        params["threshold"] = 0.5
    return params | dict(entry.defaults)


def recipe_for(scene: dict[str, Any], data: Dataset) -> Recipe:
    """A new, unfitted model for the scene."""
    task, entry = scene["task"], entry_of(scene)
    if entry is OWN:  # running the code enters another in its place
        raise ValueError(
            "This model is code, which has not run. Read it in the Python tab, and press Run."
        )
    given = {
        name: math.inf if value == "inf" else value
        for name, value in scene["model"]["params"].items()
    }
    params = starting_params(entry, task) | given
    threshold = params.pop("threshold") if data.classify else 0.5
    wrappers = [(e.wrap, {name: params.pop(name) for name in e.defaults}) for e in entry.extensions]
    model = entry.estimator(task)(**entry.defaults).set_params(**params)
    check_size(scene, model.get_params(deep=False) | starting_params(entry, task) | given, data)
    for wrap, values in wrappers:
        model = wrap(model, data, **values)

    preparation = prepare(
        data, entry.diet, scale=entry.needs_scaling and scene.get("scale", data.is_table)
    )
    _declare_kinds(model, preparation)
    if threshold != 0.5 and has_threshold(model, data):
        model = FixedThresholdClassifier(model, threshold=threshold)
    return Recipe(preparation, model)


def has_threshold(model: Any, data: Dataset) -> bool:
    return hasattr(model, "predict_proba") and len(set(data.training[1].tolist())) == 2


def _declare_kinds(model: Any, preparation: Preparation) -> None:
    """Tell a model that takes mixed columns, or the one inside it, which are which."""
    if not preparation.categorical and preparation.first_word is None:
        return
    for name in model.get_params():
        if name.endswith("categorical_features"):
            model.set_params(**{name: preparation.categorical})
        elif name == "count_features" and preparation.first_word is not None:
            model.set_params(count_features=slice(preparation.first_word, None))
