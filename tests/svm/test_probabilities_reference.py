import numpy as np
from sklearn import svm
from sklearn.metrics import log_loss

from pyml.datasets import EXAMPLES
from pyml.multiclass import OneVsRestClassifier
from pyml.svm import SVC

TRUTH = EXAMPLES["blobs"].distribution(0.8)


def test_probabilities_of_three_classes_are_near_the_true_posterior():
    model = SVC(probability=True).fit(*TRUTH.sample(400, random_state=0))
    X, y = TRUTH.sample(3000, random_state=1)
    assert log_loss(y, model.predict_proba(X)) < log_loss(y, TRUTH.posterior(X)) + 0.05


def test_probabilities_do_not_jump_at_a_boundary():
    model = SVC(probability=True).fit(*TRUTH.sample(200, random_state=0))
    proba = model.predict_proba(np.column_stack([np.linspace(-3, 3, 2000), np.full(2000, 0.3)]))
    assert len(set(proba.argmax(axis=1))) > 1
    assert np.abs(np.diff(proba, axis=0)).max() < 0.01


def test_a_lead_is_the_worst_of_a_classs_pair_scores():
    X, y = TRUTH.sample(100, random_state=0)
    ab, ac, bc = svm.SVC(decision_function_shape="ovo", tol=1e-8).fit(X, y).decision_function(X).T
    ours = SVC(decision_function_shape="lead", tol=1e-8).fit(X, y).decision_function(X)
    np.testing.assert_allclose(ours.T, np.minimum([ab, -ab, -ac], [ac, bc, -bc]), atol=1e-4)


def test_one_against_the_rest_predicts_its_likeliest_class():
    model = OneVsRestClassifier(SVC(probability=True)).fit(*TRUTH.sample(60, random_state=0))
    X = np.random.default_rng(0).uniform(-4, 4, (3000, 2))
    assert (model.decision_function(X).argmax(axis=1) != model.predict(X)).any()
    np.testing.assert_array_equal(model.predict(X), model.predict_proba(X).argmax(axis=1))
