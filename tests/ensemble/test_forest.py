import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import progress
from pyml.base import clone
from pyml.ensemble import RandomForestClassifier, RandomForestRegressor
from pyml.exceptions import DegenerateDataWarning
from pyml.tree import DecisionTreeRegressor, assembly, export_text
from tests.specimens import answers


def make_data(classes, rows=80, gaps=False):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 4))
    X[:, 3] = rng.integers(0, 4, rows)
    y = 2 * X[:, 0] + X[:, 1] + 0.5 * rng.normal(size=rows)
    if gaps:
        X[rng.random(X.shape) < 0.1] = np.nan
    return X, np.array(list("abc"))[y.argsort().argsort() * classes // rows] if classes else y


def forest(classes, trees=12, **settings):
    kind = RandomForestClassifier if classes else RandomForestRegressor
    return kind(trees, random_state=0, **settings)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize(
    "settings", [{}, {"ccp_alpha": 0.02}, {"categorical_features": [3]}], ids=str
)
def test_a_forest_is_the_running_mean_of_its_trees(monkeypatch, classes, gaps, settings):
    monkeypatch.setattr(assembly, "_BATCH_ENTRIES", 170)  # three batches
    X, y = make_data(classes, gaps=gaps)
    model = forest(classes, 5, **settings).fit(X, y)
    assert "estimators_" not in vars(model)
    X[::3, 0] = np.nan
    each = np.array([answers(tree, X) for tree in model.estimators_])
    assert_allclose(answers(model, X), each.mean(axis=0), atol=1e-11)
    stages = model.staged_predict_proba(X) if classes else model.staged_predict(X)
    assert_allclose(list(stages), [each[: t + 1].mean(axis=0) for t in range(5)], atol=1e-11)
    assert_array_equal(model.apply(X).T, [tree.apply(X) for tree in model.estimators_])
    importances = np.mean([tree.feature_importances_ for tree in model.estimators_], axis=0)
    assert_allclose(model.feature_importances_, importances)
    assert export_text(model.estimators_[4]).startswith("|--- feature_")


def test_each_tree_is_the_tree_of_its_bootstrap_sample():
    X, y = make_data(0)
    model = forest(0, max_features=None, max_depth=2).fit(X, y)
    for tree, rows in zip(model.estimators_, model.estimators_samples_, strict=True):
        assert len(rows) == 80 > len(set(rows))
        alone = DecisionTreeRegressor(max_depth=2).fit(X[rows], y[rows])
        assert_allclose(tree.predict(X[rows]), alone.predict(X[rows]))


@pytest.mark.parametrize("gaps", [False, True])
def test_training_rows_reach_the_leaves_that_they_were_counted_in(gaps):
    X, y = make_data(3, gaps=gaps)
    model = forest(3, categorical_features=[3]).fit(X, y)
    for member, rows in zip(model.estimators_, model.estimators_samples_, strict=True):
        tree = member.tree_
        reached = np.bincount(member.apply(X[rows]), minlength=tree.node_count)
        assert_array_equal(reached, tree.weighted_n_node_samples * (tree.children_left < 0))


@pytest.mark.parametrize("classes", [0, 3])
def test_out_of_bag_answers_come_from_the_trees_that_missed_the_row(classes):
    X, y = make_data(classes)
    model = forest(classes, 30, oob_score=True).fit(X, y)
    each = np.array([answers(tree, X) for tree in model.estimators_])
    missed = np.array([~np.isin(np.arange(80), rows) for rows in model.estimators_samples_])
    expected = np.array([each[missed[:, row], row].mean(axis=0) for row in range(80)])
    if classes:
        assert_allclose(model.oob_decision_function_, expected)
        assert model.oob_score_ == np.mean(model.classes_[expected.argmax(axis=1)] == y)
    else:
        assert_allclose(model.oob_prediction_, expected)
        assert model.oob_score_ == pytest.approx(1 - np.mean((expected - y) ** 2) / y.var())


def test_rows_that_every_tree_saw_are_left_out_of_the_score():
    X, y = make_data(2)
    with pytest.warns(DegenerateDataWarning, match="Raise n_estimators"):
        model = forest(2, 1, oob_score=True).fit(X, y)
    missed = model.bootstrap_counts_[0] == 0
    assert np.isnan(model.oob_decision_function_[~missed]).all()
    assert model.oob_score_ == model.score(X[missed], y[missed])


@pytest.mark.parametrize("setting", [{"oob_score": True}, {"max_samples": 0.5}])
def test_settings_that_need_the_bootstrap_say_so(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} needs bootstrap=True"):
        forest(2, bootstrap=False, **setting).fit(*make_data(2))


def test_rows_are_drawn_in_proportion_to_their_weights():
    X, y = make_data(0, rows=4)
    counts = forest(0, 200, max_samples=50).fit(X, y, [0, 1, 1, 2]).bootstrap_counts_
    assert_array_equal(counts.sum(axis=1), 50)
    assert not counts[:, 0].any()
    assert_allclose(counts.mean(axis=0) / 50, [0, 0.25, 0.25, 0.5], atol=0.02)


def test_balanced_subsample_balances_every_tree():
    X, y = make_data(0)
    model = forest(2, class_weight="balanced_subsample").fit(X, y > 2)
    assert_allclose(model.trees_.value[model.trees_.roots], 0.5)


def test_a_regression_node_draws_a_third_of_the_columns():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 9))
    model = forest(0, 1500, max_depth=1).fit(X, X[:, 4] > 0)
    assert np.mean(model.trees_.feature[model.trees_.roots] == 4) == pytest.approx(1 / 3, abs=0.04)


def test_a_constant_column_gives_about_the_mean():
    model = forest(0, 200).fit(np.ones((5, 1)), [1, 2, 3, 4, 5])
    assert model.trees_.n_leaves == 200
    assert model.predict([[1]]) == pytest.approx(3, abs=0.15)


def test_batches_with_and_without_splits_are_joined(monkeypatch):
    monkeypatch.setattr(assembly, "_BATCH_ENTRIES", 1)
    X, y = [["a"], ["b"]], [0, 1]
    model = forest(2, 40, categorical_features=[0]).fit(X, y)
    assert {tree.get_n_leaves() for tree in model.estimators_} == {1, 2}
    assert_array_equal(model.predict(X), y)


def test_seeds_differ_and_repeat():
    X, y = make_data(0)
    model = forest(0)
    first = model.fit(X, y).predict(X)
    assert_array_equal(clone(model).fit(X, y).predict(X), first)
    assert (model.set_params(random_state=1).fit(X, y).predict(X) != first).any()


def test_progress_rises_to_the_end():
    heard = []
    with progress.watch(heard.append):
        forest(2).fit(*make_data(2))
    assert len(heard) > 3
    assert heard[-1] == 1
