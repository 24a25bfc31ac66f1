import gc
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.datasets import EXAMPLES
from pyml.lab.catalogue import MODELS
from pyml.linear_model import LogisticRegression
from pyml.neighbors import KNeighborsClassifier
from pyml.svm import SVC
from tests.lab.scenes import MOONS, SINE, WINDOW, Lab, scene

CORNERS = {"X": [[0, 0], [0, 1], [2, 0], [2, 1]], "y": ["a", "a", "b", "b"], "test": []}


def nearest(data, **rest):
    return scene(data, "KNeighborsClassifier", n_neighbors=1, **rest)


def pixel_centres():
    xs, ys = -1.95 + 0.1 * np.arange(50), -1.95 + 0.1 * np.arange(40)
    return np.column_stack([np.tile(xs, 40), np.repeat(ys, 50)])


def test_an_example_trains_on_all_its_rows_and_is_tested_on_fresh_ones():
    lab = Lab()
    result, rows = lab.fit(scene(), WINDOW), lab.rows(scene())
    assert (result["rows"], result["counts"]) == (80, {"train": 80, "test": 100})
    X, y = EXAMPLES["moons"].distribution(0.2).sample(80, random_state=0)
    assert_array_equal(rows["first"][rows["test"] == 0], X[:, 0])
    assert_array_equal(rows["targets"][rows["test"] == 0], y)
    assert len(set(rows["first"])) == 180


def test_points_drawn_on_an_example_train_unless_marked_and_erased_ones_do_not():
    data = MOONS | {"X": [[9, 9], [-9, 9]], "y": ["C", "A"], "test": [1], "removed": [0, 5, -1]}
    lab = Lab()
    result = lab.fit(nearest(data), WINDOW)
    assert (result["rows"], result["counts"]) == (80, {"train": 79, "test": 100})
    assert result["heldOut"] == [1]
    assert lab.predict([[9, 8]])["predictions"] == ["C"]


def test_the_share_holds_out_listed_points_class_by_class():
    data = {"X": [[i, i % 3] for i in range(40)], "y": [0] * 32 + [1] * 8}
    held = Lab().fit(scene(data), WINDOW)["heldOut"]
    assert np.bincount([data["y"][row] for row in held]).tolist() == [8, 2]


def test_two_rows_both_train_whatever_the_share():
    result = Lab().fit(nearest({"X": [[0.1, 2.3], [1.0, 0.2]], "y": ["a", "b"]}), WINDOW)
    assert result["counts"] == {"train": 2, "test": 0}
    assert result["scores"] == {"train": 1, "test": None}


def test_gaps_are_filled_from_the_training_rows_alone():
    data = {
        "X": [[0, 0], [4, 0], [1.9, 0], [None, 0], [1000, 0]],
        "y": list("abccb"),
        "test": [3, 4],
    }
    result = Lab().fit(nearest(data), WINDOW)
    assert result["scores"]["test"] == 1  # with the test row's 1000 in the mean, it would be "b"
    assert result["preparation"] == ['Missing values of "x1" are filled with the mean.']


def test_columns_are_scaled_on_request_from_the_training_rows_alone():
    data = {"X": [[0, 0], [100, 1], [0, 1e6]], "y": list("abb"), "test": [2]}
    lab = Lab()
    for scale, expected in [(False, "a"), (True, "b")]:
        lab.fit(nearest(data) | {"scale": scale}, WINDOW)
        assert lab.predict([[40, 1]])["predictions"] == [expected]


def test_the_image_holds_each_pixels_class_and_probability():
    surface = Lab().fit(scene(CORNERS, "LogisticRegression"), WINDOW)["surface"]
    p = LogisticRegression().fit(CORNERS["X"], CORNERS["y"]).predict_proba(pixel_centres())
    assert surface["shading"] == "probability"
    assert_array_equal(surface["codes"], p.argmax(axis=1))
    assert_allclose(surface["depth"], 255 * (2 * p.max(axis=1) - 1), atol=1)
    assert_allclose(surface["boundary"][::2], 30, atol=1e-3)  # x = 1, by symmetry


