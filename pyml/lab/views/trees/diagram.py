"""The tree diagram, and its link to the stage.

A node is named by its *route*, the answers on the way to it: "" is the root, and "yn" is yes and
then no. A route keeps its meaning when the tree is refitted, which a node's number does not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix
from pyml.lab.planes import focused_row
from pyml.lab.views import Context, Mark, Panel
from pyml.lab.views.row_marks import marks_on_rows
from pyml.lab.views.spelling import counted, short
from pyml.lab.views.stand_ins import moved_threshold
from pyml.lab.views.trees.boxes import Boxes
from pyml.lab.views.trees.wording import Wording
from pyml.tree.assembly import sum_upwards
from pyml.tree.gains import rows_through
from pyml.tree.structure import NO_CHILD

TREES = ("DecisionTreeClassifier", "DecisionTreeRegressor")
MOST_SPLITS = 120  # sent at first; choosing a node sends more of its branch
LEVELS_BELOW = 3
MOST_ADDED_DIGITS = 6
CHOSEN = 0  # the colour of the first series, as in tree.css, stands out from the classes


@dataclass(kw_only=True)
class Tree(Panel):
    """Choosing a node sets the option `node` to its route, and clears the options in `clears`."""

    nodes: list[dict[str, Any]]  # parents first
    classes: list[Any]
    chosen: str | None = None
    lit: str | None = None  # the leaf at the end of the path to light
    clears: Sequence[str] = ()


class Diagram:
    def __init__(self, context: Context, model: Any, route: object) -> None:
        """`model` is a decision tree that takes `context.fit.inputs`."""
        self.context, self.model, self.tree = context, model, model.tree_
        self.wording = Wording(context.fit, model)
        self._threshold = moved_threshold(context.fit, model)
        self._left: list[int] = self.tree.children_left.tolist()
        self._chosen = self._follow(route) if isinstance(route, str) else []
        self.path = self._path_of_focus() if context.focus else []

    @property
    def node(self) -> int | None:
        """The chosen one."""
        return self._chosen[-1] if self._chosen else None

    def is_leaf(self, node: int) -> bool:
        return self._left[node] == NO_CHILD

    def question(self, node: int) -> str:
        return self._questions.get(node) or self.wording.question(self.tree.questions, node)

    def answer(self, node: int) -> str:
        value = self.tree.value[node, 0]
        if not hasattr(self.model, "classes_"):
            return short(value[0])
        cut = self._threshold
        code = value.argmax() if cut is None else int(value[1] >= cut - 1e-14)
        return str(self.model.classes_[code])

    def describe(self, node: int) -> str:
        rows = counted(int(self.tree.n_node_samples[node]), "row")
        if not hasattr(self.model, "classes_"):
            verb = "answer" if self.is_leaf(node) else "mean"
            return f"{rows}, {verb} {self.answer(node)}"
        shares = self.tree.value[node, 0]
        return f"{rows}, {shares.max():.0%} {self.model.classes_[shares.argmax()]}"

    def choose(self, node: int) -> None:
        self._chosen = [node]
        while self._chosen[0]:
            first = self._chosen[0]
            self._chosen.insert(0, self._left.index(first if first in self._left else first - 1))

    def panel(self, **rest: Any) -> Tree:
        tree, routes, sent = self.tree, {0: ""}, set(self._parents.tolist())
        for node in self._parents.tolist():
            routes[self._left[node]] = f"{routes[node]}y"
            routes[self._left[node] + 1] = f"{routes[node]}n"
        leaves = (tree.children_left == NO_CHILD).astype(np.float64)
        sum_upwards(leaves, tree.children_left, tree.levels)
        classes = self.model.classes_.tolist() if hasattr(self.model, "classes_") else []
        weights = tree.weighted_n_node_samples / tree.weighted_n_node_samples[0]
        nodes = [
            {
                "route": route,
                "label": self.answer(node) if self.is_leaf(node) else self.question(node),
                "detail": self.describe(node),
                "weight": float(weights[node]),
                "shares": tree.value[node, 0].tolist() if classes else [],
                "leaves": int(leaves[node]),
                "cutShort": not self.is_leaf(node) and node not in sent,
            }
            for node, route in routes.items()
        ]
        lit = routes[self.path[-1]] if self.path else None
        chosen = None if self.node is None else routes[self.node]
        return Tree(nodes=nodes, classes=classes, chosen=chosen, lit=lit, **rest)

    @cached_property
    def boxes(self) -> Boxes:
        return Boxes(self.context, self.model, self.wording, self._parents)

    def marks(self, *, all_cuts: bool = True) -> list[Mark]:
        """The cuts, those on the lit path stressed, and the chosen node's box or else its rows."""
        boxes, marks = self.boxes, list[Mark]()
        if all_cuts:
            marks += boxes.cuts(self._parents.tolist(), color="ink", width=1, opacity=0.4)
        if self.path:
            marks += boxes.cuts(self.path, color="ink", width=1.5, dashed=True)
            marks += boxes.outline(self.path[-1], color="ink", width=3.5)
        if self.node is None:
            return marks
        if self.node in boxes:
            outline = boxes.outline(self.node, color=CHOSEN, width=4)
            return [*marks, *outline, *boxes.cuts([self.node], color=CHOSEN, width=3)]
        context, data = self.context, self.context.data
        shown = data.on_stage[data.train[data.on_stage]]
        rows = shown[rows_through(self.tree, self._encoded(data.X[shown]), self.node)]
        return [*marks, *marks_on_rows(context, rows, 8, color=CHOSEN, hollow=True)]

    @property
    def note(self) -> str:
        if self.node is None or self.node in self.boxes:
            return ""
        return "This node has no box in the stage's plane. Its rows are ringed where they can be."

    @cached_property
    def _parents(self) -> Indices:
        """The splits to send: those with the most rows, and all around the two paths."""
        parents = (self.tree.children_left != NO_CHILD).nonzero()[0]
        largest = parents[(-self.tree.n_node_samples[parents]).argsort(kind="stable")]
        wanted, below = (
            {*largest[:MOST_SPLITS].tolist(), *self._chosen, *self.path},
            self._chosen[-1:],
        )
        for _ in range(LEVELS_BELOW):
            below = [self._left[n] + side for n in below if not self.is_leaf(n) for side in (0, 1)]
            wanted.update(below)
        return np.array(sorted(n for n in wanted if not self.is_leaf(n)), dtype=np.intp)

    @cached_property
    def _questions(self) -> dict[int, str]:
        """With more digits wherever rounding would ask the same question twice on one path."""
        unclear = parents = self._parents.tolist()
        above: dict[int, list[int]] = {0: []}
        for node in parents:
            above[self._left[node]] = above[self._left[node] + 1] = [*above[node], node]
        texts: dict[int, str] = {}
        for finer in range(MOST_ADDED_DIGITS + 1):
            texts |= {
                n: self.wording.question(self.tree.questions, n, finer=finer) for n in unclear
            }
            pairs = [(n, up) for n in unclear for up in above[n] if texts[n] == texts[up]]
            unclear = {node for pair in pairs for node in pair}
        return texts

    def _follow(self, route: str) -> list[int]:
        """As far as this tree goes."""
        nodes = [0]
        for answer in route:
            if not self.is_leaf(nodes[-1]):
                nodes.append(self._left[nodes[-1]] + (answer == "n"))
        return nodes

    def _path_of_focus(self) -> list[int]:
        context, root = self.context, np.zeros(1, dtype=np.intp)
        context.reads.add("plane")
        X = self._encoded(focused_row(context.scene, context.data, context.window))
        return [int(nodes[0]) for _, nodes in self.tree.walk(X, root, root)]

    def _encoded(self, X: Matrix) -> Any:
        return self.model._encode(self.context.fit.inputs(X))
