import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml import metrics
from pyml.dummy import DummyClassifier, DummyRegressor
from pyml.exceptions import DataConversionWarning, DegenerateDataWarning

TRUTH, GUESS = list("aaabbc"), list("aabbaa")


def test_the_confusion_matrix_has_true_classes_as_rows():
    assert metrics.confusion_matrix(TRUTH, GUESS).tolist() == [[2, 1, 0], [1, 1, 0], [1, 0, 0]]
    assert metrics.confusion_matrix(TRUTH, GUESS, labels=["z", "a"]).tolist() == [[0, 0], [0, 2]]


def test_a_class_that_is_never_predicted_is_named():
    with pytest.warns(DegenerateDataWarning, match="No row is predicted as class 'c'"):
        assert metrics.precision_score(TRUTH, GUESS, average="macro") == pytest.approx(1 / 3)
    assert metrics.precision_score(TRUTH, GUESS, average="macro", zero_division=np.nan) == 0.5


@pytest.mark.parametrize("metric", ["accuracy_score", "f1_score", "confusion_matrix"])
@pytest.mark.parametrize(
    ("truth", "guess", "message"),
    [
        ([0, 1], ["0", "1"], "numbers such as 0 but y_pred holds text such as '0'"),
        (np.array(["0", "1"], dtype=object), [0, 1], "text such as '0' but y_pred holds numbers"),
        ([0, 1], [0.2, 0.9], "y_pred holds continuous values"),
        ([0, np.nan], [0, 1], "y_true is missing"),
        (["a", 1], ["a", "1"], "y_true mixes"),
        ([0, 1], [0], "2 rows but y_pred has 1"),
        ([], [], "no rows"),
    ],
)
def test_labels_that_cannot_be_compared_are_an_error(metric, truth, guess, message):
    with pytest.raises(ValueError, match=message):
        getattr(metrics, metric)(truth, guess)


def test_equal_labels_of_different_types_match():
    assert metrics.accuracy_score([True, False], [1.0, 1.0]) == 0.5
    assert metrics.accuracy_score(np.array(["a", "b"], dtype=object), ["a", "b"]) == 1


@pytest.mark.parametrize("seed", range(5))
def test_auc_is_the_chance_that_a_positive_outscores_a_negative(seed):
    rng = np.random.default_rng(seed)
    y, scores = rng.random(60) < 0.4, rng.integers(0, 8, 60)
    expected = (np.sign(scores[y][:, None] - scores[~y]).mean() + 1) / 2
    assert metrics.roc_auc_score(y, scores) == pytest.approx(expected)
    assert metrics.auc(*metrics.roc_curve(y, scores)[:2]) == pytest.approx(expected)


def test_auc_passes_over_an_absent_class_and_is_undefined_for_one_class():
    proba = [[0.8, 0.1, 0.1], [0.2, 0.1, 0.7]]
    for scheme in ("ovr", "ovo"):
        assert metrics.roc_auc_score([0, 2], proba, labels=[0, 1, 2], multi_class=scheme) == 1
    with pytest.warns(DegenerateDataWarning, match="undefined"):
        assert np.isnan(metrics.roc_auc_score([1, 1], [0.2, 0.9]))


def test_probability_scores_follow_their_formulas():
    assert metrics.log_loss(["a", "b"], [0.5, 0.25]) == pytest.approx(np.log(8) / 2)
    assert metrics.log_loss([1], [0], labels=[0, 1]) == pytest.approx(52 * np.log(2))
    assert metrics.brier_score_loss([0, 1], [0.5, 0.25]) == (0.25 + 0.5625) / 2
    assert metrics.brier_score_loss([1, 1], [0.5, 1]) == 0.125
    with pytest.warns(DataConversionWarning, match="rescaled"):
        assert metrics.log_loss([0, 1], [[0.2, 0.2]] * 2) == pytest.approx(np.log(2))


def test_r2_of_a_constant_target_is_not_decided_by_rounding():
    truth = np.full(7, 0.1)
    assert metrics.r2_score(truth, np.full(7, truth.mean())) == 1
    assert metrics.r2_score(truth, truth + 0.01) == 0
    assert metrics.r2_score(1.7e9 + np.array([0, 2]), 1.7e9 + np.array([0, 1])) == 0.5


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.f1_score(TRUTH, GUESS), "3 classes, but average"),
        (lambda: metrics.f1_score(["a", "b"], ["a", "b"]), "pos_label is 1"),
        (lambda: metrics.f1_score([0, 1], [0, 1], zero_division=2), "zero_division is 2"),
        (lambda: metrics.confusion_matrix(TRUTH, GUESS, labels=[0, 1]), "labels holds numbers"),
        (lambda: metrics.classification_report(TRUTH, GUESS, target_names=["x"]), "1 names"),
        (lambda: metrics.roc_curve(["a", "b"], [0, 1]), "which is positive"),
        (lambda: metrics.roc_curve([0, 1], np.eye(2)), r"proba\[:, 1\]"),
        (lambda: metrics.roc_auc_score([0, 1, 2], [0, 1, 2]), "column for each class"),
        (lambda: metrics.auc([0, 2, 1], [0, 1, 1]), "order"),
        (lambda: metrics.log_loss([0, 1], [-2, 3]), "must hold probabilities"),
        (lambda: metrics.log_loss([0, 0], np.eye(2)), "list them all in labels"),
        (lambda: metrics.log_loss([0, 1], np.eye(2), labels=[1, 0]), "must be sorted"),
        (lambda: metrics.log_loss([0, 2], np.eye(2), labels=[0, 1]), "holds 2"),
        (lambda: metrics.mean_squared_error([], []), "no rows"),
        (lambda: metrics.get_scorer("mse"), "neg_mean_squared_error"),
        (lambda: metrics.get_scorer(metrics.f1_score), r"make_scorer\(f1_score\)"),
        (lambda: metrics.get_scorer("roc_auc")(DummyRegressor(), [], []), "DummyRegressor lacks"),
    ],
)
def test_misuse_gets_a_sentence(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_scorer_knows_the_models_classes_when_the_rows_lack_some():
    model = DummyClassifier().fit(np.zeros((4, 1)), list("abbb"))
    scores = [
        metrics.get_scorer(n)(model, [[0]], ["a"]) for n in ("neg_log_loss", "neg_brier_score")
    ]
    assert_allclose(scores, [np.log(0.25), -(0.75**2)])


def test_a_scorer_hands_over_the_probability_of_the_positive_class():
    model = DummyClassifier().fit(np.zeros((4, 1)), list("abbb"))

    def first(truth, proba, pos_label):
        return proba[0]

    for options, expected in (({}, 0.75), ({"pos_label": "a"}, 0.25)):
        scorer = metrics.make_scorer(first, response_method="predict_proba", **options)
        assert scorer(model, [[0]], ["a"]) == expected
