"""What holds for every estimator, checked without any other library."""

import dataclasses
import inspect
import pickle
import pkgutil
from importlib import import_module
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pyml
from pyml.base import BaseEstimator, is_classifier
from pyml.exceptions import NotFittedError
from tests.specimens import all_specimens, answers, for_each

pytestmark = pytest.mark.filterwarnings("ignore::pyml.exceptions.PymlWarning")


def predicts(specimen):
    return hasattr(specimen.model, "predict")


def classifies(specimen):
    return is_classifier(specimen.model)


def takes_weights(specimen):
    return "sample_weight" in inspect.signature(specimen.model.fit).parameters


def test_every_public_estimator_has_a_specimen():
    modules = [import_module(f"pyml.{m.name}") for m in pkgutil.iter_modules(pyml.__path__)]
    public = [getattr(m, name) for m in modules for name in getattr(m, "__all__", ())]
    estimators = {c for c in public if isinstance(c, type) and issubclass(c, BaseEstimator)}
    assert estimators
    assert estimators - {type(specimen.model) for specimen in all_specimens()} == set()


@for_each()
def test_lists_give_the_same_answers_as_arrays(specimen):
    X, y = specimen.data()
    from_lists = answers(specimen.fresh().fit(X.tolist(), y.tolist()), X.tolist())
    assert_allclose(from_lists, answers(specimen.fresh().fit(X, y), X), atol=1e-9)


@for_each()
def test_a_second_fit_forgets_the_first_and_repeats_exactly(specimen):
    X, y = specimen.data()
    refitted = specimen.fresh().fit(*specimen.data(rows=40, classes=2, seed=1)).fit(X, y)
    assert_array_equal(answers(refitted, X), answers(specimen.fresh().fit(X, y), X))


@for_each()
def test_pickling_keeps_the_answers(specimen):
    X, y = specimen.data()
    model = specimen.fresh().fit(X, y)
    assert_array_equal(answers(pickle.loads(pickle.dumps(model)), X), answers(model, X))


def is_made_of_rows(specimen):
    return any(name in repr(specimen.model) for name in ("Neighbors", "SVC", "SVR", "Calibrated"))


@for_each(lambda s: predicts(s) and s.takes == "numbers" and not is_made_of_rows(s))
def test_a_pickled_model_does_not_give_away_its_training_rows(specimen):
    X, y = specimen.data()
    saved = pickle.dumps(specimen.fresh().fit(X, y))
    assert sum(value.tobytes() in saved for value in X.flat) < X.size / 10


@for_each(lambda specimen: predicts(specimen) and getattr(specimen.model, "_allows_nan", False))
def test_pickling_keeps_the_answers_for_missing_values(specimen):
    X, y = specimen.data()
    model = specimen.fresh().fit(X, y)
    restored = pickle.loads(pickle.dumps(model))
    X[np.random.default_rng(0).random(X.shape) < 0.3] = np.nan
    assert_array_equal(answers(restored, X), answers(model, X))
    members = (np.ravel(getattr(each, "estimators_", [])) for each in (restored, model))
    for after, before in zip(*members, strict=True):
        if before.n_features_in_ == X.shape[1]:
            assert_array_equal(after.predict(X), before.predict(X))


@for_each()
def test_inputs_are_neither_modified_nor_kept(specimen):
    X, y = specimen.data()
    query, original_y = X.copy(), y.copy()
    model = specimen.fresh().fit(X, y)
    before = answers(model, X).copy()
    assert_array_equal(X, query)
    assert_array_equal(y, original_y)
    X[:], y[:] = 0, 0
    assert_array_equal(answers(model, query), before)


@for_each(classifies)
def test_string_labels_act_like_numbers(specimen):
    X, y = specimen.data()
    names = np.array(["ant", "bee", "cat"])
    expected = names[specimen.fresh().fit(X, y).predict(X)]
    assert_array_equal(specimen.fresh().fit(X, names[y].tolist()).predict(X), expected)


