"""What the suite over all shortcuts does not reach: categories, gaps, and exact ties."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.ensemble import (
    AdaBoostClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    RandomForestRegressor,
)
from pyml.grid import Grid, OnGrid, has_shortcut
from pyml.tree import DecisionTreeClassifier

KINDS = {"categorical_features": [2, 3]}


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(**KINDS),
        RandomForestClassifier(4, random_state=0, **KINDS),
        RandomForestRegressor(4, random_state=0, **KINDS),
        AdaBoostClassifier(DecisionTreeClassifier(max_depth=2, **KINDS), n_estimators=4),
        HistGradientBoostingClassifier(max_iter=3, min_samples_leaf=4, **KINDS),
    ],
    ids=lambda model: type(model).__name__,
)
def test_slices_through_categories_and_gaps_equal_predict(model):
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(size=(120, 2)), 2 * rng.integers(-1, 3, (120, 2))])
    y = np.digitize(X[:, 0] * X[:, 1] + np.cos(X[:, 2]) + np.sin(X[:, 3]), [-0.5, 0.7])
    X[rng.random(X.shape) < 0.1] = np.nan
    model.fit(X, y)
    for columns in [(0, 1), (1, 2), (3, 0), (2, 3)]:
        for anchor in ([0.3, -0.2, 4, -2], [0, 0, 0.5, 99]):
            grid = Grid(np.arange(-12, 17) / 4, np.arange(-5, 6), columns, np.array(anchor))
            assert has_shortcut(model, grid)
            assert_allclose(OnGrid(model, grid)._raw, model._raw(grid.points()), atol=1e-12)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_forests_probabilities_are_the_same_to_the_last_bit(classes):
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, 5, (60, 2)), rng.integers(0, classes, 60)
    model = RandomForestClassifier(30, random_state=0).fit(X, y)
    grid = Grid(np.arange(-2, 20) / 4, np.arange(-2, 20) / 4)
    assert_array_equal(OnGrid(model, grid).predict_proba(), model.predict_proba(grid.points()))


def test_votes_that_tie_go_to_the_first_class():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 2)), rng.integers(0, 2, 60)
    model = RandomForestClassifier(6, random_state=0).fit(X, y)
    grid = Grid(np.linspace(-2, 2, 30), np.linspace(-2, 2, 30))
    votes = sum(tree.predict(grid.points()) for tree in model.estimators_)
    assert (votes == 3).any()
    assert_array_equal(OnGrid(model, grid).predict(), votes > 3)
