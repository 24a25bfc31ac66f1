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
    right corners    2    7    5    8        The tile's quarters need one of B and C.
"""

import math
from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Mask, Matrix, Vector
from pyml.grid.lattice import Grid
from pyml.neighbors.index import Index
from pyml.neighbors.selection import smallest
from pyml.neighbors.shortlists import Shortlists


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

    def split(self, size: int, shape: tuple[int, int]) -> "Tiles":
        """The smaller tiles that make up these, as far as they touch a grid of this shape."""
        parts = self.size // size
        tall, wide = (np.arange(min(parts, math.ceil(side / size))) for side in shape)
        down, across = self.down * parts + tall[:, None], self.across * parts + wide[:, None]
        touches = (down * size < shape[0])[:, None] & (across * size < shape[1])
        i, j, parents = touches.nonzero()
        places = down[i, parents], across[j, parents]
        return Tiles(size, *places, self.needs[parents], self.candidates.take(parents))


class Plane:
    """The training rows, as seen from the plane of a grid."""

    def __init__(self, index: Index, grid: Grid) -> None:
        self.metric, self.columns, self.grid = index.metric, index.columns, grid
        self.x, self.y = (index.columns[column] for column in grid.columns)
        fixed = [j for j in range(len(grid.anchor)) if j not in grid.columns]
        self.off_plane: Vector | None = None  # the other columns' part of each reduced distance
        if fixed:
            self.off_plane = self.metric.reduced(grid.anchor[j] - self.columns[j] for j in fixed)

    def edges(self, tiles: Tiles) -> Matrix:
        """Each tile's first, middle and last x, then the same of y: (2, 3, 1, tiles)."""
        ends = np.array([[0], [tiles.size - 1]])
        edges = np.empty((2, 3, len(tiles.needs)))
        edges[0, ::2] = self.grid.xs.take(tiles.across * tiles.size + ends, mode="clip")
        edges[1, ::2] = self.grid.ys.take(tiles.down * tiles.size + ends, mode="clip")
        edges[:, 1] = (edges[:, 0] + edges[:, 2]) / 2
        return edges[:, :, None]

    def sift(
        self, edges: Matrix, needs: Indices, rows: Indices, present: Mask
    ) -> tuple[Mask, Mask]:
        """Which of the rows, (slots, tiles), are surely in, and which are not surely out."""
        at_centre, least, most = self._probe(edges, rows)
        at_centre[~present] = np.inf
        leads = smallest(at_centre, needs)
        not_chasing = np.where(leads | ~present, np.inf, 0.0)
        last_leader = (most * leads.astype(np.float64)).max(axis=-2, keepdims=True)
        first_chaser = (least + not_chasing).min(axis=-2, keepdims=True)
        # A lead that rounding could undo at some pixel decides nothing.
        margin = last_leader.max(axis=(0, 1)) * self.metric.rounding(len(self.columns))
        surely_in = (most < first_chaser - margin).all(axis=(0, 1))
        may_be_in = (least <= last_leader + margin).any(axis=(0, 1))
        return surely_in & present, may_be_in & present

    def reduced_distances(self, down: Indices, across: Indices, rows: Indices) -> Matrix:
        """From the pixels of tiles to their rows, to the last bit as the model computes them.

        `down` and `across` are (size, tiles), and the result is (size, size, slots, tiles).
        """
        query: list[Matrix] = list(self.grid.anchor)
        query[self.grid.columns[0]] = self.grid.xs.take(across, mode="clip")[:, None]
        query[self.grid.columns[1]] = self.grid.ys.take(down, mode="clip")[:, None, None]
        pairs = zip(query, self.columns, strict=True)
        return self.metric.reduced(value - column[rows] for value, column in pairs)

    def _probe(self, edges: Matrix, rows: Indices) -> tuple[Matrix, Matrix, Matrix]:
        """Reduced distances at the centre, and their lower and upper bounds at the corners."""
        join, term = self.metric.join, self.metric.term
        x, y = self.x[rows], self.y[rows]
        along_x, along_y = term(edges[0] - x), term(edges[1] - y)  # (3, slots, tiles)
        off_plane = None if self.off_plane is None else self.off_plane[rows]
        if off_plane is not None:
            along_x = join(along_x, off_plane)
        at_centre, at_corners = join(along_x[1], along_y[1]), join(along_x[::2], along_y[::2, None])
        if self.metric.p < math.inf:
            return at_centre, at_corners, at_corners
        # A maximum is not a sum, so corners prove nothing. Bound each distance over the whole tile.
        gaps = (v.clip(edge[0], edge[2]) - v for v, edge in zip((x, y), edges, strict=True))
        least = self.metric.reduced(gaps)
        least = least if off_plane is None else join(least, off_plane)
        return at_centre, least[None, None], at_corners.max(axis=(0, 1), keepdims=True)
