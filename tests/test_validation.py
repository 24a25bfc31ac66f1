import datetime
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml import validation as check
from pyml.exceptions import DataConversionWarning
from pyml.sparse import SparseMatrix


def test_numbers_of_any_type_become_float64():
    for X in ([[1, 0]], [[True, False]], np.float32([[1, 0]]), [["1", "0"]], [[1, "0"]]):
        assert_array_equal(check.check_matrix(X), np.array([[1.0, 0.0]]), strict=True)


def test_none_and_a_missing_date_become_nan():
    assert_array_equal(check.check_matrix([[1, None]], allow_nan=True), [[1, np.nan]])
    dates = np.array([["1970-01-03", "NaT"]], dtype="datetime64[D]")
    assert_array_equal(check.check_matrix(dates, allow_nan=True), [[2 * 86_400, np.nan]])


@pytest.mark.parametrize("unit", ["D", "s", "us", "ns"])
def test_dates_and_durations_are_seconds_however_they_are_stored(unit):
    dates = np.array([["2001-09-09"], ["2001-09-10"]], dtype=f"datetime64[{unit}]")
    assert_array_equal(check.check_matrix(dates), [[999_993_600], [1_000_080_000]])
    assert_array_equal(check.check_matrix(dates - dates[0]), [[0], [86_400]])


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([1, 2], "must be rows × columns"),
        ([[1, 2], [3]], "differ in length"),
        (np.empty((0, 2)), "no rows"),
        (np.empty((2, 0)), "0 feature"),
        ([[1j]], "real numbers"),
        ([[1, "red"]], "Column 1 holds 'red'.*OneHotEncoder"),
        ([[0, np.nan], [0, np.nan]], "Column 1 has no value .* in 2 rows"),
        ([[0, -np.inf]], r"Column 1 is infinite in 1 row\."),
    ],
)
def test_a_bad_table_gets_a_sentence(X, message):
    with pytest.raises(ValueError, match=message):
        check.check_matrix(X)


def test_a_cell_of_another_type_is_named_with_its_column():
    with pytest.raises(TypeError, match="Column 1 holds a date"):
        check.check_matrix([[1, datetime.date(2020, 1, 1)]])


def test_infinity_is_refused_even_where_nan_is_allowed():
    with pytest.raises(ValueError, match="infinite"):
        check.check_matrix([[np.nan, np.inf]], allow_nan=True)


def test_a_mixed_list_keeps_its_numbers():
    assert check.check_table([[1.5, "a"]]).tolist() == [[1.5, "a"]]


def test_column_names_count_only_if_all_are_text():
    assert list(check.column_names(SimpleNamespace(columns=["a", "b"]))) == ["a", "b"]
    assert check.column_names(SimpleNamespace(columns=["a", 1])) is None


def test_a_sparse_table_is_filled_in_only_where_needed_and_small():
    sparse = SparseMatrix.from_dense(np.eye(3))
    assert check.check_matrix_or_sparse(sparse) is sparse
    assert_array_equal(check.check_matrix(sparse), np.eye(3))
    vast = SparseMatrix(sparse.data, sparse.indices, sparse.indptr, (3, 50_000_000))
    with pytest.raises(ValueError, match="150,000,000 of its cells"):
        check.check_matrix(vast)
    with pytest.raises(ValueError, match="NaN"):
        check.check_matrix_or_sparse(sparse.with_data(sparse.data * np.nan))


def test_labels_become_sorted_classes_and_codes():
    classes, codes = check.check_labels(["b", "a", "b"], 3)
    assert (classes.tolist(), codes.tolist()) == (["a", "b"], [1, 0, 1])


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (None, "y is None"),
        ([0, 1, 1], "2 rows but y has 3"),
        (["a", None], "missing"),
        (["a", np.nan], "missing"),
        (["a", 1], "mixes text and numbers"),
        ([0.5, 1], "continuous values such as 0.5"),
        (np.eye(2), "one value for each row"),
    ],
)
def test_bad_labels_get_a_sentence(y, message):
    with pytest.raises(ValueError, match=message):
        check.check_labels(y, 2)


def test_a_column_vector_is_flattened_with_a_warning():
    with pytest.warns(DataConversionWarning):
        assert check.check_targets([[1], [2]]).tolist() == [1, 2]


def test_weights_default_to_one_and_may_be_a_single_number():
    assert check.check_weights(None, 2).tolist() == [1, 1]
    assert check.check_weights(3, 2).tolist() == [3, 3]


@pytest.mark.parametrize(
    ("weights", "message"),
    [([1, -2], "-2"), ([0, 0], "zero"), ([1, np.nan], "NaN"), ([1], "has 1 values")],
)
def test_bad_weights_get_a_sentence(weights, message):
    with pytest.raises(ValueError, match=message):
        check.check_weights(weights, 2)
