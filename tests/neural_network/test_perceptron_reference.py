import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets, neural_network
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale

from pyml.neural_network import MLPClassifier, MLPRegressor
from pyml.neural_network.network import Network

pytestmark = [
    pytest.mark.filterwarnings("ignore::pyml.exceptions.ConvergenceWarning"),
    pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning"),
]


@pytest.mark.parametrize(
    "settings",
    [
        {"solver": "adam"},
        {"solver": "sgd", "activation": "tanh"},
        {"solver": "sgd", "activation": "logistic", "nesterovs_momentum": False},
        {"solver": "sgd", "learning_rate": "invscaling"},
        {"solver": "sgd", "learning_rate": "adaptive", "tol": 0.01, "n_iter_no_change": 2},
    ],
)
@pytest.mark.parametrize(
    ("ours", "classes"), [(MLPClassifier, 2), (MLPClassifier, 3), (MLPRegressor, 3)]
)
def test_from_the_same_start_training_follows_scikit_learns(settings, ours, classes, monkeypatch):
    def draw_as_they_do(network, _, randomise=Network.randomise):
        randomise(network, np.random.RandomState(0))

    monkeypatch.setattr(Network, "randomise", draw_as_they_do)
    X, y = datasets.load_iris(return_X_y=True)
    order = np.random.default_rng(0).permutation(150)
    X, y = scale(X)[order], y[order] % classes
    settings = settings | {"batch_size": 64, "shuffle": False, "alpha": 0.1, "max_iter": 40}
    settings |= {"hidden_layer_sizes": (7, 5), "learning_rate_init": 0.02, "random_state": 0}
    mine = ours(**settings).fit(X, y)
    theirs = getattr(neural_network, ours.__name__)(**settings).fit(X, y)
    assert_allclose(mine.loss_curve_, theirs.loss_curve_, rtol=1e-7)
    for a, b in zip(mine.coefs_, theirs.coefs_, strict=True):
        assert_allclose(a, b, atol=1e-7)


@pytest.mark.parametrize("solver", ["adam", "lbfgs"])
@pytest.mark.parametrize(
    ("ours", "load"),
    [
        (MLPClassifier, datasets.load_digits),
        (MLPClassifier, datasets.load_breast_cancer),
        (MLPRegressor, datasets.load_diabetes),
    ],
)
def test_held_out_scores_are_near_scikit_learns(solver, ours, load):
    X, y = load(return_X_y=True)
    X, y = scale(X), scale(y) if ours is MLPRegressor else y
    X, X_test, y, y_test = train_test_split(X, y, random_state=0)
    settings = {"solver": solver, "alpha": 5, "max_iter": 60, "learning_rate_init": 0.01}
    mine, theirs = (
        kind(hidden_layer_sizes=20, random_state=0, **settings).fit(X, y).score(X_test, y_test)
        for kind in (ours, getattr(neural_network, ours.__name__))
    )
    assert mine == pytest.approx(theirs, abs=0.04)
