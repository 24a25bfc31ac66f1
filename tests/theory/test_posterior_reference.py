import numpy as np
import pytest
from scipy import stats

from pyml.theory import NormalInverseGamma

PRIOR = NormalInverseGamma(37, 0.5, 2, 1.5)
VALUES = [36.5, 36.9, 38.2, 37.4]
POSTERIOR = PRIOR.update(VALUES)


def test_the_density_is_scipys():
    expected = stats.normal_inverse_gamma(37, 0.5, 2, 1.5).logpdf([36, 39], [0.4, 2])
    np.testing.assert_allclose(PRIOR.log_density([36, 39], [0.4, 2]), expected)


def test_the_posterior_is_the_prior_times_the_likelihood():
    means, variances = np.array([36, 37.2, 39]), np.array([0.2, 1, 3])
    likelihood = stats.norm(means, np.sqrt(variances)).logpdf(np.c_[VALUES]).sum(axis=0)
    gap = POSTERIOR.log_density(means, variances) - PRIOR.log_density(means, variances)
    assert np.ptp(gap - likelihood) < 1e-10


def test_the_predictive_is_students_t_and_its_variance_splits_in_two():
    m, kappa, alpha, beta = vars(POSTERIOR).values()
    t = stats.t(2 * alpha, m, np.sqrt(beta * (kappa + 1) / (alpha * kappa)))
    np.testing.assert_allclose(POSTERIOR.predictive_density([30, 37, 38]), t.pdf([30, 37, 38]))
    assert POSTERIOR.predictive_variance == pytest.approx(t.var())
    means, variances = POSTERIOR.sample(200_000, random_state=0)
    assert POSTERIOR.epistemic_variance == pytest.approx(means.var(), rel=0.02)
    assert POSTERIOR.aleatoric_variance == pytest.approx(variances.mean(), rel=0.02)


def test_no_values_leave_the_prior_and_a_bad_prior_is_refused():
    assert PRIOR.update([]) == PRIOR
    with pytest.raises(ValueError, match="beta is 0 but must be a number above 0"):
        NormalInverseGamma(beta=0)
