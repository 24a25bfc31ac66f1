"""Nearest neighbours on a grid, by tiles that are split only where the vote can change.

A tile drops the rows that are surely not neighbours of any of its pixels, and counts once the
votes of those that surely are (see `neighbors_tiles`). If the undecided rows all have the same
label, it does not matter which of them win, and the tile is finished. Otherwise its quarters take
over those rows. Only in the smallest tiles is a distance computed for each pixel.

Votes that are weighted by distance differ from pixel to pixel, so then the sure rows stay on as
candidates, and only the dropping saves work.
"""

import math

import numpy as np

from pyml import progress
from pyml.arrays import Indices, Mask, Matrix, pick
from pyml.grid.lattice import Grid
from pyml.grid.neighbors_tiles import Plane, Tiles
from pyml.grid.registry import shortcut
from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor, LSHIndex
from pyml.neighbors.selection import smallest
from pyml.neighbors.shortlists import Shortlists, runs
from pyml.neighbors.voting import KNeighbors, inverse_distance

_SMALLEST = 4  # pixels along a tile's side
_PAIRS_PER_RUN = 1 << 18  # of (tile, row)
_PAIRS_PER_BLOCK = 1 << 13


@shortcut(KNeighborsClassifier, KNeighborsRegressor)
def vote_by_tiles(model: KNeighbors, grid: Grid) -> Matrix | None:
    k = model.n_neighbors_
    if isinstance(model.index_, LSHIndex) or callable(model.weights):
        return None
    model._check_enough_rows(k)
    model.index_.check_reach(
        Grid(grid.xs[[0, -1]], grid.ys[[0, -1]], grid.columns, grid.anchor).points()
    )
    count = _Count(model, grid)
    count.refine(_first_tiles(_first_copies(model.index_.columns, k), k, grid.shape))
    return model._raw_from(count.totals() / k)


