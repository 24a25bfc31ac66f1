import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from pyml.exceptions import DegenerateDataWarning
from pyml.grid import Grid, OnGrid

both = pytest.mark.parametrize("Model", [LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis])


def blobs(seed=0, rows=50, columns=3):
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % 4 % 3
    X = rng.normal(size=(rows, columns)) @ rng.normal(size=(columns, columns))
    return X + 2 * rng.normal(size=(3, columns))[y], y


@pytest.mark.parametrize("seed", range(3))
def test_lda_pools_covariance_with_n_minus_c(seed):
    X, y = blobs(seed)
    means = np.array([X[y == c].mean(axis=0) for c in range(3)])
    pooled = (X - means[y]).T @ (X - means[y]) / (50 - 3)
    beta = np.linalg.solve(pooled, means.T).T
    gamma = -0.5 * (beta * means).sum(axis=1) + np.log(np.bincount(y) / 50)
    model = LinearDiscriminantAnalysis().fit(X, y)
    assert_allclose(model.covariance_, pooled)
    assert_allclose(model.beta_, beta)
    assert_allclose(model.gamma_, gamma)
    scores, textbook = model.decision_function(X), X @ beta.T + gamma
    assert_allclose(scores - scores[:, :1], textbook - textbook[:, :1])
    assert_allclose(scores, X @ model.coef_.T + model.intercept_)


@pytest.mark.parametrize("seed", range(3))
def test_qda_divides_each_covariance_by_its_class_size(seed):
    X, y = blobs(seed)
    model = QuadraticDiscriminantAnalysis().fit(X, y)
    for c in range(3):
        covariance, offsets = np.cov(X[y == c].T, ddof=0), X - X[y == c].mean(axis=0)
        distances = (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1)
        score = -0.5 * (distances + np.log(np.linalg.det(covariance))) + np.log(np.mean(y == c))
        assert_allclose(model.covariance_[c], covariance)
        assert_allclose(model.decision_function(X)[:, c], score)
        axes = model.rotations_[c]
        assert_allclose(axes * model.scalings_[c] @ axes.T, covariance)


def test_the_projection_whitens_the_classes_and_keeps_the_predictions():
    X, y = blobs(columns=5)
    model = LinearDiscriminantAnalysis().fit(X, y)
    Z = model.transform(X)
    projected = LinearDiscriminantAnalysis().fit(Z, y)
    assert_allclose(projected.covariance_, np.eye(2), atol=1e-10)
    assert_allclose(projected.predict_proba(Z), model.predict_proba(X), atol=1e-10)
    unit = np.array([1e-6, -1, 1e6, 3, -2])
    first = LinearDiscriminantAnalysis(n_components=1).fit_transform(X * unit + 7, y)
    assert_allclose(first, Z[:, :1], atol=1e-7)
    assert len(model.get_feature_names_out()) == 2
    with pytest.raises(ValueError, match=r"n_components is 3 .* at most 2"):
        LinearDiscriminantAnalysis(n_components=3).fit(X, y)


def test_lda_with_one_row_in_each_class_has_no_spread_to_estimate():
    with pytest.raises(ValueError, match="no spread to estimate"):
        LinearDiscriminantAnalysis().fit([[0, 0], [1, 1]], [0, 1])


@both
def test_classes_without_spread_separate_halfway(Model):
    with pytest.warns(DegenerateDataWarning, match="no spread"):
        model = Model().fit([[0], [0], [1], [1]], [0, 0, 1, 1])
    assert_array_equal(model.predict([[-3], [0.499], [0.5], [0.501], [4]]), [0, 0, 0, 1, 1])


@pytest.mark.parametrize("direction", [[1, 2], [1, 0], [0.1, -0.3]])
@pytest.mark.parametrize("distance", [0, 8])
def test_qda_regularises_only_the_class_on_a_line(direction, distance):
    blob = np.random.default_rng(0).normal(size=(20, 2)) + np.array([0, distance])
    X = np.vstack([blob, np.linspace(-2, 2, 9)[:, None] * direction + 0.1])
    y = ["blob"] * 20 + ["line"] * 9
    with pytest.warns(DegenerateDataWarning, match="Class 'line' has no spread.*regularised"):
        model = QuadraticDiscriminantAnalysis().fit(X, y)
    assert model.score(X, y) == 1
    assert_allclose(model.covariance_[0], np.cov(blob.T, ddof=0))
    grid = Grid(np.linspace(-3, 3, 41), np.linspace(-3, 9, 37))
    assert_allclose(OnGrid(model, grid).decision_function(), model.decision_function(grid.points()))


