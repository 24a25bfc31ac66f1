"""A penalised fit is right if it meets the conditions for an optimum, whichever solver ran."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.linear_model import (
    ElasticNet,
    Lasso,
    LinearRegression,
    LogisticRegression,
    Ridge,
    enet_path,
    lasso_path,
    ridge_path,
)
from pyml.sparse import SparseMatrix

SHAPES = [(60, 5), (12, 40), (60, 300)]
dense_and_sparse = pytest.mark.parametrize("form", [np.asarray, SparseMatrix.from_dense])


def sample(rows, columns, seed=0):
    """Correlated columns in different units, with many zeros, a repeat and an empty one."""
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))) * rng.uniform(
        0.3, 3, columns
    )
    X[:, 1:] *= rng.random((rows, columns - 1)) < 0.4
    X[:, 3], X[:, 4] = X[:, 1], 0
    return X, X[:, :3] @ [1, -2, 1] + rng.normal(size=rows) + 5, rng.uniform(0.5, 2, rows)


def assert_optimal(X, errors, coef, l1, l2):
    """`errors` are the loss's slopes in the rows' scores, times their weights."""
    slope = errors.T @ X + l2 * coef
    assert_allclose(errors.sum(axis=0), 0, atol=1e-5)
    assert_allclose(slope[coef != 0], -l1 * np.sign(coef[coef != 0]), atol=1e-5)
    assert (np.abs(slope[coef == 0]) <= l1 + 1e-5).all()


@dense_and_sparse
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("ratio", [0, 0.5, 1])
def test_the_elastic_net_is_optimal(form, shape, ratio):
    X, y, weights = sample(*shape)
    model = ElasticNet(0.1, l1_ratio=ratio).fit(form(X), y, sample_weight=weights)
    errors = (model.predict(form(X)) - y) * weights / weights.sum()
    assert_optimal(X, errors, model.coef_, 0.1 * ratio, 0.1 * (1 - ratio))
    assert model.dual_gap_ < 1e-4


@dense_and_sparse
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("ratio", [0, 0.5, 1])
@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_regression_is_optimal(form, shape, ratio, classes):
    X, y, weights = sample(*shape)
    y = y.argsort().argsort() * classes // len(y)
    model = LogisticRegression(C=2, l1_ratio=ratio).fit(form(X), y, sample_weight=weights)
    errors = (model.predict_proba(X) - np.eye(classes)[y]) * weights[:, None] / weights.sum()
    strength = 1 / (2 * weights.sum())
    errors = errors[:, 1:] if classes == 2 else errors
    assert_optimal(X, errors, model.coef_, strength * ratio, strength * (1 - ratio))


@dense_and_sparse
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("fit_intercept", [True, False])
def test_ridge_follows_its_formula(form, shape, fit_intercept):
    X, y, weights = sample(*shape)
    A = np.column_stack([np.full(len(X), float(fit_intercept)), X])
    penalty = np.diag([1 - fit_intercept] + [3] * X.shape[1])
    expected = np.linalg.solve((A.T * weights) @ A + penalty, (A.T * weights) @ y)
    model = Ridge(3, fit_intercept=fit_intercept).fit(form(X), y, sample_weight=weights)
    assert_allclose([model.intercept_, *model.coef_], expected, atol=1e-9)


def test_the_lasso_soft_thresholds_orthogonal_columns():
    X = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
    assert_allclose(Lasso(0.5).fit(X, X @ [3, -1, 0.2] + 7).coef_, [2.5, -0.5, 0])


@dense_and_sparse
@pytest.mark.parametrize("model", [LinearRegression(), Ridge(1e-20), Ridge(0), Lasso(1e-16)])
def test_a_vanishing_penalty_keeps_timestamps_and_micrometres(form, model):
    X = np.round(np.random.default_rng(0).normal(size=(30, 2)), 2)
    moved = X * [1e-6, 3600] + [0, 1.7e9]
    assert_allclose(model.fit(form(moved), X @ [2, 3]).coef_ * [1e-6, 3600], [2, 3], rtol=1e-7)


@pytest.mark.parametrize("model", [LinearRegression(), Ridge(), Lasso(1e-3), LogisticRegression()])
def test_a_vocabulary_too_large_to_hold_densely_is_fitted(model):
    rows, words = 4000, 200_000  # 6.4 GB as an array
    y = np.arange(rows, dtype=np.intp) % 2
    rare = np.random.default_rng(0).integers(2, words, rows).astype(np.intp)
    indices, indptr = np.column_stack([y, rare]).ravel(), 2 * np.arange(rows + 1, dtype=np.intp)
    X = SparseMatrix(np.ones(2 * rows), indices, indptr, (rows, words))
    assert model.fit(X, y).score(X, y) > 0.99


@dense_and_sparse
def test_each_point_of_a_path_is_that_models_fit(form):
    X, y, _ = sample(40, 8)
    alphas, coefs, _ = enet_path(form(X), y, l1_ratio=0.7, alphas=6, fit_intercept=True)
    expected = [ElasticNet(alpha, l1_ratio=0.7).fit(X, y).coef_ for alpha in alphas]
    assert_allclose(coefs.T, expected, atol=1e-7)
    alphas, coefs = ridge_path(form(X), y, alphas=6, fit_intercept=True)
    assert_allclose(coefs.T, [Ridge(alpha).fit(X, y).coef_ for alpha in alphas], atol=1e-7)


def test_the_lasso_path_starts_where_the_first_coefficient_enters():
    X, y, _ = sample(40, 8)
    alphas, coefs, _ = lasso_path(X, y, alphas=3, eps=0.99)
    assert alphas[0] == pytest.approx(np.abs(y @ X).max() / 40)
    assert not coefs[:, 0].any()
    assert coefs[:, 1].any()


def test_bad_alphas_are_named():
    X, y, _ = sample(40, 8)
    with pytest.raises(ValueError, match="at least 0"):
        ridge_path(X, y, alphas=[1, -1])
    with pytest.raises(ValueError, match="List the alphas"):
        enet_path(X, y, l1_ratio=0)
