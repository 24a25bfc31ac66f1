import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal

from pyml.preprocessing import LabelEncoder, OneHotEncoder, OrderedTargetEncoder, OrdinalEncoder

TABLE = [["red", 2], ["blue", 10], [None, 2], [nan, 2]]


def test_one_hot_sorts_categories_and_gives_all_gaps_one_column():
    encoder = OneHotEncoder().fit(TABLE)
    assert list(encoder.get_feature_names_out()) == ["x0_blue", "x0_red", "x0_nan", "x1_2", "x1_10"]
    encoded = encoder.transform([["red", 10], [None, 2], ["new", nan]])
    assert encoded.toarray().tolist() == [[0, 1, 0, 0, 1], [0, 0, 1, 1, 0], [0] * 5]
    assert encoder.inverse_transform(encoded)[[0, 2]].tolist() == [["red", 10], [None, None]]


def test_a_dropped_category_is_a_row_of_zeros_and_comes_back():
    table = [["a", "only"], ["b", "only"], ["c", "only"]]
    encoder = OneHotEncoder(drop="first", sparse_output=False)
    assert encoder.fit_transform(table).tolist() == [[0, 0], [1, 0], [0, 1]]
    assert encoder.inverse_transform(encoder.transform(table)).tolist() == table


def test_one_hot_of_an_identifier_stores_one_value_for_each_row():
    encoded = OneHotEncoder().fit_transform(np.arange(20_000)[:, None])
    assert (encoded.shape, len(encoded.data)) == ((20_000, 20_000), 20_000)


def test_ordinal_codes_follow_the_given_order_and_mark_the_unseen_and_missing():
    encoder = OrdinalEncoder(categories=[["low", "mid", "high"]]).fit([["high"]])
    encoded = encoder.transform([["high"], ["low"], ["other"], [None]])
    assert_array_equal(encoded, [[2], [0], [-1], [nan]])
    assert encoder.inverse_transform(encoded)[:3].tolist() == [["high"], ["low"], [None]]


@pytest.mark.parametrize("encoder", [OneHotEncoder, OrdinalEncoder])
def test_unseen_categories_are_refused_on_request_or_if_they_are_of_another_kind(encoder):
    with pytest.raises(ValueError, match="Column 0 holds 'new'"):
        encoder(handle_unknown="error").fit(TABLE).transform([["new", 2]])
    with pytest.raises(ValueError, match="Column 1 holds text but its categories are numbers"):
        encoder().fit(TABLE).transform([["red", "2"]])


@pytest.mark.parametrize(
    ("encoder", "message"),
    [
        (OrdinalEncoder(categories=["a", "b"]), "one for each column"),
        (OneHotEncoder(categories=[["a", "a"]]), "each category once"),
        (OrdinalEncoder(unknown_value=0), "is a category's code"),
    ],
)
def test_bad_settings_get_a_sentence(encoder, message):
    with pytest.raises(ValueError, match=message):
        encoder.fit([["a"]])


def test_labels_are_coded_and_decoded():
    encoder = LabelEncoder()
    assert encoder.fit_transform(["b", "c", "a"]).tolist() == [1, 2, 0]
    assert encoder.inverse_transform([2, 0]).tolist() == ["c", "a"]
    with pytest.raises(ValueError, match="'d', which fit never saw"):
        encoder.transform(["d"])
    with pytest.raises(ValueError, match="-1 is not a code"):
        encoder.inverse_transform([-1])


@pytest.mark.parametrize("target", ["continuous", "binary", "multiclass"])
@pytest.mark.parametrize("seed", range(3))
def test_ordered_statistics_equal_a_loop_over_earlier_rows(target, seed):
    rng = np.random.default_rng(seed)
    X, codes = rng.integers(0, 6, (50, 1)), rng.integers(0, 3, 50)
    y, values = {
        "continuous": (codes + 0.5, codes[:, None] + 0.5),
        "binary": (np.where(codes > 0, "yes", "no"), codes[:, None] > 0),
        "multiclass": (codes, np.eye(3)[codes]),
    }[target]

    def statistic(row, among):
        same = [other for other in among if X[other] == X[row]]
        return (values[same].sum(axis=0) + 2 * values.mean(axis=0)) / (len(same) + 2)

    order = np.random.default_rng(seed).permutation(50).tolist()
    encoder = OrderedTargetEncoder(smooth=2, random_state=seed)
    earlier = [statistic(row, order[: order.index(row)]) for row in range(50)]
    assert_allclose(encoder.fit_transform(X, y), earlier)
    assert_allclose(encoder.transform(X), [statistic(row, order) for row in range(50)])
    assert_allclose(encoder.transform([[99]]), [values.mean(axis=0)])
    assert encoder.target_type_ == target
    assert len(encoder.get_feature_names_out()) == values.shape[1]


def test_an_identifier_tells_its_own_row_nothing_and_whole_prices_are_not_classes():
    prices = np.arange(100) * 1000
    assert_allclose(OrderedTargetEncoder().fit_transform(prices[:, None], prices), prices.mean())
