"""The loop of gradient boosting: descend the loss, one small tree for each step.

    F₀ = the best constant
    rᵢ = −∂L(yᵢ, F(xᵢ)) / ∂F        the pseudo-residuals, to which a regression tree is fitted
    F ← F + η · tree                 η is the learning rate

The tree gives the direction, and a line search in each leaf gives the length of the step. For a
smooth loss that is one step of Newton's method, Σ w·r / (Σ w·h + λ), where h is the second
derivative. For the absolute and quantile losses it is a quantile of the leaf's residuals y − F.
With three or more classes, each has its own score F, and its own tree in every round.
"""

from dataclasses import dataclass, field

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.losses import SlopedLoss, SmoothLoss, SoftmaxLoss, SquaredLoss
from pyml.tree.assembly import assemble, trees_per_batch
from pyml.tree.grower import Grower
from pyml.tree.leaf_sums import leaves_from
from pyml.tree.levels import Growth, Sample
from pyml.tree.quantiles import quantiles_by_group
from pyml.tree.structure import NO_CHILD, Tree

# Where a classifier is certain, h vanishes. These keep Newton's step finite.
_LEAST_CURVATURE, _LONGEST_STEP = 1e-16, 1e4


@dataclass(eq=False)
class ScoredRows:
    """Some rows, their current scores F, and their mean loss after each round."""

    X: Matrix
    y: Labels
    weights: Vector
    loss: SlopedLoss
    scores: Matrix  # (outputs, rows); replaced in each round, never changed in place
    _losses: list[float] = field(default_factory=list)
    _unscored: list[Matrix] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._unscored.append(self.scores)

    def move(self, change: Matrix) -> None:
        self.scores = self.scores + change
        self._unscored.append(self.scores)
        if len(self._unscored) >= trees_per_batch(self.scores.size, 1):
            self.losses()

    def losses(self) -> list[float]:
        """Before the first round, and after each. Many rounds are scored in one pass."""
        if rounds := len(self._unscored):
            scores = self.as_argument(np.concatenate(self._unscored, axis=1))
            values = self.loss.value(np.tile(self.y, rounds), scores).reshape(rounds, -1)
            self._losses += ((values * self.weights).sum(axis=1) / self.weights.sum()).tolist()
            self._unscored = []
        return self._losses

    def as_argument(self, scores: Matrix) -> Matrix:
        """Scores in the shape that the loss takes."""
        return scores.T if isinstance(self.loss, SoftmaxLoss) else np.asarray(scores[0])


class Booster:
    """With `second_order`, the splits use h too: a row has the target r/h and the weight w·h."""

    def __init__(
        self,
        grower: Grower,
        train: ScoredRows,
        held_out: ScoredRows | None,
        learning_rate: float,
        *,
        second_order: bool,
        l2: float,
    ) -> None:
        self.grower, self.train, self.held_out = grower, train, held_out
        self.learning_rate, self.second_order, self.l2 = learning_rate, second_order, l2
        outputs, rows = train.scores.shape
        # Softmax has one score too many, so that every class's own Newton step goes too far.
        self._damping = (outputs - 1) / outputs if outputs > 1 and not second_order else 1.0
        self._batch = trees_per_batch(rows, train.X.shape[1])
        self._tree, self._rows = np.divmod(np.arange(min(outputs, self._batch) * rows), rows)
        self._grown: list[tuple[Growth, Vector]] = []  # with each node's step
        self._assembled: list[Tree] = []

    def add_round(self, rows: Indices | None = None) -> None:
        """Grow the next tree for each output, on these rows or else on all of them."""
        residuals, curvatures = self._slopes()
        changes, held_out_changes = [], []
        for start in range(0, len(residuals), self._batch):
            outputs = slice(start, start + self._batch)
            curvature = None if curvatures is None else curvatures[outputs]
            growth, steps = self._fit_trees(residuals[outputs], curvature, rows)
            self._grown.append((growth, steps))
            if (
                rows is not None
                or self.held_out
                or len(self._grown) * growth.sample.trees >= self._batch
            ):
                self._assemble()
            if rows is None:
                changes.append(steps.take(growth.leaf))
            else:
                changes.append(self._latest_steps(self.train.X))
            if self.held_out:
                held_out_changes.append(self._latest_steps(self.held_out.X))
        for scored, parts in ((self.train, changes), (self.held_out, held_out_changes)):
            if scored:
                scored.move(self.learning_rate * np.concatenate(parts).reshape(scored.scores.shape))

    def trees(self) -> Tree:
        """All the trees so far. A leaf's value is its step, before the learning rate."""
        if self._grown:
            self._assemble()
        return Tree.joined(self._assembled)

    def _slopes(self) -> tuple[Matrix, Matrix | None]:
        """r, and h unless it is the same for every row: both (outputs, rows)."""
        train, loss = self.train, self.train.loss
        scores, shape = train.as_argument(train.scores), train.scores.shape
        if isinstance(loss, SquaredLoss) or not isinstance(loss, SmoothLoss):
            return -loss.gradient(train.y, scores)[None], None
        gradient, hessian = loss.derivatives(train.y, scores)
        return -gradient.T.reshape(shape), np.maximum(hessian, _LEAST_CURVATURE).T.reshape(shape)

    def _fit_trees(
        self, residuals: Matrix, curvatures: Matrix | None, rows: Indices | None
    ) -> tuple[Growth, Vector]:
        trees, size = len(residuals), residuals.size
        tree, row = self._tree[:size], self._rows[:size]
        targets, curvature = residuals.ravel(), None if curvatures is None else curvatures.ravel()
        if rows is not None:
            cells = (rows + residuals.shape[1] * np.arange(trees)[:, None]).ravel()
            tree, row, targets = tree[cells], row[cells], targets[cells]
            curvature = None if curvature is None else curvature[cells]
        weights = self.train.weights.take(row)
        pull, resistance = weights * targets, weights if curvature is None else weights * curvature
        if self.second_order and curvature is not None:
            targets, weights = targets / curvature, resistance
        growth = self.grower.grow(Sample(trees, tree, row, targets, weights))

        if not isinstance(self.train.loss, SmoothLoss):
            return growth, self._quantile_steps(growth)
        steps = np.bincount(growth.leaf, pull) * self._damping
        steps /= np.bincount(growth.leaf, resistance) + (self.l2 or 1e-300)  # a parent has no rows
        if curvature is not None:
            steps = np.minimum(np.maximum(steps, -_LONGEST_STEP), _LONGEST_STEP)
        return growth, steps

    def _quantile_steps(self, growth: Growth) -> Vector:
        train, sample = self.train, growth.sample
        errors = (train.y - train.scores[0]).take(sample.rows)
        share = np.array([getattr(train.loss, "quantile", 0.5)])
        return quantiles_by_group(errors, sample.weights, growth.leaf, share)[:, 0]

    def _assemble(self) -> None:
        trees = assemble(self.grower, [growth for growth, _ in self._grown])
        steps = np.concatenate([steps for _, steps in self._grown])
        np.copyto(trees.value[:, 0, 0], steps, where=trees.children_left == NO_CHILD)
        self._assembled.append(trees)
        self._grown = []

    def _latest_steps(self, X: Matrix) -> Vector:
        trees = self._assembled[-1]
        return trees.value.take(leaves_from(trees, X, trees.roots).ravel())
