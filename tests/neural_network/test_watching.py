"""Looking inside a network, during training and after."""

import numpy as np
import pytest

from pyml.neural_network import MLPRegressor

pytestmark = pytest.mark.filterwarnings("ignore::pyml.exceptions.ConvergenceWarning")

X = np.random.default_rng(0).normal(size=(40, 2))
Y = np.sin(X[:, 0]) * X[:, 1]


@pytest.mark.parametrize("solver", ["lbfgs", "adam", "sgd"])
def test_the_monitor_sees_the_networks_that_shorter_fits_end_with(solver):
    seen, same = [], {"solver": solver, "random_state": 0}
    model = MLPRegressor((4,), max_iter=8, **same).fit(X, Y, monitor=seen.append)
    assert len(seen) == model.n_iter_ + 1
    for epoch in (1, 3, 8):
        shorter = MLPRegressor((4,), max_iter=epoch, **same).fit(X, Y)
        np.testing.assert_array_equal(seen[epoch].predict(X), shorter.predict(X))


def test_hidden_activations_are_the_layers_of_the_forward_pass():
    model = MLPRegressor((4, 3), "tanh", max_iter=5, random_state=0).fit(X, Y)
    first, second = model.hidden_activations(X)
    np.testing.assert_allclose(first, np.tanh(X @ model.coefs_[0] + model.intercepts_[0]))
    np.testing.assert_allclose(
        second @ model.coefs_[2][:, 0] + model.intercepts_[2], model.predict(X)
    )
