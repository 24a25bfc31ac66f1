"""A model at a point of its path, and the loss at any coefficients."""

import numpy as np
import pytest

from pyml.linear_model import LinearRegression, LogisticRegression

RNG = np.random.default_rng(0)
X = RNG.normal(size=(60, 3)) * [1, 10, 0.1] + [5, 0, -2]
Y = X @ [1, 0.2, -3] + RNG.normal(size=60)


def test_the_squared_loss_at_any_coefficients_is_their_mean_squared_error():
    coefs, intercepts = RNG.normal(size=(3000, 3)), RNG.normal(size=3000)
    expected = ((X @ coefs.T + intercepts - Y[:, None]) ** 2).mean(axis=0)
    model = LinearRegression()
    np.testing.assert_allclose(model.loss_at(X, Y, coefs, intercepts), expected)
    assert not hasattr(model, "n_features_in_")


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l1_ratio", [0, 0.5])
def test_the_logistic_loss_is_the_mean_log_loss_plus_the_penalty(classes, l1_ratio):
    codes, scores = np.arange(60) % classes, 1 if classes == 2 else classes
    coefs, intercepts = RNG.normal(size=(4, scores, 3)), RNG.normal(size=(4, scores))
    found = LogisticRegression(C=2, l1_ratio=l1_ratio).loss_at(X, codes, coefs, intercepts)
    for w, b, value in zip(coefs, intercepts, found, strict=True):
        z = X @ w.T + b
        z = np.column_stack([np.zeros(60), z]) if classes == 2 else z
        loss = np.mean(np.logaddexp.reduce(z, axis=1) - z[np.arange(60), codes])
        penalty = l1_ratio * np.abs(w).sum() + (1 - l1_ratio) / 2 * (w**2).sum()
        assert value == pytest.approx(loss + penalty / (2 * 60))


@pytest.mark.filterwarnings("ignore::pyml.exceptions.ConvergenceWarning")
def test_a_model_at_an_iteration_equals_one_that_stopped_there():
    whole = LinearRegression(solver="gd", learning_rate=0.1).fit(X, Y)
    stopped = LinearRegression(solver="gd", learning_rate=0.1, max_iter=3).fit(X, Y)
    np.testing.assert_allclose(whole.at_iteration(3).predict(X), stopped.predict(X))
    assert not np.allclose(whole.coef_, stopped.coef_)
