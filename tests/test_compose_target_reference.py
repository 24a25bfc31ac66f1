import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import compose, datasets, preprocessing, svm

from pyml.compose import TransformedTargetRegressor
from pyml.preprocessing import StandardScaler
from pyml.svm import SVR


def test_a_line_through_the_logarithms_recovers_exponential_growth():
    X = np.arange(5.0)[:, None]
    model = TransformedTargetRegressor(func=np.log, inverse_func=np.exp).fit(X, 3 * 2 ** X[:, 0])
    assert_allclose(model.predict([[10]]), [3072])


def test_a_scaled_target_matches_scikit_learn():
    X, y = datasets.load_diabetes(return_X_y=True)
    ours = TransformedTargetRegressor(SVR(tol=1e-8), transformer=StandardScaler())
    theirs = compose.TransformedTargetRegressor(
        svm.SVR(tol=1e-8), transformer=preprocessing.StandardScaler()
    )
    assert_allclose(ours.fit(X, y).predict(X), theirs.fit(X, y).predict(X), rtol=1e-4)


def test_a_function_without_its_inverse_is_refused():
    with pytest.raises(ValueError, match="together"):
        TransformedTargetRegressor(func=np.log).fit([[0], [1]], [1, 2])
