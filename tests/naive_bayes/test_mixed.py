import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.grid import Grid, OnGrid
from pyml.naive_bayes import CategoricalNB, GaussianNB, MixedNB, MultinomialNB
from pyml.sparse import SparseMatrix

COLOURS = np.array(["blue", "green", "red"], dtype=object)


def numbers(seed=0):
    """Columns 0 and 3 are measurements, 1 holds category numbers, and 2 and 4 are counts."""
    rng, y = np.random.default_rng(seed), np.arange(60) % 3
    columns = [
        rng.normal(y),
        rng.binomial(2, (y + 1) / 4),
        rng.poisson(y + 1),
        rng.normal(-y),
        rng.poisson(3 - y),
    ]
    return np.column_stack(columns), y


def table():
    X, y = numbers()
    cells = X.astype(object)
    cells[:, 1] = COLOURS[X[:, 1].astype(np.intp)]
    return cells, y


@pytest.mark.parametrize("form", [np.asarray, SparseMatrix.from_dense])
def test_the_joint_is_the_product_of_each_kinds_likelihood(form):
    X, y = numbers()
    parts = [(GaussianNB(), [0, 3]), (CategoricalNB(), [1]), (MultinomialNB(), [2, 4])]
    expected = sum(m.fit(X[:, j], y).predict_joint_log_proba(X[:, j]) for m, j in parts)
    model = MixedNB(categorical_features=[1], count_features=slice(2, None, 2)).fit(form(X), y)
    assert_allclose(model.predict_joint_log_proba(form(X)), expected - 2 * np.log(1 / 3))
    drawn, labels = model.sample(6000, random_state=0)
    assert type(drawn) is type(form(X))
    assert_allclose(np.asarray(drawn)[labels == 2].mean(axis=0), X[y == 2].mean(axis=0), atol=0.15)


@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, lambda cells: cells.astype(str)])
def test_text_columns_are_found_and_act_like_category_numbers(form):
    (X, y), (cells, _) = numbers(), table()
    model = MixedNB().fit(form(cells), y)
    assert list(model.kinds_) == ["gaussian", "categorical", "gaussian", "gaussian", "gaussian"]
    assert_allclose(
        model.predict_proba(form(cells)),
        MixedNB(categorical_features=[1]).fit(X, y).predict_proba(X),
    )
    assert set(model.sample(100, 0)[0][:, 1]) == set(COLOURS)


@pytest.mark.parametrize(
    ("column", "value"), [(0, np.nan), (3, None), (1, None), (1, np.nan), (1, "pink")]
)
def test_a_missing_or_unseen_cell_counts_as_if_its_column_did_not_exist(column, value):
    X, y = table()
    query, rest = X.copy(), np.delete(X, column, axis=1)
    query[:, column] = value
    model = MixedNB().fit(X, y)
    assert_allclose(model.predict_proba(query), MixedNB().fit(rest, y).predict_proba(rest))
    terms = model.log_likelihood_terms(query[:1])
    assert_array_equal(terms[:, column], 0)
    assert_allclose(terms.sum(axis=1) + np.log(1 / 3), model.predict_joint_log_proba(query)[0])


def test_training_estimates_each_column_from_the_cells_that_are_there():
    X = [[1, "a"], [3, None], [None, "a"], [10, "b"], [14, "a"]]
    model = MixedNB(var_smoothing=0).fit(X, [0, 0, 0, 1, 1])
    assert_allclose([model.theta_.ravel(), model.var_.ravel()], [[2, 12], [1, 4]])
    assert_allclose(np.exp(model.category_log_prob_[0]), [[3 / 4, 1 / 4], [1 / 2, 1 / 2]])
    assert_allclose(model.predict_proba([[None, None]]), [[0.6, 0.4]])


def test_a_class_with_too_few_values_borrows_from_the_column():
    model = MixedNB(var_smoothing=0).fit([[0], [2], [7], [np.nan], [np.nan]], [0, 0, 1, 1, 2])
    assert_allclose(model.theta_.ravel(), [1, 7, 3])
    assert_allclose(model.var_.ravel(), [1, np.var([0, 2, 7]), np.var([0, 2, 7])])


@pytest.mark.parametrize("parameter", ["categorical_features", "count_features", None])
def test_a_column_with_no_value_at_all_is_no_evidence(parameter):
    X, y = numbers()
    model = MixedNB(**({parameter: [-1]} if parameter else {})).fit(np.c_[X, np.nan * y], y)
    assert_allclose(model.predict_proba(np.c_[X, y]), GaussianNB().fit(X, y).predict_proba(X))
    assert model.sample(2, 0)[0].shape == (2, 6)


@pytest.mark.parametrize("columns", [(0, 1), (1, 2), (4, 3)])
def test_the_grid_shortcut_covers_every_kind(columns):
    X, y = numbers()
    model = MixedNB(categorical_features=[1], count_features=[2, 4]).fit(X, y)
    grid = Grid(np.arange(-2, 8) / 2, np.arange(-1, 7) / 2, columns, X[5])
    assert_allclose(OnGrid(model, grid).predict_proba(), model.predict_proba(grid.points()))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"categorical_features": [7]}, "from 0 to 4"),
        ({"count_features": ["age"]}, "count_features is"),
        ({"categorical_features": [1], "count_features": [1]}, "Column 1 is in both"),
        ({"categorical_features": []}, "Column 1 holds '.*', which is not a number"),
        ({"count_features": [3]}, "Negative values.*3"),
    ],
)
def test_wrong_kinds_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        MixedNB(**settings).fit(*table())
