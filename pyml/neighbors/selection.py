"""Pick the smallest few of many short lists at once, without sorting them.

The lists stand side by side, (…, slots, lists), and a tie goes to the earlier slot:

    values   5  2      counts  2  1      chosen   ·  ✓
             3  2                                 ✓  ·
             4  7                                 ✓  ·
"""

import numpy as np
from numpy.typing import NDArray

from pyml.arrays import Indices, Mask, Matrix

# Comparing all pairs costs slots²/2 cheap steps a list, and partitioning costs a few dear ones
# for each slot. They break even near here.
_MOST_SLOTS_TO_COMPARE = 20


def smallest(values: Matrix, counts: Indices) -> Mask:
    """Where each list's `counts` smallest values are. Each count is from 1 to the list's length."""
    if values.shape[-2] <= _MOST_SLOTS_TO_COMPARE:
        return _ranks(values) < counts.astype(np.int8)
    limit = _kth_smallest(values, counts)
    chosen = values <= limit
    if np.count_nonzero(chosen) > counts.sum() * (limit.size // len(counts)):
        tied = values == limit
        room = counts - (values < limit).sum(axis=-2, keepdims=True)
        chosen &= ~tied | (tied.cumsum(axis=-2) <= room)
    return chosen


def _ranks(values: Matrix) -> NDArray[np.int8]:
    """Each value's place in its list: its slot, plus those that overtake it, less those it does."""
    slots = values.shape[-2]
    ranks = np.empty_like(values, dtype=np.int8)
    ranks[:] = np.arange(slots, dtype=np.int8)[:, None]
    for gap in range(1, slots):
        overtakes = (values[..., gap:, :] < values[..., :-gap, :]).view(np.int8)
        earlier, later = ranks[..., :-gap, :], ranks[..., gap:, :]
        earlier += overtakes
        later -= overtakes
    return ranks


def _kth_smallest(values: Matrix, counts: Indices) -> Matrix:
    """Each list's value at its own rank, (…, 1, lists)."""
    *outer, slots, lists = values.shape
    most = int(counts.max())
    extra = most - int(counts.min())
    # A partition takes one rank for all lists, so those that want fewer are topped up with −∞.
    padded = np.empty((*outer, lists, slots + extra))
    padded[..., :slots] = values.swapaxes(-1, -2)
    if extra:
        padded[..., slots:] = np.where(np.arange(extra) < (most - counts)[:, None], -np.inf, np.inf)
    padded.partition(most - 1)
    return padded[..., None, :, most - 1].copy()
