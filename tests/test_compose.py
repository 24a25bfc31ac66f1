import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml.base import BaseEstimator, TransformerMixin, is_fitted
from pyml.compose import ColumnTransformer, make_column_transformer
from pyml.preprocessing import MinMaxScaler, OneHotEncoder
from pyml.sparse import SparseMatrix

TABLE = [[0, "red", "a cat", 7], [5, "blue", "dogs", 8], [10, "red", "no", 9]]


class Lengths(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return [[len(document)] for document in X]


def test_each_part_gets_its_columns_and_a_bare_column_arrives_flat():
    scaler = MinMaxScaler()
    parts = [("kind", OneHotEncoder(), [1]), ("size", scaler, [0]), ("text", Lengths(), 2)]
    model = ColumnTransformer(parts, remainder="passthrough").fit(TABLE)
    assert model.transform([[20, "blue", "one", 3]]).tolist() == [[1, 0, 2, 3, 3]]
    assert model.output_indices_["size"] == slice(2, 3)
    assert model.named_transformers_.size.data_max_ == 10
    assert not is_fitted(scaler)


@pytest.mark.parametrize(
    "columns",
    [[1, 2], [-2, -1], slice(1, None), [False, True, True], range(1, 3), lambda X: [1, 2]],
)
def test_columns_can_be_chosen_in_every_way(columns):
    model = make_column_transformer(("passthrough", columns), (MinMaxScaler(), []))
    assert model.fit_transform([[1, 2, 3]]).tolist() == [[2, 3]]
    assert list(model.get_feature_names_out()) == ["passthrough__x1", "passthrough__x2"]


def test_the_result_is_sparse_only_if_it_is_thin():
    table = np.arange(20.0).repeat(2).reshape(20, 2)
    model = make_column_transformer((OneHotEncoder(), [0]), remainder="passthrough")
    expected = np.column_stack([np.eye(20), np.arange(20)])
    assert isinstance(model.fit_transform(table), SparseMatrix)
    assert_array_equal(model.transform(table).toarray(), expected)
    assert_array_equal(model.set_params(sparse_threshold=0).fit_transform(table), expected)


def test_a_sparse_result_carries_gaps_but_not_text():
    model = make_column_transformer((OneHotEncoder(), [0]), remainder="passthrough")
    assert np.isnan(model.fit_transform([[row, None] for row in range(20)]).toarray()[:, -1]).all()
    with pytest.raises(ValueError, match="sparse_threshold=0"):
        model.fit([[row, "text"] for row in range(20)])


def test_a_replaced_part_keeps_its_columns():
    model = ColumnTransformer([("a", "drop", [3])]).set_params(a=MinMaxScaler(), a__clip=True)
    assert model.fit(TABLE).transform([[0, "", "", 99]]).tolist() == [[1]]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (("a", MinMaxScaler()), r"\(name, transformer, columns\)"),
        (("a", MinMaxScaler(), [4]), "does not pick from 4 columns"),
        (("a", MinMaxScaler(), [True, False]), "does not pick from 4 columns"),
        (("a", MinMaxScaler(), ["age"]), "no column names"),
        (("a", "passthrough", 0), "bare column"),
        (("remainder", "drop", [0]), "cannot use the name"),
    ],
)
def test_a_bad_entry_gets_a_sentence(entry, message):
    with pytest.raises(ValueError, match=message):
        ColumnTransformer([entry]).fit(TABLE)
