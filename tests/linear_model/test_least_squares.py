from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.linear_model import LinearRegression, compensated
from pyml.linear_model.factorisation import Factorisation

fractions = np.frompyfunc(Fraction, 1, 1)


def exact_solution(X, y, weights):
    """The normal equations, solved in rational numbers."""
    A = fractions(np.column_stack([np.ones(len(X)), X, y]))
    system = (A[:, :-1].T * fractions(weights)) @ A
    for k in range(len(system)):
        pivot = system[k] / system[k, k]
        system = system - np.outer(system[:, k], pivot)
        system[k] = pivot
    return system[:, -1].astype(float)


def sample(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) * rng.uniform(0.2, 5, columns) + rng.normal(size=columns)
    return X, X @ rng.normal(size=columns) + rng.normal(size=rows), rng.uniform(0.1, 3, rows)


def test_the_intercept_is_fitted_together_with_the_slope():
    model = LinearRegression().fit([[1], [2], [3]], [12, 14, 16])
    assert (model.coef_[0], model.intercept_) == (2, 10)


@pytest.mark.parametrize("origin", [1.7e9, 1.7e12, -1e14])
def test_timestamps_give_the_exact_slope(origin):
    model = LinearRegression().fit(origin + np.arange(5)[:, None], [1, 3, 5, 7, 9])
    assert (model.coef_[0], model.intercept_) == (2, 1 - 2 * origin)


@pytest.mark.parametrize("units", [(1e-6, 1e9), (1e-200, 1e200)])
def test_tiny_and_huge_columns_are_both_kept(units):
    X = np.random.default_rng(0).uniform(1, 2, (30, 2))
    model = LinearRegression().fit(X * units, X @ [3, -2] + 1)
    assert model.rank_ == 2
    assert_allclose(model.coef_ * units, [3, -2], rtol=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_a_noisy_weighted_polynomial_matches_rational_arithmetic(seed):
    rng = np.random.default_rng(seed)
    X = rng.uniform(1, 20, (25, 1)) ** np.arange(1, 8)
    y, weights = X.sum(axis=1) + 1e7 * rng.normal(size=25), rng.uniform(0.1, 3, 25)
    model = LinearRegression().fit(X, y, sample_weight=weights)
    assert_allclose([model.intercept_, *model.coef_], exact_solution(X, y, weights), rtol=1e-14)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("shape", ["tall", "many blocks", "wide", "collinear", "one row"])
def test_the_answer_is_the_pseudo_inverses(shape, fit_intercept):
    sizes = {"many blocks": (30_000, 5), "wide": (6, 15), "one row": (1, 3)}
    X, y, _ = sample(*sizes.get(shape, (40, 5)))
    if shape == "collinear":
        X[:, 3], X[:, 4] = X[:, 0] - 20 * X[:, 1], 0.1
    model = LinearRegression(fit_intercept=fit_intercept).fit(X, y)
    centred = X - fit_intercept * X.mean(axis=0)
    assert_allclose(model.coef_, np.linalg.pinv(centred, 1e-10) @ y, atol=1e-10)
    assert model.intercept_ == pytest.approx(fit_intercept * np.mean(y - X @ model.coef_))
    assert_allclose(model.singular_, np.linalg.svd(centred, compute_uv=False), atol=1e-9)


def test_one_time_in_two_units_is_dependent_despite_rounding():
    rng = np.random.default_rng(0)
    seconds, other = 1.7e9 + rng.uniform(0, 600, 50), 1e-6 * rng.normal(size=50)
    y = seconds - 1.7e9 + 1e7 * other + rng.normal(size=50)
    X = np.column_stack([seconds, other, seconds / 86400])
    model = LinearRegression().fit(X, y)
    assert_array_equal(model.dependent_, [True, False, True])
    assert_allclose(
        model.predict(X), LinearRegression().fit(X[:, :2], y).predict(X[:, :2]), atol=1e-4
    )


def test_a_column_that_differs_only_by_rounding_is_constant():
    model = LinearRegression().fit([[0.3], [0.1 + 0.2], [0.3]], [1, 5, 3])
    assert (model.coef_[0], model.intercept_, model.rank_) == (0, 3, 0)


@pytest.mark.parametrize("fit_intercept", [True, False])
def test_inverse_gram_and_leverage_follow_their_definitions(fit_intercept):
    X, _, weights = sample(30, 4)
    A = np.column_stack([np.ones(30), X]) if fit_intercept else X
    inverse = np.linalg.inv((A.T * weights) @ A)
    factors = Factorisation(X, weights, fit_intercept)
    assert factors.rank == A.shape[1]
    assert factors.estimable.all()
    assert_allclose(factors.inverse_gram(), inverse, atol=1e-12)
    assert_allclose(factors.leverage(X), np.diag(A @ inverse @ A.T))


@pytest.mark.parametrize(("shift", "intercept_known"), [(0, True), (1, False)])
def test_only_terms_outside_a_dependence_are_estimable(shift, intercept_known):
    X = sample(30, 4)[0]
    X[:, 3] = shift - X[:, 0] - X[:, 1]
    factors = Factorisation(X)
    assert_array_equal(factors.estimable, [intercept_known, False, False, True, False])
    assert factors.leverage(X).sum() == pytest.approx(4)
    without = Factorisation(X[:, :3]).inverse_gram()
    assert factors.inverse_gram()[3, 3] == pytest.approx(without[3, 3])


def test_compensated_products_keep_what_cancellation_would_lose():
    a, b = np.random.default_rng(0).normal(size=(2, 200))
    b[-1] = -(a[:-1] @ b[:-1]) / a[-1]
    high, _ = compensated.dot((a, 0 * a), (b, 0 * b), axis=0)
    assert_allclose(high, float(fractions(a) @ fractions(b)), rtol=1e-10)
