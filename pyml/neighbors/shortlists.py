"""Lists of training rows that differ in length, kept in one flat array.

    rows = 4 7 9 2 5      starts = 0 3      counts = 3 2      are the lists (4, 7, 9) and (2, 5)

Array arithmetic needs rectangles, so `blocks` stands lists of like length side by side.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from pyml.arrays import Indices, Mask

# A further block costs about as much in calls as this many cells of padding cost in arithmetic.
_FREE_PADDING = 1500
_PADDING_SHARE = 1 / 32  # of the lists that could go in a block


class Block(NamedTuple):
    members: Indices  # which lists these are, (lists,)
    places: Indices  # where each slot is in the flat array, (slots, lists)
    present: Mask  # False where a slot is only padding, (slots, lists)


class Shortlists(NamedTuple):
    rows: Indices
    starts: Indices
    counts: Indices

    @classmethod
    def end_to_end(cls, rows: Indices, counts: Indices) -> "Shortlists":
        return cls(rows, counts.cumsum() - counts, counts)

    def take(self, which: Indices | slice) -> "Shortlists":
        """Some of the lists. They share the flat array."""
        return Shortlists(self.rows, self.starts[which], self.counts[which])

    def blocks(self, most_cells: int, cost: int = 1) -> Iterator[Block]:
        """Every list, in blocks of like length. `cost` is the relative work in a cell."""
        order = (-self.counts).argsort(kind="stable")
        counts = self.counts[order]
        done = 0
        while done < len(order):
            slots = int(counts[done])
            next_counts = counts[done : done + max(1, most_cells // max(1, slots))]
            waste = (slots - next_counts).cumsum()
            allowed = max(_FREE_PADDING / cost, _PADDING_SHARE * slots * len(next_counts))
            members = order[done : done + np.count_nonzero(waste <= allowed)]
            yield self._block(members, slots)
            done += len(members)

    def _block(self, members: Indices, slots: int) -> Block:
        # NumPy is fastest along the axis that is contiguous, so that should be the longer one.
        order: Literal["C", "F"] = "F" if slots > len(members) else "C"
        slot, counts = np.arange(slots)[:, None], self.counts[members]
        places = np.minimum(slot, counts - 1, order=order)
        places += self.starts[members]
        return Block(members, places, np.less(slot, counts, order=order))


def runs(sizes: Indices, most: int) -> list[slice]:
    """Cut a sequence into runs whose sizes add up to `most`, give or take one item."""
    totals = sizes.cumsum(dtype=np.int64)
    if totals[-1] <= most:
        return [slice(0, len(sizes))]
    cuts = (np.flatnonzero(np.diff(totals // most)) + 1).tolist()
    return [slice(start, stop) for start, stop in zip([0, *cuts], [*cuts, len(sizes)], strict=True)]
