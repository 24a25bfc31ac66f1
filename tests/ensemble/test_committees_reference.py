import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets, ensemble
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from pyml.ensemble.bagging import BaggingClassifier, BaggingRegressor
from pyml.ensemble.stacking import StackingClassifier, StackingRegressor
from pyml.ensemble.voting import VotingClassifier, VotingRegressor

SOFT = [("bayes", GaussianNB()), ("near", KNeighborsClassifier())]
MIXED = [*SOFT, ("svc", SVC())]
REGRESSORS = [("ridge", Ridge()), ("near", KNeighborsRegressor())]
FINAL = LogisticRegression(tol=1e-10, solver="newton-cholesky")


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    ("kind", "members", "settings"),
    [
        (VotingClassifier, MIXED, {}),
        (VotingClassifier, MIXED, {"weights": [1, 1, 2]}),
        (VotingClassifier, SOFT, {"voting": "soft", "weights": [1, 3]}),
        (VotingRegressor, REGRESSORS, {"weights": [1, 3]}),
        (StackingClassifier, MIXED, {"final_estimator": FINAL}),
        (StackingClassifier, MIXED, {"final_estimator": FINAL, "stack_method": "predict", "cv": 3}),
        (StackingRegressor, REGRESSORS, {"final_estimator": Ridge(), "passthrough": True}),
    ],
)
def test_voting_and_stacking_match_scikit_learn(kind, members, settings, classes):
    X, y = datasets.make_blobs(150, centers=classes, cluster_std=3, random_state=0)
    ours = kind(members, **settings).fit(X, y)
    theirs = getattr(ensemble, kind.__name__)(members, **settings).fit(X, y)
    for method in ("predict", "predict_proba", "decision_function"):
        assert hasattr(ours, method) == hasattr(theirs, method)
        if hasattr(theirs, method):
            assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-8)


@pytest.mark.parametrize("max_features", [1.0, 0.6])
@pytest.mark.parametrize(
    ("kind", "load"),
    [
        (BaggingClassifier, datasets.load_breast_cancer),
        (BaggingClassifier, datasets.load_wine),
        (BaggingRegressor, datasets.load_diabetes),
    ],
)
def test_bagging_scores_near_scikit_learns(kind, load, max_features):
    X, y = load(return_X_y=True)
    X, X_test, y, y_test = train_test_split(scale(X), y, test_size=0.4, random_state=0)
    settings = {"n_estimators": 40, "max_features": max_features, "oob_score": True}
    ours, theirs = (
        np.array([bag.fit(X, y).score(X_test, y_test), bag.oob_score_])
        for bag in (k(random_state=0, **settings) for k in (kind, getattr(ensemble, kind.__name__)))
    )
    assert_allclose(ours, theirs, atol=0.07)
