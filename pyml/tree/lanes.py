"""The orders in which a node may line up its rows. A column with gaps gives two of them:

values               7.5  1.0  NaN  3.0
ranks, gaps last       2    0    3    1       the rows without a value go right
ranks, gaps first      3    1    0    2       they go left
"""

from functools import cached_property

import numpy as np

from pyml.arrays import Indices, Labels
from pyml.tree.columns import Columns
from pyml.tree.cuts import digits


class Lanes:
    def __init__(self, columns: Columns) -> None:
        self.columns, ranks = columns, columns.ranks
        self.feature = list(range(len(ranks)))  # of each lane
        self.width = columns.missing  # all ranks are below it
        if not columns.is_plain:
            gappy = columns.gappy.nonzero()[0]
            ranks = np.concatenate([ranks, (ranks[gappy] + 1) * (ranks[gappy] != columns.missing)])
            self.feature += gappy.tolist()
            self.width += 1
        self.ranks: Labels = ranks  # (lanes, rows)
        self.categorical = [i for i, f in enumerate(self.feature) if columns.categories[f]]

    @cached_property
    def in_order(self) -> tuple[Indices, Labels]:
        """The rows, lane after lane, by ascending rank; and those ranks."""
        order = np.lexsort(digits(self.ranks, self.width))
        starts = np.arange(0, order.size, order.shape[1])[:, None]
        return order.ravel(), self.ranks.ravel()[(order + starts).ravel()]

    @cached_property
    def cells(self) -> Indices:
        """Each row's cell in a histogram of (lanes, width), as (rows, lanes)."""
        return np.add(self.ranks.T, self.width * np.arange(len(self.ranks)), order="C")
