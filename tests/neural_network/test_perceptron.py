import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import progress
from pyml.exceptions import ConvergenceWarning
from pyml.grid import Grid, OnGrid
from pyml.lbfgs import minimise
from pyml.losses import LogisticLoss, SoftmaxLoss, SquaredLoss
from pyml.neural_network import MLPClassifier, MLPRegressor
from pyml.neural_network.network import ACTIVATIONS, Network

pytestmark = pytest.mark.filterwarnings("ignore:The network has not converged")

X = np.random.default_rng(0).uniform(-1, 1, (200, 2))
XOR = (X[:, 0] * X[:, 1] > 0).astype(int)
WAVE = np.sin(3 * X[:, 0]) + X[:, 1]


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(
    ("loss", "outputs", "labels"),
    [(LogisticLoss(), 1, 2), (SoftmaxLoss(3), 3, 3), (SquaredLoss(0.5), 1, 7)],
)
def test_back_propagation_equals_finite_differences(activation, loss, outputs, labels):
    rng = np.random.default_rng(1)
    examples = X[:20], np.arange(20) % labels, rng.uniform(0.1, 2, 20)
    network = Network([2, 4, 3, outputs], activation, loss, alpha=0.3)
    network.randomise(rng)
    theta, gradient = network.theta.copy(), network.evaluate(*examples)[1]

    def value_at(point):
        network.theta[:] = point
        return network.evaluate(*examples)[0]

    slopes = [(value_at(theta + h) - value_at(theta - h)) / 2e-6 for h in 1e-6 * np.eye(len(theta))]
    assert_allclose(gradient, slopes, atol=1e-7)


def test_rows_taken_in_blocks_give_the_mean_of_their_gradients():
    network = Network([2, 3000, 1], "tanh", SquaredLoss(0.5), alpha=0)  # blocks of 87 rows
    network.randomise(np.random.default_rng(0))
    quarters = [network.evaluate(X[k::4], WAVE[k::4], np.ones(50))[1] for k in range(4)]
    assert_allclose(network.evaluate(X, WAVE, np.ones(200))[1], np.mean(quarters, 0), atol=1e-12)


def test_without_hidden_layers_it_is_ridge_regression():
    model = MLPRegressor((), solver="lbfgs", alpha=20, tol=1e-10, random_state=0).fit(X, WAVE)
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + 20 * np.eye(2), centred.T @ WAVE)
    assert_allclose(model.coefs_[0].ravel(), w, atol=1e-4)
    assert_allclose(model.intercepts_[0], WAVE.mean() - X.mean(axis=0) @ w, atol=1e-4)


def test_lbfgs_finds_the_bottom_of_rosenbrocks_valley():
    def valley(point):
        x, y = point
        gradient = np.array([2 * (x - 1) - 400 * x * (y - x * x), 200 * (y - x * x)])
        return (1 - x) ** 2 + 100 * (y - x * x) ** 2, gradient

    bottom, values, done = minimise(valley, np.array([-1.2, 1]), 60, 1e-7)
    assert done
    assert_allclose(bottom, [1, 1], atol=1e-6)
    assert (np.diff(values) <= 0).all()


@pytest.mark.parametrize(("solver", "rate"), [("adam", 0.05), ("sgd", 0.3), ("lbfgs", 1)])
@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_each_solver_learns_xor(solver, rate, activation):
    model = MLPClassifier(12, activation, solver=solver, learning_rate_init=rate, random_state=0)
    assert model.fit(X, XOR).score(X, XOR) > 0.95
    assert model.loss_curve_[-1] < model.loss_curve_[0] / 3
    assert len(model.loss_curve_) == model.n_iter_


def test_early_stopping_keeps_the_weights_of_the_best_epoch():
    noisy = WAVE + np.random.default_rng(1).normal(size=200)
    model = MLPRegressor(20, early_stopping=True, learning_rate_init=0.05, random_state=0)
    predictions, best = model.fit(X, noisy).predict(X), np.argmax(model.validation_scores_) + 1
    assert best < model.n_iter_ < 200
    assert_array_equal(model.set_params(max_iter=best).fit(X, noisy).predict(X), predictions)


def test_early_stopping_needs_rows_to_validate_on():
    with pytest.raises(ValueError, match=r"at least 2 rows.*0\.1 of 6 rows"):
        MLPClassifier(early_stopping=True).fit(X[:6], XOR[:6])


@pytest.mark.parametrize("rate", [3, 1e3, 1e200])
@pytest.mark.parametrize("activation", ["relu", "tanh"])
def test_too_large_a_step_is_said_to_diverge(rate, activation):
    model = MLPRegressor(20, activation, solver="sgd", learning_rate_init=rate, random_state=0)
    with pytest.warns(ConvergenceWarning, match="diverged.*Lower it"):
        model.fit(X, WAVE)
    assert np.isfinite(model.predict(X)).all()
    assert np.isfinite(model.loss_curve_).all()


@pytest.mark.parametrize("solver", ["adam", "lbfgs"])
def test_running_out_of_passes_is_reported_after_full_progress(solver):
    shares = []
    with pytest.warns(ConvergenceWarning, match="max_iter=4"), progress.watch(shares.append):
        MLPClassifier(solver=solver, max_iter=4, random_state=0).fit(X, XOR)
    assert shares == [0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize("sizes", [(5, 0), "wide", (2.5,), None])
def test_a_bad_layer_size_is_named(sizes):
    with pytest.raises(ValueError, match="hidden_layer_sizes"):
        MLPClassifier(sizes).fit(X, XOR)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_a_grid_of_several_bands_equals_predict(activation):
    model = MLPClassifier(100, activation, max_iter=3, random_state=0).fit(X, XOR)
    grid = Grid(np.linspace(-9, 9, 90), np.linspace(-9, 9, 70))
    assert_allclose(OnGrid(model, grid).predict_proba(), model.predict_proba(grid.points()))