@for_each(classifies)
def test_one_class_is_predicted_with_probability_one(specimen):
    X, _ = specimen.data()
    model = specimen.fresh().fit(X, ["only"] * len(X))
    assert set(model.predict(X + 1)) == {"only"}
    if hasattr(model, "predict_proba"):
        assert_allclose(model.predict_proba(X), np.ones((len(X), 1)))


@for_each(predicts)
@pytest.mark.parametrize("shape", ["identical", "two rows", "on a line", "constant column", "wide"])
def test_degenerate_data_gives_finite_answers_or_a_sentence(specimen, shape):
    X, y = specimen.data(rows=12, classes=2)
    X, y = {
        "identical": (np.ones_like(X), y),
        "two rows": (X[:2], y[:2]),
        "on a line": (X[:, :1] * [1, 2, 3], y),
        "constant column": (X * [1, 0, 1], y),
        "wide": specimen.data(rows=6, columns=10, classes=2),
    }[shape]
    try:
        outcome = answers(specimen.fresh().fit(X, y), np.vstack([X, X + 1]))
    except ValueError as error:
        outcome = error
    if isinstance(outcome, ValueError):
        assert type(outcome) is ValueError  # not NumPy's LinAlgError
        assert str(outcome).endswith(".")  # nor one of its own messages, which have no full stop
    else:
        assert np.isfinite(outcome).all()


@for_each(lambda specimen: specimen.unit_free)
def test_units_and_origins_do_not_change_the_answers(specimen):
    X, y = specimen.data()
    moved = X * [1e-7, 1e9, 3600] + [0, 5e9, 1.7e9]
    expected = answers(specimen.fresh().fit(X, y), X)
    assert_allclose(answers(specimen.fresh().fit(moved, y), moved), expected, atol=1e-5)


@for_each(lambda specimen: takes_weights(specimen) and not specimen.weights_differ)
def test_integer_weights_equal_repeated_rows(specimen):
    X, y = specimen.data()
    weights = np.random.default_rng(1).integers(0, 4, len(X)).astype(np.intp)
    weighted = specimen.fresh().fit(X, y, sample_weight=weights)
    repeated = specimen.fresh().fit(X.repeat(weights, axis=0), y.repeat(weights))
    assert_allclose(answers(weighted, X), answers(repeated, X), atol=1e-5)


@for_each(predicts)
@pytest.mark.parametrize(("value", "word"), [(np.nan, "NaN"), (np.inf, "inf")])
def test_nan_and_infinity_are_handled_or_named(specimen, value, word):
    X, y = specimen.data()
    broken = X.copy()
    broken[3, 1] = value
    if word == "NaN" and getattr(specimen.model, "_allows_nan", False):
        assert np.isfinite(answers(specimen.fresh().fit(broken, y), broken)).all()
        return
    with pytest.raises(ValueError, match=word):
        specimen.fresh().fit(broken, y)
    with pytest.raises(ValueError, match=word):
        specimen.fresh().fit(X, y).predict(broken)


@for_each(predicts)
def test_wrong_shapes_are_named(specimen):
    X, y = specimen.data()
    with pytest.raises(ValueError, match="rows × columns"):
        specimen.fresh().fit(X[:, 0], y)
    with pytest.raises(ValueError, match="60 rows but y has 59"):
        specimen.fresh().fit(X, y[1:])
    with pytest.raises(ValueError, match="no rows"):
        specimen.fresh().fit(X[:0], y[:0])
    with pytest.raises(ValueError, match="has 2 features"):
        specimen.fresh().fit(X, y).predict(X[:, :2])


@for_each()
def test_an_unfitted_model_says_so(specimen):
    with pytest.raises(NotFittedError, match="not fitted"):
        answers(specimen.fresh(), specimen.data()[0])


@for_each(lambda specimen: dataclasses.is_dataclass(specimen.model))
def test_a_bad_parameter_is_named(specimen):
    for field in dataclasses.fields(specimen.model):
        if field.type is not Any:
            with pytest.raises(ValueError, match=field.name):
                specimen.fresh().set_params(**{field.name: 1j}).fit(*specimen.data())
    with pytest.raises(ValueError, match="no parameter 'colour'"):
        specimen.fresh().set_params(colour="red")
