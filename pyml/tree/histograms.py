"""Running sums of the rows' statistics over the ranks of each lane, for each node."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Labels, Matrix

# From here on, passes over the rows cost more than the calls that start them.
MANY_ROWS = 2000


class Groups(NamedTuple):
    """Rows, grouped into nodes of which none is empty."""

    node: Indices  # of each row
    nodes: int
    statistics: Matrix  # (statistics, rows)


def running_sums(ranks: Labels, width: int, groups: Groups) -> Matrix:
    """The sums over the rows up to each rank, (statistics, nodes, lanes, width)."""
    node, nodes, statistics = groups
    lanes, rows = ranks.shape
    shape = len(statistics), nodes, lanes, width
    histogram: Labels
    if rows < MANY_ROWS:
        cell = ranks + node * (lanes * width) if nodes > 1 else ranks
        cell = cell + _first_cells(*shape)
        terms = statistics.repeat(lanes, axis=0).ravel()
        histogram = np.bincount(cell.ravel(), terms, math.prod(shape)).reshape(shape)
    else:
        histogram, first = np.empty(shape), node * width
        for lane, lane_ranks in enumerate(ranks):
            cell = first + lane_ranks
            for sums, terms in zip(histogram, statistics, strict=True):
                sums[:, lane] = np.bincount(cell, terms, nodes * width).reshape(nodes, width)
    return np.asarray(histogram.cumsum(axis=3))


@lru_cache(maxsize=128)
def _first_cells(statistics: int, nodes: int, lanes: int, width: int) -> Indices:
    """Where each statistic's and lane's cells begin, in the first node. (statistics, lanes, 1)"""
    return width * (
        np.arange(statistics)[:, None, None] * (nodes * lanes) + np.arange(lanes)[:, None]
    )
