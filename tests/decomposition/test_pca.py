import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.decomposition import PCA
from pyml.exceptions import DegenerateDataWarning

# ±10 along (0.6, 0.8) and ±5 along (0.8, −0.6), around (1, 2).
CROSS = np.array([[6, 8], [-6, -8], [4, -3], [-4, 3]]) + np.array([1.0, 2.0])


@pytest.mark.parametrize("origin", [0, 1.7e9])
def test_the_axes_of_a_cross_are_found_at_any_origin(origin):
    pca = PCA().fit(CROSS + origin)
    assert_allclose(pca.components_, [[0.6, 0.8], [0.8, -0.6]])
    assert_allclose(pca.explained_variance_, [200 / 3, 50 / 3])
    assert_allclose(pca.transform(CROSS + origin), [[10, 0], [-10, 0], [0, 5], [0, -5]], atol=1e-12)


@pytest.mark.parametrize(("share", "kept"), [(0.5, 1), (0.79, 1), (0.81, 2)])
def test_a_share_keeps_just_enough_components(share, kept):
    assert PCA(share).fit(CROSS).n_components_ == kept


def test_whitened_columns_are_uncorrelated_with_variance_one_and_can_be_undone():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 4)) @ rng.normal(size=(4, 4))
    pca = PCA(whiten=True).fit(X)
    assert_allclose(np.cov(pca.transform(X).T), np.eye(4), atol=1e-12)
    assert_allclose(pca.inverse_transform(pca.transform(X)), X)


def test_a_tiny_component_keeps_its_digits():
    X = np.array([[1, 1], [-1, -1], [1e-9, -1e-9], [-1e-9, 1e-9]])
    assert_allclose(PCA().fit(X).singular_values_, [2, 2e-9], rtol=1e-6)


def test_entries_of_equal_size_give_the_first_the_positive_sign():
    for seed in range(10):
        X = np.random.default_rng(seed).normal(size=(30, 2))
        assert (PCA().fit(X / X.std(axis=0)).components_[:, 0] > 0).all()


@pytest.mark.parametrize("origin", [0, 1.7e9])
def test_whitening_does_not_magnify_rounding(origin):
    X = np.linspace(0, 1, 20)[:, None] * [1, 0.3] + origin
    with pytest.warns(DegenerateDataWarning, match="1 of the 2 components"):
        assert_allclose(PCA(whiten=True).fit_transform(X)[:, 1], 0, atol=1e-6)


@pytest.mark.parametrize("rows", [1, 7])
def test_identical_rows_have_no_variance(rows):
    pca = PCA(0.9).fit(np.full((rows, 3), 0.1))
    assert pca.explained_variance_ratio_.tolist() == [0]


def test_impossible_shapes_are_named():
    with pytest.raises(ValueError, match=r"n_components is 3 but X has shape \(4, 2\)"):
        PCA(3).fit(CROSS)
    with pytest.raises(ValueError, match="2 columns but there are 1 components"):
        PCA(1).fit(CROSS).inverse_transform(CROSS)
