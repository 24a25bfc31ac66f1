"""What ensembles tell about their members and their earlier rounds."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml import ensemble
from pyml.base import clone
from pyml.ensemble import members
from pyml.exceptions import ConvergenceWarning
from pyml.linear_model import LinearRegression
from pyml.naive_bayes import GaussianNB
from pyml.tree import DecisionTreeRegressor

RNG = np.random.default_rng(0)
X = RNG.normal(size=(90, 2))
Y = (X**2).sum(axis=1) + 0.5 * RNG.normal(size=90)
TWO, THREE = (Y > 1.5).astype(int), np.digitize(Y, [1, 2.5])


@pytest.mark.parametrize(
    "model",
    [
        ensemble.AdaBoostClassifier(n_estimators=8),
        ensemble.AdaBoostClassifier(GaussianNB(), n_estimators=8),
        ensemble.GradientBoostingClassifier(n_estimators=8),
    ],
)
def test_a_truncated_booster_is_one_fitted_with_fewer_rounds(model):
    whole = clone(model).fit(X, THREE)
    before = whole.predict_proba(X), len(whole.estimators_)
    early, short = whole.truncated(3), clone(model).set_params(n_estimators=3).fit(X, THREE)
    assert_allclose(early.predict_proba(X), short.predict_proba(X), atol=1e-9)
    assert len(early.estimators_) == 3
    assert_allclose(whole.predict_proba(X), before[0])
    with pytest.raises(ValueError, match=f"rounds is 9 but the model has {before[1]}"):
        whole.truncated(9)


@pytest.mark.parametrize(
    "model",
    [
        ensemble.RandomForestRegressor(30),
        ensemble.BaggingRegressor(n_estimators=30),
        ensemble.BaggingRegressor(LinearRegression(), 30, max_features=1),
    ],
)
def test_members_answers_give_the_early_means_and_the_out_of_bag_error(model):
    model = clone(model).set_params(oob_score=True, random_state=0).fit(X, Y)
    answers, early = model.member_answers(X), model.truncated(4)
    assert_allclose(answers.mean(axis=0)[:, 0], model.predict(X))
    assert_allclose(answers[:4].mean(axis=0)[:, 0], early.predict(X))
    assert not hasattr(early, "oob_score_")
    fair = model.bootstrap_counts_ == 0
    errors = members.staged_errors(answers, fair, Y, classify=False)
    assert_allclose(errors[-1], np.mean((model.oob_prediction_ - Y) ** 2))
    assert_allclose(errors[0], np.mean((answers[0, :, 0] - Y)[fair[0]] ** 2))


def test_a_truncated_forest_still_finds_its_surrogates():
    forest = ensemble.RandomForestRegressor(6, random_state=0).fit(X, Y)
    gappy = np.where(np.eye(90, 2), np.nan, X)
    assert_allclose(forest.truncated(2).predict(gappy), [*forest.staged_predict(gappy)][1])


def test_correlations_use_the_rows_that_neither_member_drew():
    forest = ensemble.RandomForestClassifier(4, max_depth=3, random_state=0).fit(X, THREE)
    fair = forest.bootstrap_counts_ == 0
    found = members.error_correlations(forest.member_answers(X), fair, THREE, classify=True)
    right = np.array([tree.predict_proba(X)[np.arange(90), THREE] for tree in forest.estimators_])
    for i, j in np.ndindex(4, 4):
        assert_allclose(found[i, j], np.corrcoef(right[[i, j]][:, fair[i] & fair[j]])[0, 1])
    assert_allclose(members.mean_correlation(found), (found.sum() - 4) / 12)


def test_adaboosts_bound_is_the_usual_product_for_two_classes():
    model = ensemble.AdaBoostClassifier().fit(X, TWO)
    errors = model.estimator_errors_
    assert_allclose(model.error_bounds_, np.cumprod(2 * np.sqrt(errors * (1 - errors))))


@pytest.mark.parametrize("rate", [0.3, 1, 1.5])
@pytest.mark.parametrize("y", [TWO, THREE])
def test_adaboosts_bound_holds(y, rate):
    model = ensemble.AdaBoostClassifier(learning_rate=rate).fit(X, y)
    assert (1 - np.array([*model.staged_score(X, y)]) <= model.error_bounds_).all()


def test_adaboost_warns_when_a_huge_learning_rate_ruins_it():
    with pytest.warns(ConvergenceWarning, match="diverged.*Lower learning_rate from 30"):
        model = ensemble.AdaBoostClassifier(learning_rate=30).fit(X, TWO)
    assert model.score(X, TWO) < 1 - model.estimator_errors_[0]


@pytest.mark.parametrize("y", [TWO, THREE])
def test_pseudo_residuals_are_indicators_minus_probabilities(y):
    model = ensemble.HistGradientBoostingClassifier(max_iter=5).fit(X, y)
    indicators, outputs = np.eye(y.max() + 1)[y], model.n_trees_per_iteration_
    stages = [indicators.mean(axis=0), *model.staged_predict_proba(X)]
    for rounds in (0, 3):
        expected = (indicators - stages[rounds])[:, -outputs:]
        assert_allclose(model.pseudo_residuals(X, y, rounds), expected, atol=1e-9)
    losses = [-(indicators * np.log(p)).sum(axis=1).mean() for p in stages]
    assert_allclose(model.staged_loss(X, y), losses)
    with pytest.raises(ValueError, match="never saw"):
        model.staged_loss(X, y + 1)


def test_a_leaky_stack_trusts_the_member_that_memorises():
    members = [("line", LinearRegression()), ("tree", DecisionTreeRegressor())]
    y = X[:, 0] + np.random.default_rng(1).normal(size=90)
    stack = ensemble.StackingRegressor(members, LinearRegression()).fit(X, y)
    assert_allclose(stack.leaky(X, y).final_estimator_.coef_, [0, 1], atol=1e-9)
    assert stack.final_estimator_.coef_[1] < 0.4
    first_fold = LinearRegression().fit(X[18:], y[18:]).predict(X[:18])
    assert_allclose(stack.out_of_fold(X, y)[:18, 0], first_fold)
