import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml.neighbors import NearestNeighbors


@pytest.mark.parametrize("algorithm", ["brute", "kd_tree", "ball_tree", "lsh"])
def test_without_a_query_each_row_is_left_out_even_among_its_copies(algorithm):
    search = NearestNeighbors(2, algorithm=algorithm, random_state=0).fit([[0], [0], [0], [0], [5]])
    distances, rows = search.kneighbors()
    assert_array_equal(rows, [[1, 2], [0, 2], [0, 1], [0, 1], [0, 1]])
    assert_array_equal(distances, [[0, 0]] * 4 + [[5, 5]])


def test_radius_neighbors_leave_each_row_out_but_not_its_copies():
    search = NearestNeighbors(radius=1).fit([[0], [1], [0], [9]])
    distances, rows = search.radius_neighbors(sort_results=True)
    assert [found.tolist() for found in rows] == [[2, 1], [0, 2], [0, 1], []]
    assert [found.tolist() for found in distances] == [[0, 1], [1, 1], [0, 1], []]
    assert search.radius_neighbors([[8]], 7, return_distance=False)[0].tolist() == [1, 3]


@pytest.mark.parametrize(
    ("shape", "k", "expected"),
    [((300, 2), 5, "brute"), ((5000, 2), 5, "kd_tree"), ((5000, 2), 2000, "brute"),
     ((5000, 100), 5, "brute")],
)  # fmt: skip
def test_auto_takes_a_tree_for_many_narrow_rows_and_few_neighbours(shape, k, expected):
    X = np.random.default_rng(0).normal(size=shape)
    assert NearestNeighbors(k).fit(X).algorithm_ == expected


@pytest.mark.parametrize(("dimension", "expected"), [(2, "kd_tree"), (20, "brute")])
def test_auto_goes_by_the_directions_in_which_the_rows_spread(dimension, expected):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(8000, dimension)) @ np.linalg.qr(rng.normal(size=(20, dimension)))[0].T
    auto, brute = (NearestNeighbors(algorithm=name).fit(X) for name in ("auto", "brute"))
    assert auto.algorithm_ == expected
    for queries in (X[:5] + 0.01, X[:300] + 0.01):  # too few to build a tree for, then enough
        np.testing.assert_array_equal(auto.kneighbors(queries), brute.kneighbors(queries))
    found = [each.radius_neighbors(X[:9], 0.1, return_distance=False) for each in (auto, brute)]
    assert [rows.tolist() for rows in found[0]] == [rows.tolist() for rows in found[1]]


def test_a_row_is_not_counted_among_its_own_possible_neighbours():
    with pytest.raises(ValueError, match="n_neighbors is 3 but there are only 2 other training"):
        NearestNeighbors(3).fit(np.eye(3)).kneighbors()


def test_auto_counts_the_distances_that_its_tree_computes():
    X = np.random.default_rng(0).normal(size=(3000, 2))
    auto, tree = (NearestNeighbors(algorithm=name).fit(X).index_ for name in ("auto", "kd_tree"))
    for index in (auto, tree):
        index.query(X[:300], 5)
    assert auto.get_n_calls() == tree.get_n_calls() > 0
    auto.reset_n_calls()
    assert auto.get_n_calls() == 0
