import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml import progress
from pyml.exceptions import ConvergenceWarning
from pyml.neighbors import KNeighborsClassifier, NeighborhoodComponentsAnalysis, learned_metric
from pyml.neighbors.learned_metric import expected_error

pytestmark = pytest.mark.filterwarnings("ignore::pyml.exceptions.ConvergenceWarning")


def one_telling_column(rows, seed=0):
    y = np.arange(rows) % 2
    X = np.random.default_rng(seed).normal(size=(rows, 6))
    X[:, 0] += 4 * y
    return X * [1, 30, 30, 30, 30, 30], y


def plain_error(A, X, y):
    picks = np.exp(-(((X[:, None] - X) @ A.T) ** 2).sum(axis=2)) * (1 - np.eye(len(X)))
    return 1 - np.mean((picks * (y[:, None] == y)).sum(axis=1) / picks.sum(axis=1))


@pytest.mark.parametrize("cells", [70, 1 << 19])
def test_the_error_and_its_gradient_follow_the_formula(cells, monkeypatch):
    monkeypatch.setattr(learned_metric, "CELLS_PER_BLOCK", cells)
    rng = np.random.default_rng(0)
    X, y, A = rng.normal(size=(20, 3)), np.arange(20) % 3, rng.normal(size=(2, 3))
    error, gradient = expected_error(A, X, y)
    assert error == pytest.approx(plain_error(A, X, y))
    nudges = 1e-6 * np.eye(6).reshape(6, 2, 3)
    slopes = [(plain_error(A + h, X, y) - plain_error(A - h, X, y)) / 2e-6 for h in nudges]
    assert_allclose(gradient.ravel(), slopes, atol=1e-8)


@pytest.mark.parametrize(
    ("size", "init"),
    [(None, "auto"), (1, "auto"), (2, "auto"), (2, "random"), (None, np.eye(3, 6) / 30)],
)
def test_the_learned_metric_sees_past_loud_irrelevant_columns(size, init):
    (X, y), (new_X, new_y) = one_telling_column(150), one_telling_column(300, seed=1)
    nca = NeighborhoodComponentsAnalysis(size, init=init, random_state=0).fit(X, y)
    assert KNeighborsClassifier().fit(X, y).score(new_X, new_y) < 0.65
    assert KNeighborsClassifier().fit(nca.transform(X), y).score(nca.transform(new_X), new_y) > 0.9


def test_units_and_origins_do_not_change_the_learned_distances():
    X, y = one_telling_column(60)
    plain, moved = (
        NeighborhoodComponentsAnalysis(max_iter=4).fit_transform(table, y)
        for table in (X, X * [3600, 1e-7, 1e9, 1, 1, 1] + [1.7e9, 0, 0, 0, 0, 0])
    )
    assert_allclose(moved - moved[0], plain - plain[0], atol=1e-6)


def test_stopping_early_is_reported_and_memory_stays_bounded():
    X, y = one_telling_column(3000)
    NeighborhoodComponentsAnalysis().fit(X[:9], y[:9])  # so that its imports are not counted
    tracemalloc.start()
    with pytest.warns(ConvergenceWarning, match="max_iter = 1"):
        NeighborhoodComponentsAnalysis(max_iter=1).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 36e6  # rows × rows would be 72 MB


@pytest.mark.filterwarnings("ignore::pyml.exceptions.DegenerateDataWarning")
@pytest.mark.parametrize("size", [None, 1, 2])
@pytest.mark.parametrize(
    ("X", "y"),
    [(np.ones((4, 3)), [0, 1, 0, 1]), (np.eye(3), [0, 0, 0]), (np.eye(3), [0, 1, 2]),
     (np.eye(2, 3), [0, 1]), (np.eye(3)[[0, 0, 1, 1]], [0, 0, 1, 1])],
)  # fmt: skip
def test_degenerate_data_gives_a_finite_map(X, y, size):
    assert np.isfinite(NeighborhoodComponentsAnalysis(size).fit_transform(X, y)).all()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_components": 7}, "n_components is 7"),
        ({"init": np.eye(2)}, r"must have shape \(2, 6\)"),
    ],
)
def test_impossible_shapes_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        NeighborhoodComponentsAnalysis(**settings).fit(*one_telling_column(10))


def test_a_map_too_large_for_memory_is_refused_with_the_size_that_fits():
    X, y = np.random.default_rng(0).normal(size=(6, 5000)), [0, 1] * 3
    with pytest.raises(ValueError, match="n_components to at most 209"):
        NeighborhoodComponentsAnalysis().fit(X, y)
    assert NeighborhoodComponentsAnalysis(2).fit_transform(X, y).shape == (6, 2)


@pytest.mark.filterwarnings("ignore::pyml.exceptions.ConvergenceWarning")
def test_progress_is_reported_within_a_step():
    X, shares = np.random.default_rng(0).normal(size=(1200, 2)), []
    with progress.watch(shares.append):
        NeighborhoodComponentsAnalysis(max_iter=1).fit(X, X[:, 0] > 0)
    assert 0 < shares[0] < shares[1] < shares[-1] == 1
