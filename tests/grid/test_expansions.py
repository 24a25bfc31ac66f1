import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.grid import Grid, OnGrid, has_shortcut
from pyml.impute import SimpleImputer
from pyml.linear_model import LogisticRegression, Ridge
from pyml.pipeline import make_pipeline
from pyml.preprocessing import MinMaxScaler, PolynomialFeatures, SplineTransformer, StandardScaler

STEPS = {
    "powers": lambda: [PolynomialFeatures(3)],
    "interactions": lambda: [PolynomialFeatures(3, interaction_only=True, include_bias=False)],
    "scaled powers": lambda: [
        SimpleImputer(),
        StandardScaler(),
        PolynomialFeatures(6),
        MinMaxScaler((-1, 2)),
        StandardScaler(),
    ],
    "splines": lambda: [SplineTransformer()],
    "scaled splines": lambda: [
        StandardScaler(),
        SplineTransformer(extrapolation="linear"),
        StandardScaler(),
    ],
}


def problem(classes):
    rng = np.random.default_rng(classes)
    X = rng.normal(size=(80, 3))
    grid = Grid(np.linspace(-3, 3, 17), np.linspace(-2, 4, 11), (2, 0), rng.normal(size=3))
    return X, rng.integers(0, classes, 80), grid


@pytest.mark.parametrize("steps", STEPS)
@pytest.mark.parametrize("classes", [2, 4])
def test_the_shortcut_equals_the_pipeline(steps, classes):
    X, y, grid = problem(classes)
    for last, method in [(Ridge(), "predict"), (LogisticRegression(), "decision_function")]:
        model = make_pipeline(*STEPS[steps](), last).fit(X, y)
        assert has_shortcut(model, grid)
        expected = getattr(model, method)(grid.points())
        assert_allclose(getattr(OnGrid(model, grid), method)(), expected, rtol=1e-9, atol=1e-9)


def test_powers_that_are_clipped_go_through_predict():
    X, y, grid = problem(2)
    model = make_pipeline(PolynomialFeatures(), MinMaxScaler(clip=True), Ridge()).fit(X, y)
    assert not has_shortcut(model, grid)
    assert_allclose(OnGrid(model, grid).predict(), model.predict(grid.points()))
