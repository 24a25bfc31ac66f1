"""Every shortcut equals the model's ordinary methods on the same points."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import is_classifier
from pyml.grid import Grid, OnGrid, has_shortcut
from tests.specimens import for_each

pytestmark = pytest.mark.filterwarnings("ignore::pyml.exceptions.PymlWarning")


def case(specimen, name, seed):
    """Training data and a grid over it."""
    rng = np.random.default_rng(seed)
    width = 4 if name == "slice" else 2
    classes = {"two classes": 2, "one class": 1, "many classes": 6}.get(name, 3)
    X, y = specimen.data(rows=90, columns=width, classes=classes, seed=seed)
    xs, ys = np.linspace(-5, 5, 71), np.sort(rng.uniform(-5, 5, 45))
    if name == "ties":  # repeated rows, and grid points on thresholds and between neighbours
        X, xs, ys = np.round(X), np.arange(-20, 21) / 4, np.arange(-10, 11) / 2
    if name == "one row":
        ys = ys[20:21]
    if name == "far away":
        xs, ys = xs * 1e3, ys + 200
    if name == "slice":
        return X, y, Grid(xs, ys, columns=(3, 1), anchor=rng.normal(size=4))
    return X, y, Grid(xs, ys)


CASES = ["two classes", "one class", "many classes", "ties", "slice", "one row", "far away"]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]


@for_each(lambda specimen: specimen.shortcut)
@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("seed", SEEDS)
def test_shortcut_equals_predict(specimen, name, seed):
    X, y, grid = case(specimen, name, seed)
    model = specimen.fresh().fit(X, y)
    assert has_shortcut(model, grid) or name == "one class"
    fast, points = OnGrid(model, grid), grid.points()
    if is_classifier(model):
        assert_array_equal(fast.predict(), model.predict(points))
    else:
        assert_allclose(fast.predict(), model.predict(points), rtol=1e-9, atol=1e-9)
    for method in ("predict_proba", "decision_function"):
        if hasattr(model, method):
            expected = getattr(model, method)(points)
            assert_allclose(getattr(fast, method)(), expected, rtol=1e-7, atol=1e-8)


@for_each(lambda specimen: specimen.shortcut)
def test_a_subclass_goes_through_its_own_predict(specimen):
    class Constant(type(specimen.model)):
        def predict(self, X):
            return np.zeros(len(X), dtype=int)

    X, y, grid = case(specimen, "two classes", 0)
    model = Constant(**specimen.fresh().get_params(deep=False)).fit(X, y)
    assert_array_equal(OnGrid(model, grid).predict(), np.zeros(grid.size))
