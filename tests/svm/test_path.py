"""The solver's moves, a pair's own model, and the lift into a kernel's space."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.svm import SVC, SVR
from pyml.svm.lift import KernelLift
from pyml.svm.path import SolverPath

X = np.random.default_rng(0).normal(size=(60, 2))
RING = (X**2).sum(axis=1) > 1.3


def squared_distances(points):
    return ((points[:, None] - points) ** 2).sum(axis=2)


def test_two_points_are_solved_in_one_move():
    path = SolverPath(SVC(kernel="linear", C=10), [[0, 0], [2, 0]], ["a", "b"])
    assert_allclose(path.objective, [0, 0.5])  # ½‖w‖², with w = (1, 0)
    assert path.rows_moved(1).tolist() == [1, 0]
    assert len(path.model_at(0).support_) == 0
    assert_allclose(path.model_at(1).coef_, [[1, 0]])


def test_each_move_has_the_dual_objective_of_its_model_and_never_lowers_it():
    path = SolverPath(SVC(C=10, gamma=0.5), X, RING)
    for move in range(len(path)):
        model = path.model_at(move)
        beta, K = model.dual_coef_[0], np.exp(-0.5 * squared_distances(model.support_vectors_))
        assert path.objective[move] == pytest.approx(np.abs(beta).sum() - beta @ K @ beta / 2)
        assert beta.sum() == pytest.approx(0, abs=1e-9)
    assert (np.diff(path.objective) > -1e-9).all()
    assert path.slope[-1] <= 1e-3 < path.slope[0]


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_path_ends_at_the_ordinary_fit(kernel):
    for model, y in [(SVC(kernel=kernel), RING), (SVR(kernel=kernel), 5 + np.sin(X[:, 0]))]:
        last = SolverPath(model, X + 3, y).model_at(-1)
        model.fit(X + 3, y)
        assert_array_equal(last.support_, model.support_)
        assert_allclose(last.slack_, model.slack_, atol=1e-8)
        assert_allclose(last.intercept_, model.intercept_, atol=1e-8)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_pairs_model_is_the_fit_to_those_two_classes(kernel):
    y, settings = np.digitize(X[:, 0] + X[:, 1] / 2, [-0.5, 0.5]), {"kernel": kernel, "gamma": 1}
    pair, rows = (
        SVC(probability=True, **settings).fit(X, y).pair_model(0, 2),
        np.flatnonzero(y != 1),
    )
    alone = SVC(**settings).fit(X[rows], y[rows])
    assert_allclose(pair.decision_function(X), alone.decision_function(X), atol=1e-6)
    assert_array_equal(pair.predict(X), alone.predict(X))
    assert_array_equal(pair.support_, rows[alone.support_])
    assert_array_equal(pair.n_support_, alone.n_support_)


def test_the_lift_of_a_kernel_with_three_features_keeps_every_distance():
    model = SVC(kernel="poly", degree=2, gamma=1).fit(X, RING)
    features = np.column_stack([X[:, 0] ** 2, 2**0.5 * X[:, 0] * X[:, 1], X[:, 1] ** 2])
    lifted = KernelLift(model, X[:20]).transform(X)
    assert_allclose(squared_distances(lifted), squared_distances(features), atol=1e-7)


def test_a_lift_never_stretches_and_its_height_is_the_distance_from_the_plane():
    model = SVC(gamma=1).fit(X, RING)
    lifted = KernelLift(model, X[:20]).transform(X)
    assert (squared_distances(lifted) <= 2 - 2 * np.exp(-squared_distances(X)) + 1e-9).all()
    assert_allclose(lifted[:, 2], model.decision_function(X) * model.margin_width_[0] / 2)


def test_a_linear_kernel_only_turns_the_points():
    lifted = KernelLift(SVR(kernel="linear").fit(X + 1e4, X[:, 0]), X + 1e4).transform(X + 1e4)
    assert_allclose(squared_distances(lifted), squared_distances(X), atol=1e-6)
    assert not lifted[:, 1].any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SolverPath(SVC(), X, np.arange(60) % 3), "y has 3 classes"),
        (lambda: SVC().fit(X, RING).pair_model(1, 0), r"no pair \(1, 0\)"),
        (lambda: KernelLift(SVC().fit(X, np.arange(60) % 3), X), "3 machines"),
        (lambda: KernelLift(SVR().fit(X, np.ones(60)), X), "no plane"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
