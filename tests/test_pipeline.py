import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import clone, is_classifier, is_regressor
from pyml.dummy import DummyClassifier, DummyRegressor
from pyml.impute import SimpleImputer
from pyml.pipeline import Pipeline, make_pipeline
from pyml.preprocessing import MinMaxScaler, OneHotEncoder, OrderedTargetEncoder, StandardScaler
from pyml.svm import SVC

X, y = np.array([[0.0], [2], [np.nan], [10]]), np.array([0, 0, 0, 1])


class Recorder:
    def fit(self, X, y):
        self.seen_ = X
        return self

    def predict(self, X):
        return X


def test_new_rows_are_transformed_by_what_the_training_rows_taught():
    model = make_pipeline(SimpleImputer(), MinMaxScaler(), Recorder()).fit(X, y)
    assert_allclose(model[-1].seen_, [[0], [0.2], [0.4], [1]])
    assert_allclose(model.predict([[np.nan], [20]]), [[0.4], [2]])


def test_training_rows_go_through_a_steps_own_fit_transform():
    model = make_pipeline(OrderedTargetEncoder(shuffle=False), Recorder()).fit([["a"]] * 2, [1, 0])
    assert_allclose(model[-1].seen_, [[0.5], [0.75]])


def test_only_the_last_steps_methods_are_offered():
    methods = ["predict", "predict_proba", "decision_function", "score", "transform"]

    def offered(last):
        return [name for name in methods if hasattr(make_pipeline(StandardScaler(), last), name)]

    assert offered(DummyClassifier()) == ["predict", "predict_proba", "score"]
    assert offered(DummyRegressor()) == ["predict", "score"]
    assert offered(MinMaxScaler()) == offered("passthrough") == ["transform"]
    assert is_classifier(make_pipeline(DummyClassifier()))
    assert is_regressor(make_pipeline(make_pipeline(DummyRegressor())))


def test_fit_parameters_reach_the_step_they_name():
    model = Pipeline([("fill", SimpleImputer()), ("guess", DummyClassifier())])
    model.fit(X, y, guess__sample_weight=[1, 1, 1, 7])
    assert_allclose(model["guess"].class_prior_, [0.3, 0.7])
    assert model.score(X, y, sample_weight=[1, 1, 1, 7]) == 0.7
    with pytest.raises(ValueError, match=r"part__sample_weight.*fill, guess"):
        model.fit(X, y, sample_weight=[1, 1, 1, 7])


def test_a_slice_shares_the_fitted_steps():
    model = make_pipeline(SimpleImputer(), MinMaxScaler(), DummyClassifier()).fit(X, y)
    assert len(model) == 3
    assert model[1] is model["minmaxscaler"] is model.named_steps.minmaxscaler
    assert_allclose(model[:-1].transform([[5]]), [[0.5]])
    assert_allclose(model[1:2].inverse_transform([[0.5]]), [[5]])
    assert list(model[:-1].get_feature_names_out(["age"])) == ["age"]


def test_a_step_can_be_replaced_or_skipped_without_touching_the_callers_list():
    steps = [("scale", StandardScaler()), ("last", MinMaxScaler())]
    model = Pipeline(steps).set_params(scale="passthrough", last__feature_range=(0, 4))
    assert isinstance(steps[0][1], StandardScaler)
    assert_allclose(clone(model).fit_transform([[1], [3]]), [[0], [4]])
    assert model.set_params(last=None).fit_transform([[1]]) == [[1]]


def test_repeated_kinds_of_step_are_numbered():
    model = make_pipeline(MinMaxScaler(), SimpleImputer(), MinMaxScaler())
    assert list(model.named_steps) == ["minmaxscaler-1", "simpleimputer", "minmaxscaler-2"]


def test_a_dense_model_after_one_hot_predicts_for_an_unseen_category():
    model = make_pipeline(OneHotEncoder(), SVC()).fit([["a"], ["b"], ["a"], ["a"]], [0, 1, 0, 0])
    assert_array_equal(model.predict([["b"], ["new"]]), [1, 0])


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([], r"list of \(name, estimator\)"),
        ([StandardScaler()], r"list of \(name, estimator\)"),
        ([("a", StandardScaler)], r"Write StandardScaler\(\)"),
        ([("a", "skip")], "must be an estimator, or 'passthrough'"),
        ([("a", None), ("a", None)], "name 'a'"),
        ([("a__b", None)], "name 'a__b'"),
        ([("steps", None)], "name 'steps'"),
        ([("a", DummyClassifier()), ("b", None)], "can only be the last"),
    ],
)
def test_malformed_steps_get_a_sentence(steps, message):
    with pytest.raises(ValueError, match=message):
        Pipeline(steps).fit(X, y)
