import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import calibration, datasets, naive_bayes, svm

from pyml.calibration import CalibratedClassifierCV, calibration_curve
from pyml.svm import SVC


def blobs(classes):
    return datasets.make_blobs(200, centers=classes, cluster_std=2.5, random_state=3)


@pytest.mark.parametrize("method", ["sigmoid", "isotonic"])
@pytest.mark.parametrize("ensemble", [True, False])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("member", [svm.SVC(), naive_bayes.GaussianNB()])
def test_probabilities_match_scikit_learn(method, ensemble, classes, member):
    X, y = blobs(classes)
    weights = np.random.default_rng(0).uniform(0.5, 2, len(X))
    ours, theirs = (
        kind(member, method=method, ensemble=ensemble).fit(X, y, weights).predict_proba(X)
        for kind in (CalibratedClassifierCV, calibration.CalibratedClassifierCV)
    )
    assert_allclose(ours, theirs, atol=1e-4)


class WorstPairSVC(svm.SVC):
    """scikit-learn's SVC, with each class scored by its worst pair."""

    def decision_function(self, X):
        scores, classes = super().decision_function(X), len(self.classes_)
        if classes == 2:
            return scores
        against = np.full((len(X), classes, classes), np.inf)
        first, second = np.triu_indices(classes, 1)
        against[:, first, second], against[:, second, first] = scores, -scores
        return against.min(axis=2)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("shape", ["ovr", "ovo"])
def test_svcs_own_probabilities_are_platt_scaling_on_folds(classes, shape):
    X, y = blobs(classes)
    ours = SVC(probability=True, tol=1e-8, decision_function_shape=shape).fit(X, y)
    scorer = WorstPairSVC(tol=1e-8, decision_function_shape="ovo")
    theirs = calibration.CalibratedClassifierCV(scorer, ensemble=False).fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-4)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_the_calibration_curve_matches_scikit_learn(strategy):
    rng = np.random.default_rng(0)
    proba = rng.random(300).round(2)
    truth = rng.random(300) < proba
    expected = calibration.calibration_curve(truth, proba, n_bins=10, strategy=strategy)
    assert_allclose(calibration_curve(truth, proba, n_bins=10, strategy=strategy), expected)
