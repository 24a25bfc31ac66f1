import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.exceptions import DegenerateDataWarning
from pyml.preprocessing import PolynomialFeatures, SplineTransformer


def test_polynomial_terms_come_by_degree():
    features = PolynomialFeatures()
    assert features.fit_transform([[2, 3]]).tolist() == [[1, 2, 3, 4, 6, 9]]
    assert list(features.get_feature_names_out(["a", "b"])) == ["1", "a", "b", "a^2", "a b", "b^2"]
    features = PolynomialFeatures(3, interaction_only=True, include_bias=False)
    assert features.fit_transform([[2, 3, 5]]).tolist() == [[2, 3, 5, 6, 10, 15, 30]]


@pytest.mark.parametrize(
    ("features", "X", "message"),
    [
        (PolynomialFeatures(10), np.ones((1, 100)), "terms from 100 columns. Lower it"),
        (PolynomialFeatures(3), np.ones((20_000, 50)), "over 2 GB"),
        (PolynomialFeatures(0, include_bias=False), [[1]], "0 terms"),
        (PolynomialFeatures(40), [[1.7e9]], "overflow"),
        (SplineTransformer(knots=[[1], [0]]), [[1]], "rising values"),
        (SplineTransformer(3, extrapolation="periodic"), [[1]], "Raise n_knots"),
        (SplineTransformer(knots=[[0], [1]], extrapolation="error"), [[2]], "beyond the knots"),
    ],
)
def test_an_impossible_expansion_gets_a_sentence(features, X, message):
    with pytest.raises(ValueError, match=message):
        features.fit_transform(X)


def test_cubic_bumps_are_one_four_one_sixths_at_a_knot():
    splines = SplineTransformer(3).fit([[0], [2]])
    assert_allclose(6 * splines.transform([[1], [9]]), [[0, 1, 4, 1, 0], [0, 0, 1, 4, 1]])


@pytest.mark.parametrize("knots", ["uniform", "quantile"])
@pytest.mark.parametrize("degree", range(4))
def test_bumps_add_up_to_one_even_on_tied_and_constant_columns(knots, degree):
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(size=50), rng.random(50) < 0.3, np.full(50, 1.7e18)])
    bumps = SplineTransformer(6, degree, knots=knots).fit(X).transform(np.vstack([X, 3 * X - 1]))
    assert bumps.min() > -1e-15
    assert_allclose(bumps.reshape(100, 3, -1).sum(axis=2), 1)


@pytest.mark.parametrize(("origin", "degree"), [(1.7e9, 2), (-1.7e9, 2), (1e5, 5)])
def test_powers_that_rounding_cannot_tell_apart_are_reported(origin, degree):
    X = np.c_[np.arange(30.0), origin + np.arange(30.0)]
    with pytest.warns(DegenerateDataWarning, match="Column 1 .* spans only 29.*StandardScaler"):
        PolynomialFeatures(degree).fit(X)


@pytest.mark.filterwarnings("error")
def test_a_cubic_in_years_and_a_constant_column_need_no_warning():
    X = np.c_[np.arange(1990.0, 2020), np.full(30, 1.7e9)]
    assert PolynomialFeatures(3).fit_transform(X).shape == (30, 10)
