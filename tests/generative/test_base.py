"""What holds for every generative classifier: priors, sampling and degenerate classes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from pyml.exceptions import NotFittedError
from pyml.generative.base import GenerativeClassifier
from pyml.grid import Grid, OnGrid
from pyml.naive_bayes import GaussianNB
from tests.specimens import for_each

every_model = for_each(lambda specimen: isinstance(specimen.model, GenerativeClassifier))
gaussian_models = pytest.mark.parametrize(
    "Model", [GaussianNB, LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis]
)
may_warn = pytest.mark.filterwarnings("ignore::pyml.exceptions.DegenerateDataWarning")

# Temperature, blood pressure and coughs of ten patients: bacterial, healthy or viral.
PATIENTS = np.array(
    [
        [39.73, 38.61, 35.75, 40.70, 38.80, 36.85, 36.77, 39.83, 38.70, 38.21],
        [118.5, 133.7, 115.9, 139.3, 147.1, 128.0, 127.3, 130.1, 114.6, 114.1],
        [14.0, 13.6, 2.9, 13.8, 15.0, 0.6, 0.4, 16.7, 6.4, 3.9],
    ]
).T
CONDITIONS = list("BBHBBHHBVV")


def with_priors(specimen, priors):
    name = "priors" if hasattr(specimen.model, "priors") else "class_prior"
    return specimen.fresh().set_params(**{name: priors})


@every_model
def test_priors_reweigh_the_posterior_by_bayes_rule(specimen):
    X, y = specimen.data()  # its classes are equally common
    expected = specimen.fresh().fit(X, y).predict_proba(X) * [0.7, 0.2, 0.1]
    found = with_priors(specimen, [0.7, 0.2, 0.1]).fit(X, y).predict_proba(X)
    assert_allclose(found, expected / expected.sum(axis=1, keepdims=True), atol=1e-12)


@every_model
@pytest.mark.parametrize("priors", [[0, 1], [1, 0], [0.5, 0, 0.5]])
def test_a_class_with_prior_zero_is_never_predicted(specimen, priors):
    X, y = specimen.data(columns=2, classes=len(priors))
    model, never = with_priors(specimen, priors).fit(X, y), priors.index(0)
    grid = Grid(np.linspace(-3, 3, 7), np.linspace(-3, 3, 5))
    assert_allclose(model.predict_proba(X)[:, never], 0, atol=1e-300)
    assert never not in OnGrid(model, grid).predict()
    assert never not in model.sample(50, 0)[1]


@every_model
@pytest.mark.parametrize(
    "priors", [[0.5, 0.5], [0.5, 0.5, 0.5], [1.5, -0.5, 0], "abc", [np.nan] * 3]
)
def test_bad_priors_are_named(specimen, priors):
    with pytest.raises(ValueError, match=r"prior.* but must"):
        with_priors(specimen, priors).fit(*specimen.data())


@every_model
def test_samples_are_calibrated_under_the_model_that_drew_them(specimen):
    model = with_priors(specimen, [0.6, 0.3, 0.1]).fit(*specimen.data())
    X, y = model.sample(8000, random_state=0)
    assert_allclose(np.bincount(y) / len(y), [0.6, 0.3, 0.1], atol=0.02)
    proba = model.predict_proba(X)
    assert np.mean(model.predict(X) == y) == pytest.approx(proba.max(axis=1).mean(), abs=0.025)
    assert_array_equal(model.sample(5, 1)[0], model.sample(5, 1)[0])
    assert model.sample(0)[0].shape == (0, 3)


def test_sampling_checks_its_arguments():
    with pytest.raises(NotFittedError):
        GaussianNB().sample(3)
    with pytest.raises(ValueError, match="n is -1"):
        GaussianNB().fit(PATIENTS, CONDITIONS).sample(-1)


@gaussian_models
@may_warn
def test_the_ten_patients_are_classified_in_any_unit(Model):
    new = np.array([[39.5, 130, 15], [36.5, 124, 1.2], [38.45, 114.35, 5.15]])
    model = Model().fit(PATIENTS, CONDITIONS)
    assert list(model.predict(PATIENTS)) == CONDITIONS
    assert list(model.predict(new)) == ["B", "H", "V"]
    unit, origin = [1.8, 1e-9, 1e6], [32, 0, 1.7e9]
    moved = Model().fit(PATIENTS * unit + origin, CONDITIONS)
    assert_allclose(
        moved.predict_log_proba(new * unit + origin),
        model.predict_log_proba(new),
        rtol=1e-6,
        atol=1e-8,
    )


@gaussian_models
def test_a_constant_column_leaves_the_priors(Model):
    model = Model().fit([[0.1]] * 4, [0, 0, 0, 1])
    assert_allclose(model.predict_proba([[0.1], [1e6]]), [[0.75, 0.25]] * 2)
    assert_array_equal(model.sample(3, 0)[0], [[0.1]] * 3)


@gaussian_models
@pytest.mark.parametrize("constant", [0.0, 0.1, -1.7e9])
def test_a_constant_column_changes_nothing_even_where_the_query_differs(Model, constant):
    X, y = np.random.default_rng(0).normal(size=(30, 2)), np.arange(30) % 3
    column = np.where(y == 0, constant, constant * (1 + 2e-16))  # equal but for rounding
    found = Model().fit(np.c_[column, X], y).predict_proba(np.c_[column + 5, X])
    assert_allclose(found, Model().fit(X, y).predict_proba(X))


@gaussian_models
def test_a_single_row_is_its_own_class(Model):
    assert_array_equal(Model().fit([[1, 2]], ["a"]).predict_proba([[5, 5]]), [[1]])


@gaussian_models
def test_a_column_too_large_to_square_is_named(Model):
    with pytest.raises(ValueError, match=r"Column 0 spans 3e\+200"):
        Model().fit([[0], [1e200], [2e200], [3e200]], [0, 0, 1, 1])


@gaussian_models
@may_warn
@pytest.mark.parametrize("seed", range(25))
def test_a_few_drawn_points_give_probabilities_free_of_units(Model, seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(4, 9), rng.integers(1, 7)
    X, y = rng.integers(0, 3, (rows, columns)).astype(float), np.arange(rows) % 3
    query = np.vstack([X, rng.normal(size=(5, columns))])
    unit, origin = 10.0 ** rng.integers(-8, 9, columns), rng.normal(size=columns) * 100
    expected = Model().fit(X, y).predict_proba(query)
    assert_allclose(expected.sum(axis=1), 1)
    found = Model().fit((X + origin) * unit, y).predict_proba((query + origin) * unit)
    assert_allclose(found, expected, atol=1e-3)
