import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import preprocessing
from pyml.exceptions import NotFittedError
from pyml.grid import Grid, OnGrid, answers, has_shortcut
from pyml.impute import SimpleImputer
from pyml.model_selection import GridSearchCV
from pyml.pipeline import make_pipeline
from pyml.svm import SVC

X = np.random.default_rng(0).normal(size=(40, 3)) * [1, 5, 0.2]
y = np.where(X[:, 0] + 5 * X[:, 2] > 0, "up", "down")
GRID = Grid(np.arange(-3, 4), np.linspace(-2, 2, 5), columns=(2, 0), anchor=[0, 1.5, 0])


class OwnScaler(preprocessing.StandardScaler):
    def transform(self, X):
        return super().transform(X)[:, ::-1]


def assert_same_answers(model):
    fast, points = OnGrid(model, GRID), GRID.points()
    assert_array_equal(fast.predict(), model.predict(points))
    assert_array_equal(model.classes_[fast.codes()], model.predict(points))
    assert_allclose(fast.decision_function(), model.decision_function(points), atol=1e-9)


@pytest.mark.parametrize(
    ("step", "kept"),
    [
        (preprocessing.StandardScaler(), True),
        (preprocessing.MinMaxScaler(clip=True), True),
        (preprocessing.MaxAbsScaler(), True),
        (preprocessing.RobustScaler(), True),
        (SimpleImputer(), True),
        ("passthrough", True),
        (SimpleImputer(missing_values=-2), False),
        (preprocessing.PolynomialFeatures(), False),
        (OwnScaler(), False),
    ],
    ids=str,
)
def test_a_pipeline_keeps_the_shortcut_only_past_steps_that_keep_a_grid(step, kept):
    model = make_pipeline(step, SVC()).fit(X, y)
    assert has_shortcut(model, GRID) == kept
    assert_same_answers(model)


def test_an_imputer_that_trades_one_column_for_another_loses_the_shortcut():
    imputer = SimpleImputer(add_indicator=True, keep_empty_features=False)
    model = make_pipeline(imputer, SVC()).fit(X * [np.nan, 1, 1], y)
    assert not has_shortcut(model, GRID)
    assert_same_answers(model)


def test_nested_pipelines_and_searches_keep_the_shortcut():
    inner = make_pipeline(preprocessing.StandardScaler(), SVC())
    model = make_pipeline(SimpleImputer(), GridSearchCV(inner, {"svc__C": [1, 9]})).fit(X, y)
    assert has_shortcut(model, GRID)
    assert_same_answers(model)


def test_any_other_model_is_asked_in_bands(monkeypatch):
    asked = []

    class Sum:
        def predict(self, X):
            asked.append(len(X))
            return X.sum(axis=1)

    monkeypatch.setattr(answers, "_CELLS_PER_BAND", 3 * 15)
    assert_array_equal(OnGrid(Sum(), GRID).predict(), GRID.points().sum(axis=1))
    assert asked == [14, 14, 7]


def test_an_unfitted_model_or_a_grid_of_the_wrong_width_is_named():
    for model in (SVC(), make_pipeline(SimpleImputer(), SVC())):
        with pytest.raises(NotFittedError):
            OnGrid(model, GRID).predict()
    with pytest.raises(ValueError, match="grid has 2 columns but the model was fitted on 3"):
        OnGrid(SVC().fit(X, y), Grid([0], [0])).predict()


def test_points_run_along_xs_first_and_hold_the_anchor_elsewhere():
    grid = Grid([1, 2], [5, 6, 7], columns=(2, 0), anchor=[0, 9, 0])
    assert (grid.shape, grid.size) == ((3, 2), 6)
    assert grid.points()[:3].tolist() == [[5, 9, 1], [5, 9, 2], [6, 9, 1]]


def test_a_mapped_grid_holds_the_mapped_points():
    assert_array_equal(GRID.mapped(np.exp).points(), np.exp(GRID.points()))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"xs": [1, 0]}, "ascending"),
        ({"ys": []}, "finite numbers"),
        ({"anchor": [0, np.nan]}, "finite numbers"),
        ({"columns": (1, 1)}, "two columns"),
        ({"columns": (0, 2)}, "two columns"),
    ],
)
def test_a_malformed_grid_gets_a_sentence(change, message):
    with pytest.raises(ValueError, match=message):
        Grid(**{"xs": [0, 1], "ys": [0, 1]} | change)
