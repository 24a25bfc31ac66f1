import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import preprocessing as theirs

from pyml import preprocessing as ours

SPLINES = [
    {"degree": degree, "knots": knots, "extrapolation": extrapolation, "include_bias": degree != 2}
    for degree in (1, 2, 3)
    for knots in ("uniform", np.array([[-2.0], [-1], [0.5], [1], [3]]))
    for extrapolation in ("constant", "linear", "continue", "periodic")
]


def assert_same(name, options, train, query):
    mine, other = (getattr(module, name)(**options).fit(train) for module in (ours, theirs))
    assert_allclose(mine.transform(query), other.transform(query), atol=1e-10)
    names = [name.removesuffix("_sklearn") for name in other.get_feature_names_out()]
    assert list(mine.get_feature_names_out()) == names
    for attribute in ("mean_", "var_", "scale_", "min_", "center_", "powers_"):
        if getattr(other, attribute, None) is not None:
            assert_allclose(getattr(mine, attribute), getattr(other, attribute))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("StandardScaler", {}),
        ("StandardScaler", {"with_mean": False}),
        ("StandardScaler", {"with_std": False}),
        ("MinMaxScaler", {"feature_range": (-2, 5), "clip": True}),
        ("MaxAbsScaler", {}),
        ("RobustScaler", {"quantile_range": (10, 80)}),
        ("RobustScaler", {"with_centering": False}),
        ("PolynomialFeatures", {"degree": 4}),
        ("PolynomialFeatures", {"degree": 4, "interaction_only": True, "include_bias": False}),
        ("SplineTransformer", {"knots": "quantile"}),
    ],
)
def test_numeric_transformers_match_scikit_learn(name, options):
    rng = np.random.default_rng(0)
    assert_same(name, options, rng.normal(size=(41, 3)), 3 * rng.normal(size=(30, 3)))


@pytest.mark.parametrize("options", SPLINES)
def test_splines_match_scikit_learn_within_and_beyond_the_knots(options):
    # One column: with degree 1 and "linear", scikit-learn's later columns stop adding up to 1.
    rng = np.random.default_rng(0)
    assert_same(
        "SplineTransformer", options, rng.normal(size=(41, 1)), 3 * rng.normal(size=(60, 1))
    )


@pytest.mark.filterwarnings("ignore:Found unknown categories")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("OrdinalEncoder", {"handle_unknown": "use_encoded_value", "unknown_value": -1}),
        ("OneHotEncoder", {}),
        ("OneHotEncoder", {"drop": "first"}),
        ("OneHotEncoder", {"drop": "if_binary"}),
        ("OneHotEncoder", {"min_frequency": 9}),
        ("OneHotEncoder", {"min_frequency": 0.15, "handle_unknown": "infrequent_if_exist"}),
    ],
)
def test_encoders_match_scikit_learn_on_a_mixed_frame(name, options):
    def frame(letters):
        rng = np.random.default_rng(0)
        columns = {"letter": [*letters, np.nan], "code": [3, 10], "size": [0.5, 2, np.nan]}
        return pd.DataFrame(
            {
                title: [values[i] for i in rng.integers(len(values), size=60)]
                for title, values in columns.items()
            }
        )

    if name == "OneHotEncoder":
        options = {"sparse_output": False, "handle_unknown": "ignore"} | options
    assert_same(name, options, frame("aaabbcd"), frame("abcdz"))


def test_max_categories_counts_the_shared_column():
    letters = np.array(list("aaaabbbccd"))[:, None]
    assert_same("OneHotEncoder", {"max_categories": 3, "sparse_output": False}, letters, letters)
