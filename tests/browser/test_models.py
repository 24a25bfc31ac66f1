import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from pyml.datasets import EXAMPLES
from pyml.lab.workbench import Workbench
from pyml.svm import SVC
from tests.browser.playground import TWO_GROUPS, VIEW, catalogue, is_blue, is_orange, pixel_at

QUERIES = np.random.default_rng(0).uniform(0.2, 9.8, (200, 2))


def choose(lab, model):
    lab.page.select_option("#model", label=model["title"])
    if model["variant"]:
        lab.page.select_option("#variant", label=model["variant"])
    if model["name"].startswith("MLP"):
        # Hundreds of steps on a loss with many minima magnify the last digit of tanh.
        lab.set(lab.scene() | {"model": {"name": model["name"], "params": {"max_iter": 20}}})


def models_for(task):
    return [model for model in catalogue()["models"] if model["task"] == task]


@pytest.mark.filterwarnings("ignore::pyml.exceptions.PymlWarning")
def test_every_classifier_predicts_and_paints_what_the_native_package_predicts(lab):
    X, y = EXAMPLES["moons"].distribution(0.2).sample(120, random_state=1)
    X = np.round(2.2 * X + 4).clip(0)  # whole numbers, so that every model is offered
    lab.set({"data": {"X": X.tolist(), "y": y.tolist(), "test": [0]}, "view": VIEW})
    for model in models_for("classification"):
        choose(lab, model)
        assert lab.results()["error"] is None, model["name"]
        assert lab.scene()["model"]["name"] == model["name"]
        native = Workbench().fit(lab.scene()).model
        queries = np.round(QUERIES) if model["needs"] == "whole numbers" else QUERIES
        assert lab.predict(queries) == native.predict(queries).tolist(), model["name"]
        pixels = lab.pixels()
        centres = np.mgrid[1:9, 1:9].reshape(2, -1).T + 0.27  # clear of the points
        painted = [
            (is_blue, is_orange)[code](pixel_at(pixels, *at))
            for at, code in zip(centres, native.predict(centres), strict=True)
        ]
        assert np.mean(painted) > 0.9, model["name"]  # a few lie under the boundary's line


@pytest.mark.filterwarnings("ignore::pyml.exceptions.PymlWarning")
def test_every_regressor_predicts_what_the_native_package_predicts(lab):
    X, y = QUERIES[:80, :1], 5 + 3 * np.sin(QUERIES[:80, 0] / 2) + QUERIES[:80, 1] / 10
    lab.set(
        {
            "task": "regression",
            "data": {"X": X.tolist(), "y": y.tolist(), "test": [0]},
            "view": VIEW,
        }
    )
    for model in models_for("regression"):
        choose(lab, model)
        native = Workbench().fit(lab.scene()).model
        assert_allclose(
            lab.predict(QUERIES[:, :1]),
            native.predict(QUERIES[:, :1]),
            atol=2e-3,
            err_msg=model["name"],
        )
        assert lab.results()["scores"]["train"] == pytest.approx(
            native.score(X[1:], y[1:]), abs=1e-3
        )
        pixels, height = lab.pixels(), native.predict([[9.95]])[0]
        assert min(pixel_at(pixels, 9.95, height + dy).max() for dy in (-0.02, 0, 0.02)) < 150, (
            model["name"]
        )


def test_every_example_opens_from_its_tile(lab):
    for example in catalogue()["examples"]:
        lab.press("Classify" if example["task"] == "classification" else "Regress")
        lab.press(example["title"])
        results = lab.results()
        assert (results["task"], results["rows"], results["error"]) == (example["task"], 200, None)
        assert lab.scene()["data"]["generator"] == example["name"]


def test_settings_reach_the_model_and_follow_each_other(lab):
    expect(lab.page.locator("#setting-degree")).to_have_count(0)
    lab.page.select_option("#setting-kernel", label="Polynomial")
    lab.page.locator("#setting-degree").press("ArrowLeft")
    lab.type("Cost of a mistake, as a number", "0,35")
    lab.type("Rows, as a number", "60")
    lab.type("Seed, as a number", "7")
    assert lab.scene()["model"]["params"] == {"kernel": "poly", "degree": 2, "C": 0.35}
    X, y = EXAMPLES["moons"].distribution(0.2).sample(60, random_state=7)
    native = SVC(kernel="poly", degree=2, C=0.35, coef0=1).fit(X, y)
    queries = QUERIES / 3 - 1
    assert lab.predict(queries) == ["AB"[code] for code in native.predict(queries)]
    expect(lab.page.locator("stage-legend")).to_contain_text("not a probability")

    lab.type("Cost of a mistake, as a number", "1,000")
    expect(lab.status).to_contain_text("needs a number")
    assert lab.scene()["model"]["params"]["C"] == 0.35
    lab.press("Circles")
    expect(lab.status.get_by_role("alert")).to_have_count(0)


def test_a_models_error_is_a_sentence_and_the_data_stays(lab):
    lab.set(TWO_GROUPS | {"model": {"name": "KNeighborsClassifier", "params": {"n_neighbors": 15}}})
    expect(lab.status.get_by_role("alert")).to_contain_text("only 8 training rows")
    assert lab.results()["scores"] == {"train": None, "test": None}
    assert pixel_at(lab.pixels(), 2, 6).tolist() == [0, 114, 178]
    lab.type("Neighbours, as a number", "3")
    assert lab.results()["error"] is None
    expect(lab.status.get_by_role("alert")).to_have_count(0)


def test_switching_task_and_back_keeps_the_drawing(lab):
    lab.set(TWO_GROUPS)
    before = lab.scene()
    lab.press("Regress")
    assert lab.results()["task"] == "regression"
    lab.page.reload()
    lab.press("Classify")
    assert lab.scene() == before


def test_going_through_the_models_leaves_no_nodes_behind(lab):
    count = """() => {
      const walker = document.createTreeWalker(document.querySelector("model-panel"));
      let nodes = 0;
      while (walker.nextNode()) nodes++;
      return nodes;
    }"""
    counts = []
    for _ in range(3):
        for name in ("SVC", "DecisionTreeClassifier", "LogisticRegression"):
            lab.set(TWO_GROUPS | {"model": {"name": name}})
        counts.append(lab.page.evaluate(count))
    assert counts[1] == counts[2] > 50
