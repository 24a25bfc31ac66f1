import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal

from pyml.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler
from pyml.sparse import SparseMatrix

CENTRING = [StandardScaler, MinMaxScaler, RobustScaler]


@pytest.mark.parametrize(
    ("scaler", "expected"),
    [
        (StandardScaler(), np.array([-2, -1, 0, 1, 2]) / np.sqrt(2)),
        (MinMaxScaler((-1, 3)), [-1, 0, 1, 2, 3]),
        (MaxAbsScaler(), [-1, -2 / 3, -1 / 3, 0, 1 / 3]),
        (RobustScaler(), [-1, -0.5, 0, 0.5, 1]),
    ],
    ids=str,
)
def test_each_scaler_follows_its_formula_and_passes_gaps_through(scaler, expected):
    X = np.array([[-3, -2, -1, 0, 1, nan], [nan] * 6]).T
    scaled = scaler.fit_transform(X)
    assert_allclose(scaled[:, 0], [*expected, nan], atol=1e-15)
    assert_allclose(scaler.inverse_transform(scaled), X, atol=1e-15)
    assert np.isfinite(scaler.transform([[0, 7]])).all()


@pytest.mark.parametrize("scaler", CENTRING)
@pytest.mark.parametrize("value", [0, 0.1, 1.7e9 + 0.1, 1e-9 / 3])
def test_a_constant_column_becomes_exactly_zero_and_keeps_its_unit(scaler, value):
    fitted = scaler().fit(np.full((1001, 2), value))
    assert_array_equal(fitted.transform([[value, value]]), 0)
    assert_allclose(fitted.transform([[value + 2] * 2]), 2)


@pytest.mark.parametrize("scaler", CENTRING)
def test_timestamps_and_tiny_units_keep_their_digits(scaler):
    X = np.arange(5.0)[:, None]
    for moved in (X + 1.7e12, X * 1e-20):
        assert_allclose(scaler().fit_transform(moved), scaler().fit_transform(X), atol=1e-14)


@pytest.mark.parametrize("scaler", [MaxAbsScaler(), StandardScaler(with_mean=False)], ids=str)
def test_a_sparse_table_stays_sparse_and_is_scaled_like_a_dense_one(scaler):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 5)) * (rng.random((30, 5)) < 0.3)
    X[:, 0], X[:, 1] = 0, 0.1
    expected = scaler.fit_transform(X)
    scaled = scaler.fit_transform(SparseMatrix.from_dense(X))
    assert_allclose(scaled.toarray(), expected)
    assert_allclose(scaler.inverse_transform(scaled).toarray(), X)


def test_rounding_is_not_blown_up_into_a_signal():
    assert abs(StandardScaler().fit_transform([[0.3], [0.1 + 0.2]])).max() < 1e-15


@pytest.mark.parametrize("scaler", [MinMaxScaler((1, 0)), RobustScaler(quantile_range=(5, 101))])
def test_a_bad_range_gets_a_sentence(scaler):
    with pytest.raises(ValueError, match="the smaller first"):
        scaler.fit([[1]])
