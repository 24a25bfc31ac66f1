"""A fitted tree's passed-over splits and smaller selves."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.ensemble import RandomForestClassifier
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.tree.gains import split_gains
from pyml.tree.history import growth_errors, pruning_errors, split_order


def noisy(seed, rows=80):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3))
    return X, X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=rows)


def test_each_threshold_gains_its_fall_in_variance():
    X, y = noisy(0)
    model = DecisionTreeRegressor(min_samples_leaf=4).fit(X, y)
    inside = X[:, model.tree_.feature[0]] <= model.tree_.threshold[0]
    for x, found in zip(X[inside].T, split_gains(model, X, y, node=1), strict=True):
        assert_allclose(found.thresholds, (np.sort(x)[1:] + np.sort(x)[:-1]) / 2)
        for threshold, gain in zip(found.thresholds, found.gains, strict=True):
            sides = y[inside][x <= threshold], y[inside][x > threshold]
            fall = y[inside].var() - sum(len(side) * side.var() for side in sides) / len(x)
            assert_allclose(gain, fall if min(map(len, sides)) >= 4 else np.nan, atol=1e-12)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(3))
def test_the_best_candidate_is_the_split_that_was_made(criterion, seed):
    X, y = noisy(seed)
    X[:, 0] = np.floor(X[:, 0] * 2)
    X[::5, 0] = X[y > 1.5, 2] = np.nan
    labels = np.digitize(y, [-1, 1])
    model = DecisionTreeClassifier(
        criterion=criterion, categorical_features=[0], class_weight="balanced", max_depth=4
    ).fit(X, labels)
    tree = model.tree_
    for node in split_order(tree):
        found = split_gains(model, X, labels, node)
        made = tree.gain[node] / tree.weighted_n_node_samples[node]
        assert_allclose([found[tree.feature[node]].best, np.nanmax([f.best for f in found])], made)


def test_the_first_splits_are_those_of_a_tree_with_few_leaves():
    (X, y), (X_new, y_new) = noisy(0), noisy(1)
    errors = growth_errors(DecisionTreeRegressor().fit(X, y), X_new, y_new)
    assert_allclose(errors[0], np.mean((y_new - y.mean()) ** 2))
    for leaves in (2, 5, 12):
        small = DecisionTreeRegressor(max_leaf_nodes=leaves).fit(X, y)
        assert_allclose(errors[leaves - 1], np.mean((small.predict(X_new) - y_new) ** 2))


def test_pruning_errors_are_those_of_refitted_trees_and_count_an_unseen_class():
    (X, y), (X_new, y_new) = noisy(0), noisy(1)
    labels, new = np.where(y > 0, "a", "c"), np.where(y_new > 0, "a", "c")
    new[:5] = "b"
    alphas = np.array([0, 0.01, 0.03, 1])
    refitted = [DecisionTreeClassifier(ccp_alpha=alpha).fit(X, labels) for alpha in alphas]
    expected = [np.mean(model.predict(X_new) != new) for model in refitted]
    assert_allclose(pruning_errors(refitted[0], alphas, X_new, new), expected)


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, RandomForestClassifier])
def test_a_column_of_strings_points_to_categorical_features(kind):
    X, y = [[1, "red"], [2, "blue"]] * 5, [0, 1] * 5
    with pytest.raises(ValueError, match=r"'red'.* categorical_features, .* OneHotEncoder"):
        kind().fit(X, y)
    assert_array_equal(kind(categorical_features=[1], random_state=0).fit(X, y).predict(X), y)
