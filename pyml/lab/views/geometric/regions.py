"""An index's cells, boxes, balls and buckets, as marks for a stage that shows every column."""

from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix
from pyml.lab.views import Context, Mark, Rects, Segments, Shape
from pyml.lab.views.geometric.space import Frame, frame_of
from pyml.neighbors import KDTree, LSHIndex
from pyml.neighbors.trees import Trace

_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_MOST_EDGES = 60  # of one projection's slabs
_IN_PLAY = {"color": "problem", "width": 2.5}
_DROPPED = {"color": "muted", "width": 0.75, "opacity": 0.08}


def node_marks(context: Context, tree: Any, trace: Trace, level: int) -> list[Mark]:
    """The nodes dropped so far, and those of this level that are still followed."""
    frame = frame_of(context)
    if frame is None or not frame.is_whole:
        return []
    outline = _boxes if isinstance(tree, KDTree) else _balls
    dropped = np.concatenate(trace.dropped[: level + 1])
    marks = _cuts(context, frame, tree, level) if isinstance(tree, KDTree) else []
    if len(dropped):
        marks.append(_regions(context, frame, outline(tree, dropped), **_DROPPED))
    return [*marks, _regions(context, frame, outline(tree, trace.kept[level]), **_IN_PLAY)]


def bucket_marks(context: Context, index: LSHIndex, query: Matrix, table: int) -> list[Mark]:
    """The edges of this table's slabs, and the query's bucket in it and in those before."""
    frame = frame_of(context)
    if frame is None or not frame.is_whole:
        return []
    used, columns = slice(table + 1), query.shape[1]
    inverses = np.linalg.inv(index.directions[used]).swapaxes(1, 2)

    def points_at(slabs: Matrix, which: slice) -> Matrix:
        """(tables, points, projections), counted in slabs, to the model's columns."""
        along = slabs * index.bucket_width - index.offsets[which, None]
        return np.asarray(index.origin + along @ inverses[which])

    corners = _SQUARE if columns == 2 else np.array([[0], [1]])
    buckets = points_at(index.slabs(query)[used].swapaxes(1, 2) + corners, used)
    crossed = index.slabs(_window_corners(context, frame))[table]  # (projections, corners)
    low, high = crossed.min(axis=1), crossed.max(axis=1) + 1
    edges: list[Mark] = []
    for projection in np.flatnonzero(high - low <= _MOST_EDGES):
        ends = np.tile([low, high], (high[projection] - low[projection] + 1, 1, 1))
        ends[:, :, projection] = np.arange(low[projection], high[projection] + 1)[:, None]
        edges.append(_lines(context, frame, points_at(ends, slice(table, table + 1))))
    return [*edges, _regions(context, frame, buckets, **_IN_PLAY)]


def _boxes(tree: Any, nodes: Indices) -> Matrix:
    """(nodes, corners, columns)."""
    low, high = tree.lows.T[nodes, None], tree.highs.T[nodes, None]
    return np.asarray(np.where(_SQUARE[:, : low.shape[2]], high, low))


def _balls(tree: Any, nodes: Indices) -> Matrix:
    angles = np.linspace(0, 2 * np.pi, 49)[:-1]
    ways = np.array([np.cos(angles), np.sin(angles)] if len(tree.centres) == 2 else [[-1.0, 1.0]])
    unit = (ways / tree.metric.to_distance(tree.metric.reduced(ways.copy()))).T
    return np.asarray(tree.centres.T[nodes, None] + tree.radii[nodes, None, None] * unit)


def _cuts(context: Context, frame: Frame, tree: KDTree, level: int) -> list[Mark]:
    """Each split above this level, across the cell that it halves."""
    corners = _window_corners(context, frame)
    both = np.vstack([corners, tree.lows[:, 0], tree.highs[:, 0]])
    cells, cuts = np.array([[both.min(axis=0), both.max(axis=0)]]), []  # (nodes, 2, columns)
    for depth in range(level):
        each = np.arange(2**depth)
        columns, values = (a[each + 2**depth - 1] for a in (tree.split_columns, tree.split_values))
        cuts.append(cells.copy())
        cuts[-1][each, :, columns] = values[:, None]
        cells = cells.repeat(2, axis=0)
        cells[2 * each, 1, columns] = cells[2 * each + 1, 0, columns] = values
    return [_lines(context, frame, np.concatenate(cuts))] if cuts else []


def _window_corners(context: Context, frame: Frame) -> Matrix:
    """As the model sees them."""
    spans = np.array([context.window["x"], context.window["y"]], dtype=float)
    places = np.where(_SQUARE, spans[:, 1], spans[:, 0])[:, : len(frame.corner)]
    return frame.to_model(places)


def _lines(context: Context, frame: Frame, ends: Matrix) -> Mark:
    """From (lines, 2 ends, columns). With one column each stands upright."""
    x, *y = frame.to_stage(ends).transpose(2, 1, 0)
    low, high = y[0] if y else context.window["y"]
    return Segments(x[0], low, x[1], high, color="muted", width=1, opacity=0.6)


def _regions(context: Context, frame: Frame, outlines: Matrix, **look: Any) -> Mark:
    """From (regions, corners, columns). With one column each is an upright strip."""
    x, *y = frame.to_stage(outlines).transpose(2, 0, 1)
    if y:
        return Shape(x, y[0], **look)
    low, high = context.window["y"]
    return Rects(x.min(axis=1), low, x.max(axis=1), high, **look)
