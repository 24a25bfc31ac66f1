"""Where a tree's nodes lie on the stage.

A node is a box: some intervals along each axis, more than one only for categories. On a slice
through a wider table, a question about another column sends the whole box to one child.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from pyml.arrays import Indices, Matrix
from pyml.lab.planes import Slice
from pyml.lab.views import Context, Line, Segments
from pyml.lab.views.trees.wording import Wording

Intervals: TypeAlias = list[tuple[float, float]]
Box: TypeAlias = list[Intervals]  # along x, and along y

_SLACK = 0.004  # of the window, so that an outline at its edge can be seen


class Boxes:
    def __init__(self, context: Context, model: Any, wording: Wording, parents: Indices) -> None:
        """For the root, and the children of these ascending nodes. A projection has no boxes."""
        self._fit, self._model, self._wording = context.fit, model, wording
        self._boxes: dict[int, Box] = {}
        self._cuts: dict[int, list[tuple[float, ...]]] = {}
        if not isinstance(plane := context.plane, Slice):
            return
        self._fields = [plane.data.fields[column] for column in plane.columns]
        self._columns = plane.columns
        self._anchor = np.where(np.isnan(plane.anchor), plane.data.typical, plane.anchor)
        self._boxes[0] = [[_inside(*context.window[axis])] for axis in "xy"]
        elsewhere = self._goes_right(self._anchor[None], parents)[:, 0].tolist()
        by_category = [self._category_sides(axis, parents) for axis in range(len(self._fields))]
        for place, node in enumerate(parents.tolist()):
            if node in self._boxes:
                self._split(node, elsewhere[place], [sides[place] for sides in by_category])

    def __contains__(self, node: int) -> bool:
        return node in self._boxes

    def outline(self, node: int, **style: Any) -> list[Line]:
        if node not in self._boxes:
            return []
        across, up = self._boxes[node]
        edges = np.array([(*x, *y) for x in across for y in up])
        return [Line(edges[:, [0, 1, 1, 0, 0]], edges[:, [2, 2, 3, 3, 2]], **style)]

    def cuts(self, nodes: Iterable[int], **style: Any) -> list[Segments]:
        ends = [cut for node in nodes for cut in self._cuts.get(node, ())]
        return _segments(ends, **style)

    def trial(self, node: int, column: int, threshold: float, **style: Any) -> list[Segments]:
        """A cut that the node did not make, if its column is along an axis."""
        field = self._fit.terms[column][0]
        if node not in self._boxes or field not in self._fields:
            return []
        return _segments(_across(self._boxes[node], self._fields.index(field), threshold), **style)

    def _split(self, node: int, right: bool, by_category: list[Any]) -> None:
        tree, box = self._model.tree_, self._boxes[node]
        left, column = int(tree.children_left[node]), int(tree.feature[node])
        field = self._fit.terms[column][0]
        if field not in self._fields:
            self._boxes[left + right] = box
            return
        axis = self._fields.index(field)
        if field.is_number:
            threshold = float(self._wording.in_units(column, tree.threshold[node]))
            sides = [(-np.inf, threshold)], [(threshold, np.inf)]
        else:
            sides = _bands(~by_category[axis]), _bands(by_category[axis])
        parts = [_overlap(box[axis], side) for side in sides]
        for child, part in enumerate(parts, start=left):
            if part:
                self._boxes[child] = [part, box[1]] if axis == 0 else [box[0], part]
        edges = [{edge for interval in part for edge in interval} for part in parts]
        self._cuts[node] = [cut for at in edges[0] & edges[1] for cut in _across(box, axis, at)]

    def _category_sides(self, axis: int, parents: Indices) -> Any:
        """Whether each category along this axis goes right at each node."""
        if self._fields[axis].is_number:
            return parents
        rows = np.tile(self._anchor, (len(self._fields[axis].labels), 1))
        rows[:, self._columns[axis]] = np.arange(len(rows))
        return self._goes_right(rows, parents)

    def _goes_right(self, rows: Matrix, parents: Indices) -> Any:
        """(parents, rows)."""
        tree, X = self._model.tree_, self._model._encode(self._fit.inputs(rows))
        starts = parents.repeat(len(X))
        steps = tree.walk(X, np.tile(np.arange(len(X)), len(parents)), starts)
        next(steps, None)
        _, children = next(steps, (None, starts))
        return (children != tree.children_left[starts]).reshape(len(parents), len(X))


def _inside(low: float, high: float) -> tuple[float, float]:
    return low + _SLACK * (high - low), high - _SLACK * (high - low)


def _bands(chosen: Any) -> Intervals:
    """The runs of chosen categories. The first and the last category reach outwards for ever."""
    edges = np.diff(chosen, prepend=False, append=False).nonzero()[0] - 0.5
    edges[edges == -0.5], edges[edges == len(chosen) - 0.5] = -np.inf, np.inf
    return list(zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True))


def _overlap(first: Intervals, second: Intervals) -> Intervals:
    both = ((max(a[0], b[0]), min(a[1], b[1])) for a in first for b in second)
    return [(low, high) for low, high in both if low < high]


def _across(box: Box, axis: int, at: float) -> list[tuple[float, ...]]:
    return [(low, at, high, at) if axis else (at, low, at, high) for low, high in box[1 - axis]]


def _segments(ends: list[tuple[float, ...]], **style: Any) -> list[Segments]:
    if not ends:
        return []
    x1, y1, x2, y2 = np.array(ends).T
    return [Segments(x1, y1, x2, y2, **style)]
