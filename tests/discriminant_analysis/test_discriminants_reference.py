import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import multivariate_normal
from sklearn import discriminant_analysis as theirs
from sklearn.datasets import load_digits, load_iris, load_wine

from pyml.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from pyml.exceptions import DegenerateDataWarning

real_data = pytest.mark.parametrize("load", [load_iris, load_wine])


@real_data
@pytest.mark.parametrize("classes", [2, 3])
def test_lda_is_scikit_learns_but_for_the_divisor(load, classes):
    X, y = load(return_X_y=True)
    X, y = X[y < classes], y[y < classes]
    ours, reference = (
        LinearDiscriminantAnalysis().fit(X, y),
        theirs.LinearDiscriminantAnalysis().fit(X, y),
    )
    ratio = (len(X) - classes) / len(X)
    assert_allclose(ours.coef_, reference.coef_ * ratio, strict=True)
    assert ours.intercept_.shape == reference.intercept_.shape
    assert_allclose(ours.explained_variance_ratio_, reference.explained_variance_ratio_)
    assert_allclose(abs(ours.transform(X)), abs(reference.transform(X)) * ratio**0.5)


@real_data
@pytest.mark.parametrize("shrinkage", [0.3, 1.0, "auto"])
def test_shrinkage_matches_scikit_learn(load, shrinkage):
    X, y = load(return_X_y=True)
    settings = {"solver": "eigen", "shrinkage": shrinkage}
    pooled = theirs.LinearDiscriminantAnalysis(**settings).fit(X, y).covariance_
    found = LinearDiscriminantAnalysis(**settings).fit(X, y).covariance_
    assert_allclose(found, pooled * len(X) / (len(X) - 3), atol=1e-9)
    expected = theirs.QuadraticDiscriminantAnalysis(**settings).fit(X, y).decision_function(X)
    assert_allclose(
        QuadraticDiscriminantAnalysis(**settings).fit(X, y).decision_function(X), expected
    )


def test_automatic_shrinkage_matches_scikit_learn_with_more_columns_than_rows():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20, 40)) + rng.normal(size=(20, 1)), np.arange(20) % 2
    reference = theirs.LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto").fit(X, y)
    assert_allclose(
        LinearDiscriminantAnalysis(shrinkage="auto").fit(X, y).coef_, reference.coef_ * 18 / 20
    )


@real_data
@pytest.mark.parametrize("settings", [{}, {"reg_param": 0.2}, {"priors": [0.1, 0.1, 0.8]}])
def test_qda_matches_scikit_learn(load, settings):
    X, y = load(return_X_y=True)
    ours = QuadraticDiscriminantAnalysis(**settings).fit(X, y)
    reference = theirs.QuadraticDiscriminantAnalysis(**settings).fit(X, y)
    assert_allclose(ours.decision_function(X), reference.decision_function(X))
    assert_allclose(ours.scalings_, reference.scalings_)


@pytest.mark.parametrize("rows", [30, 50])
@pytest.mark.parametrize("Model", [LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis])
def test_too_few_rows_generalise_no_worse_than_with_a_pseudo_inverse(Model, rows):
    X, y = load_digits(return_X_y=True)
    with pytest.warns(DegenerateDataWarning):
        model = Model().fit(X[:rows], y[:rows])
    reference = theirs.LinearDiscriminantAnalysis().fit(X[:rows], y[:rows])
    assert model.score(X[500:], y[500:]) >= reference.score(X[500:], y[500:])


def test_qda_on_iris_in_metres_predicts_as_in_centimetres():
    X, y = load_iris(return_X_y=True)
    expected = theirs.QuadraticDiscriminantAnalysis().fit(X, y).predict(X)
    assert_array_equal(QuadraticDiscriminantAnalysis().fit(X / 100, y).predict(X / 100), expected)


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
def test_isl_tables_4_4_and_4_5(reference_data):
    table = pd.read_excel(reference_data / "tables/Default.xlsx")
    X, y = np.c_[table.balance, table.student == "Yes"], table.default
    chance = LinearDiscriminantAnalysis().fit(X, y).predict_proba(X)[:, 1]
    for threshold, counts in [(0.5, [9644, 252, 23, 81]), (0.2, [9432, 138, 235, 195])]:
        assert np.bincount(2 * (chance > threshold) + (y == "Yes")).tolist() == counts


@pytest.mark.parametrize("kind", [LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis])
def test_the_peak_and_the_mahalanobis_distance_give_the_log_density(kind):
    X, y = load_iris(return_X_y=True)
    model = kind().fit(X, y)
    covariances = np.broadcast_to(model.covariance_, (3, 4, 4))
    gaussians = map(multivariate_normal, model.means_, covariances)
    expected = np.array([gaussian.logpdf(X) for gaussian in gaussians]).T
    assert_allclose(model.log_peaks_ - model.mahalanobis(X) / 2, expected)
