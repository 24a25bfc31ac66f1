import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.neighbors import BruteForce, LSHIndex


@pytest.fixture(scope="module")
def clusters():
    """Rows, and queries from the same 30 clusters."""
    rng = np.random.default_rng(0)
    X = 2 * rng.normal(size=(30, 20))[rng.integers(30, size=2060)] + rng.normal(size=(2060, 20))
    return X[60:], X[:60]


@pytest.mark.parametrize("p", [1, 2])
def test_most_neighbours_are_found_from_few_distances(clusters, p):
    X, queries = clusters
    index = LSHIndex(X, p=p, random_state=0)
    distances, rows = index.query(queries, 5)
    assert_allclose(distances, np.linalg.norm(X[rows] - queries[:, None], ord=p, axis=2))
    assert index.recall(queries, 5) > 0.85
    assert index.get_n_calls() < 0.25 * len(X) * len(queries)


def test_recall_is_the_share_of_true_neighbours_found_and_rises_with_the_tables(clusters):
    X, queries = clusters
    truth, recalls = BruteForce(X).query(queries, 5)[1], []
    for n_tables in (2, 40):
        index = LSHIndex(X, n_tables, n_projections=10, random_state=0)
        found = index.query(queries, 5)[1]
        recalls.append(sum(len({*a} & {*b}) for a, b in zip(found, truth, strict=True)) / 300)
        assert index.recall(queries, 5) == pytest.approx(recalls[-1])
    assert recalls[0] < 0.8 < recalls[1]


def test_two_points_share_a_slab_as_often_as_theory_says():
    X, c = np.array([[0.0, 0.0], [0.6, 0.8]]), 2.0  # c is the slab's width over their distance
    keys = LSHIndex(X, 5000, n_projections=1, bucket_width=c, random_state=0).buckets(X)
    chance = math.erf(c / math.sqrt(2)) - math.sqrt(2 / math.pi) / c * (1 - math.exp(-c * c / 2))
    assert np.mean(keys[:, 0] == keys[:, 1]) == pytest.approx(chance, abs=0.025)


def test_a_radius_query_gives_the_near_rows_that_share_a_bucket(clusters):
    X, queries = clusters
    index = LSHIndex(X, 3, random_state=0)
    mates = (index.buckets(queries)[:, :, None] == index.buckets(X)[:, None]).any(axis=0)
    near = np.linalg.norm(queries[:, None] - X, axis=2) <= 6
    for found, expected in zip(index.query_radius(queries, 6), mates & near, strict=True):
        assert_array_equal(found, np.flatnonzero(expected))


def test_queries_with_too_few_bucket_mates_are_answered_exactly(clusters):
    X, queries = clusters
    mixed = np.vstack([X[:2], queries[:3] + 1000, X[2:4]])
    rows = LSHIndex(X, random_state=0).query(mixed)[1]
    assert_array_equal(rows, BruteForce(X).query(mixed)[1])


def test_a_change_of_unit_and_origin_keeps_the_neighbours(clusters):
    X, queries = clusters
    moved = LSHIndex(X * 3600 + 1.7e9, random_state=0).query(queries * 3600 + 1.7e9, 3)[1]
    assert_array_equal(moved, LSHIndex(X, random_state=0).query(queries, 3)[1])
