"""The primitive of every ensemble of trees: the sum of the leaves that a row reaches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pyml import progress
from pyml.arrays import Indices, Matrix, pick
from pyml.tree.criteria import round_for_exact_sums
from pyml.tree.structure import Tree

# About this many pairs of a row and a tree walk down together, which keeps them in the cache.
_WALKERS = 1 << 15


@dataclass(frozen=True, eq=False, repr=False)
class LeafSum:
    """Trees come in rounds. A round is one tree that scores every output, or one tree for each."""

    trees: Tree
    scores: Matrix  # (outputs of one tree, nodes)
    per_round: int = 1

    @classmethod
    def exact(cls, trees: Tree, scores: Matrix, per_round: int = 1) -> "LeafSum":
        """For classifiers: a sum that is the same in any order, so that a tie stays a tie."""
        bound = 4 * len(trees.roots) * np.abs(scores).max()  # painting adds four corners a leaf
        return cls(trees, np.ascontiguousarray(round_for_exact_sums(scores, bound)), per_round)

    @property
    def rounds(self) -> int:
        return len(self.trees.roots) // self.per_round

    @property
    def outputs(self) -> int:
        return len(self.scores) * self.per_round

    def first(self, rounds: int) -> "LeafSum":
        count = rounds * self.per_round
        nodes = (self.trees.owner < count).nonzero()[0]
        trees = self.trees.select(nodes, self.trees.roots[:count])
        if trees.training:
            trees.training = replace(trees.training, weights=trees.training.weights[:count])
        return LeafSum(trees, pick(self.scores, nodes, axis=1), self.per_round)

    def total(self, X: Matrix) -> Matrix:
        """(outputs, rows)."""
        total = np.zeros((self.outputs, len(X)))
        for start in progress.each(range(0, len(X), _WALKERS)):
            for rounds in self._rounds(X[start : start + _WALKERS]):
                total[:, start : start + _WALKERS] += rounds.sum(axis=0)
        return total

    def stages(self, X: Matrix) -> Iterator[Matrix]:
        """The total after each round."""
        total = np.zeros((self.outputs, len(X)))
        for rounds in self._rounds(X):
            for scores in rounds:
                total = total + scores
                yield total

    def _rounds(self, X: Matrix) -> Iterator[Matrix]:
        """The scores of a few rounds at a time, (rounds, outputs, rows)."""
        X = np.ascontiguousarray(X)
        step = self.per_round * max(1, _WALKERS // (len(X) * self.outputs))
        for start in progress.each(range(0, len(self.trees.roots), step)):
            leaves = leaves_from(self.trees, X, self.trees.roots[start : start + step])
            yield pick(self.scores, leaves, axis=1).swapaxes(0, 1).reshape(-1, self.outputs, len(X))


def leaves_from(trees: Tree, X: Matrix, roots: Indices) -> Indices:
    """Every row's leaf under each of these roots, (roots, rows)."""
    rows = np.arange(len(X))[None].repeat(len(roots), axis=0)
    return trees.leaves(X, rows.ravel(), roots.repeat(len(X))).reshape(rows.shape)
