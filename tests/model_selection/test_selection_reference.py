"""The same model goes through both libraries' tools, so any difference is the tools'."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import model_selection as theirs
from sklearn.neighbors import KNeighborsClassifier

from pyml import model_selection as ours

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(size=(83, 2)), columns=["a", "b"], index=rng.permutation(83))
y = pd.cut(X.a + 0.5 * rng.normal(size=83), [-9, -0.5, 0.5, 9], labels=list("cab")).astype(str)
MODEL = KNeighborsClassifier(3)


def both(name, *arguments, **options):
    return (getattr(module, name)(*arguments, **options) for module in (ours, theirs))


@pytest.mark.parametrize("stratify", [None, y, np.arange(83) % 4], ids=["plain", "y", "tied"])
@pytest.mark.parametrize(
    "sizes", [{}, {"test_size": 0.3}, {"train_size": 0.6}, {"train_size": 21, "test_size": 10}]
)
def test_a_seed_holds_out_the_same_rows(stratify, sizes):
    for seed in range(10):
        results = both("train_test_split", X, y, random_state=seed, stratify=stratify, **sizes)
        assert all(mine.equals(other) for mine, other in zip(*results, strict=True))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("KFold", {}),
        ("KFold", {"n_splits": 7, "shuffle": True, "random_state": 1}),
        ("StratifiedKFold", {}),
        ("StratifiedKFold", {"n_splits": 7, "shuffle": True, "random_state": 1}),
        ("LeaveOneOut", {}),
        ("ShuffleSplit", {"random_state": 1}),
        ("StratifiedShuffleSplit", {"random_state": 1, "test_size": 0.3}),
    ],
)
def test_splitters_give_the_same_rows(name, options):
    mine, other = both(name, **options)
    assert mine.get_n_splits(X) == other.get_n_splits(X)
    for a, b in zip(mine.split(X, y), other.split(X, y), strict=True):
        assert [side.tolist() for side in a] == [side.tolist() for side in b]


def test_scores_and_predictions_match():
    assert_allclose(*both("cross_val_score", MODEL, X, y))
    grouped = {"cv": theirs.GroupKFold(3), "groups": np.arange(83) % 6}
    assert_allclose(*both("cross_val_score", MODEL, X, y, **grouped))
    for method in ("predict", "predict_proba"):
        assert_array_equal(*both("cross_val_predict", MODEL, X, y, method=method))


def test_cross_validate_gives_the_same_table():
    asked = dict.fromkeys(["return_train_score", "return_estimator", "return_indices"], True)
    mine, other = both("cross_validate", MODEL, X, y, scoring=["f1_macro", "roc_auc_ovr"], **asked)
    assert mine.keys() == other.keys()
    for key in (key for key in other if key.startswith(("test_", "train_"))):
        assert_allclose(mine[key], other[key])
    assert_array_equal(mine["indices"]["train"][2], other["indices"]["train"][2])
    assert_array_equal(mine["estimator"][2].predict(X), other["estimator"][2].predict(X))


def test_a_search_gives_the_same_table_and_winner():
    grid = [{"weights": ["uniform", "distance"], "n_neighbors": np.array([1, 9])}, {"p": [1]}]
    options = {"scoring": ["accuracy", "f1_macro"], "refit": "f1_macro", "return_train_score": True}
    mine, other = (
        search.fit(X, y) for search in both("GridSearchCV", MODEL, grid, cv=3, **options)
    )
    assert mine.cv_results_["params"] == other.cv_results_["params"]
    assert mine.best_params_ == other.best_params_
    assert mine.score(X, y) == pytest.approx(other.score(X, y))
    assert set(pd.DataFrame(mine.cv_results_)) == set(other.cv_results_)
    for key in (key for key in other.cv_results_ if "_test_" in key or "_train_" in key):
        assert_allclose(mine.cv_results_[key], other.cv_results_[key], atol=1e-12)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("learning_curve", {}),
        ("learning_curve", {"train_sizes": [10, 40], "shuffle": True, "random_state": 0}),
        ("validation_curve", {"param_name": "n_neighbors", "param_range": [1, 5, 20]}),
    ],
)
def test_curves_match(name, options):
    for mine, other in zip(*both(name, MODEL, X, y, **options), strict=True):
        assert_allclose(mine, other)
