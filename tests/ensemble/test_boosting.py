"""Gradient boosting, exact and by histograms."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import progress
from pyml.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    histogram_boosting,
)
from pyml.exceptions import ConvergenceWarning, DegenerateDataWarning
from pyml.losses import weighted_quantile
from pyml.tree import DecisionTreeRegressor, assembly, leafwise
from pyml.tree.grower import Grower


def make_data(classes=0, rows=120, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 2))
    y = np.sin(2 * X[:, 0]) + X[:, 1] + 0.5 * rng.normal(size=rows)
    return X, y.argsort().argsort() * classes // rows if classes else y


@pytest.mark.parametrize("loss", ["squared_error", "absolute_error", "quantile"])
def test_regression_equals_the_plain_loop(loss):
    X, y = make_data()
    w = np.random.default_rng(1).uniform(0.5, 2, len(y))
    model = GradientBoostingRegressor(loss=loss, alpha=0.8, n_estimators=6).fit(X, y, w)

    def best(errors, weights):
        if loss == "squared_error":
            return np.average(errors, weights=weights)
        return weighted_quantile(errors, 0.8 if loss == "quantile" else 0.5, weights)

    scores = np.full(len(y), best(y, w))
    for stage in model.staged_predict(X):
        errors = y - scores
        slopes = {"absolute_error": np.sign(errors), "quantile": 0.8 - (errors < 0)}
        leaves = DecisionTreeRegressor(max_depth=3).fit(X, slopes.get(loss, errors), w).apply(X)
        for leaf in set(leaves):
            scores[leaves == leaf] += 0.1 * best(errors[leaves == leaf], w[leaves == leaf])
        assert_allclose(stage, scores, atol=1e-12)


@pytest.mark.parametrize("l2", [0.0, 3.0])
def test_a_histogram_stump_has_the_best_second_order_gain_and_newtons_step(l2):
    X, y = make_data(2)
    settings = {"max_leaf_nodes": 2, "min_samples_leaf": 1, "l2_regularization": l2}
    model = HistGradientBoostingClassifier(max_iter=2, learning_rate=1.0, **settings).fit(X, y)
    before, after = model.staged_decision_function(X)
    p = 1 / (1 + np.exp(-before))

    def step(rows):
        return (y - p)[rows].sum() / ((p * (1 - p))[rows].sum() + l2)

    def saving(rows):
        return step(rows) * (y - p)[rows].sum()

    sides = [column <= value for column in X.T for value in np.sort(column)[:-1]]
    left = max(sides, key=lambda left: saving(left) + saving(~left))
    assert_allclose(after - before, np.where(left, step(left), step(~left)))
    gain = saving(left) + saving(~left) - saving(left | ~left)
    assert model.estimators_[1, 0].tree_.gain[0] == pytest.approx(gain)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("batch", [100, 700])
@pytest.mark.parametrize(
    "model",
    [
        GradientBoostingClassifier(n_estimators=5),
        GradientBoostingClassifier(n_estimators=5, subsample=0.5, random_state=0),
        HistGradientBoostingClassifier(max_iter=5, min_samples_leaf=3, max_leaf_nodes=6),
    ],
)
def test_scores_are_the_sum_of_the_members_and_give_the_recorded_loss(
    monkeypatch, model, batch, classes
):
    monkeypatch.setattr(assembly, "_BATCH_ENTRIES", batch)
    X, y = make_data(classes)
    X[::9, 1] = np.nan
    model.fit(X, y)
    assert model.estimators_.shape == (5, 1 if classes == 2 else 3)
    steps = np.array([[tree.predict(X) for tree in trees] for trees in model.estimators_])
    expected = model.baseline_ + 0.1 * steps.sum(axis=0).T
    assert_allclose(model.decision_function(X), expected.squeeze(), atol=1e-10)
    losses = [-np.log(p[np.arange(120), y]).mean() for p in model.staged_predict_proba(X)]
    assert_allclose(model.train_loss_, [np.log(classes), *losses])


@pytest.mark.parametrize("rows_per_bin", [0, 10**6], ids=["tallied", "sorted"])
@pytest.mark.parametrize("table", ["plain", "gaps", "categories"])
@pytest.mark.parametrize("classes", [0, 3])
def test_growing_leaf_by_leaf_changes_no_split(monkeypatch, classes, table, rows_per_bin):
    X, y = make_data(classes, rows=400)
    y = y if classes else np.append(y[1:], 1e30)
    kind = HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor
    model = kind(max_iter=3, max_leaf_nodes=12, min_samples_leaf=5 if classes else 1, max_bins=30)
    if table == "categories":
        X[:, 1] = X[:, 1].round()
        model.set_params(categorical_features=[1])
    if table != "plain":
        X[::7, 1] = X[::5, 0] = np.nan
    queries = np.vstack([X, np.column_stack([X[::-1, 0], X[:, 1:]])])
    monkeypatch.setattr(leafwise, "_ROWS_PER_BIN", rows_per_bin)
    gains, scores = model.fit(X, y).trees_.gain, model._raw(queries)
    monkeypatch.setattr(histogram_boosting, "grower_for", Grower)
    assert_allclose(np.sort(gains), np.sort(model.fit(X, y).trees_.gain), rtol=1e-6)
    assert_array_equal(scores, model._raw(queries))


def test_a_subsample_trains_each_tree_on_that_share():
    model = GradientBoostingRegressor(n_estimators=4, subsample=0.25).fit(*make_data())
    assert_array_equal(model.trees_.n_node_samples[model.trees_.roots], 30)


@pytest.mark.parametrize("share", [0.1, 0.9])
def test_quantile_models_have_that_share_of_new_rows_below_them(share):
    X, y = make_data(rows=1500)
    exact = GradientBoostingRegressor(loss="quantile", alpha=share, n_estimators=40, max_depth=2)
    binned = HistGradientBoostingRegressor("quantile", quantile=share, max_iter=40, max_depth=2)
    for model in (exact, binned):
        below = y[700:] < model.fit(X[:700], y[:700]).predict(X[700:])
        assert below.mean() == pytest.approx(share, abs=0.05)


def test_the_quantile_loss_needs_its_quantile():
    with pytest.raises(ValueError, match="quantile is None"):
        HistGradientBoostingRegressor("quantile").fit(*make_data())


@pytest.mark.parametrize(
    ("model", "classes"),
    [
        (GradientBoostingRegressor(n_iter_no_change=3), 0),
        (HistGradientBoostingClassifier(early_stopping=True, n_iter_no_change=3), 3),
    ],
)
def test_early_stopping_ends_at_the_first_run_of_rounds_without_progress(model, classes):
    model.set_params(learning_rate=0.5, tol=0.0, validation_fraction=0.25, random_state=0)
    losses = model.fit(*make_data(classes, rows=200)).validation_loss_
    assert len(losses) == len(model.estimators_) + 1 < 100
    stalled = [min(losses[t + 1 : t + 4]) >= losses[t] for t in range(len(losses) - 3)]
    assert stalled == [False] * (len(stalled) - 1) + [True]
    assert model.trees_.n_node_samples[0] == 150


@pytest.mark.parametrize(("rows", "stops"), [(10_000, False), (10_001, True)])
def test_histogram_boosting_holds_rows_out_only_when_there_are_many(rows, stops):
    model = HistGradientBoostingRegressor(max_iter=1, max_depth=1).fit(*make_data(rows=rows))
    assert model.do_early_stopping_ == stops


def test_thirty_rows_allow_no_split_and_the_warning_says_why():
    X, y = make_data(2, rows=30)
    with pytest.warns(DegenerateDataWarning, match=r"min_samples_leaf is 20.*40 rows.*30 rows"):
        model = HistGradientBoostingClassifier().fit(X, y)
    assert_allclose(model.predict_proba(X), 0.5)
    assert model.set_params(min_samples_leaf=2).fit(X, y).score(X, y) == 1


def test_the_least_gain_stops_the_weak_splits():
    X, y = make_data()
    model = HistGradientBoostingRegressor(max_iter=5, min_samples_leaf=2)
    free = model.fit(X, y).trees_
    held = model.set_params(min_gain_to_split=2.0).fit(X, y).trees_
    assert free.gain[free.children_left > 0].min() < 2 <= held.gain[held.children_left > 0].min()


def test_bins_hold_equal_shares_and_limit_the_thresholds():
    x = np.arange(100.0) ** 2
    model = HistGradientBoostingRegressor(max_iter=1, max_bins=4, min_samples_leaf=1)
    trees = model.fit(x[:, None], x).trees_
    assert_array_equal(trees.n_node_samples[trees.children_left < 0], [25] * 4)


@pytest.mark.parametrize("with_class", [0, 1, 2])
def test_missing_values_learn_their_side(with_class):
    X = np.repeat([0.0, 1.0, np.nan], [20, 30, 20])[:, None]
    y = np.repeat([0, 1, with_class], [20, 30, 20])
    model = HistGradientBoostingClassifier(max_iter=10, max_depth=1 + with_class // 2).fit(X, y)
    assert_array_equal(model.predict(X), y)


def test_categories_are_split_by_subsets_and_new_ones_get_an_answer():
    X = [[kind] for kind in "abcde" * 20]
    y = [10.0 * (kind in "bd") for (kind,) in X]
    model = HistGradientBoostingRegressor(
        max_iter=1, learning_rate=1.0, max_depth=1, categorical_features=[0]
    )
    assert_allclose(model.fit(X, y).predict([*X[:5], ["z"]]), [0, 10, 0, 10, 0, 0], atol=1e-12)


@pytest.mark.parametrize(
    "model", [GradientBoostingClassifier(), HistGradientBoostingClassifier(min_samples_leaf=1)]
)
def test_xor_is_learned_and_certainty_stays_finite(model):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert_allclose(
        model.set_params(learning_rate=20.0).fit(X, y).predict_proba(X)[:, 1], y, atol=1e-9
    )


def test_too_large_a_learning_rate_is_reported():
    with pytest.warns(ConvergenceWarning, match=r"diverged.*Lower learning_rate from 3"):
        GradientBoostingRegressor(learning_rate=3.0, n_estimators=10).fit(*make_data())


def test_a_learning_rate_that_would_overflow_is_refused():
    with pytest.raises(ValueError, match=r"diverged.*Lower learning_rate from 1000"):
        GradientBoostingRegressor(learning_rate=1000.0, n_estimators=200).fit(*make_data())


def test_a_far_origin_of_y_is_only_an_offset():
    X, y = make_data()
    model = GradientBoostingRegressor(n_estimators=10)
    near = model.fit(X, y).predict(X)
    assert_allclose(model.fit(X, y + 1.7e9).predict(X) - 1.7e9, near, atol=1e-5)


def test_every_round_reports_progress():
    heard = []
    with progress.watch(heard.append):
        GradientBoostingRegressor(n_estimators=4).fit(*make_data())
    assert heard == [0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize(
    "model",
    [
        GradientBoostingRegressor(n_iter_no_change=3, random_state=0),
        HistGradientBoostingRegressor(early_stopping=True, n_iter_no_change=3, random_state=0),
    ],
)
@pytest.mark.parametrize("unit", [2.0**-20, 2.0**20])
def test_early_stopping_does_not_depend_on_the_unit_of_y(model, unit):
    X, y = make_data(0, rows=200)
    expected = model.fit(X, y).predict(X)
    assert len(model.estimators_) > 10
    assert_allclose(model.fit(X, y * unit).predict(X) / unit, expected, atol=1e-9)
