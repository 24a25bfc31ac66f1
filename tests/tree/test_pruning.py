import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import clone
from pyml.model_selection import KFold
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor

MODELS = [DecisionTreeClassifier(), DecisionTreeRegressor()]


def noisy_step(model, rows=70, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (rows, 2))
    if isinstance(model, DecisionTreeClassifier):
        return X, (X[:, 0] > 0) ^ (rng.random(rows) < 0.15)
    return X, 3.0 * (X[:, 0] > 0) + rng.normal(size=rows)


def cost(tree, node):
    return (
        tree.impurity[node] * tree.weighted_n_node_samples[node] / tree.weighted_n_node_samples[0]
    )


def least_cost(tree, alpha, node=0):
    as_leaf = cost(tree, node) + alpha
    if tree.children_left[node] < 0:
        return as_leaf
    children = tree.children_left[node], tree.children_right[node]
    return min(as_leaf, sum(least_cost(tree, alpha, child) for child in children))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(3))
def test_each_step_of_the_path_is_the_cheapest_subtree_from_its_alpha_on(model, seed):
    X, y = noisy_step(model, seed=seed)
    whole, path = clone(model).fit(X, y).tree_, model.cost_complexity_pruning_path(X, y)
    assert path.n_leaves[0] == whole.n_leaves
    assert path.n_leaves[-1] == 1
    for step, alpha in enumerate(path["ccp_alphas"]):
        tree = clone(model).set_params(ccp_alpha=alpha).fit(X, y).tree_
        assert tree.n_leaves == path.n_leaves[step]
        assert cost(tree, tree.children_left < 0).sum() == pytest.approx(path.impurities[step])
        for tied in {step, max(step - 1, 0)}:  # at a step's α, the tree before it is as cheap
            total = path.impurities[tied] + alpha * path.n_leaves[tied]
            assert total == pytest.approx(least_cost(whole, alpha))


def test_a_split_that_gains_nothing_is_kept_for_the_sake_of_its_children():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    path = DecisionTreeClassifier().cost_complexity_pruning_path(X, y)
    assert_allclose(path.ccp_alphas, [0, 0.5 / 3])
    assert_array_equal(path.n_leaves, [4, 1])


@pytest.mark.parametrize("model", MODELS)
def test_validation_errors_equal_refitting_at_every_alpha(model):
    X, y = noisy_step(model, rows=40)
    path = clone(model).set_params(ccp_alpha="cv", cv=KFold(3)).fit(X, y).pruning_path_
    middles = [*np.sqrt(path.ccp_alphas[1:] * path.ccp_alphas[:-1]), 1e9]
    expected = np.zeros(len(middles))
    for train, test in KFold(3).split(X):
        for step, alpha in enumerate(middles):
            fitted = clone(model).set_params(ccp_alpha=alpha).fit(X[train], y[train])
            expected[step] += ((fitted.predict(X[test]) * 1.0 - y[test]) ** 2).sum()
    assert_allclose(path.validation_errors, expected / 40)


@pytest.mark.parametrize("model", MODELS)
def test_validation_prunes_the_noise_away(model):
    fitted = clone(model).set_params(ccp_alpha="cv").fit(*noisy_step(model, rows=400))
    assert fitted.pruning_path_.n_leaves[0] > 50
    assert fitted.get_n_leaves() <= 4
    assert fitted.tree_.feature[0] == 0
    assert fitted.tree_.threshold[0] == pytest.approx(0, abs=0.05)
