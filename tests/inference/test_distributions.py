import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.inference.distributions import chi2_sf, f_sf, normal_isf, normal_sf, t_isf, t_sf


def test_tails_match_their_closed_forms_however_small():
    x = np.logspace(-3, 250, 40)
    assert_allclose(t_sf(x, 1), np.arctan(1 / x) / np.pi, rtol=1e-12)
    assert_allclose(t_isf(np.arctan(1 / x) / np.pi, 1), x, rtol=1e-10)
    assert_allclose(f_sf(x, 2, 2), 1 / (1 + x), rtol=1e-12)
    x = np.linspace(0, 1300, 40)
    assert_allclose(chi2_sf(x, 2), np.exp(-x / 2), rtol=1e-12)
    assert_allclose(chi2_sf(x, 1), 2 * normal_sf(np.sqrt(x)), rtol=1e-12)


def test_critical_values_match_the_printed_tables():
    assert normal_isf(0.025) == pytest.approx(1.959964, abs=1e-6)
    assert t_isf(0.025, 10) == pytest.approx(2.228, abs=1e-3)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="df is 0"):
        t_sf(1, 0)
    with pytest.raises(ValueError, match="p is 2"):
        t_isf(2, 5)
