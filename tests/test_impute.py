import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from pyml.impute import SimpleImputer

X = [[1, nan, 5], [1, nan, 6], [3, nan, 7], [11, nan, 8], [nan, nan, 9]]


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        ("mean", [4, 0, 7]),
        ("median", [2, 0, 7]),
        ("most_frequent", [1, 0, 5]),
        ("constant", [0] * 3),
    ],
)
def test_gaps_are_filled_and_an_empty_column_keeps_its_place(strategy, expected):
    imputer = SimpleImputer(strategy=strategy).fit(X)
    assert_array_equal(imputer.transform([[nan] * 3, [-1, -2, -3]]), [expected, [-1, -2, -3]])
    assert list(imputer.get_feature_names_out()) == ["x0", "x1", "x2"]


def test_indicators_follow_the_columns_that_are_kept():
    imputer = SimpleImputer(add_indicator=True, keep_empty_features=False).fit(X)
    assert_array_equal(imputer.transform([[nan, 1, nan]]), [[4, 7, 1, 0]])
    names = ["a", "c", "missingindicator_a", "missingindicator_b"]
    assert list(imputer.get_feature_names_out(["a", "b", "c"])) == names


def test_text_is_filled_whether_the_gap_is_none_or_nan():
    table = [["b"], [None], ["b"], [nan], ["a"]]
    assert "".join(SimpleImputer(strategy="most_frequent").fit_transform(table)[:, 0]) == "bbbba"
    assert SimpleImputer(strategy="constant").fit_transform(table)[1, 0] == "missing_value"


@pytest.mark.parametrize("marker", [-1, "?"])
def test_a_marker_counts_as_missing_beside_nan(marker):
    filled = SimpleImputer(missing_values=marker).fit_transform([[1], [marker], [nan], [5]])
    assert_array_equal(filled, [[1], [3], [3], [5]])


def test_a_strategy_that_does_not_suit_the_column_gets_a_sentence():
    with pytest.raises(ValueError, match="Column 1 holds text, which has no mean"):
        SimpleImputer().fit([[1, "a"]])
    with pytest.raises(ValueError, match="fill_value is 'none' but X holds numbers"):
        SimpleImputer(strategy="constant", fill_value="none").fit(X)
