import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import RegressorMixin
from pyml.inspection import permutation_importance

SLOPES = np.array([2.0, 0.0, 1.0])
X = np.random.default_rng(0).normal(size=(2000, 3))
X.flags.writeable = False


class Known(RegressorMixin):
    def predict(self, X):
        return X @ SLOPES


def test_shuffling_adds_twice_the_variance_that_a_column_carries():
    scoring = ["neg_mean_squared_error", "r2"]
    result = permutation_importance(Known(), X, X @ SLOPES, scoring=scoring, random_state=0)
    added = 2 * SLOPES**2 * X.var(axis=0)
    assert_allclose(result[scoring[0]].importances_mean, added, rtol=0.04)
    assert_allclose(result["r2"].importances_mean, added / (X @ SLOPES).var(), rtol=0.04)


def test_a_seed_repeats_and_the_repeats_differ():
    first, second = (
        permutation_importance(Known(), X, X @ SLOPES, n_repeats=3, random_state=1) for _ in "12"
    )
    assert first.importances.shape == (3, 3)
    assert_array_equal(first.importances, second.importances)
    assert (first.importances_std > 0).tolist() == [True, False, True]
