"""Which training rows can be among the nearest, anywhere in a rectangle of a grid.

Take a tile that still needs r of its candidates. Call the r nearest to its centre the *leaders*,
and the rest the *chasers*. The difference between two rows' reduced distances,

    (|x − a₁|ᵖ − |x − b₁|ᵖ) + (|y − a₂|ᵖ − |y − b₂|ᵖ) + constant,

only rises or only falls with x, and likewise with y (for p = 2 it is linear). So a row that is the
nearer of the two at all four corners is the nearer all over the tile, and

    a leader that beats every chaser at every corner is surely in;
    a chaser that loses to every leader at every corner is surely out.

With r = 2, and A and B leading:

                     A    B    C    D
    left corners     1    4    6    9        A is surely in and D is surely out.
    right corners    2    7    5    8        The tile still needs one of B and C.

A tile's four quarters are sifted together, since they start from the same candidates. So arrays
are (quarters, slots, tiles), with the quarters in reading order.
"""

import math
from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Mask, Matrix
from pyml.grid.lattice import Grid
from pyml.neighbors.index import Index
from pyml.neighbors.selection import smallest
from pyml.neighbors.shortlists import Shortlists

_FAR = 1e300  # beyond any reduced distance, but unlike ∞ it can be multiplied by 0
_QUARTERS = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])[:, :, None]


class Tiles(NamedTuple):
    """Squares of `size` pixels. Those at the grid's far edges may overhang it."""

    size: int
    down: Indices  # each tile's place, counted in tiles
    across: Indices
    needs: Indices  # how many of its candidates are neighbours of each of its pixels
    candidates: Shortlists  # in row order, so that the earlier slot wins a tie

    def take(self, which: Indices | slice) -> "Tiles":
        places = self.down[which], self.across[which]
        return Tiles(self.size, *places, self.needs[which], self.candidates.take(which))

    def quartered(self, members: Indices) -> tuple[Indices, Indices]:
        """The places of some tiles' quarters, down and across, each (quarters, tiles)."""
        return 2 * self.down[members] + _QUARTERS[0], 2 * self.across[members] + _QUARTERS[1]


class Plane:
    """The training rows, as seen from the plane of a grid."""

    def __init__(self, index: Index, grid: Grid) -> None:
        self.metric, self.columns, self.grid = index.metric, index.columns, grid
        self.x, self.y = (index.columns[column] for column in grid.columns)
        self.off_plane = np.zeros(len(index))  # the other columns' part of each reduced distance
        if fixed := [j for j in range(len(grid.anchor)) if j not in grid.columns]:
            self.off_plane = self.metric.reduced(grid.anchor[j] - self.columns[j] for j in fixed)

    def marks(self, tiles: Tiles) -> Matrix:
        """The first, middle and last x of each tile's two halves, then y: (2, 3, 2, 1, tiles)."""
        half = tiles.size // 2
        ends = np.array([[0, half], [half - 1, tiles.size - 1]])[:, :, None, None]
        marks = np.empty((2, 3, 2, 1, len(tiles.needs)))
        marks[0, ::2] = self.grid.xs.take(tiles.across * tiles.size + ends, mode="clip")
        marks[1, ::2] = self.grid.ys.take(tiles.down * tiles.size + ends, mode="clip")
        marks[:, 1] = (marks[:, 0] + marks[:, 2]) / 2
        return marks

    def sift(
        self, marks: Matrix, needs: Indices, rows: Indices, present: Mask
    ) -> tuple[Mask, Mask]:
        """In each quarter, which of the rows are surely in, and which are not surely out."""
        at_centre, least, most = self._probe(marks, rows, present)
        leads = smallest(at_centre, needs).astype(np.float64)
        last_leader = (most * leads).max(axis=-2, keepdims=True)
        first_chaser = (least + leads * _FAR).min(axis=-2, keepdims=True)
        # A lead that rounding could undo at some pixel decides nothing.
        margin = last_leader.max(axis=0) * self.metric.rounding(len(self.columns))
        surely_in = (most < first_chaser - margin).all(axis=0)
        may_be_in = (least <= last_leader + margin).any(axis=0)
        return np.asarray(surely_in), np.asarray(may_be_in)

    def reduced_distances(self, down: Indices, across: Indices, rows: Indices) -> Matrix:
        """From the pixels of tiles to their rows, to the last bit as the model computes them.

        `down` and `across` are (size, tiles), and the result is (size, size, slots, tiles).
        """
        query: list[Matrix] = list(self.grid.anchor)
        query[self.grid.columns[0]] = self.grid.xs.take(across, mode="clip")[:, None]
        query[self.grid.columns[1]] = self.grid.ys.take(down, mode="clip")[:, None, None]
        pairs = zip(query, self.columns, strict=True)
        return self.metric.reduced(value - column[rows] for value, column in pairs)

    def _probe(self, marks: Matrix, rows: Indices, present: Mask) -> tuple[Matrix, Matrix, Matrix]:
        """Reduced distances at each quarter's centre, and lower and upper bounds at its corners."""
        join, term = self.metric.join, self.metric.term
        x, y = self.x[rows], self.y[rows]
        off_plane = np.where(present, self.off_plane[rows], _FAR)
        along_x = join(term(marks[0] - x), off_plane)[:, None]  # (3, 1, 2, slots, tiles)
        along_y = term(marks[1] - y)[:, :, None]  # (3, 2, 1, slots, tiles)
        at_centre = join(along_x[1], along_y[1]).reshape(4, *rows.shape)
        at_corners = join(along_x[::2], along_y[::2, None]).reshape(4, 4, *rows.shape)
        if self.metric.p < math.inf:
            return at_centre, at_corners, at_corners
        # A maximum is not a sum, so corners prove nothing: bound each distance over the quarter.
        gap_x = join(term(x.clip(marks[0, 0], marks[0, 2]) - x), off_plane)
        gap_y = term(y.clip(marks[1, 0], marks[1, 2]) - y)
        least = join(gap_x, gap_y[:, None]).reshape(1, 4, *rows.shape)
        return at_centre, least, at_corners.max(axis=0, keepdims=True)
