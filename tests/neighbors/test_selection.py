import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml.neighbors.selection import smallest


@pytest.mark.parametrize("slots", [1, 2, 9, 20, 21, 150])
@pytest.mark.parametrize("levels", [3, 10**6])
def test_the_choice_is_the_head_of_a_stable_sort(slots, levels):
    rng = np.random.default_rng(slots)
    values = rng.integers(levels, size=(3, slots, 40)).astype(float)
    counts = rng.integers(1, slots + 1, size=40).astype(np.intp)
    ranks = values.argsort(axis=1, kind="stable").argsort(axis=1)
    assert_array_equal(smallest(values, counts), ranks < counts)
