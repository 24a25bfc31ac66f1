"""Fitted trees as flat arrays, with one cell for each node.

    node             0     1     2     3     4              0: x₁ ≤ 2.5?
    children_left    1    −1     3    −1    −1             ╱            ╲
    children_right   2    −1     4    −1    −1            1          2: x₀ ≤ 7?
    feature          1    −2     0    −2    −2                      ╱         ╲
    threshold      2.5    −2     7    −2    −2                     3           4

Children come after their parent, and the right one just after the left. An ensemble keeps all its
trees in one such set of arrays, with several `roots`.
"""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix, Vector
from pyml.tree.questions import Questions

if TYPE_CHECKING:
    from pyml.tree.replay import Training
    from pyml.tree.surrogates import Surrogates

NO_CHILD, UNDEFINED = -1, -2


@dataclass(eq=False, repr=False)
class Tree:
    children_left: Indices
    feature: Indices
    threshold: Vector  # see `Questions`, for this and the next
    subsets: Labels
    missing_go_to_left: Mask  # where no surrogate decides
    gain: Vector  # how much the node's split lowers weight × impurity
    value: Matrix  # (nodes, 1, outputs): the classes' shares, or the mean
    impurity: Vector
    n_node_samples: Indices
    weighted_n_node_samples: Vector
    roots: Indices
    training: "Training | None" = None  # kept to find surrogates, if they are wanted

    @property
    def node_count(self) -> int:
        return len(self.feature)

    @property
    def n_leaves(self) -> int:
        return (self.node_count + len(self.roots)) // 2

    @property
    def max_depth(self) -> int:
        return len(self.levels)

    @cached_property
    def children_right(self) -> Indices:
        return np.asarray(self.children_left + (self.children_left != NO_CHILD))

    @property
    def questions(self) -> Questions:
        return Questions(self.feature, self.threshold, self.subsets)

    @cached_property
    def levels(self) -> list[Indices]:
        """The nodes that have children, at each depth."""
        return parents_by_depth(self.children_left, self.roots)

    @cached_property
    def owner(self) -> Indices:
        """Which tree each node is in."""
        owner = np.empty(self.node_count, dtype=np.intp)
        owner[self.roots] = np.arange(len(self.roots))
        for parents in self.levels:
            left = self.children_left[parents]
            owner[left] = owner[left + 1] = owner[parents]
        return owner

    @cached_property
    def surrogates(self) -> "Surrogates | None":
        """Found when first needed, which for most trees is never."""
        return self.training.find_surrogates(self) if self.training and self.levels else None

    @cached_property
    def _usual_surrogates(self) -> "Surrogates | None":
        """Only those for the columns with gaps in training, which mostly are all that is needed."""
        return self.training.find_surrogates(self, self.training.gappy) if self.training else None

    def __getstate__(self) -> dict[str, object]:
        """A saved tree holds its surrogates, and not the private rows that they come from."""
        surrogates = self.surrogates
        return vars(self) | {"surrogates": surrogates, "training": None}

    def leaves(self, X: Matrix, rows: Indices, starts: Indices) -> Indices:
        """The leaf that each of these rows of X reaches from its starting node."""
        reached = starts.copy()
        for walkers, nodes in self.walk(X, rows, starts):
            reached[walkers] = nodes
        return reached

    def walk(self, X: Matrix, rows: Indices, starts: Indices) -> Iterator[tuple[Indices, Indices]]:
        """At each depth: the positions in `rows` that get so far, and the nodes they are at."""
        questions, cells = self.questions, X.ravel()
        walkers, nodes, offsets = np.arange(len(rows)), starts, rows * X.shape[1]
        while len(walkers):
            yield walkers, nodes
            left = self.children_left[nodes]
            if left.min() == NO_CHILD:
                kept = (left != NO_CHILD).nonzero()[0]
                walkers, nodes = walkers[kept], nodes[kept]
                offsets, left = offsets[kept], left[kept]
            values = cells[offsets + self.feature[nodes]]
            right = questions.lead_right(nodes, values)
            if len(lost := np.isnan(values).nonzero()[0]):
                right[lost] = self._lead_missing_right(nodes[lost], X, rows[walkers[lost]])
            nodes = left + right

    def _lead_missing_right(self, nodes: Indices, X: Matrix, rows: Indices) -> Mask:
        fallback = ~self.missing_go_to_left[nodes]
        asking = X[rows] if rows.size < X.shape[0] else X  # a row comes once for each tree
        usual = self.training and self.training.gappy[np.isnan(asking).any(axis=0)].all()
        surrogates = self._usual_surrogates if usual else self.surrogates
        return fallback if surrogates is None else surrogates.lead_right(nodes, X, rows, fallback)

    def select(self, nodes: Indices, roots: Indices) -> "Tree":
        """The trees made of these (ascending) nodes. One that loses its children is a leaf."""
        part = Tree(**{name: getattr(self, name)[nodes] for name in _PER_NODE}, roots=roots)
        left = nodes.searchsorted(part.children_left)
        is_leaf = nodes.take(left, mode="clip") != part.children_left
        part.children_left = np.where(is_leaf, NO_CHILD, left)
        part.feature[is_leaf] = part.threshold[is_leaf] = UNDEFINED
        part.gain[is_leaf] = part.subsets[is_leaf] = part.missing_go_to_left[is_leaf] = 0
        part.roots, part.training = nodes.searchsorted(roots), self.training
        if self.training is None and self.surrogates is not None:
            part.surrogates = self.surrogates.among(nodes)
        return part

    def with_splits(self, parents: Indices) -> "Tree":
        """The trees in which only these nodes keep their children. They include their ancestors."""
        left = self.children_left[parents]
        return self.select(np.sort(np.concatenate([self.roots, left, left + 1])), self.roots)

    def one(self, index: int) -> "Tree":
        """One of the trees on its own."""
        tree = self.select((self.owner == index).nonzero()[0], self.roots[index : index + 1])
        tree.training = self.training and self.training.of_tree(index)
        return tree

    def apart(self) -> list["Tree"]:
        """Each tree on its own."""
        by_tree = np.split(self.owner.argsort(kind="stable"), np.bincount(self.owner).cumsum()[:-1])
        trees = [self.select(nodes, nodes[:1]) for nodes in by_tree]
        if self.training:
            for index, tree in enumerate(trees):
                tree.training = self.training.of_tree(index)
        return trees

    @classmethod
    def joined(cls, parts: list["Tree"]) -> "Tree":
        if len(parts) == 1:
            return parts[0]
        sizes = np.array([part.node_count for part in parts], dtype=np.intp)
        starts = sizes.cumsum() - sizes
        arrays = {name: np.concatenate([getattr(p, name) for p in parts]) for name in _PER_NODE}
        roots = [part.roots + start for part, start in zip(parts, starts, strict=True)]
        whole = cls(**arrays, roots=np.concatenate(roots), training=None)
        whole.children_left += starts.repeat(sizes) * (whole.children_left != NO_CHILD)
        return whole

    def importances(self, columns: int, *, trees_alike: bool = False) -> Vector:
        """Each column's share of the gain. With `trees_alike`, every tree has the same say."""
        parents = (self.children_left != NO_CHILD).nonzero()[0]
        gains = self.gain[parents]
        if trees_alike:
            owner = self.owner[parents]
            gains = gains / np.maximum(np.bincount(owner, gains)[owner], 1e-300)
        totals = np.bincount(self.feature[parents], gains, columns)
        return np.asarray(totals / (totals.sum() or 1))


_PER_NODE = [f.name for f in dataclasses.fields(Tree) if f.name not in ("roots", "training")]


def parents_by_depth(children_left: Indices, roots: Indices) -> list[Indices]:
    levels, nodes = [], roots
    while len(parents := nodes[children_left[nodes] != NO_CHILD]):
        levels.append(parents)
        left = children_left[parents]
        nodes = np.concatenate([left, left + 1])
    return levels
