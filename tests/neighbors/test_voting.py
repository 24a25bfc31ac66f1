import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor, voting


@pytest.mark.parametrize("algorithm", ["brute", "kd_tree", "ball_tree", "lsh"])
def test_one_neighbour_tells_timestamps_a_second_apart(algorithm):
    X = 1.7e9 + np.arange(3.0)[:, None]
    model = KNeighborsClassifier(1, algorithm=algorithm, random_state=0).fit(X, list("abc"))
    assert model.predict(X).tolist() == list("abc")


def test_distance_weights_are_one_over_the_distance():
    X, query = [[0], [3], [5], [50]], [[1]]  # weights 1, 1/2 and 1/4
    classifier = KNeighborsClassifier(3, weights="distance").fit(X, list("abba"))
    assert_allclose(classifier.predict_proba(query), [[4 / 7, 3 / 7]])
    regressor = KNeighborsRegressor(3, weights="distance").fit(X, [7, 14, 28, 99])
    assert_allclose(regressor.predict(query), [12])


def test_distance_weights_give_a_training_row_its_own_target_exactly():
    rng = np.random.default_rng(0)
    X, values, codes = rng.normal(size=(40, 3)), rng.normal(size=40), np.arange(40) % 3
    classifier = KNeighborsClassifier(9, weights="distance").fit(X, codes)
    assert_array_equal(classifier.predict_proba(X), np.eye(3)[codes])
    assert_array_equal(KNeighborsRegressor(9, weights="distance").fit(X, values).predict(X), values)


def test_copies_at_distance_zero_share_the_vote():
    model = KNeighborsClassifier(3, weights="distance").fit([[0], [0], [1]], list("bac"))
    assert_array_equal(model.predict_proba([[0]]), [[0.5, 0.5, 0]])


def test_a_tie_in_distance_goes_to_the_earlier_row_and_in_votes_to_the_first_class():
    X, y = [[-1], [1]], ["b", "a"]
    assert KNeighborsClassifier(1).fit(X, y).predict([[0]]) == ["b"]
    assert KNeighborsClassifier(2).fit(X, y).predict([[0]]) == ["a"]


@pytest.mark.parametrize("y", ["abbb", "baaa"])
def test_a_weighted_tie_goes_to_the_first_class_despite_rounding(y):
    model = KNeighborsClassifier(4, weights="distance").fit([[1], [2], [3], [6]], list(y))
    assert model.predict([[0]]) == ["a"]  # 1 = 1/2 + 1/3 + 1/6


def test_all_rows_as_neighbours_give_the_class_shares():
    model = KNeighborsClassifier(4).fit(np.eye(4), [0, 1, 1, 1])
    assert_array_equal(model.predict_proba([[9, 0, 0, 0]]), [[0.25, 0.75]])


def test_sqrt_takes_the_nearest_whole_root_of_the_rows():
    assert KNeighborsRegressor("sqrt").fit(np.eye(48), np.arange(48)).n_neighbors_ == 7


@pytest.mark.parametrize("kind", [KNeighborsClassifier, KNeighborsRegressor])
@pytest.mark.parametrize("weights", ["uniform", "distance", lambda d: 1 + d[:, -1:] - d])
def test_cv_errors_equal_refitting_without_each_row(kind, weights, monkeypatch):
    monkeypatch.setattr(voting, "CELLS_PER_BLOCK", 50)
    rng = np.random.default_rng(0)
    X, y = np.round(rng.normal(size=(14, 2))), np.arange(14) % 3
    expected = np.zeros(13)
    for k, row in np.ndindex(13, 14):
        others = np.arange(14) != row
        guess = kind(k + 1, weights=weights).fit(X[others], y[others]).predict(X[[row]])[0]
        expected[k] += (guess - y[row]) ** 2 if kind is KNeighborsRegressor else guess != y[row]
    model = kind("cv", weights=weights).fit(X, y)
    assert_allclose(model.cv_errors_, expected / 14)
    assert model.n_neighbors_ == expected.argmin() + 1
    assert model.kneighbors(X)[1].shape == (14, model.n_neighbors_)


@pytest.mark.parametrize(
    ("settings", "rows", "message"),
    [
        ({"n_neighbors": 15}, 8, "n_neighbors is 15 but there are only 8 training rows"),
        ({"n_neighbors": "cv"}, 1, "nothing to validate on"),
        ({"weights": lambda d: d[:, 0]}, 8, r"returned shape \(8,\)"),
        ({"weights": lambda d: -d}, 8, "negative"),
        ({"weights": np.zeros_like}, 8, "only zeros"),
    ],
)
def test_impossible_settings_are_named(settings, rows, message):
    with pytest.raises(ValueError, match=message):
        KNeighborsRegressor(**settings).fit(np.eye(rows), np.arange(rows)).predict(np.eye(rows))


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_errors_by_k_are_those_of_a_fit_for_each_k(weights):
    rng = np.random.default_rng(0)
    X, labels, values = rng.normal(size=(70, 2)), rng.choice(list("bcd"), 70), rng.normal(size=70)
    labels[-3:] = "a"  # a class that training never met is always wrong
    for kind, y, loss in [
        (KNeighborsClassifier, labels, np.not_equal),
        (KNeighborsRegressor, values, lambda a, b: (a - b) ** 2),
    ]:
        fits = [kind(k, weights=weights).fit(X[:40], y[:40]) for k in range(1, 9)]
        expected = [loss(fit.predict(X[40:]), y[40:]).mean() for fit in fits]
        assert fits[0].errors_by_k(X[40:], y[40:], 8) == pytest.approx(expected)


def test_leave_one_out_judges_the_chosen_rows_by_all_the_others():
    model = KNeighborsRegressor(1).fit([[0], [1], [3], [7]], [0, 10, 20, 60])
    assert model.leave_one_out_errors(2, np.array([3])).tolist() == [40**2, 45**2]
    with pytest.raises(ValueError, match="only 3 other training rows"):
        model.leave_one_out_errors(4)