class _Count:
    """The votes counted so far: an image for each size of tile, and one of single pixels."""

    def __init__(self, model: KNeighbors, grid: Grid) -> None:
        self.model, self.shape, self.plane = model, grid.shape, Plane(model.index_, grid)
        self.is_uniform = model.weights == "uniform"
        self.channels = len(getattr(model, "classes_", [None]))
        self.images: dict[int, Matrix] = {}
        tall, wide = self._image(_SMALLEST).shape[1:]
        self.pixels = np.zeros((self.channels, tall * _SMALLEST, wide * _SMALLEST))

    def refine(self, tiles: Tiles) -> None:
        """Count every vote in these tiles, a run at a time so that memory stays bounded."""
        for run in progress.each(runs(tiles.candidates.counts, _PAIRS_PER_RUN)):
            undecided = self._finish_unanimous(self._sift_quarters(tiles.take(run)))
            if not len(undecided.needs):
                continue
            if undecided.size > _SMALLEST:
                self.refine(undecided)
            else:
                self._count_by_pixel(undecided)

    def totals(self) -> Matrix:
        """Each pixel's votes, with those of all the tiles that it lies in: (channels, pixels)."""
        size = max(self.images)
        while size > _SMALLEST:
            doubled = self.images[size].repeat(2, axis=2).repeat(2, axis=1)
            size //= 2
            finer = self._image(size)
            finer += doubled[:, : finer.shape[1], : finer.shape[2]]
        bands = self.pixels.reshape(self.channels, -1, _SMALLEST, self.pixels.shape[2])
        bands += self.images[_SMALLEST].repeat(_SMALLEST, axis=2)[:, :, None]
        return self.pixels[:, : self.shape[0], : self.shape[1]].reshape(self.channels, -1)

    def _image(self, size: int) -> Matrix:
        if size not in self.images:
            tall, wide = (2 * math.ceil(side / (2 * size)) for side in self.shape)  # whole parents
            self.images[size] = np.zeros((self.channels, tall, wide))
        return self.images[size]

    def _add(self, tiles: Tiles, votes: Matrix) -> None:
        image = self._image(tiles.size)
        places = tiles.down * image.shape[2] + tiles.across
        image.reshape(self.channels, -1)[:, places] += votes

    def _sift_quarters(self, tiles: Tiles) -> Tiles:
        """Count each quarter's sure rows, and give the quarters that still need some."""
        marks, lists = self.plane.marks(tiles), tiles.candidates
        order, needs, counts, kept, votes = [], [], [], [], []
        for members, places, present in lists.blocks(_PAIRS_PER_BLOCK, cost=4):
            rows, need = lists.rows[places], tiles.needs[members]
            sure, keep = self.plane.sift(pick(marks, members, axis=-1), need, rows, present)
            sure &= self.is_uniform  # a weighted vote has to wait for its pixel
            keep &= ~sure
            order.append(members)
            votes.append(self.model._tally(rows, sure))
            needs.append(need - sure.sum(axis=1))
            counts.append(keep.sum(axis=1))
            kept.append(rows.T[:, None].repeat(4, axis=1)[keep.transpose(2, 0, 1)])
        down, across = (place.T.ravel() for place in tiles.quartered(np.concatenate(order)))
        need, count = (np.concatenate(parts, axis=1).T.ravel() for parts in (needs, counts))
        undecided = Shortlists.end_to_end(np.concatenate(kept), count)
        quarters = Tiles(tiles.size // 2, down, across, need, undecided)
        self._add(quarters, np.concatenate(votes, axis=2).swapaxes(1, 2).reshape(self.channels, -1))
        on_grid = (down * quarters.size < self.shape[0]) & (across * quarters.size < self.shape[1])
        return quarters.take((on_grid & (need > 0)).nonzero()[0])

    def _finish_unanimous(self, tiles: Tiles) -> Tiles:
        """Count the tiles whose candidates agree, and give those that are still open."""
        is_mixed = _mixed(tiles.candidates, self.model._targets)
        agreed = tiles.take((~is_mixed).nonzero()[0])
        if len(agreed.needs):
            firsts = agreed.candidates.rows[agreed.candidates.starts]
            self._add(agreed, self.model._tally(firsts[None], agreed.needs[None]))
        return tiles.take(is_mixed.nonzero()[0])

    def _count_by_pixel(self, tiles: Tiles) -> None:
        model, within = self.model, np.arange(tiles.size)[:, None]
        pixels = self.pixels.reshape(self.channels, -1)
        for members, places, present in tiles.candidates.blocks(_PAIRS_PER_BLOCK, cost=6):
            rows = tiles.candidates.rows[places]
            down = tiles.down[members] * tiles.size + within
            across = tiles.across[members] * tiles.size + within
            reduced = self.plane.reduced_distances(down, across, rows)
            reduced += np.where(present, 0.0, np.inf)
            chosen = smallest(reduced, tiles.needs[members])
            if self.is_uniform:
                votes = model._tally(rows, chosen)
            else:
                weights = inverse_distance(self.plane.metric.to_distance(reduced)) * chosen
                votes = model._vote(rows, weights) * model.n_neighbors_
            spots = (down * self.pixels.shape[2])[:, None] + across
            for channel, values in zip(pixels, votes, strict=True):
                channel[spots] = values


def _first_tiles(rows: Indices, k: int, shape: tuple[int, int]) -> Tiles:
    """At most two by two tiles that cover the grid, each with all these rows as candidates."""
    size = max(2 * _SMALLEST, (1 << (max(shape) - 1).bit_length()) // 2)
    down, across = np.ones([math.ceil(side / size) for side in shape]).nonzero()
    zeros = np.zeros_like(down)
    return Tiles(size, down, across, zeros + k, Shortlists(rows, zeros, zeros + len(rows)))


def _first_copies(columns: Matrix, k: int) -> Indices:
    """The rows that have fewer than k earlier copies. No other can ever be a neighbour."""
    order = np.lexsort(columns)
    ordered = pick(columns, order, axis=1)
    can_win = np.ones(len(order), dtype=bool)
    can_win[order[k:]] = (ordered[:, k:] != ordered[:, :-k]).any(axis=0)
    return can_win.nonzero()[0]


def _mixed(lists: Shortlists, targets: Matrix) -> Mask:
    """Whether each list's rows differ in their target."""
    values = targets[lists.rows]
    changes = np.zeros(len(values), dtype=np.intp)
    (values[1:] != values[:-1]).cumsum(out=changes[1:])
    return np.asarray(changes[lists.starts] != changes[lists.starts + lists.counts - 1])
