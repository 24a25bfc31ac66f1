import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from pyml.inference.distributions import chi2_sf, f_sf, normal_isf, normal_sf, t_isf, t_sf

POSITIVE = np.concatenate([[0, np.inf, np.nan], np.logspace(-6, 12, 37), np.linspace(0.1, 37, 42)])
TAILS = np.array([1e-100, 1e-30, 1e-9, 1e-3, 0.025, 0.3, 0.499, 0.5, 0.7, 0.975, 1 - 1e-9])
FREEDOMS = [1, 2, 3, 7.5, 30, 1000, 10**6]


def assert_close(found, expected, df=1):
    """Rounding in log Γ grows with the degrees of freedom."""
    assert_allclose(found, expected, rtol=1e-11 + 1e-14 * df, atol=1e-290)


def test_the_normal_distribution():
    z, tails = np.append(POSITIVE, -POSITIVE), [*TAILS, 0, 1, 1e-300, np.nan]
    assert_close(normal_sf(z), stats.norm.sf(z))
    assert_close(normal_isf(tails), stats.norm.isf(tails))


@pytest.mark.parametrize("df", FREEDOMS)
def test_the_t_distribution(df):
    t = np.append(POSITIVE, -POSITIVE)
    reference = stats.cauchy if df == 1 else stats.t(df)  # SciPy's t(1) loses digits near 0
    assert_close(t_sf(t, df), reference.sf(t), df)
    assert_close(stats.t.sf(t_isf(TAILS, df), df), TAILS, df)


@pytest.mark.parametrize("df1", [1, 2, 5, 40, 1000])
@pytest.mark.parametrize("df2", FREEDOMS)
def test_the_f_distribution(df1, df2):
    expected = stats.f.sf(POSITIVE, df1, df2)
    if df1 % 2 == 0:  # SciPy's tail drops to 0 too soon; there it is also a negative binomial sum
        early = (expected == 0) & np.isfinite(POSITIVE)
        x = df2 / (df2 + df1 * POSITIVE[early, None])
        expected[early] = np.exp(stats.nbinom.logpmf(np.arange(df1 // 2), df2 / 2, x)).sum(axis=1)
    assert_close(f_sf(POSITIVE, df1, df2), expected, df1 + df2)


@pytest.mark.parametrize("df", FREEDOMS)
def test_the_chi_squared_distribution(df):
    x = np.concatenate([POSITIVE, [-1, 1200], df + np.sqrt(2 * df) * np.linspace(-3, 20, 24)])
    assert_close(chi2_sf(x, df), stats.chi2.sf(x, df), df)
