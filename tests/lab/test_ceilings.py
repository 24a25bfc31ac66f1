import tracemalloc

import pytest

from pyml.lab.catalogue import MODELS
from pyml.lab.recipes import recipe_for, starting_params
from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, SINE, WINDOW, Lab, scene

CROWD = MOONS | {"n": 100_000}
NAMED = [(entry, task) for entry in MODELS for task in entry.names]


def recipe(data, name, task="classification", **params):
    chosen = scene(data, name, task, **params)
    return recipe_for(chosen, Workbench().dataset(chosen))


@pytest.mark.parametrize(
    ("data", "name", "params", "words"),
    [
        (MOONS, "RandomForestClassifier", {"n_estimators": 10**9}, "1,000,000,000, and the page"),
        (MOONS, "HistGradientBoostingClassifier", {"max_iter": 10**5}, "up to 5,000"),
        (MOONS, "LogisticRegression", {"features": "polynomial", "degree": 1000}, "degree is"),
        (MOONS, "MLPClassifier", {"units": 10**6}, "units is"),
        (MOONS, "MLPClassifier", {"hidden_layer_sizes": [2, 10**6]}, "hidden_layer_sizes is"),
        (MOONS, "MLPClassifier", {"units": 1000, "layers": 3}, "network is too large"),
        (CROWD, "RandomForestClassifier", {"n_estimators": 500}, "fill the memory"),
        (CROWD, "MLPClassifier", {"units": 1000}, "fill the memory"),
        (CROWD, "LogisticRegression", {"features": "polynomial", "degree": 50}, "fill the memory"),
    ],
)
def test_a_model_too_large_for_the_page_is_refused_before_it_is_fitted(data, name, params, words):
    with pytest.raises(ValueError, match=words):
        recipe(data, name, **params)


@pytest.mark.parametrize(("entry", "task"), NAMED, ids=[e.names[task] for e, task in NAMED])
def test_the_end_of_every_slider_is_allowed_and_so_are_the_defaults_on_the_most_rows(entry, task):
    settings = [*entry.settings, *(one for each in entry.extensions for one in each.settings)]
    ends = {
        s.name: s.values[-1] for s in settings if s.control == "slider" and s.task in (None, task)
    }
    data = MOONS if task == "classification" else SINE
    assert recipe(data, entry.names[task], task, **ends).model
    assert recipe(data | {"n": 100_000}, entry.names[task], task).model


@pytest.mark.slow
@pytest.mark.parametrize(("entry", "task"), NAMED, ids=[e.names[task] for e, task in NAMED])
def test_a_huge_value_for_any_parameter_is_refused_or_takes_little_memory(entry, task):
    params = entry.estimator(task)(**entry.defaults).get_params() | starting_params(entry, task)
    quick = {name: 3 for name in ("n_estimators", "max_iter") if name in params}
    settings = [*entry.settings, *(one for each in entry.extensions for one in each.settings)]
    showing = {s.name: {name: values[0] for name, values in s.when.items()} for s in settings}
    data = (MOONS if task == "classification" else SINE) | {"n": 30}
    tracemalloc.start()
    try:
        for name in params:
            for value in (10**9, 10**20, "inf"):
                given = quick | showing.get(name, {}) | {name: value}
                Lab().fit(scene(data, entry.names[task], task, **given), WINDOW)
                assert tracemalloc.get_traced_memory()[1] < 100e6, given
    finally:
        tracemalloc.stop()
