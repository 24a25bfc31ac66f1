import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import naive_bayes as theirs
from sklearn.datasets import load_digits, load_wine
from sklearn.model_selection import cross_val_score

from pyml import naive_bayes as ours


def flat(value):
    return np.hstack(value) if isinstance(value, list) else value


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("GaussianNB", {"var_smoothing": 0}),
        ("GaussianNB", {"var_smoothing": 0, "priors": [0.2, 0.3, 0.5]}),
        ("MultinomialNB", {}),
        ("MultinomialNB", {"alpha": 0.1, "fit_prior": False}),
        ("BernoulliNB", {}),
        ("BernoulliNB", {"binarize": 8, "class_prior": [0.1] * 10}),
        ("CategoricalNB", {}),
        ("CategoricalNB", {"alpha": 3, "min_categories": 20}),
    ],
)
def test_matches_scikit_learn(name, settings, weighted):
    X, y = (load_wine if name == "GaussianNB" else load_digits)(return_X_y=True)
    weights = np.random.default_rng(0).uniform(0.1, 3, len(y)) if weighted else None
    found, expected = (getattr(m, name)(**settings).fit(X, y, weights) for m in (ours, theirs))
    assert_allclose(found.predict_joint_log_proba(X), expected.predict_joint_log_proba(X))
    assert_allclose(found.predict_proba(X), expected.predict_proba(X), atol=1e-10)
    for attribute in (key for key in vars(expected) if key.endswith("_") and key != "epsilon_"):
        pair = (flat(getattr(model, attribute)) for model in (found, expected))
        assert_allclose(*pair, atol=1e-10, err_msg=attribute)


def test_scipy_sparse_input_is_accepted():
    X, y = load_digits(return_X_y=True)
    found = ours.MultinomialNB().fit(sparse.csc_array(X), y).predict_proba(sparse.coo_array(X))
    assert_allclose(found, theirs.MultinomialNB().fit(X, y).predict_proba(X), atol=1e-10)


def test_a_data_frames_types_and_names_choose_the_kinds():
    frame = pd.DataFrame(
        {
            "age": pd.array([20, 30, None, 50, 65, 70], dtype="Int64"),
            "town": ["a", None, "b", "b", "a", "b"],
            "grade": pd.Categorical([1, 2, 1, 3, 3, 2]),
            "smokes": [True, False, True, True, False, False],
        }
    )
    y = [0, 0, 0, 1, 1, 1]
    assert list(ours.MixedNB().fit(frame, y).kinds_) == ["gaussian"] + ["categorical"] * 3
    named = ours.MixedNB(categorical_features=["town", "smokes"], count_features=["grade"])
    assert list(named.fit(frame, y).kinds_) == ["gaussian", "categorical", "count", "categorical"]


def test_penguins_are_classified_as_they_come(reference_data):
    table = pd.read_csv(reference_data / "tables/penguins.csv")
    assert (
        cross_val_score(ours.MixedNB(), table.drop(columns="species"), table.species).mean() > 0.95
    )
