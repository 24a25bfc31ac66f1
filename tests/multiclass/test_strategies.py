import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import Classifier
from pyml.multiclass import OneVsOneClassifier, OneVsRestClassifier
from pyml.multiclass.votes import class_pairs, tally
from pyml.svm import SVC, SVR

Y = np.arange(80) % 4
X = np.array([[0, 0], [4, 0], [0, 4], [4, 4]])[Y] + np.random.default_rng(0).normal(size=(80, 2))


class NearestMean(Classifier):
    """It gives labels and nothing else, and takes no weights."""

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == label].mean(axis=0) for label in self.classes_])
        return self

    def predict(self, X):
        return self.classes_[((X[:, None] - self.means_) ** 2).sum(axis=2).argmin(axis=1)]


@pytest.mark.parametrize("classes", [3, 10, 260])
def test_the_tally_counts_wins_and_margins_never_outweigh_one(classes):
    contests = np.random.default_rng(0).normal(size=(len(class_pairs(classes)), 2)) * [1e3, 0]
    wins = np.zeros((2, classes))
    for pair, scores in zip(class_pairs(classes), contests, strict=True):
        for row, score in enumerate(scores):
            wins[row, pair[int(score > 0)]] += 1
    assert np.abs(tally(contests, classes, 2) - wins).max() < 1 / 3


def test_a_circle_of_wins_goes_to_the_widest_margin():
    scores = tally(np.array([[-1.0], [3.0], [-1.0]]), 3, 1)  # 0 beats 1, 2 beats 0, 1 beats 2
    assert_allclose(scores, [[1 - 2 / 9, 1, 1 + 2 / 9]])


def test_one_vs_one_around_svc_is_svc():
    model = SVC(gamma=0.3, tol=1e-9)
    wrapped = OneVsOneClassifier(model).fit(X, Y)
    assert len(wrapped.estimators_) == 6
    assert_allclose(wrapped.decision_function(X), model.fit(X, Y).decision_function(X), atol=1e-6)


def test_a_member_that_only_gives_labels_can_vote():
    expected = NearestMean().fit(X, Y).predict(X)
    assert_array_equal(OneVsOneClassifier(NearestMean()).fit(X, Y).predict(X), expected)


def test_one_vs_rest_has_probabilities_only_if_its_member_has():
    assert not hasattr(OneVsRestClassifier(SVC()), "predict_proba")
    proba = OneVsRestClassifier(SVC(probability=True)).fit(X, Y).predict_proba(X)
    assert_allclose(proba.sum(axis=1), 1)


@pytest.mark.parametrize(
    ("member", "words"),
    [(SVC, r"Write SVC\(\)"), (SVR(), "must be a classifier"), (NearestMean(), "no sample_weight")],
)
def test_an_unsuitable_member_is_named(member, words):
    with pytest.raises(ValueError, match=words):
        OneVsRestClassifier(member).fit(X, Y, sample_weight=np.ones(80))
