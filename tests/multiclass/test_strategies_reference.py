import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, linear_model, multiclass, naive_bayes, svm

from pyml.multiclass import OneVsOneClassifier, OneVsRestClassifier


def blobs(classes):
    return datasets.make_blobs(200, centers=classes, cluster_std=3, random_state=0)


@pytest.mark.parametrize("member", [svm.SVC(), linear_model.LogisticRegression()])
def test_one_vs_one_matches_scikit_learn(member):
    X, y = blobs(5)
    ours = OneVsOneClassifier(member).fit(X, y)
    theirs = multiclass.OneVsOneClassifier(member).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X))
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize(
    "member", [svm.SVC(), linear_model.LogisticRegression(), naive_bayes.GaussianNB()]
)
def test_one_vs_rest_matches_scikit_learn(member, classes):
    X, y = blobs(classes)
    ours = OneVsRestClassifier(member).fit(X, y)
    theirs = multiclass.OneVsRestClassifier(member).fit(X, y)
    for method in ("predict", "predict_proba", "decision_function"):
        if hasattr(theirs, method):
            assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X))
