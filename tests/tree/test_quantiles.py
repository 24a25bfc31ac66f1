import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.losses import weighted_quantile
from pyml.tree.quantiles import quantiles_by_group


@pytest.mark.parametrize("seed", range(4))
def test_quantiles_of_all_groups_equal_those_of_each_alone(seed):
    rng = np.random.default_rng(seed)
    values, weights = rng.normal(size=60).round(1), rng.integers(1, 4, 60) / 10
    group, shares = rng.choice([2, 3, 5, 6], 60).astype(np.intp), np.array([0.1, 0.5, 0.75, 0.99])
    found = quantiles_by_group(values, weights, group, shares)
    for g in (2, 3, 5, 6):
        expected = [weighted_quantile(values[group == g], s, weights[group == g]) for s in shares]
        assert_allclose(found[g], expected)
