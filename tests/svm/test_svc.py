import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import progress
from pyml.exceptions import ConvergenceWarning, NotFittedError
from pyml.svm import SVC, SVR
from pyml.svm.gram import Gram
from pyml.svm.kernels import Linear

KERNELS = {
    "linear": lambda X, Z: X @ Z.T,
    "poly": lambda X, Z: (0.5 * X @ Z.T + 1) ** 3,
    "rbf": lambda X, Z: np.exp(-0.5 * ((X[:, None] - Z) ** 2).sum(axis=2)),
}


def overlapping(rows=120, columns=2, classes=2, seed=0):
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % classes
    return rng.normal(size=(classes, columns))[y] + rng.normal(size=(rows, columns)), y


def separated_by(gap, seed=0):
    """Two clouds whose hulls are exactly `gap` apart, turned by a random angle."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(80, 2))
    y = X[:, 0] > 0
    X[y, 0] += gap
    X, y = np.vstack([X, [[0, -1], [0, 1], [gap, 0]]]), np.append(y, [False, False, True])
    return X @ np.linalg.qr(rng.normal(size=(2, 2)))[0], y


def test_two_points_give_their_perpendicular_bisector():
    model = SVC(kernel="linear", C=np.inf).fit([[0, 0], [3, 4]], ["a", "b"])
    assert_allclose(model.coef_, [[6 / 25, 8 / 25]])
    assert_allclose(model.intercept_, [-1])
    assert_allclose(model.dual_coef_, [[-2 / 25, 2 / 25]])
    assert_allclose(model.margin_width_, [5])


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [0.01, 1, 1000])
@pytest.mark.parametrize(("rows", "columns"), [(120, 2), (60, 5), (450, 3)])
def test_the_duality_gap_closes(kernel, C, rows, columns):
    X, y = overlapping(rows, columns, seed=rows)
    model = SVC(kernel=kernel, C=C, gamma=0.5, coef0=1, tol=1e-7).fit(X, y)
    beta, vectors, signs = model.dual_coef_[0], model.support_vectors_, 2 * y - 1
    alpha = beta * signs[model.support_]
    assert 0 < alpha.min() <= alpha.max() <= C
    assert abs(beta.sum()) < 1e-9 * C

    scores = KERNELS[kernel](X, vectors) @ beta + model.intercept_
    squared_norm = beta @ KERNELS[kernel](vectors, vectors) @ beta
    slack = np.maximum(0, 1 - signs * scores)
    assert_allclose(squared_norm / 2 + C * slack.sum(), alpha.sum() - squared_norm / 2, rtol=1e-4)
    assert_allclose(model.decision_function(X), scores, atol=1e-6)
    assert_allclose(model.slack_, slack, atol=1e-6)
    assert_allclose((2 / model.margin_width_) ** 2, [squared_norm], rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [1e3, 1e6])
def test_a_large_c_on_overlapping_classes_takes_few_steps(kernel, C):
    model = SVC(kernel=kernel, C=C, coef0=1).fit(*overlapping(300))
    assert model.n_iter_[0] < 3000


def test_unscaled_alternating_labels_converge_to_the_majority():
    X, y = np.arange(0, 5001, 100)[:, None], np.arange(51) % 2
    assert_allclose(SVC(kernel="linear").fit(X, y).decision_function(X), -1, atol=1e-3)


def test_running_out_of_steps_is_reported():
    with pytest.warns(ConvergenceWarning, match="after 5 steps.*StandardScaler"):
        model = SVC(max_iter=5).fit(*overlapping())
    assert model.fit_status_ == 1


@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_huge_columns_end_with_advice_to_scale(kernel):
    X, y = overlapping(40)
    with pytest.warns(ConvergenceWarning, match="StandardScaler"):
        model = SVC(kernel=kernel, gamma=1).fit(X * 1e9, y)
    assert np.isfinite(model.decision_function(X)).all()


def test_a_kernel_that_overflows_is_named():
    X, y = overlapping()
    with pytest.raises(ValueError, match="too large"):
        SVC(kernel="poly", gamma=1, degree=40).fit(X * 1e9, y)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("columns", [2, 4])
def test_a_distant_origin_changes_nothing(kernel, columns):
    X, y = overlapping(columns=columns)
    model = SVC(kernel=kernel, gamma=0.5, tol=1e-8)
    expected = model.fit(X, y).decision_function(X)
    assert_allclose(model.fit(X + 1.7e9, y).decision_function(X + 1.7e9), expected, atol=1e-4)


def test_rbf_keeps_its_digits_when_clusters_are_far_apart():
    X, y = overlapping(columns=4)
    X[:60, 0] += 1e8
    expected = SVC(kernel=KERNELS["rbf"], tol=1e-8).fit(X, y).decision_function(X)
    assert_allclose(SVC(gamma=0.5, tol=1e-8).fit(X, y).decision_function(X), expected, atol=1e-6)


@pytest.mark.parametrize("gap", [1, 1e-2, 1e-5])
@pytest.mark.parametrize("unit", [1e-7, 1, 1e9])
@pytest.mark.parametrize("seed", range(3))
def test_the_hard_margin_is_the_gap_between_the_hulls(gap, unit, seed):
    X, y = separated_by(gap, seed)
    model = SVC(kernel="linear", C=np.inf).fit(X * unit, y)
    assert_allclose(model.margin_width_, [gap * unit], rtol=2e-3)
    assert_array_equal(model.predict(X * unit), y)
    assert model.slack_.max() < 2e-3


@pytest.mark.parametrize("kernel", [*KERNELS, "sigmoid"])
def test_a_hard_margin_on_overlapping_classes_suggests_a_finite_c(kernel):
    X, y = overlapping(300)
    model = SVC(kernel=kernel, C=np.inf, gamma=0.1, max_iter=2000)
    with pytest.raises(ValueError, match=r"'no' and 'yes' overlap.*finite C"):
        model.fit(X, np.array(["no", "yes"])[y])
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("X", [[[0], [1], [1], [2]], [[0]] * 4])
def test_a_hard_margin_names_a_point_that_is_in_both_classes(kernel, X):
    with pytest.raises(ValueError, match="same point in both"):
        SVC(kernel=kernel, C=np.inf).fit(X, [0, 0, 1, 1])


def test_a_hard_margin_ignores_rows_without_weight():
    model = SVC(kernel="linear", C=np.inf).fit([[0], [1], [2], [3]], [0, 1, 0, 1], [1, 0, 1, 1])
    assert_allclose(model.margin_width_, [1])


def test_classes_separable_only_in_a_tiny_column_are_not_said_to_overlap():
    X = np.random.default_rng(0).normal(size=(40, 2))
    with pytest.raises(ValueError, match=r"can be separated.*StandardScaler"):
        SVC(kernel="linear", C=np.inf).fit(X * [1e-6, 1e9], X[:, 0] > 0)


def test_a_class_without_weight_is_never_predicted():
    X, y = overlapping(classes=3)
    assert set(SVC().fit(X, y, sample_weight=y != 1).predict(X)) == {0, 2}


def test_a_point_on_the_boundary_goes_to_the_first_class():
    model = SVC(kernel="linear").fit([[0.1], [0.7]], ["b", "a"])
    assert model.predict([[0.4]]) == ["a"]


@pytest.mark.parametrize("model", [SVC, SVR])
def test_a_tiny_cache_gives_the_same_machine(model):
    X, y = overlapping()
    small = model(cache_size=1e-3, tol=1e-9).fit(X, y)
    assert_allclose(small.dual_coef_, model(tol=1e-9).fit(X, y).dual_coef_, atol=1e-6)


def test_the_cache_keeps_only_the_rows_that_fit():
    gram = Gram(Linear(), np.ones((1024, 1)), megabytes=0.25)
    for i in range(100):
        gram.row(i)
    assert gram.row.cache_info().currsize == 32  # of 8 kB each


def test_a_callable_kernel_of_the_wrong_shape_is_named():
    with pytest.raises(ValueError, match="one value for each row"):
        SVC(kernel=lambda X, Z: X).fit(*overlapping())


@pytest.mark.parametrize("classes", [2, 10])
def test_progress_is_reported_during_the_fit(classes):
    shares = []
    with progress.watch(shares.append):
        SVC(kernel="linear", C=1000).fit(*overlapping(200, classes=classes))
    assert len(shares) > 5
    assert shares[-1] == pytest.approx(1)


def test_svr_fits_the_flattest_line_within_the_tube():
    model = SVR(kernel="linear", C=1000, epsilon=0.5).fit([[0], [1], [2]], [0, 2, 4])
    assert_allclose(model.predict([[0], [2]]), [0.5, 3.5])
    assert_array_equal(model.support_, [0, 2])


def test_svr_with_every_row_inside_the_tube_is_flat():
    model = SVR(epsilon=5).fit([[0], [1], [2]], [1, 2, 4])
    assert len(model.support_) == 0
    assert_allclose(model.predict([[7]]), [2.5])


def test_svr_slack_is_the_distance_outside_the_tube():
    X, y = overlapping(classes=4)
    model = SVR(epsilon=0.3).fit(X, y + 1.7e9)
    expected = np.maximum(np.abs(y + 1.7e9 - model.predict(X)) - 0.3, 0)
    assert_allclose(model.slack_, expected, atol=1e-6)
