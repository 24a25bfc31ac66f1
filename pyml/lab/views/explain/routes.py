"""The way that one row takes down each of some trees, in words and as a box on the stage."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from textwrap import shorten
from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix
from pyml.lab.planes import Slice
from pyml.lab.views import Mark, Rects
from pyml.lab.views.explain.case import Case
from pyml.lab.views.rules import Condition, spell_condition
from pyml.tree.structure import Tree

_LONGEST = 100  # characters in one answer
_MOST_ANSWERS, _ONE_LINE = 2, 30  # answers and characters in the short name of a leaf


@dataclass(frozen=True)
class Routes:
    model: Any  # a tree, or an ensemble that keeps its trees together
    case: Case

    @property
    def trees(self) -> Tree:
        trees: Tree = self.model.trees_ if hasattr(self.model, "trees_") else self.model.tree_
        return trees

    @cached_property
    def nodes(self) -> Indices:
        """(depth, trees). A route that has reached its leaf stays there."""
        roots, X = self.trees.roots, self.model._encode(self.case.inputs)
        levels = [roots]
        for walkers, nodes in self.trees.walk(X, np.zeros_like(roots), roots):
            levels.append(levels[-1].copy())
            levels[-1][walkers] = nodes
        return np.array(levels[1:])

    @property
    def values(self) -> Matrix:
        """Each leaf's class shares or value, (trees, outputs)."""
        return np.asarray(self.trees.value[self.nodes[-1], 0])

    def path(self, tree: int) -> list[int]:
        return list(dict.fromkeys(self.nodes[:, tree].tolist()))

    def answer(self, node: int, child: int) -> str:
        """What holds of the rows that go from this node to this child."""
        column, threshold = int(self.trees.feature[node]), float(self.trees.threshold[node])
        left = bool(child == self.trees.children_left[node])
        if threshold == np.inf:
            condition = Condition(known=left)
        elif np.isnan(threshold):
            seen = self.model.categories_[column].astype(np.intp)
            goes_left = np.isin(np.arange(len(seen)), self.trees.questions.left_codes(node))
            condition = Condition(codes=frozenset(seen[goes_left == left].tolist()))
        else:
            condition = Condition(up_to=threshold) if left else Condition(above=threshold)
        return shorten(
            spell_condition(self.case.fit, column, condition), _LONGEST, placeholder=" …"
        )

    def leaf_name(self, tree: int) -> str:
        path = self.path(tree)
        answers = [self.answer(*step) for step in pairwise(path[-_MOST_ANSWERS - 1 :])]
        if sum(map(len, answers)) > _ONE_LINE:
            answers = answers[-1:]
        return ", ".join(["…"] * (len(path) > len(answers) + 1) + answers) or "every row"

    def boxes(self, trees: Indices, **style: Any) -> list[Mark]:
        """Where these trees' leaves cut the stage's slice. A projection has no boxes."""
        plane = self.case.plane
        if not isinstance(plane, Slice) or np.isnan(self.case.row[0, plane.columns]).any():
            return []
        own = [self.case.fit.terms.index((plane.data.fields[c], None)) for c in plane.columns]
        if set(own).isdisjoint(self.trees.feature[self.nodes[:, trees]].ravel().tolist()):
            return []  # the leaves fill the whole stage
        (x1, x2), (y1, y2) = (self._sides(plane, axis, self.nodes[:, trees]) for axis in (0, 1))
        return [Rects(x1, y1, x2, y2, **style)]

    def _sides(self, plane: Slice, axis: int, nodes: Indices) -> tuple[Any, Any]:
        low, high = self.case.window["xy"[axis]]
        low, high = 2 * low - high, 2 * high - low  # an open side lies well off the stage
        if axis == len(plane.columns):
            return low, high
        field, value = plane.data.fields[plane.columns[axis]], self.case.row[0, plane.columns[axis]]
        cuts = self.trees.threshold[nodes]
        asks = self.trees.feature[nodes] == self.case.fit.terms.index((field, None))
        if not field.is_number:  # of the leaf's categories, the row's own band is drawn
            asked = asks.any(axis=0)
            return np.where(asked, value - 0.5, low), np.where(asked, value + 0.5, high)
        return (
            cuts.max(axis=0, where=asks & (cuts < value), initial=low),
            cuts.min(axis=0, where=asks & (cuts >= value), initial=high),
        )
