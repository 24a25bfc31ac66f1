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

from pyml.arrays import Indices, Labels, Matrix, Vector, pick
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
    scores: Vector  # all the rows' for the first output, then for the second, …
    _losses: list[float] = field(default_factory=list)
    _unscored: list[Vector] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._unscored.append(self.scores)
        self._rounds_per_pass = trees_per_batch(len(self.scores), 1)

    def move(self, steps: list[Vector], learning_rate: float) -> None:
        joined = steps[0] if len(steps) == 1 else np.concatenate(steps)
        self.move_to(self.scores + learning_rate * joined)

    def move_to(self, scores: Vector) -> None:
        self.scores = scores
        self._unscored.append(self.scores)
        if len(self._unscored) >= self._rounds_per_pass:
            self.losses()

    def losses(self) -> list[float]:
        """Before the first round, and after each. Many rounds are scored in one pass."""
        if rounds := len(self._unscored):
            by_output = np.array(self._unscored).reshape(rounds, -1, len(self.y)).swapaxes(0, 1)
            values = self.loss.value(np.tile(self.y, rounds), self.as_argument(by_output.ravel()))
            totals = (values.reshape(rounds, -1) * self.weights).sum(axis=1)
            self._losses += (totals / self.weights.sum()).tolist()
            self._unscored = []
        return self._losses

    def as_argument(self, scores: Vector) -> Matrix:
        """Scores in the shape that the loss takes."""
        if isinstance(self.loss, SoftmaxLoss):
            return scores.reshape(self.loss.classes, -1).T
        return scores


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
        rows = len(train.y)
        outputs = len(train.scores) // rows
        # Softmax has one score too many, so that every class's own Newton step goes too far.
        self._damping = (outputs - 1) / outputs if outputs > 1 and not second_order else 1.0
        self._batch = trees_per_batch(rows, train.X.shape[1])
        self._tree, self._rows = np.divmod(np.arange(min(outputs, self._batch) * rows), rows)
        self._weights = train.weights[self._rows]
        self._grown: list[tuple[Growth, Vector]] = []  # with each node's step
        self._assembled: list[Tree] = []

    def add_round(self, rows: Indices | None = None) -> None:
        """Grow the next tree for each output, on these rows or else on all of them."""
        residuals, curvatures = self._slopes()
        moves, held_out_moves = [], []
        for start in range(0, len(residuals), len(self._rows)):
            cells = slice(start, start + len(self._rows))
            curvature = None if curvatures is None else curvatures[cells]
            growth, steps = self._fit_trees(residuals[cells], curvature, rows)
            self._grown.append((growth, steps))
            # Rows that did not train the trees can only find their leaves in assembled ones.
            batch_is_full = len(self._grown) * growth.sample.trees >= self._batch
            if batch_is_full or rows is not None or self.held_out:
                self._assemble()
            moves.append(steps[growth.leaf] if rows is None else self._latest(self.train.X))
            if self.held_out:
                held_out_moves.append(self._latest(self.held_out.X))
        self.train.move(moves, self.learning_rate)
        if self.held_out:
            self.held_out.move(held_out_moves, self.learning_rate)

    def trees(self) -> Tree:
        """All the trees so far. A leaf's value is its step, before the learning rate."""
        if self._grown:
            self._assemble()
        return Tree.joined(self._assembled)

    def _slopes(self) -> tuple[Vector, Vector | None]:
        """r, and h unless it is the same for every row, laid out as the scores are."""
        train = self.train
        scores = train.as_argument(train.scores)
        if isinstance(train.loss, SquaredLoss) or not isinstance(train.loss, SmoothLoss):
            return -train.loss.gradient(train.y, scores), None
        gradient, hessian = train.loss.derivatives(train.y, scores)
        if gradient.ndim == 2:
            gradient, hessian = gradient.T.ravel(), hessian.T.ravel()
        return -gradient, np.maximum(hessian, _LEAST_CURVATURE)

    def _fit_trees(
        self, targets: Vector, curvature: Vector | None, rows: Indices | None
    ) -> tuple[Growth, Vector]:
        """The trees for one batch of outputs, and the step of each of their leaves."""
        trees = len(targets) // len(self.train.y)
        tree, row, weights = self._tree, self._rows, self._weights
        if rows is not None or len(targets) < len(row):
            entries = np.arange(len(targets)).reshape(trees, -1)
            chosen = (entries if rows is None else pick(entries, rows, axis=1)).ravel()
            tree, row, weights, targets = (a[chosen] for a in (tree, row, weights, targets))
            curvature = None if curvature is None else curvature[chosen]
        pull, resistance = weights * targets, weights if curvature is None else weights * curvature
        if self.second_order and curvature is not None:
            targets, weights = targets / curvature, resistance
        growth = self.grower.grow(Sample(trees, tree, row, targets, weights))

        if not isinstance(self.train.loss, SmoothLoss):
            return growth, self._quantile_steps(growth)
        # The tiny term is for the parents, which hold no rows of their own.
        resistances = np.bincount(growth.leaf, resistance) + (self.l2 or 1e-300)
        steps = np.bincount(growth.leaf, pull) / resistances
        if curvature is not None:
            steps = np.minimum(np.maximum(steps, -_LONGEST_STEP), _LONGEST_STEP)
        return growth, steps if self._damping == 1 else self._damping * steps

    def _quantile_steps(self, growth: Growth) -> Vector:
        train, sample = self.train, growth.sample
        errors = (train.y - train.scores)[sample.rows]
        share = np.array([getattr(train.loss, "quantile", 0.5)])
        return quantiles_by_group(errors, sample.weights, growth.leaf, share)[:, 0]

    def _assemble(self) -> None:
        trees = assemble(self.grower, [growth for growth, _ in self._grown])
        steps = np.concatenate([steps for _, steps in self._grown])
        np.copyto(trees.value[:, 0, 0], steps, where=trees.children_left == NO_CHILD)
        self._assembled.append(trees)
        self._grown = []

    def _latest(self, X: Matrix) -> Vector:
        """The steps of these rows in the trees that were assembled last."""
        trees = self._assembled[-1]
        return trees.value.ravel()[leaves_from(trees, X, trees.roots).ravel()]
