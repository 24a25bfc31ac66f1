import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.exceptions import ConvergenceWarning
from pyml.linear_model import LogisticRegression
from pyml.linear_model.separation import find_separation
from pyml.sparse import SparseMatrix


def sample(classes=2, rows=200, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3))
    return X, (X @ rng.normal(size=(3, classes)) + rng.gumbel(size=(rows, classes))).argmax(axis=1)


def test_a_binary_column_gives_the_log_odds_ratio():
    X, y, counts = [[0], [0], [1], [1]], [0, 1, 0, 1], [30, 10, 5, 20]
    model = LogisticRegression(C=np.inf).fit(X, y, sample_weight=counts)
    assert_allclose([model.intercept_[0], model.coef_[0, 0]], np.log([1 / 3, 12]), rtol=1e-7)
    assert model.converged_
    assert model.separation_ is None


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("C", [1.0, np.inf])
def test_timestamps_converge_in_a_few_steps_to_the_same_model(classes, C):
    X, y = sample(classes)
    X *= [3600, 1, 1e-3]
    moved = X + np.array([1.7e9, 0, 0])
    model = LogisticRegression(C=C).fit(moved, y)
    assert model.n_iter_[0] <= 8
    expected = LogisticRegression(C=C).fit(X, y).predict_proba(X)
    assert_allclose(model.predict_proba(moved), expected, atol=1e-8)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_repeated_column_changes_no_probability(classes):
    X, y = sample(classes)
    doubled = np.column_stack([X, X[:, 0], np.ones(len(X))])
    expected = LogisticRegression(C=np.inf).fit(X, y).predict_proba(X)
    found = LogisticRegression(C=np.inf).fit(doubled, y).predict_proba(doubled)
    assert_allclose(found, expected, atol=1e-7)


def test_balanced_class_weights_even_out_the_priors():
    model = LogisticRegression(class_weight="balanced").fit(np.ones((10, 1)), [0] * 9 + [1])
    assert_allclose(model.predict_proba([[1]]), [[0.5, 0.5]])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"penalty": "l1", "solver": "liblinear"}, {"l1_ratio": 1}),
        ({"penalty": "l2", "l1_ratio": None, "solver": "lbfgs"}, {}),
        ({"penalty": "elasticnet", "l1_ratio": 0.3, "solver": "saga"}, {"l1_ratio": 0.3}),
        ({"penalty": None}, {"C": np.inf}),
    ],
)
def test_the_older_penalty_and_solver_names_mean_the_same_fit(old, new):
    X, y = sample()
    assert_array_equal(
        LogisticRegression(**old).fit(X, y).coef_, LogisticRegression(**new).fit(X, y).coef_
    )


def test_newtons_path_falls_from_the_best_constant_to_the_answer():
    X, y = sample(3)
    model = LogisticRegression().fit(X, y)
    shares = np.bincount(y) / len(y)
    assert model.coef_path_.shape == (model.n_iter_[0] + 1, 3, 3)
    assert model.loss_curve_[0] == pytest.approx(-shares @ np.log(shares))
    assert (np.diff(model.loss_curve_) < 1e-14).all()
    assert_array_equal(model.coef_path_[-1], model.coef_)


def test_too_few_iterations_are_reported():
    with pytest.warns(ConvergenceWarning, match="Raise max_iter"):
        assert not LogisticRegression(max_iter=1).fit(*sample()).converged_


@pytest.mark.parametrize("origin", [0, 1.7e9])
def test_separable_classes_are_predicted_and_reported(origin):
    X, y = origin + np.arange(1.0, 5)[:, None], [0, 0, 1, 1]
    with pytest.warns(ConvergenceWarning, match="separable.*no maximum-likelihood estimate exists"):
        model = LogisticRegression(C=np.inf).fit(X, y)
    assert_array_equal(model.predict(X), y)
    assert model.separation_.complete
    assert (np.diff(model.coef_path_.ravel()) > 0).all()


def test_descent_reports_separation_and_does_not_advise_more_steps():
    with pytest.warns(ConvergenceWarning) as caught:
        LogisticRegression(C=np.inf, solver="gd").fit([[1], [2], [3], [4]], [0, 0, 1, 1])
    assert ["separable" in str(warning.message) for warning in caught] == [True]


@pytest.mark.parametrize("form", [np.asarray, SparseMatrix.from_dense])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_flag_whose_ones_are_all_in_one_class_is_named(form, classes):
    X, y = sample(classes)
    flag = np.zeros(len(X))
    flag[np.flatnonzero(y == 1)[:4]] = 1
    with pytest.warns(ConvergenceWarning, match="column 3 in 4 rows .quasi-complete"):
        LogisticRegression(C=np.inf).fit(form(np.column_stack([X, flag])), y)


def test_a_flag_is_found_even_if_its_rows_were_certain_without_it():
    X, y = sample()
    far = 500 * LogisticRegression().fit(X, y).coef_[0]
    X = np.vstack([np.column_stack([X, np.zeros(len(X))]), [*far, 1]])
    separation = find_separation(X, [*y, 1])
    assert (separation.columns, separation.rows, separation.complete) == ((3,), 1, False)


def test_columns_that_separate_only_together_are_both_named():
    X = sample()[0]
    separation = find_separation(X[:, :2], X[:, 0] + X[:, 1] > 0)
    assert sorted(separation.columns) == [0, 1]
    assert '"age"' in separation.describe(["age", "dose"])


def test_a_shared_boundary_point_makes_separation_quasi_complete():
    separation = find_separation([[1], [2], [2], [3]], [0, 0, 1, 1])
    assert (separation.complete, separation.rows) == (False, 2)


def test_far_rows_are_not_mistaken_for_separation():
    assert find_separation([[-900], [1], [2], [3], [4], [900]], [0, 0, 1, 0, 1, 1]) is None


def test_separation_respects_weights_and_the_lack_of_an_intercept():
    X = [[1], [2], [3], [4]]
    assert find_separation(X, [0, 1, 0, 1], sample_weight=[1, 0, 1, 1]).complete
    assert find_separation(X, [0, 0, 1, 1], fit_intercept=False) is None
