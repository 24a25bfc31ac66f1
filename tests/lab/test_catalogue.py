import json

import numpy as np
import pytest

from pyml.lab.catalogue import MODELS
from pyml.lab.catalogue.export import catalogue_json
from tests.lab.scenes import SINE, WINDOW, Lab, scene

EXPORTED = json.loads(catalogue_json())["models"]
each_model = pytest.mark.parametrize("model", EXPORTED, ids=lambda model: model["name"])
# Settings at which a model rightly refuses the data below, and a word of its reason.
REFUSED = {("SVC", "C", "inf"): "finite C"}


def data_for(task, classes=2):
    """Small whole numbers, which suit every model."""
    if task == "regression":
        return SINE | {"n": 160}
    rng = np.random.default_rng(0)
    y = np.arange(160) % classes
    return {"X": (rng.integers(0, 4, (160, 2)) + y[:, None]).tolist(), "y": y.tolist(), "test": []}


def fit_with(model, setting, value):
    params = {other["name"]: other["values"][0] for other in setting["when"]} | {
        setting["name"]: value
    }
    data = data_for(model["task"], 3 if setting["needs"] == "many classes" else 2)
    return Lab().fit(scene(data, model["name"], model["task"], **params), WINDOW)


def test_names_are_unique():
    names = [name for entry in MODELS for name in entry.names.values()]
    assert len(names) == len(set(names))


@each_model
def test_a_default_is_one_of_the_controls_own_values(model):
    for setting in model["settings"]:
        values = [option["value"] for option in setting["options"]] or [False, True]
        assert setting["default"] in values, setting["name"]


@each_model
def test_a_model_shows_at_most_four_settings_at_first(model):
    defaults = {setting["name"]: setting["default"] for setting in model["settings"]}
    first = [
        setting
        for setting in model["settings"]
        if not setting["more"] and all(defaults[w["name"]] in w["values"] for w in setting["when"])
    ]
    assert len(first) <= 4


@each_model
def test_a_model_fits_with_its_defaults_and_no_notice(model):
    result = Lab().fit(scene(data_for(model["task"]), model["name"], model["task"]), WINDOW)
    assert (result["error"], result["notices"]) == (None, [])


@pytest.mark.slow
@each_model
def test_every_menu_item_and_both_ends_of_every_slider_fit(model):
    for setting in model["settings"]:
        values = [option["value"] for option in setting["options"]] or [False, True]
        for value in values[:2] + values[-3:] if setting["control"] == "slider" else values:
            error = fit_with(model, setting, value)["error"]
            reason = REFUSED.get((model["name"], setting["name"], value))
            assert reason in error if reason else error is None, (setting["name"], value)
