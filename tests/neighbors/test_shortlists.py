import numpy as np
from numpy.testing import assert_array_equal

from pyml.neighbors.shortlists import Shortlists, runs


def test_blocks_hold_each_list_once_and_respect_their_size():
    counts = np.random.default_rng(0).integers(1, 300, size=200).astype(np.intp)
    rows = np.arange(counts.sum())[::-1]
    expected, seen = np.split(rows, counts.cumsum()[:-1]), []
    for members, places, present in Shortlists.end_to_end(rows, counts).blocks(2000):
        assert places.size <= 2000
        for member, found, real in zip(members, rows[places].T, present.T, strict=True):
            assert_array_equal(found[real], expected[member])
            seen.append(member)
    assert sorted(seen) == list(range(200))


def test_one_long_list_does_not_pad_the_short_ones():
    counts = np.array([5] * 500 + [10_000])
    blocks = Shortlists.end_to_end(np.arange(counts.sum()), counts).blocks(1 << 19)
    assert sum(block.places.size for block in blocks) < 2.5 * counts.sum()


def test_runs_cover_the_sequence_and_overshoot_by_at_most_their_first_item():
    sizes = np.array([4, 4, 4, 30, 1, 0, 9, 2])
    parts = [sizes[run] for run in runs(sizes, 10)]
    assert_array_equal(np.concatenate(parts), sizes)
    assert all(part[1:].sum() <= 10 for part in parts)
