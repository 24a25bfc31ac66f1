import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.grid import Grid, OnGrid
from pyml.linear_model import LinearRegression, LogisticRegression, SGDClassifier
from pyml.model_selection.threshold import FixedThresholdClassifier, best_threshold, cost_threshold
from pyml.pipeline import make_pipeline
from pyml.preprocessing import StandardScaler


def sample():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(80, 2))
    return X, np.where(X[:, 0] + rng.normal(size=80) > 0, "well", "ill")


def test_a_dearer_miss_lowers_the_threshold():
    assert cost_threshold(1, 1) == 0.5
    assert cost_threshold(false_positive=1, false_negative=9) == 0.1


@pytest.mark.parametrize(("costs", "words"), [((0, 0), "Both costs"), ((-1, 1), "false_positive")])
def test_senseless_costs_are_refused(costs, words):
    with pytest.raises(ValueError, match=words):
        cost_threshold(*costs)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("costs", [(1, 1), (1, 5), (3, 1), (0, 1), (1, 0)])
def test_no_threshold_costs_less_than_the_best(seed, costs):
    rng = np.random.default_rng(seed)
    scores, weights = rng.random(40).round(1), rng.integers(0, 3, 40)
    y = rng.random(40) < scores

    def cost(threshold):
        called = scores >= threshold
        return np.average(costs[0] * (called & ~y) + costs[1] * (~called & y), weights=weights)

    threshold, least = best_threshold(y, scores, *costs, sample_weight=weights)
    assert_allclose([least, cost(threshold)], min(map(cost, [*scores, np.inf])))


def test_the_best_threshold_lies_midway_across_the_gap():
    assert best_threshold(["a", "a", "b"], [1, 2, 6], pos_label="b") == (4, 0)


@pytest.mark.parametrize(("label", "column"), [(None, 1), ("well", 1), ("ill", 0)])
def test_the_positive_class_is_predicted_from_the_threshold_on(label, column):
    X, y = sample()
    inner = LogisticRegression().fit(X, y)
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.2, pos_label=label).fit(X, y)
    expected = inner.predict_proba(X)[:, column] >= 0.2
    assert_array_equal(model.predict(X) == inner.classes_[column], expected)
    model.set_params(threshold=np.log(0.2 / 0.8), response_method="decision_function")
    assert_array_equal(model.predict(X) == inner.classes_[column], expected)


@pytest.mark.parametrize("inner", [LogisticRegression(), SGDClassifier(random_state=0)])
def test_a_fitted_pipeline_needs_no_refit_and_keeps_its_shortcut(inner):
    X, y = sample()
    pipeline = make_pipeline(StandardScaler(), inner).fit(X, y)
    assert_array_equal(FixedThresholdClassifier(pipeline).predict(X), pipeline.predict(X))
    model = FixedThresholdClassifier(pipeline, threshold=0.8)
    grid = Grid(np.linspace(-3, 3, 20), np.linspace(-3, 3, 9))
    assert_array_equal(OnGrid(model, grid).predict(), model.predict(grid.points()))
    assert hasattr(model, "predict_proba") == hasattr(inner, "predict_proba")


@pytest.mark.parametrize(
    ("inner", "settings", "words"),
    [
        (LinearRegression(), {}, "must be a classifier"),
        (LogisticRegression(), {"pos_label": "sick"}, "one of the classes"),
        (SGDClassifier(random_state=0), {"response_method": "predict_proba"}, "no predict_proba"),
    ],
)
def test_settings_that_cannot_work_are_named(inner, settings, words):
    with pytest.raises(ValueError, match=words):
        FixedThresholdClassifier(inner, **settings).fit(*sample())
