import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.ensemble import AdaBoostClassifier
from pyml.exceptions import DegenerateDataWarning
from pyml.neighbors import KNeighborsClassifier
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor, assembly


class SlowRoad(DecisionTreeClassifier):
    """The same tree, but not of the exact type that AdaBoost has a faster road for."""


def rings(classes, rows=90):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 2))
    return X, (X**2).sum(axis=1).argsort().argsort() * classes // rows


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "settings", [{"max_depth": 1}, {"max_leaf_nodes": 4, "criterion": "entropy"}]
)
def test_sorting_once_equals_fitting_each_tree_afresh(monkeypatch, classes, settings):
    monkeypatch.setattr(assembly, "_BATCH_ENTRIES", 400)
    X, y = rings(classes)
    weights = np.arange(90) % 4
    X[::7, 0] = np.nan
    fast, slow = (
        AdaBoostClassifier(kind(**settings), n_estimators=9).fit(X, y, weights)
        for kind in (DecisionTreeClassifier, SlowRoad)
    )
    assert_allclose(fast.estimator_weights_, slow.estimator_weights_)
    assert_allclose(list(fast.staged_predict_proba(X)), list(slow.staged_predict_proba(X)))
    assert_allclose(fast.decision_function(X), slow.decision_function(X), atol=1e-12)
    assert_allclose(fast.feature_importances_, slow.feature_importances_)


def test_after_reweighting_the_last_learner_is_as_good_as_a_guess():
    X, y = rings(3)
    model = AdaBoostClassifier(n_estimators=8).fit(X, y)
    weights = list(model.staged_sample_weights(X, y))
    wrong = [member.predict(X) != y for member in model.estimators_]
    assert_allclose(
        [w @ miss for w, miss in zip(weights, wrong, strict=True)], model.estimator_errors_
    )
    assert_allclose([w @ miss for w, miss in zip(weights[1:], wrong, strict=False)], 2 / 3)


def test_the_training_error_stays_under_its_bound():
    X, y = rings(2)
    model = AdaBoostClassifier(n_estimators=200).fit(X, y)
    errors = model.estimator_errors_
    training_errors = 1 - np.array(list(model.staged_score(X, y)))
    assert (training_errors <= np.cumprod(2 * np.sqrt(errors * (1 - errors)))).all()
    assert training_errors[-1] == 0


def test_a_perfect_first_stump_ends_the_boosting():
    X, y = [[1], [2], [3], [4]], ["a", "a", "b", "b"]
    model = AdaBoostClassifier().fit(X, y)
    assert len(model.estimators_) == 1
    assert_array_equal(model.predict(X), y)


def test_a_later_perfect_learner_outvotes_the_earlier_ones():
    X, y = rings(2)
    model = AdaBoostClassifier(DecisionTreeClassifier(max_depth=5)).fit(X, y)
    assert model.estimator_errors_[0] > model.estimator_errors_[-1] == 0
    assert_array_equal(model.predict(X + 0.3), model.estimators_[-1].predict(X + 0.3))


def test_a_first_learner_that_only_guesses_is_reported():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    with pytest.warns(DegenerateDataWarning, match="50% of the rows, no better than guessing"):
        assert AdaBoostClassifier().fit(X, y).score(X, y) == 0.5


def test_a_later_learner_that_only_guesses_is_dropped():
    model = AdaBoostClassifier().fit(np.ones((4, 1)), [0, 1, 1, 1])
    assert len(model.estimators_) == 1
    assert model.predict([[1]]) == 1


def test_a_huge_learning_rate_stays_finite():
    X, y = rings(3)
    assert np.isfinite(AdaBoostClassifier(learning_rate=500.0).fit(X, y).predict_proba(X)).all()


def test_the_learner_may_take_categories():
    X = [[kind, size] for kind in "abc" for size in (1, 2, 3)]
    y = [kind == "b" or size == 3 for kind, size in X]
    model = AdaBoostClassifier().fit(*rings(2))
    model.set_params(estimator=DecisionTreeClassifier(max_depth=1, categorical_features=[0]))
    assert model.fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(
    ("learner", "words"),
    [
        (KNeighborsClassifier(), "takes no sample_weight"),
        (DecisionTreeRegressor(), "must be a classifier"),
        (DecisionTreeClassifier, "is a class"),
        (DecisionTreeClassifier(max_depth=0), "max_depth is 0"),
    ],
)
def test_an_unsuitable_learner_is_named(learner, words):
    with pytest.raises(ValueError, match=words):
        AdaBoostClassifier(learner).fit(*rings(2))
