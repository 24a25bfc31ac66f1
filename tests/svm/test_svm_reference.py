import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, svm

from pyml.svm import SVC, SVR

KERNELS = [
    {"kernel": "linear"},
    {"kernel": "rbf"},
    {"kernel": "rbf", "gamma": "auto", "C": 30},
    {"kernel": "poly", "coef0": 1, "degree": 2},
    {"kernel": "sigmoid", "gamma": 0.01},
]


def blobs(classes):
    X, y = datasets.make_blobs(150, 3, centers=classes, cluster_std=4, random_state=classes)
    return X / 4, y, np.random.default_rng(0).normal(size=(200, 3)) * 2


@pytest.mark.parametrize("params", KERNELS)
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("shape", ["ovr", "ovo"])
def test_svc_matches_scikit_learn(params, classes, shape):
    X, y, query = blobs(classes)
    params = params | {"tol": 1e-8, "decision_function_shape": shape}
    ours, theirs = SVC(**params).fit(X, y), svm.SVC(**params).fit(X, y)
    assert_array_equal(ours.support_, theirs.support_)
    assert_array_equal(ours.support_vectors_, theirs.support_vectors_)
    assert_array_equal(ours.n_support_, theirs.n_support_)
    assert_allclose(ours.dual_coef_, theirs.dual_coef_, atol=5e-3)  # libsvm's kernel is float32
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-4)
    assert_allclose(ours.decision_function(query), theirs.decision_function(query), atol=1e-3)
    assert_array_equal(ours.predict(query), theirs.predict(query))
    assert hasattr(ours, "coef_") == hasattr(theirs, "coef_")
    if params["kernel"] == "linear":
        assert_allclose(ours.coef_, theirs.coef_, atol=1e-4)


@pytest.mark.parametrize("break_ties", [False, True])
def test_tied_votes_are_settled_as_in_scikit_learn(break_ties):
    X, y, query = blobs(8)
    params = {"kernel": "linear", "tol": 1e-8, "break_ties": break_ties}
    ours, theirs = SVC(**params).fit(X, y), svm.SVC(**params).fit(X, y)
    votes = np.sort(np.rint(theirs.decision_function(query)))
    assert (votes[:, -1] == votes[:, -2]).any()
    assert_array_equal(ours.predict(query), theirs.predict(query))


@pytest.mark.parametrize(
    ("class_weight", "weighted"), [("balanced", False), ({0: 5, 2: 0.3}, True), (None, True)]
)
def test_weights_match_scikit_learn(class_weight, weighted):
    X, y, query = blobs(4)
    y = np.minimum(y, 2)
    weights = np.random.default_rng(1).uniform(0.1, 3, len(X)) if weighted else None
    params = {"class_weight": class_weight, "gamma": 0.4, "tol": 1e-8}
    ours, theirs = SVC(**params).fit(X, y, weights), svm.SVC(**params).fit(X, y, weights)
    assert_allclose(ours.class_weight_, theirs.class_weight_)
    assert_allclose(ours.decision_function(query), theirs.decision_function(query), atol=1e-4)


def test_thirty_columns_of_real_data_match_scikit_learn():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    expected = svm.SVC().fit(X, y).decision_function(X)
    assert_allclose(SVC().fit(X, y).decision_function(X), expected, atol=3e-3)


@pytest.mark.parametrize("params", KERNELS)
@pytest.mark.parametrize("rows", [100, 442])
def test_svr_matches_scikit_learn(params, rows):
    X, y = datasets.load_diabetes(return_X_y=True)
    X, y = X * 20, y / 50
    params = params | {"tol": 1e-8, "epsilon": 0.3}
    ours, theirs = (model(**params).fit(X[:rows], y[:rows]) for model in (SVR, svm.SVR))
    assert_array_equal(ours.support_, theirs.support_)
    assert_allclose(ours.dual_coef_, theirs.dual_coef_, atol=5e-3)
    assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-4)
