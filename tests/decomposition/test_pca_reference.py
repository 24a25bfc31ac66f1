import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import decomposition

from pyml.decomposition import PCA

FITTED = [
    "components_",
    "explained_variance_",
    "explained_variance_ratio_",
    "singular_values_",
    "mean_",
    "noise_variance_",
    "n_components_",
]


@pytest.mark.parametrize("shape", [(200, 6), (10, 8), (8, 30)])
@pytest.mark.parametrize("n_components", [1, 5, 0.8])
@pytest.mark.parametrize("whiten", [False, True])
def test_everything_matches_with_the_same_signs(shape, n_components, whiten):
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape) @ rng.normal(size=(shape[1], shape[1])) + 3
    ours, theirs = (kind(n_components, whiten=whiten).fit(X) for kind in (PCA, decomposition.PCA))
    for name in FITTED:
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-9)
    Z = theirs.transform(X)
    assert_allclose(ours.transform(X), Z, atol=1e-9)
    assert_allclose(ours.inverse_transform(Z), theirs.inverse_transform(Z))
    assert list(ours.get_feature_names_out()) == list(theirs.get_feature_names_out())
