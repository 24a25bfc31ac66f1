import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.datasets.mixture import GaussianMixtureClasses

ROUND = np.eye(2)


def test_one_gaussian_for_each_class_has_the_closed_form_bayes_risk():
    truth = GaussianMixtureClasses([[0, 0], [2, 0]], [ROUND] * 2, [0, 1])
    assert truth.bayes_risk() == pytest.approx(math.erfc(1 / math.sqrt(2)) / 2, abs=2e-4)


def test_a_class_shares_its_prior_between_its_gaussians():
    truth = GaussianMixtureClasses([[0, 0], [50, 0], [0, 0]], [ROUND] * 3, [0, 0, 1], [0.6, 0.4])
    assert_allclose(truth.posterior([[0, 1], [50, 0]]), [[3 / 7, 4 / 7], [1, 0]], atol=1e-12)
    assert truth.bayes_risk() == pytest.approx(0.3)
    X, y = truth.sample(20_000, random_state=0)
    assert np.mean(y[X[:, 0] < 25] == 0) == pytest.approx(3 / 7, abs=0.015)


def test_a_class_with_no_gaussian_is_refused():
    with pytest.raises(ValueError, match="none skipped"):
        GaussianMixtureClasses([[0, 0], [1, 1]], [ROUND] * 2, [0, 2])
