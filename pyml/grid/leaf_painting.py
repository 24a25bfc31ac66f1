"""Paint the leaves of trees on a grid, at a cost of leaves + pixels, not trees × depth × pixels.

On a grid, a leaf is a rectangle. Put its value at four corners, with these signs; running sums
along both axes then fill the rectangle, and leave zero outside it:

    +v  .  −v            v  v  .
     .  .   .     →      v  v  .
    −v  .  +v            .  .  .

The corners of all the leaves go into one image. Columns and rows that no leaf's edge parts are
merged while painting, and repeated afterwards.
"""

from typing import Any, NamedTuple

import numpy as np

from pyml.arrays import Indices, Matrix, pick
from pyml.grid.lattice import Grid
from pyml.tree.structure import NO_CHILD, Tree
from pyml.tree.table_model import TableModel


class Patches(NamedTuple):
    """The leaves that a grid meets, on the merged columns and rows."""

    leaves: Indices
    corners: Indices  # (4, leaves): cells of the image, in the order of the signs +, −, −, +
    widths: Indices  # how many of the grid's columns each merged column stands for
    heights: Indices

    def paint(self, values: Matrix, layer: Indices | None = None, layers: int = 1) -> Matrix:
        """The sum of the leaves' values at each merged cell, (layers, heights, widths)."""
        height, width = len(self.heights) + 1, len(self.widths) + 1
        cells = self.corners if layer is None else self.corners + layer * (height * width)
        signed = np.multiply.outer((1.0, -1.0, -1.0, 1.0), values)
        image = np.bincount(cells.ravel(), signed.ravel(), layers * height * width)
        filled = image.reshape(layers, height, width)[:, :-1, :-1].cumsum(axis=2)
        return np.asarray(filled.cumsum(axis=1, out=filled))

    def spread(self, merged: Matrix) -> Matrix:
        """From (layers, heights, widths) to (layers, the grid's points)."""
        full = merged.repeat(self.widths, axis=2).repeat(self.heights, axis=1)
        return full.reshape(len(merged), -1)


def find_patches(tree: Tree, grid: Grid) -> Patches:
    height, width = grid.shape
    leaves, (left, top, right, bottom) = _rectangles(tree, grid)
    left, right, widths = _merge(left, right, width)
    top, bottom, heights = _merge(top, bottom, height)
    top, bottom = top * (len(widths) + 1), bottom * (len(widths) + 1)
    corners = np.array([top + left, top + right, bottom + left, bottom + right])
    return Patches(leaves, corners, widths, heights)


def in_codes(model: TableModel, grid: Grid) -> Grid | None:
    """The grid as the trees read it; None if an axis is categorical, and leaves are no boxes."""
    if not model._categories:
        return grid
    if any(column in model._categories for column in grid.columns):
        return None
    return Grid(grid.xs, grid.ys, grid.columns, model._encode(grid.anchor[None])[0])


def at_distinct_points(model: Any, reader: TableModel, grid: Grid) -> Matrix:
    """`model._raw` on a grid with a categorical axis, which has only a few distinct values."""
    axes, places = [], []
    for column, values in zip(grid.columns, (grid.xs, grid.ys), strict=True):
        rows = np.tile(grid.anchor, (len(values), 1))
        rows[:, column] = values
        codes = reader._encode(rows)[:, column]
        _, first, place = np.unique(codes, return_index=True, return_inverse=True)
        ascending = np.sort(first)
        axes.append(values[ascending])
        places.append(ascending.searchsorted(first[place]))
    raw = model._raw(Grid(axes[0], axes[1], grid.columns, grid.anchor).points())
    return np.asarray(raw[(places[1][:, None] * len(axes[0]) + places[0]).ravel()])


def _rectangles(tree: Tree, grid: Grid) -> tuple[Indices, Indices]:
    """The leaves that hold any point, and their boxes: (left, top, right, bottom) × leaves."""
    height, width = grid.shape
    parents = (tree.children_left != NO_CHILD).nonzero()[0]
    cuts = np.empty((4, tree.node_count), dtype=np.intp)
    cuts[:, parents] = _cuts(tree, parents, grid)

    nodes = tree.roots
    boxes = np.array([[0], [0], [width], [height]], dtype=np.intp).repeat(len(nodes), axis=1)
    met_nodes, met_boxes = [], []
    while len(nodes):
        met_nodes.append(nodes)
        met_boxes.append(boxes)
        left = tree.children_left[nodes]
        going = ((left != NO_CHILD) & _holds_points(boxes)).nonzero()[0]
        left, cut = left[going], pick(cuts, nodes[going], axis=1)
        nodes = np.concatenate([left, left + 1])
        boxes = pick(boxes, np.concatenate([going, going]), axis=1)
        ends, starts = boxes[2:, : len(left)], boxes[:2, len(left) :]
        np.minimum(ends, cut[2:], out=ends)
        np.maximum(starts, cut[:2], out=starts)
    nodes, boxes = np.concatenate(met_nodes), np.concatenate(met_boxes, axis=1)
    shown = ((tree.children_left[nodes] == NO_CHILD) & _holds_points(boxes)).nonzero()[0]
    return nodes[shown], pick(boxes, shown, axis=1)


def _cuts(tree: Tree, parents: Indices, grid: Grid) -> Indices:
    """Where each right child's box may start (x, y), and where each left child's must end."""
    height, width = grid.shape
    feature, threshold = tree.feature[parents], tree.threshold[parents]
    along_y = feature == grid.columns[1]
    x, y = (axis.searchsorted(threshold, side="right") for axis in (grid.xs, grid.ys))
    if len(grid.anchor) > 2:
        # A question about another column has one answer for the whole grid: a cut at its edge.
        right = tree.questions.lead_right(parents, grid.anchor[feature])
        x = np.where(feature == grid.columns[0], x, width * ~right)
    return np.where(along_y, [0 * y, y, 0 * y + width, y], [x, 0 * x, x, 0 * x + height])


def _holds_points(boxes: Indices) -> Any:
    sides = boxes[:2] < boxes[2:]
    return sides[0] & sides[1]


def _merge(starts: Indices, ends: Indices, length: int) -> tuple[Indices, Indices, Indices]:
    """These edges as positions among the distinct edges, and the gaps between those."""
    is_edge = np.zeros(length + 1, dtype=bool)
    is_edge[starts] = is_edge[ends] = True
    position, edges = is_edge.cumsum() - 1, is_edge.nonzero()[0]
    return position[starts], position[ends], edges[1:] - edges[:-1]
