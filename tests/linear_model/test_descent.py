import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import progress
from pyml.exceptions import ConvergenceWarning
from pyml.linear_model import (
    ElasticNet,
    LinearRegression,
    LogisticRegression,
    SGDClassifier,
    SGDRegressor,
)
from pyml.linear_model.trace import Trace
from pyml.sparse import SparseMatrix


def sample(classes=None):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(120, 2))
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    y = X @ [2, -1] + 1.5 * rng.normal(size=120) + 3
    return X, y if classes is None else y.argsort().argsort() * classes // 120


def test_the_path_is_the_textbook_update():
    X, y = sample()
    model = LinearRegression(solver="gd", learning_rate=0.1).fit(X, y)
    w = np.zeros(2)
    for coef, loss in zip(model.coef_path_, model.loss_curve_, strict=True):
        errors = X @ w + y.mean() - y
        assert_allclose([*coef, loss], [*w, np.mean(errors**2)], atol=1e-10)
        w = w - 0.1 * 2 * errors @ X / len(X)


@pytest.mark.parametrize("form", [np.asarray, SparseMatrix.from_dense])
@pytest.mark.parametrize(("solver", "error"), [("gd", 1e-4), ("sgd", 0.03)])
def test_descent_reaches_least_squares_in_any_units(form, solver, error):
    X, y = sample()
    X, weights = X * [1e-6, 3600] + [0, 1.7e9], 1 + np.arange(120) % 3
    model = LinearRegression(solver=solver, random_state=0).fit(form(X), y, weights)
    assert_allclose(model.predict(X), LinearRegression().fit(X, y, weights).predict(X), atol=error)


@pytest.mark.parametrize(("solver", "error"), [("gd", 2e-3), ("sgd", 0.03)])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("l1_ratio", [0, 1])
def test_descent_reaches_newtons_answer(solver, error, classes, l1_ratio):
    X, y = sample(classes)
    settings = {"C": 0.3, "l1_ratio": l1_ratio, "max_iter": 1000, "random_state": 0}
    found = LogisticRegression(solver=solver, **settings).fit(X, y).predict_proba(X)
    assert_allclose(found, LogisticRegression(**settings).fit(X, y).predict_proba(X), atol=error)


@pytest.mark.parametrize("solver", ["gd", "sgd"])
@pytest.mark.parametrize("rate", [100, 1e300])
@pytest.mark.parametrize(("model", "classes"), [(LinearRegression, None), (LogisticRegression, 3)])
def test_too_large_a_step_is_reported_and_leaves_a_usable_model(solver, rate, model, classes):
    X, y = sample(classes)
    with pytest.warns(ConvergenceWarning, match="diverged.*Lower the step"):
        fitted = model(solver=solver, learning_rate=rate, random_state=0).fit(X, y)
    assert fitted.diverged_
    assert np.isfinite(fitted.coef_path_).all()
    assert np.isfinite(fitted.loss_curve_).all()
    assert fitted.score(X, y) > -1e-9


def test_a_step_just_past_the_limit_shows_a_growing_zigzag():
    X, y = sample()
    with pytest.warns(ConvergenceWarning, match="0.5 is safe"):
        model = LinearRegression(solver="gd", learning_rate=1.05, max_iter=20).fit(X[:, :1], y)
    misses = model.coef_path_[:, 0] - LinearRegression().fit(X[:, :1], y).coef_
    assert_allclose(misses[1:] / misses[:-1], -1.1)


@pytest.mark.parametrize("solver", ["gd", "sgd"])
def test_too_small_a_step_is_not_mistaken_for_convergence(solver):
    with pytest.warns(ConvergenceWarning, match="Raise max_iter or learning_rate"):
        LinearRegression(solver=solver, learning_rate=1e-10, max_iter=20).fit(*sample())


def test_sgd_records_the_steps_within_its_first_pass():
    model = LinearRegression(solver="sgd", batch_size=30, random_state=0).fit(*sample())
    assert_array_equal(model.path_steps_[:7], [0, 0.25, 0.5, 0.75, 1, 2, 3])


@pytest.mark.parametrize("schedule", ["constant", "invscaling", "adaptive", "optimal"])
def test_every_schedule_nears_the_elastic_nets_optimum(schedule):
    X, y = sample()
    settings = {"alpha": 0.2, "l1_ratio": 0.5}
    model = SGDRegressor(penalty="elasticnet", learning_rate=schedule, random_state=0, **settings)
    assert_allclose(model.fit(X, y).coef_, ElasticNet(**settings).fit(X, y).coef_, atol=0.1)


def test_sgd_regressor_names_its_own_step_when_it_diverges():
    with pytest.warns(ConvergenceWarning, match="eta0 is 10"):
        SGDRegressor(learning_rate="constant", eta0=10, random_state=0).fit(*sample())


def test_without_a_tolerance_sgd_makes_every_pass():
    assert SGDRegressor(tol=None, max_iter=7, random_state=0).fit(*sample()).n_iter_ == 7


def test_only_the_log_loss_gives_probabilities():
    assert not hasattr(SGDClassifier(), "predict_proba")
    X, y = sample(3)
    found = SGDClassifier("log_loss", alpha=1 / 120, random_state=0).fit(X, y).predict_proba(X)
    assert_allclose(found, LogisticRegression().fit(X, y).predict_proba(X), atol=0.06)


def test_a_long_path_is_thinned_evenly_and_keeps_both_ends():
    trace = Trace(np.zeros(2), 0.0)
    for step in range(1, 20_002):
        trace.add(step, np.zeros(2), 0.0)
    steps = [point[0] for point in trace.points]
    assert (steps[0], steps[-1]) == (0, 20_001)
    assert 1000 < len(steps) < 2100
    assert len(set(np.diff(steps[:-1]))) == 1


@pytest.mark.parametrize("solver", ["newton", "gd", "sgd"])
def test_fits_report_their_progress(solver):
    shares = []
    with progress.watch(shares.append):
        LogisticRegression(solver=solver, random_state=0).fit(*sample(2))
    assert len(shares) > 2
