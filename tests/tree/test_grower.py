"""The growers, by levels and leaf by leaf, against the plain recursive one."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.tree import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    cut_log,
    cuts,
    decision_tree,
    leafwise,
    node_search,
)
from pyml.tree.assembly import assemble
from pyml.tree.columns import rank_columns
from pyml.tree.criteria import Gini, Variance
from pyml.tree.grower import Grower, Rules
from pyml.tree.levels import Sample
from tests.tree.slow_tree import SlowTree

SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 25))]
TASKS = [("squared_error", 0), ("gini", 2), ("gini", 4), ("entropy", 3)]
RULES = [
    {},
    {"max_depth": 2},
    {"max_leaf_nodes": 7},
    {"min_samples_split": 9},
    {"min_samples_leaf": 4},
    {"min_weight_fraction_leaf": 0.1},
    {"min_impurity_decrease": 0.02},
    {"max_leaf_nodes": 5, "max_depth": 3, "min_samples_leaf": 2},
]


def make_table(seed, classes, rows=40):
    """Three related columns, of which the last two repeat their values; y; weights, some zero."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3)) + rng.normal(size=(rows, 1))
    X[:, 1:] = np.round(X[:, 1:] * [3, 0.8]).clip([-9, -2], [9, 2])
    y = X[:, 0] + 2 * np.cos(2 * X[:, 2]) + rng.normal(size=rows)
    if classes:
        y = y.argsort().argsort() * classes // rows
    return X, y, rng.uniform(0.2, 2, rows) * (rng.random(rows) > 0.1)


def with_gaps(X, seed):
    return np.where(np.random.default_rng(seed + 99).random(X.shape) < 0.15, np.nan, X)


def assert_same_tree(criterion, settings, X, y, weights, queries):
    slow = SlowTree(criterion, **settings).fit(X, y, weights)
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    model = kind(criterion=criterion, **{"max_surrogates": 0} | settings)
    answer, expected = getattr(model, "predict_proba", model.predict), slow.answer(queries)
    for grower_for in (Grower, leafwise.grower_for):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(decision_tree, "grower_for", grower_for)
            patch.setattr(leafwise, "_FEW_LEAVES", len(X))
            model.fit(X, y, weights)
        assert model.get_n_leaves() == len(slow.leaves) > 1
        assert_allclose(answer(queries), expected, atol=1e-12)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("settings", RULES, ids=str)
@pytest.mark.parametrize(("criterion", "classes"), TASKS)
def test_a_numeric_tree_equals_the_slow_one(criterion, classes, settings, seed):
    X, y, weights = make_table(seed, classes)
    queries = make_table(seed + 50, classes, rows=100)[0]
    assert_same_tree(criterion, settings, X, y, weights, np.vstack([X, queries]))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("max_surrogates", [0, 1, 5])
@pytest.mark.parametrize("categorical", [(), (2,)])
@pytest.mark.parametrize(("criterion", "classes"), TASKS[:2])
def test_categories_and_gaps_are_split_as_by_trying_everything(
    criterion, classes, categorical, max_surrogates, gaps, seed
):
    X, y, weights = make_table(seed, classes, rows=60)
    # Large nodes only: in small ones, different questions often part the rows equally well.
    settings = {"max_depth": 3, "min_samples_split": 20, "categorical_features": categorical}
    X = with_gaps(X, seed) if gaps else X
    settings["max_surrogates"] = max_surrogates
    assert_same_tree(criterion, settings, X, y, weights, X[weights > 0])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("max_surrogates", [0, 1, 5])
def test_gaps_that_training_never_had_are_routed_as_by_the_slow_tree(max_surrogates, seed):
    X, y, weights = make_table(seed, 0)
    settings = {"max_depth": 4, "max_surrogates": max_surrogates}
    assert_same_tree("squared_error", settings, X, y, weights, with_gaps(np.vstack([X] * 4), seed))


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("block", [50, 1 << 16])
@pytest.mark.parametrize("free_cells", [-(10**9), 10**9], ids=["sorting", "tallying"])
def test_sorting_tallying_and_blocks_all_give_the_same_tree(monkeypatch, free_cells, block, gaps):
    X, y, weights = make_table(3, 3, rows=150)
    X = with_gaps(X, 0) if gaps else X
    model = DecisionTreeClassifier(min_samples_leaf=2, categorical_features=[2] if gaps else None)
    expected = model.fit(X, y, weights).tree_
    monkeypatch.setattr(cuts, "_FREE_CELLS", free_cells)
    monkeypatch.setattr(cuts, "BLOCK", block)
    tree = model.fit(X, y, weights).tree_
    for name in ("children_left", "feature", "threshold", "subsets", "gain", "value"):
        assert_array_equal(getattr(tree, name), getattr(expected, name))


