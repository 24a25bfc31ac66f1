import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.dummy import DummyClassifier, DummyRegressor

X, y = np.zeros((4, 1)), ["a", "b", "b", "b"]


@pytest.mark.parametrize(
    ("strategy", "proba", "share_of_b"),
    [
        ("prior", [0.25, 0.75], 1),
        ("most_frequent", [0, 1], 1),
        ("constant", [1, 0], 0),
        ("uniform", [0.5, 0.5], 0.5),
        ("stratified", [0.25, 0.75], 0.75),
    ],
)
def test_each_strategy_predicts_its_shares(strategy, proba, share_of_b):
    model = DummyClassifier(strategy=strategy, constant="a", random_state=0).fit(X, y)
    many = np.zeros((5000, 1))
    assert_allclose(model.predict_proba(many).mean(axis=0), proba, atol=0.02)
    assert (model.predict(many) == "b").mean() == pytest.approx(share_of_b, abs=0.02)


@pytest.mark.parametrize(
    ("strategy", "expected"), [("mean", 4), ("median", 2.5), ("quantile", 10), ("constant", -1)]
)
def test_each_strategy_predicts_its_number(strategy, expected):
    model = DummyRegressor(strategy=strategy, quantile=0.9, constant=-1).fit(X, [1, 2, 3, 10])
    assert model.predict(X).tolist() == [expected] * 4


@pytest.mark.parametrize("table", [["w", "x", "y", "z"], [["red", None]] * 4])
def test_a_baseline_takes_documents_and_categories(table):
    assert DummyClassifier().fit(table, y).score(table, y) == 0.75


def test_a_strategy_without_its_value_gets_a_sentence():
    with pytest.raises(ValueError, match=r"constant is 'c' but must be one of \['a', 'b'\]"):
        DummyClassifier(strategy="constant", constant="c").fit(X, y)
    with pytest.raises(ValueError, match="quantile needs a value"):
        DummyRegressor(strategy="quantile").fit(X, [1, 2, 3, 4])