def test_a_flat_class_is_thick_enough_to_claim_its_neighbours():
    blob = np.random.default_rng(0).normal(size=(20, 2)) + np.array([0, 8])
    with pytest.warns(DegenerateDataWarning, match="Class 1 has"):
        model = QuadraticDiscriminantAnalysis().fit([*blob, [0, 0]], [0] * 20 + [1])
    assert_array_equal(model.predict([[0.2, 0.5], [0, 6]]), [1, 0])


@both
def test_more_columns_than_rows_need_no_square_matrix(Model):
    X, y = np.random.default_rng(0).normal(size=(12, 5000)), np.arange(12) % 3
    tracemalloc.start()
    with pytest.warns(DegenerateDataWarning, match="shrinkage"):
        model = Model().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert model.score(X, y) == 1
    assert peak < 20e6  # 5000 × 5000 would be 200 MB


@both
def test_collinear_columns_give_the_same_probabilities_without_a_warning(Model):
    X, y = blobs()
    wider = np.c_[X, X[:, 0] + 2 * X[:, 1], 1e6 * X[:, 2] + 1.7e9]
    assert_allclose(
        Model().fit(wider, y).predict_proba(wider), Model().fit(X, y).predict_proba(X), atol=1e-8
    )


def test_qda_tells_near_classes_apart_when_another_is_very_far():
    X, y = blobs()
    far = X + 1e8 * (y == 2)[:, None]
    found = QuadraticDiscriminantAnalysis().fit(far, y).predict_proba(X[y < 2])[:, :2]
    near = QuadraticDiscriminantAnalysis().fit(X[y < 2], y[y < 2])
    assert_allclose(found, near.predict_proba(X[y < 2]), atol=1e-10)


@both
def test_samples_have_the_fitted_means_and_covariances(Model):
    model = Model().fit(*blobs())
    refitted = Model().fit(*model.sample(40_000, random_state=0))
    assert_allclose(refitted.means_, model.means_, atol=0.05)
    assert_allclose(refitted.covariance_, model.covariance_, atol=0.1)


@both
@pytest.mark.filterwarnings("ignore::pyml.exceptions.DegenerateDataWarning")
@pytest.mark.parametrize("shrinkage", [0.2, "auto"])
@pytest.mark.parametrize("flat_column", [False, True])
def test_shrinkage_on_a_wide_table_needs_no_square_matrix(Model, shrinkage, flat_column):
    X, y = np.random.default_rng(0).normal(size=(18, 5000)), np.arange(18) % 3
    if flat_column:
        X[:, 0] = y
    tracemalloc.start()
    model = Model(shrinkage=shrinkage).fit(X, y)
    accuracy, _ = model.score(X, y), model.sample(5, random_state=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert accuracy == 1
    assert peak < 20e6


def test_wide_lda_with_shrinkage_follows_the_formula():
    X, y = blobs(rows=12, columns=30)
    means = np.array([X[y == c].mean(axis=0) for c in range(3)])
    pooled = (X - means[y]).T @ (X - means[y]) / (12 - 3)
    shrunk = 0.7 * pooled + 0.3 * np.trace(pooled) / 30 * np.eye(30)
    model = LinearDiscriminantAnalysis(shrinkage=0.3).fit(X, y)
    assert_allclose(model.covariance_, shrunk)
    assert_allclose(model.beta_, np.linalg.solve(shrunk, means.T).T)
    assert_allclose(model.scalings_.T @ shrunk @ model.scalings_, np.eye(2), atol=1e-10)


def test_wide_qda_with_a_ridge_follows_the_formula_and_ignores_a_constant_column():
    X, y = blobs(rows=12, columns=30)
    queries = X + np.random.default_rng(1).normal(size=X.shape)
    model = QuadraticDiscriminantAnalysis(reg_param=0.3).fit(np.c_[X, np.full(12, 7)], y)
    scores = model.decision_function(np.c_[queries, np.arange(12)])
    for c in range(3):
        covariance = 0.7 * np.cov(X[y == c].T, ddof=0) + 0.3 * np.eye(30)
        offsets = queries - X[y == c].mean(axis=0)
        distances = (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1)
        log_det = np.linalg.slogdet(covariance)[1]
        assert_allclose(scores[:, c], -0.5 * (distances + log_det) + np.log(np.mean(y == c)))
        assert_allclose(model.covariance_[c, :30, :30], covariance)
