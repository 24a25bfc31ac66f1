import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.calibration import CalibratedClassifierCV, calibration_curve
from pyml.calibration.curves import IsotonicCurve, PlattCurve
from pyml.exceptions import DegenerateDataWarning
from pyml.svm import SVC


def test_platts_curve_passes_through_the_smoothed_targets():
    scores = np.array([-1.0, -1, -1, 2, 2])
    curve = PlattCurve(scores, scores > 0, np.ones(5))
    assert_allclose(curve(np.array([-1.0, 2])), [1 / 5, 3 / 4])


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_platts_curve_recovers_a_true_sigmoid(unit):
    rng = np.random.default_rng(0)
    scores = rng.normal(size=20_000)
    positive = rng.random(20_000) < 1 / (1 + np.exp(1 - 2 * scores))
    curve = PlattCurve(scores * unit, positive, np.ones(20_000))
    assert_allclose([curve.slope * unit, curve.intercept], [2, -1], atol=0.08)


@pytest.mark.parametrize("seed", range(5))
def test_the_isotonic_curve_equals_the_max_min_formula(seed):
    rng = np.random.default_rng(seed)
    scores, weights = np.arange(25.0), rng.uniform(0.5, 2, 25)
    positive = rng.random(25) < scores / 25

    def mean(start, stop):
        return np.average(positive[start:stop], weights=weights[start:stop])

    expected = [
        max(min(mean(a, b) for b in range(i + 1, 26)) for a in range(i + 1)) for i in range(25)
    ]
    assert_allclose(IsotonicCurve(scores, positive, weights)(scores), expected)


@pytest.mark.parametrize(
    "model",
    [
        CalibratedClassifierCV(),
        CalibratedClassifierCV(ensemble=False),
        SVC(kernel="linear", probability=True),
    ],
)
@pytest.mark.parametrize("negatives", [3, 5, 7])
def test_on_ten_separable_rows_probabilities_rise_and_predict_agrees(model, negatives):
    y = np.arange(10) >= negatives
    X, query = (np.arange(10.0) + 3 * y)[:, None], np.linspace(-2, 15, 50)[:, None]
    proba = model.fit(X, y).predict_proba(query)
    assert (np.diff(proba[:, 1]) > 0).all()
    assert_array_equal(model.predict(query), proba[:, 1] > 0.5)
    assert_array_equal(model.predict(X), y)


@pytest.mark.filterwarnings("ignore:The model.s scores say nothing")
def test_a_model_that_memorises_noise_is_not_believed():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 2)), np.arange(200) % 2
    memoriser = SVC(gamma=100, C=100)
    assert memoriser.fit(X, y).score(X, y) > 0.98
    assert np.abs(CalibratedClassifierCV(memoriser).fit(X, y).predict_proba(X) - 0.5).max() < 0.3


def test_useless_scores_give_the_class_shares_and_a_warning():
    with pytest.warns(DegenerateDataWarning, match="same everywhere"):
        model = CalibratedClassifierCV(ensemble=False).fit(np.ones((40, 1)), np.arange(40) < 10)
    assert_allclose(model.predict_proba([[3.0]]), [[0.75, 0.25]], atol=0.01)


def test_a_class_of_one_row_still_gets_probabilities():
    X, y = np.arange(9.0)[:, None], [0, 0, 0, 0, 1, 1, 1, 1, 2]
    proba = CalibratedClassifierCV().fit(X, y).predict_proba(X)
    assert proba.shape == (9, 3)
    assert_allclose(proba.sum(axis=1), 1)


def test_svc_has_probabilities_only_when_asked():
    assert not hasattr(SVC(), "predict_proba")
    assert hasattr(SVC(probability=True), "predict_proba")


def test_scores_for_pairs_are_refused():
    model = CalibratedClassifierCV(SVC(decision_function_shape="ovo"))
    with pytest.raises(ValueError, match="6 scores for 4 classes"):
        model.fit(np.arange(20.0)[:, None], np.arange(20) // 5)


def test_the_calibration_curve_skips_empty_bins():
    truth, proba = ["no", "yes", "no", "yes", "yes"], [0, 0.1, 0.2, 0.9, 1]
    share, mean = calibration_curve(truth, proba, pos_label="yes", n_bins=4)
    assert_allclose(share, [1 / 3, 1])
    assert_allclose(mean, [0.1, 0.95])


@pytest.mark.parametrize(
    ("truth", "proba", "words"),
    [
        ([0, 1], [0.5, 2], "between 0 and 1"),
        ([0, 1, 2], [0, 0, 0], "3 classes"),
        (["a", "b"], [0, 1], "pos_label"),
    ],
)
def test_the_calibration_curve_names_bad_input(truth, proba, words):
    with pytest.raises(ValueError, match=words):
        calibration_curve(truth, proba)
