import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.grid import Grid, OnGrid, has_shortcut
from pyml.svm import SVC, SVR

GRID = Grid(np.linspace(-3, 3, 17), np.linspace(-2, 4, 11), (2, 0), np.array([0, 0.7, 0]))
X = np.random.default_rng(0).normal(size=(1300, 3))


@pytest.mark.parametrize("degree", [0, 1, 2, 5])
def test_the_binomial_expansion_equals_the_polynomial_kernel(degree):
    model = SVR(kernel="poly", degree=degree, coef0=0.5).fit(X[:60], np.sin(X[:60].sum(axis=1)))
    assert has_shortcut(model, GRID)
    assert_allclose(OnGrid(model, GRID).predict(), model.predict(GRID.points()), atol=1e-9)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_each_pairs_score_is_kept(kernel):
    model = SVC(kernel=kernel, decision_function_shape="ovo").fit(X[:60], np.arange(60) % 4)
    scores = OnGrid(model, GRID).decision_function()
    assert scores.shape == (GRID.size, 6)
    assert_allclose(scores, model.decision_function(GRID.points()), atol=1e-9)


@pytest.mark.parametrize(("epsilon", "counts"), [(0, range(1025, 1301)), (9, [0])])
def test_any_number_of_support_vectors_is_summed(epsilon, counts):
    model = SVR(epsilon=epsilon, C=0.01).fit(X, np.sin(9 * X[:, 0]))
    assert len(model.support_) in counts
    assert_allclose(OnGrid(model, GRID).predict(), model.predict(GRID.points()), atol=1e-9)


def test_other_kernels_go_through_predict():
    assert not has_shortcut(SVC(kernel="sigmoid").fit(X[:30], X[:30, 0] > 0), GRID)