def test_a_moved_threshold_puts_the_boundary_at_its_log_odds():
    surface = Lab().fit(scene(CORNERS, "LogisticRegression", threshold=0.7), WINDOW)["surface"]
    model = LogisticRegression().fit(CORNERS["X"], CORNERS["y"])
    x = (np.log(0.7 / 0.3) - model.intercept_[0]) / model.coef_[0, 0]
    assert_allclose(surface["boundary"][::2], 10 * (x + 2), atol=1e-3)


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_a_model_with_no_probabilities_is_shaded_by_score(classes):
    X = np.random.default_rng(0).normal(size=(40, 2))
    y = X[:, 0].argsort().argsort() * classes // 40
    data = {"X": X.tolist(), "y": y.tolist(), "test": []}
    surface = Lab().fit(scene(data, "SVC"), WINDOW)["surface"]
    assert surface["shading"] == "score"
    assert_array_equal(surface["codes"], SVC().fit(X, y).predict(pixel_centres()))
    at_border = np.flatnonzero(np.diff(surface["codes"].reshape(40, 50)[20]))
    assert surface["depth"].reshape(40, 50)[20, at_border].max() < 60 < surface["depth"].max()


def test_a_wider_table_is_sliced_at_its_means():
    X = np.random.default_rng(0).normal(size=(30, 3))
    y = (X.sum(axis=1) > 0).astype(int)
    result = Lab().fit(nearest({"X": X.tolist(), "y": y.tolist(), "test": []}), WINDOW)
    queries = np.column_stack([pixel_centres(), np.full(2000, X[:, 2].mean())])
    assert_array_equal(
        result["surface"]["codes"], KNeighborsClassifier(1).fit(X, y).predict(queries)
    )


def test_one_column_gives_stripes():
    result = Lab().fit(nearest({"X": [[0], [2]], "y": [0, 1], "test": []}), WINDOW)
    assert_array_equal(result["surface"]["codes"], pixel_centres()[:, 0] > 1)


def test_regression_gives_the_least_squares_line_and_each_points_fit():
    lab, line = Lab(), scene(SINE, "LinearRegression", "regression")
    result, rows = lab.fit(line, WINDOW), lab.rows(line)
    weights = np.polyfit(rows["first"][:80], rows["targets"][:80], 1)
    assert_allclose(result["surface"]["curve"], np.polyval(weights, pixel_centres()[:50, 0]))
    assert_allclose(result["fitted"], np.polyval(weights, rows["first"]))


def test_cross_validation_scores_rows_that_the_model_did_not_see():
    alternating = {"X": [[i, 0] for i in range(5)], "y": list("ababa"), "test": []}
    assert Lab().fit(nearest(alternating), WINDOW)["scores"]["train"] == 1
    # The baseline gets each "a" right, since leaving one out makes a tie.
    assert Lab().cross_validate(nearest(alternating)) == {"score": 0, "baseline": 0.6, "folds": 5}


@pytest.mark.parametrize(
    ("failing", "words"),
    [
        (scene({"X": [], "y": []}), "no training points"),
        (scene(CORNERS, "KNeighborsClassifier", n_neighbors=15), "only 4 training rows"),
        (scene(CORNERS, "SVC", C=-1), "C is -1"),
        (scene(CORNERS, "SVC", colour="red"), "no parameter 'colour'"),
    ],
)
def test_a_refusal_is_a_sentence_and_forgets_the_model_before(failing, words):
    lab = Lab()
    lab.fit(scene(), WINDOW)
    result = lab.fit(failing, WINDOW)
    assert words in result["error"]
    assert result["rows"] == len(failing["data"]["X"])
    with pytest.raises(ValueError, match=re.escape(words)):
        lab.predict([[0, 0]])


def test_a_warning_becomes_a_notice_every_time():
    separable = scene(CORNERS, "LogisticRegression", C="inf")
    for _ in range(2):
        assert "separa" in Lab().fit(separable, WINDOW)["notices"][0]


def test_one_class_is_certain_and_asks_for_a_second():
    lab = Lab()
    result = lab.fit(scene({"X": [[0, 0]], "y": ["a"], "test": []}, "GaussianNB"), WINDOW)
    assert "Add a second" in result["notices"][-1]
    assert lab.predict([[5, 5]]) == {"predictions": ["a"], "probabilities": [[1]], "scores": None}


@pytest.mark.parametrize(("task", "name"), [pair for e in MODELS for pair in e.names.items()])
def test_an_edit_leaves_nothing_for_the_cycle_collector(task, name):
    """The collector counts objects, not bytes, so tables in a cycle would pile up."""
    lab, example = Lab(), MOONS if task == "classification" else SINE
    lab.fit(scene(example, name, task))  # importing does make cycles
    gc.collect()
    gc.disable()
    try:
        lab.fit(scene(example | {"seed": 1}, name, task))
        assert gc.collect() == 0
    finally:
        gc.enable()
