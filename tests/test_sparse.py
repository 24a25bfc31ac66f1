import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.sparse import SparseMatrix, hstack, vstack


def mostly_zeros(seed, shape=(7, 5)):
    rng = np.random.default_rng(seed)
    return rng.normal(size=shape) * (rng.random(shape) < [0.3, 0, 0.9][seed % 3])


def test_cells_are_stored_row_by_row():
    X = SparseMatrix.from_dense([[0, 2, 0], [1, 0, 3]])
    assert (X.data.tolist(), X.indices.tolist(), X.indptr.tolist()) == (
        [2, 1, 3],
        [1, 0, 2],
        [0, 1, 3],
    )
    assert (X.shape, X.nnz, len(X), X.dtype) == ((2, 3), 3, 2, np.float64)
    assert (X[1, 2], X[0, 0], X[-1, 0]) == (3, 0, 1)


@pytest.mark.parametrize("seed", range(6))
def test_picking_rows_and_columns_equals_numpy(seed):
    dense = mostly_zeros(seed, (6, 6))
    X = SparseMatrix.from_dense(dense)
    for key in [slice(1, 4), slice(None, None, -2), [4, 0, 4, -1], np.arange(6) % 2 == 0, [], ...]:
        assert_array_equal(X[key].toarray(), dense[key], strict=True)
        assert_array_equal(X[:, key].toarray(), dense[:, key], strict=True)
    assert_array_equal(X[[3, 1], ...].toarray(), dense[[3, 1]])
    assert_array_equal(X[1:5, [2, 2, 0]].toarray(), dense[1:5, [2, 2, 0]])
    assert_array_equal([row.toarray()[0] for row in X], dense)


@pytest.mark.parametrize("seed", range(6))
def test_products_and_sums_equal_numpy(seed):
    dense, rng = mostly_zeros(seed), np.random.default_rng(seed)
    X = SparseMatrix.from_dense(dense)
    for right, left in [((5,), (7,)), ((5, 3), (2, 7))]:
        w, r = rng.normal(size=right), rng.normal(size=left)
        assert_allclose(X @ w, dense @ w, atol=1e-12, strict=True)
        assert_allclose(r @ X, r @ dense, atol=1e-12, strict=True)
    for axis in (None, 0, 1):
        assert_allclose(X.sum(axis), dense.sum(axis), atol=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_stacking_equals_numpy(seed):
    a, b, c = (mostly_zeros(seed + i) for i in range(3))
    sparse = SparseMatrix.from_dense
    joined = hstack([sparse(a), b, np.empty((7, 0)), sparse(c)])
    assert_array_equal(joined.toarray(), np.hstack([a, b, c]))
    assert joined.nnz == np.count_nonzero([a, b, c])
    assert_array_equal(vstack([sparse(a), sparse(b[:0]), sparse(c)]).toarray(), np.vstack([a, c]))


def test_mismatched_shapes_are_named():
    X = SparseMatrix.from_dense(np.eye(3))
    with pytest.raises(ValueError, match=r"\[3, 2\] rows"):
        hstack([X, np.ones((2, 1))])
    with pytest.raises(ValueError, match=r"\[3, 2\] columns"):
        vstack([X, X[:, :2]])
    with pytest.raises(ValueError, match="3 ≠ 4"):
        X @ np.ones(4)
    with pytest.raises(ValueError, match="2 ≠ 3"):
        np.ones(2) @ X
    with pytest.raises(IndexError, match="two steps"):
        X[[0, 1], [0, 1]]


def test_only_a_small_matrix_turns_dense_unasked():
    assert_array_equal(np.asarray(SparseMatrix.from_dense(np.eye(3))), np.eye(3))
    diagonal = np.arange(10**5)
    large = SparseMatrix.from_cells(np.ones(10**5), diagonal, diagonal, (10**5, 10**5))
    assert large[::2][:, ::2].sum() == 50_000
    with pytest.raises(ValueError, match="toarray"):
        np.asarray(large)


def test_means_count_the_zeros():
    X = SparseMatrix.from_dense(np.array([[0, 3, 0], [1, 0, 8]]))
    assert X.todense().tolist() == [[0, 3, 0], [1, 0, 8]]
    assert X.mean() == 2
    assert X.mean(axis=0).tolist() == [0.5, 1.5, 4]
    assert X.mean(axis=1).tolist() == [1, 3]
