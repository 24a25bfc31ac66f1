"""The linear models against scikit-learn, and separation against a linear programme."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, sparse
from sklearn import datasets, metrics, preprocessing
from sklearn import linear_model as theirs

from pyml import linear_model as ours
from pyml.linear_model.separation import find_separation


def standardised(name):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    return preprocessing.scale(X), y


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("name", ["LinearRegression", "Ridge", "Lasso", "ElasticNet"])
def test_regressors_match(name, fit_intercept, form):
    X, y = datasets.load_diabetes(return_X_y=True, scaled=False)
    weights = 1 + np.arange(len(X)) % 4
    found = getattr(ours, name)(fit_intercept=fit_intercept).fit(form(X), y, weights)
    tight = {"tol": 1e-13, "max_iter": 10**6} if name in ("Lasso", "ElasticNet") else {}
    expected = getattr(theirs, name)(fit_intercept=fit_intercept, **tight).fit(X, y, weights)
    assert_allclose(found.coef_, expected.coef_, rtol=1e-6, atol=1e-8)
    assert_allclose(found.intercept_, expected.intercept_, rtol=1e-6)


@pytest.mark.parametrize("name", ["breast_cancer", "wine", "iris"])
@pytest.mark.parametrize("settings", [{}, {"class_weight": "balanced"}, {"fit_intercept": False}])
def test_logistic_regression_matches_on_unscaled_columns(name, settings):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    found = ours.LogisticRegression(**settings).fit(X, y)
    expected = theirs.LogisticRegression(solver="newton-cholesky", tol=1e-12, **settings).fit(X, y)
    assert_allclose(found.coef_, expected.coef_, atol=1e-6)
    assert_allclose(found.intercept_, expected.intercept_, atol=1e-5)


@pytest.mark.parametrize("name", ["breast_cancer", "wine"])
@pytest.mark.parametrize("l1_ratio", [0.5, 1])
def test_sparse_penalties_match(name, l1_ratio):
    X, y = standardised(name)
    settings = {"C": 0.05, "l1_ratio": l1_ratio, "solver": "saga", "random_state": 0}
    expected = theirs.LogisticRegression(tol=1e-9, max_iter=10**5, **settings).fit(X, y)
    assert_allclose(ours.LogisticRegression(**settings).fit(X, y).coef_, expected.coef_, atol=1e-5)


@pytest.mark.parametrize("name", ["lasso_path", "enet_path"])
def test_paths_match(name):
    X, y = standardised("diabetes")
    found = getattr(ours, name)(X, y, alphas=20)
    expected = getattr(theirs, name)(X, y, alphas=20, tol=1e-13, max_iter=10**6)
    assert_allclose(found[0], expected[0])
    assert_allclose(found[1], expected[1], atol=1e-6)


@pytest.mark.parametrize("name", ["diabetes", "breast_cancer", "wine", "digits"])
def test_sgd_scores_as_well_on_held_out_rows(name):
    X, y = standardised(name)
    model = "SGDRegressor" if name == "diabetes" else "SGDClassifier"
    found, expected = (
        getattr(library, model)(random_state=0).fit(X[::2], y[::2]).score(X[1::2], y[1::2])
        for library in (ours, theirs)
    )
    assert found > expected - 0.03


def separated_by_linear_programme(X, y):
    """Which of each row's rivals some direction can beat while it loses to none."""
    classes, Z = np.eye(y.max() + 1), np.column_stack([np.ones(len(X)), X])
    A = np.array(
        [
            np.outer(classes[c] - rival, z).ravel()
            for z, c in zip(Z, y, strict=True)
            for rival in np.delete(classes, c, axis=0)
        ]
    )
    leads, terms = A.shape
    best = optimize.linprog(
        np.append(np.zeros(terms), -np.ones(leads)),
        A_ub=np.hstack([-A, np.eye(leads)]),
        b_ub=np.zeros(leads),
        bounds=[(None, None)] * terms + [(0, 1)] * leads,
    )
    return best.x[terms:].reshape(len(X), -1) > 0.5


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(k, marks=pytest.mark.slow) for k in range(1, 8))]
)
def test_separation_agrees_with_a_linear_programme(seed):
    rng, kinds = np.random.default_rng(seed), set()
    for _ in range(100):
        rows, columns, classes = rng.integers([6, 1, 2], [40, 5, 5])
        X = rng.normal(size=(rows, columns)).round(rng.choice([0, 3]))
        scores = 3 * X @ rng.normal(size=(columns, classes)) + rng.gumbel(size=(rows, classes))
        y = np.unique(scores.argmax(axis=1), return_inverse=True)[1]
        if y.any():
            beaten, found = separated_by_linear_programme(X, y), find_separation(X, y)
            expected = (beaten.all(), beaten.any(axis=1).sum()) if beaten.any() else None
            assert (found and (found.complete, found.rows)) == expected
            kinds.add(found and found.complete)
    assert kinds == {None, False, True}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("class_weight", [None, {0: 0}])
def test_softmax_by_products_ends_on_the_least_objective_with_rare_classes(seed, class_weight):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(500, 60)) * (rng.random((500, 60)) < 0.1)
    y = (X @ rng.normal(size=(60, 8)) + rng.gumbel(size=(500, 8)) + np.arange(8) * 0.8).argmax(1)
    y[:8] = range(8)
    found = ours.LogisticRegression(class_weight=class_weight).fit(sparse.csr_array(X), y)
    counted = y > 0 if class_weight else y >= 0
    X, y = X[counted], y[counted]
    best = theirs.LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, y)
    least = metrics.log_loss(y, best.predict_proba(X)) + (best.coef_**2).sum() / (2 * len(y))
    assert found.loss_curve_[-1] == pytest.approx(least, abs=1e-8)