@pytest.mark.parametrize("cached", [1, 100])
def test_lanes_scored_a_few_at_a_time_give_the_slow_tree(monkeypatch, cached):
    monkeypatch.setattr(node_search, "_CACHED", cached)
    X, y, weights = make_table(0, 0, rows=80)
    assert_same_tree("squared_error", {"max_depth": 4}, X, y, weights, X)


@pytest.mark.parametrize("categorical", [None, [0]])
@pytest.mark.parametrize("max_leaf_nodes", [None, 9, 14])
def test_both_growers_break_ties_and_number_nodes_alike(monkeypatch, max_leaf_nodes, categorical):
    monkeypatch.setattr(cut_log, "_MOST_HELD", 60)
    model = DecisionTreeClassifier(max_leaf_nodes=max_leaf_nodes, categorical_features=categorical)
    for seed in range(20):
        rng = np.random.default_rng(seed)
        X, y = rng.integers(0, 6, (50, 3)), rng.integers(0, 2, 50)
        by_leaves = model.fit(X, y).tree_
        with monkeypatch.context() as patch:
            patch.setattr(decision_tree, "grower_for", Grower)
            by_levels = model.fit(X, y).tree_
        for name in ("children_left", "feature", "threshold", "subsets", "value"):
            assert_array_equal(getattr(by_leaves, name), getattr(by_levels, name))


def test_a_deep_tree_with_categories_needs_no_memory_of_rows_times_depth():
    X = np.column_stack([np.arange(1200), np.zeros(1200)])
    tracemalloc.start()
    model = DecisionTreeClassifier(categorical_features=[1]).fit(X, np.arange(1200) % 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert model.get_depth() == 1199
    assert peak < 15e6  # all the sides at once take 50 MB


def test_a_tree_of_limited_depth_reports_progress_to_the_end():
    X, y, _ = make_table(0, 0, rows=200)
    shares = []
    grower = leafwise.grower_for(
        rank_columns(X, np.zeros(3, dtype=np.intp)), Variance(), Rules(max_depth=3), None
    )
    grower.grow(Sample.weighted(y, np.ones((1, 200))), shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize("rules", [Rules(), Rules(max_leaf_nodes=6), Rules(min_gain=1.5)])
def test_trees_grown_together_equal_trees_grown_alone(rules):
    X, y, _ = make_table(0, 3, rows=80)
    weights = np.random.default_rng(0).integers(0, 3, (5, 80))
    grower = Grower(rank_columns(X, np.zeros(3, dtype=np.intp)), Gini(3), rules, None)
    together = assemble(grower, [grower.grow(Sample.weighted(y, weights))]).apart()
    for tree, own_weights in zip(together, weights, strict=True):
        alone = assemble(grower, [grower.grow(Sample.weighted(y, own_weights[None]))])
        for name in ("children_left", "feature", "threshold", "value", "n_node_samples"):
            assert_array_equal(getattr(tree, name), getattr(alone, name))


def test_more_distinct_values_than_sixteen_bits_hold_are_still_sorted():
    x = np.random.default_rng(0).permutation(70_000)
    edges = [10_000, 20_000, 30_000, 40_000, 66_000, 68_000]
    y = np.searchsorted(edges, x)
    model = DecisionTreeRegressor().fit(x[:, None], y)
    assert sorted(model.tree_.threshold[model.tree_.feature == 0]) == [e + 0.5 for e in edges]


def test_each_column_is_as_likely_to_be_drawn_and_to_win_a_tie():
    X, y = np.tile([[0.0], [1.0]], 5), np.array([0, 1])
    rules, rng = Rules(max_features=3), np.random.default_rng(0)
    grower = Grower(rank_columns(X, np.zeros(5, dtype=np.intp)), Gini(2), rules, rng)
    winners = grower.grow(Sample.weighted(y, np.ones((4000, 2)))).splits[0].feature
    assert_allclose(np.bincount(winners) / 4000, 0.2, atol=0.025)


@pytest.mark.parametrize("drawn", [1, 2, 4])
def test_a_node_sees_exactly_max_features_distinct_columns(drawn):
    y = np.arange(8) // 4
    X = np.column_stack([np.arange(8) % 2] * 4 + [y]).astype(float)
    rules, rng = Rules(max_depth=1, max_features=drawn), np.random.default_rng(0)
    grower = Grower(rank_columns(X, np.zeros(5, dtype=np.intp)), Gini(2), rules, rng)
    winners = grower.grow(Sample.weighted(y, np.ones((4000, 8)))).splits[0].feature
    assert np.mean(winners == 4) == pytest.approx(drawn / 5, abs=0.025)
