"""The exact indexes against a stable sort of all distances."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.neighbors import BallTree, BruteForce, KDTree, brute, trees

each_index = pytest.mark.parametrize("kind", [BruteForce, KDTree, BallTree])


def all_distances(queries, X, p):
    sizes = np.abs(queries[:, None] - X)
    return sizes.max(axis=2) if p == np.inf else (sizes**p).sum(axis=2) ** (1 / p)


def random_case(kind, seed):
    rng = np.random.default_rng(seed)
    rows, width = rng.choice([1, 2, 5, 33, 400]), rng.choice([1, 2, 3, 12])
    X, queries = rng.normal(size=(rows, width)), 2 * rng.normal(size=(30, width))
    p = rng.choice([1, 2, 2, 3, np.inf])
    if rng.random() < 0.5:  # whole numbers tie exactly, however they are added up
        origin = rng.choice([0, 1.7e9])
        X, queries = np.round(X) + origin, np.round(queries) + origin
    settings = {} if kind is BruteForce else {"leaf_size": int(rng.choice([1, 3, 40]))}
    k = int(min(rows, rng.choice([1, 3, 25, 400])))
    return kind(X, p=p, **settings), queries, k, all_distances(queries, X, p)


def assert_finds_the_nearest(index, queries, k, distances):
    expected = distances.argsort(axis=1, kind="stable")[:, :k]
    found_distances, found = index.query(queries, k)
    assert_array_equal(found, expected)
    assert_allclose(found_distances, np.take_along_axis(distances, expected, axis=1), rtol=1e-12)


@each_index
@pytest.mark.parametrize("seed", range(50))
def test_query_gives_the_nearest_and_ties_go_to_the_earlier_row(kind, seed):
    assert_finds_the_nearest(*random_case(kind, seed))


@each_index
@pytest.mark.parametrize("seed", range(8))
def test_small_blocks_change_nothing(kind, seed, monkeypatch):
    monkeypatch.setattr(brute, "_MOST_CELLS_PER_BLOCK", 100)
    monkeypatch.setattr(brute, "_CELLS_WITHOUT_PRODUCT", 100)
    monkeypatch.setattr(trees, "CELLS_PER_BLOCK", 500)
    monkeypatch.setattr(trees, "_QUERIES_PER_BATCH", 17)
    assert_finds_the_nearest(*random_case(kind, seed))


@each_index
@pytest.mark.parametrize("seed", range(25))
def test_query_radius_gives_every_row_up_to_and_on_the_radius(kind, seed):
    index, queries, _, distances = random_case(kind, seed)
    radii = np.resize([0, 1, 2, 5, 1e200], len(queries))
    in_order = index.query_radius(queries, radii)
    by_distance, lengths = index.query_radius(queries, radii, True, sort_results=True)
    for i, inside in enumerate(distances <= radii[:, None]):
        expected = np.flatnonzero(inside)
        assert_array_equal(in_order[i], expected)
        assert_array_equal(by_distance[i], expected[distances[i, expected].argsort(kind="stable")])
        assert_allclose(lengths[i], np.sort(distances[i, expected]), rtol=1e-12)
    assert_array_equal(
        index.query_radius(queries, 2, count_only=True), (distances <= 2).sum(axis=1)
    )


@each_index
def test_close_rows_are_told_apart_beside_a_distant_cluster(kind):
    X = np.concatenate([np.arange(100) * 1e-3, 1e9 + np.arange(100) * 1e-3])[:, None]
    distances, rows = kind(X).query(X)
    assert_array_equal(rows[:, 0], np.arange(200))
    assert not distances.any()


@pytest.mark.parametrize("kind", [KDTree, BallTree])
def test_trees_compute_few_distances_in_the_plane_and_nearly_all_in_30_dimensions(kind):
    rng = np.random.default_rng(0)
    shares = []
    for width in (2, 30):
        tree = kind(rng.normal(size=(10_000, width)))
        tree.query(rng.normal(size=(20, width)), 5)
        shares.append(tree.get_n_calls() / (20 * 10_000))
    assert shares[0] < 0.03
    assert shares[1] > 0.9


def test_brute_force_counts_every_pair_until_it_is_reset():
    index = BruteForce(np.eye(7))
    index.query(np.zeros((3, 7)))
    assert index.get_n_calls() == 21
    index.reset_n_calls()
    assert index.get_n_calls() == 0


def test_nodes_enclose_their_rows_and_children_share_them_out():
    X = np.random.default_rng(0).normal(size=(101, 3))
    boxes, balls = KDTree(X, leaf_size=8), BallTree(X, leaf_size=8)
    assert_array_equal(np.sort(boxes.rows_of(0)), np.arange(101))
    for node in range(2**boxes.depth - 1):
        rows, left, right = (boxes.rows_of(i) for i in (node, 2 * node + 1, 2 * node + 2))
        assert sorted([*left, *right]) == sorted(rows)
        values = X[:, boxes.split_columns[node]]
        assert values[left].max() <= boxes.split_values[node] <= values[right].min()
        assert ((boxes.lows[:, node] <= X[rows]) & (X[rows] <= boxes.highs[:, node])).all()
        reach = np.linalg.norm(X[balls.rows_of(node)] - balls.centres[:, node], axis=1)
        assert reach.max() <= balls.radii[node] + 1e-12
    assert len(boxes.rows_of(2**boxes.depth - 1)) <= 8


@each_index
def test_memory_stays_bounded_when_every_row_ties(kind):
    index = kind(np.ones((3000, 2)))
    tracemalloc.start()
    rows = index.query(np.zeros((2000, 2)), 3, return_distance=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (rows == [0, 1, 2]).all()
    assert peak < 80e6  # the rows and distances of all pairs would be 96 MB


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: KDTree(np.eye(3)).query(np.eye(3), 4), "k is 4 but the index holds only 3"),
        (lambda: KDTree(np.eye(3)).query(np.eye(3), 0), "k is 0"),
        (lambda: KDTree(np.eye(3)).query(np.eye(2)), "2 columns but the indexed rows have 3"),
        (lambda: KDTree(np.eye(3)).query_radius(np.eye(3), -1), "r is -1"),
        (lambda: KDTree(np.eye(3), leaf_size=0), "leaf_size is 0"),
        (lambda: BallTree(np.eye(3), metric="cosine"), "metric is 'cosine'"),
        (lambda: BallTree(np.eye(3), p=0.5), "p is 0.5"),
        (lambda: BruteForce(np.eye(3) * 1e9, p=50), "Scale the columns, or lower p"),
        (lambda: BruteForce(np.eye(3) * 1e-200), "Scale the columns"),
        (lambda: BruteForce(np.eye(3)).query(np.eye(3) * 1e200), "Scale the columns"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("kind", [KDTree, BallTree])
@pytest.mark.parametrize("scattered", [0, 0.5])
def test_repeated_points_cost_a_tree_no_more_for_each_query_as_they_multiply(kind, scattered):
    for rows in (1000, 8000):
        rng = np.random.default_rng(0)
        X = rng.integers(2, size=(rows, 2)).astype(float)
        X += (rng.random((rows, 1)) < scattered) * rng.normal(size=X.shape)
        tree = kind(X)
        tree.query(X, 5)
        assert rows <= tree.get_n_calls() < 400 * rows


@pytest.mark.parametrize("kind", [KDTree, BallTree])
def test_among_many_copies_the_earliest_are_found_whatever_k_came_before(kind):
    rng = np.random.default_rng(0)
    X, queries = rng.integers(3, size=(900, 2)) + 1.7e9, rng.integers(6, size=(40, 2)) / 2 + 1.7e9
    tree, distances = kind(X), all_distances(queries, X, 2)
    for k in (3, 1, 40, 300, 3):
        assert_finds_the_nearest(tree, queries, k, distances)
    assert_array_equal(tree.query_radius(queries, 1, count_only=True), (distances <= 1).sum(axis=1))


@pytest.mark.parametrize("kind", [KDTree, BallTree])
def test_a_trace_drops_only_far_nodes_and_accounts_for_every_distance(kind):
    X, query = np.random.default_rng(0).normal(size=(256, 2)), np.array([0.3, -0.2])
    tree, distances = kind(X, leaf_size=8), np.linalg.norm(X - query, axis=1)
    trace = tree.trace(query, 3)
    assert trace.radius == pytest.approx(np.sort(distances[tree.rows_of(trace.home)])[2])
    skipped = np.concatenate(
        [tree.rows_of(node) for node in np.concatenate(trace.dropped).tolist()]
    )
    measured = np.concatenate([tree.rows_of(node) for node in trace.kept[-1].tolist()])
    assert sorted([*skipped, *measured]) == list(range(256))
    assert distances[skipped].min() > trace.radius
    tree.query([query], 3)
    checks = sum(map(len, trace.kept[1:] + trace.dropped))
    assert tree.get_n_calls() == len(tree.rows_of(trace.home)) + checks + len(measured)
