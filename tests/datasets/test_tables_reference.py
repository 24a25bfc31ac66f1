import numpy as np
import pandas as pd
import pytest
import sklearn.datasets
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import MultinomialNB

import pyml.datasets
from pyml.datasets import invented


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in ("iris", "wine", "breast_cancer", "diabetes")),
        ("diabetes", {"scaled": False}),
    ],
)
def test_a_loader_gives_what_scikit_learn_does(name, options):
    load = getattr(pyml.datasets, f"load_{name}")
    ours, theirs = load(**options), getattr(sklearn.datasets, f"load_{name}")(**options)
    np.testing.assert_allclose(ours.data, theirs.data, rtol=1e-12)
    np.testing.assert_array_equal(ours["target"], theirs.target, strict=True)
    assert ours.feature_names == list(theirs.feature_names)
    np.testing.assert_array_equal(ours.target_names, theirs.get("target_names"))
    X, y = load(return_X_y=True, **options)
    assert (ours.data == X).all()
    assert (y == ours.target).all()


def test_the_penguins_are_the_published_ones(reference_data):
    frame = pd.read_csv(reference_data / "tables" / "penguins.csv").dropna(subset="body_mass_g")
    penguins = pyml.datasets.load_penguins()
    np.testing.assert_array_equal(penguins.data, frame.iloc[:, 2:6])
    assert penguins.target_names[penguins.target].tolist() == frame["species"].tolist()


def test_the_messages_can_be_learned_but_not_perfectly():
    texts, labels = zip(*invented.messages()[1:], strict=True)
    counts = CountVectorizer().fit_transform(texts)
    assert 0.85 < cross_val_score(MultinomialNB(), counts, labels).mean() < 0.97
