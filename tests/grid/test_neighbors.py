"""The vote by tiles equals the model's own, on the inputs most likely to trip it."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.grid import Grid, OnGrid, has_shortcut, neighbors
from pyml.grid.neighbors_tiles import Plane
from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor


def assert_same(model, grid):
    assert has_shortcut(model, grid)
    fast, points = OnGrid(model, grid), grid.points()
    if isinstance(model, KNeighborsRegressor):
        assert_allclose(fast.predict(), model.predict(points), rtol=0, atol=1e-11)
    else:
        tolerance = 0 if model.weights == "uniform" else 1e-13
        assert_allclose(fast.predict_proba(), model.predict_proba(points), rtol=0, atol=tolerance)
        assert_array_equal(fast.predict(), model.predict(points))


def random_case(seed):
    rng = np.random.default_rng(seed)
    rows, width = rng.choice([1, 2, 7, 60, 250]), rng.choice([2, 2, 5])
    X = rng.normal(size=(rows, width))
    xs, ys = (np.sort(rng.uniform(-3, 3, rng.choice([1, 3, 17, 40, 70]))) for _ in "xy")
    anchor = rng.normal(size=width)
    if step := rng.choice([0, 0.1, 1]):  # tenths tie on paper, and rounding then decides
        X, anchor = (np.round(values / step) * step for values in (X, anchor))
        xs, ys = (np.round(2 * values / step) * step / 2 for values in (xs, ys))
    origin, away = rng.choice([0, 0, 1.7e9]), rng.choice([0, 0, 0, 50, 1e8, 1e17])
    columns = tuple(rng.permutation(width)[:2].tolist())
    grid = Grid(xs + origin + away, ys + origin, columns, anchor + origin)
    settings = {
        "n_neighbors": int(min(rows, rng.choice([1, 2, 5, 15, 40, 250]))),
        "weights": ["uniform", "distance"][rng.integers(2)],
        "p": rng.choice([1, 2, 2, 1.5, 3, np.inf]),
    }
    if rng.random() < 0.3:
        return KNeighborsRegressor(**settings).fit(X + origin, rng.normal(size=rows)), grid
    y = rng.integers(rng.choice([2, 10]), size=rows) if rng.random() < 0.5 else X[:, 0] > 0
    return KNeighborsClassifier(**settings).fit(X + origin, y), grid


@pytest.mark.parametrize("seed", range(120))
def test_tiles_equal_predict(seed):
    assert_same(*random_case(seed))


@pytest.mark.slow
def test_tiles_equal_predict_in_a_long_sweep():
    for seed in range(120, 3000):
        assert_same(*random_case(seed))


@pytest.mark.parametrize("seed", range(12))
def test_small_runs_and_blocks_change_nothing(seed, monkeypatch):
    monkeypatch.setattr(neighbors, "_PAIRS_PER_RUN", 200)
    monkeypatch.setattr(neighbors, "_PAIRS_PER_BLOCK", 100)
    assert_same(*random_case(seed))


def overlapping_classes(rows):
    rng = np.random.default_rng(0)
    y = np.arange(rows) % 2
    return rng.normal(size=(rows, 2)) + 2 * y[:, None], y


def square(pixels):
    return Grid(np.linspace(-3, 5, pixels), np.linspace(-3, 5, pixels))


@pytest.mark.parametrize(
    ("settings", "snap", "share"),
    [({}, False, 0.01), ({"p": 1}, False, 0.015), ({"weights": "distance"}, False, 0.04),
     ({"n_neighbors": 300}, False, 0), ({}, True, 0.04)],
)  # fmt: skip
def test_few_distances_are_computed_for_single_pixels(settings, snap, share, monkeypatch):
    sizes, measure = [], Plane.reduced_distances

    def counting(*args):
        reduced = measure(*args)
        sizes.append(reduced.size)
        return reduced

    monkeypatch.setattr(Plane, "reduced_distances", counting)
    X, y = overlapping_classes(300)
    model = KNeighborsClassifier(**{"n_neighbors": 15, **settings})
    OnGrid(model.fit(np.round(X / 2) if snap else X, y), square(256)).predict()
    assert sum(sizes) <= share * 300 * 256**2


@pytest.mark.parametrize("k", [15, 5000])
def test_memory_stays_bounded_on_many_rows(k):
    model = KNeighborsClassifier(k).fit(*overlapping_classes(20_000))
    tracemalloc.start()
    OnGrid(model, square(64)).predict()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 64e6  # pixels × rows would be 655 MB


@pytest.mark.parametrize("settings", [{"algorithm": "lsh"}, {"weights": lambda d: np.exp(-d)}])
def test_hashing_and_custom_weights_go_through_predict(settings):
    model = KNeighborsClassifier(**settings).fit(*overlapping_classes(40))
    assert not has_shortcut(model, square(8))


def test_too_few_rows_are_named_on_a_grid_too():
    model = KNeighborsClassifier(15).fit(*overlapping_classes(8))
    with pytest.raises(ValueError, match="n_neighbors is 15 but there are only 8 training rows"):
        OnGrid(model, square(8)).predict()
