"""Random forests: the mean answer of many deep trees that were made to differ.

    f(x) = (1/T) Σ_t tree_t(x)

Each tree learns from a bootstrap sample of the rows, and each node chooses among a fresh draw of
the columns: √d of them for classes, d/3 for regression. The trees are grown together, in batches.
"""

import dataclasses
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector, pick
from pyml.base import check_is_fitted
from pyml.class_weights import ClassWeight, weigh_classes
from pyml.ensemble.bootstrap import OutOfBag, count_draws, draw_counts, out_of_bag_score, rows_drawn
from pyml.ensemble.stages import StagedClassifier, StagedRegressor
from pyml.ensemble.tree_ensemble import TreeEnsemble
from pyml.parameters import Count, NonNegative, Share, Whole, estimator
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor
from pyml.tree.assembly import assemble, trees_per_batch
from pyml.tree.columns import rank_columns
from pyml.tree.criteria import Criterion
from pyml.tree.grower import Grower
from pyml.tree.leaf_sums import LeafSum, leaves_from
from pyml.tree.levels import Sample
from pyml.tree.pruning import prune
from pyml.tree.replay import Training
from pyml.tree.settings import FeatureCount, TreeClassification, TreeRegression, TreeSettings
from pyml.tree.structure import Tree


@estimator
class Forest(TreeSettings, TreeEnsemble):
    n_estimators: Count = dataclasses.field(default=100, kw_only=False)
    bootstrap: bool = True
    max_samples: Count | Share | None = None
    oob_score: bool = False
    ccp_alpha: NonNegative = 0.0
    max_surrogates: Whole = 5
    n_jobs: int | None = None
    verbose: Whole | bool = 0

    _trees_count_alike: ClassVar[bool] = True

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        if not self.bootstrap and (self.oob_score or self.max_samples):
            name = "oob_score" if self.oob_score else "max_samples"
            raise ValueError(f"{name} needs bootstrap=True. Drop one of the two.")
        task: Any = self
        targets, weights, criterion = task._read_task(y, sample_weight, len(X))
        with progress.part(0, 0.8 if self.oob_score else 1):
            self.trees_ = self._grow(X, targets, weights, criterion)
        self._leaf_sum = self._sum_of_leaves()
        if self.oob_score:
            with progress.part(0.8, 1):
                self._score_out_of_bag(self._out_of_bag(X), targets)
        return self

    @property
    def estimators_samples_(self) -> list[Indices]:
        """The rows that each tree drew, each as often as it was drawn."""
        check_is_fitted(self)
        return [rows_drawn(counts) for counts in self.bootstrap_counts_]

    def member_answers(self, X: Data) -> Matrix:
        """Each tree's class shares or value, (trees, rows, outputs)."""
        X, trees = self._encode(self._check_query(X)), self.trees_
        return pick(trees.value[:, 0], leaves_from(trees, X, trees.roots), axis=0)

    def _grow(self, X: Matrix, targets: Labels, weights: Vector, criterion: Criterion) -> Tree:
        rng = np.random.default_rng(self.random_state)
        rows = int(np.count_nonzero(weights))
        draws = count_draws(self.max_samples, rows)
        rules = self._rules(rows, draws if self.bootstrap else weights.sum(), self.max_surrogates)
        # Drawing even all the columns shuffles them, so that ties do not favour the first.
        rules = dataclasses.replace(rules, max_features=rules.max_features or X.shape[1])
        grower = Grower(rank_columns(X, self._category_counts()), criterion, rules, rng)

        batches, counts, tree_weights = [], [], []
        step = trees_per_batch(len(X), X.shape[1] + 2 * len(getattr(self, "classes_", ())))
        for start in progress.each(range(0, self.n_estimators, step)):
            shape = min(step, self.n_estimators - start), len(X)
            if self.bootstrap:
                counts.append(draw_counts(rng, shape[0], draws, weights))
                tree_weights.append(self._weigh_draws(counts[-1], targets))
            else:
                counts.append(np.ones(shape, dtype=np.uint8))
                tree_weights.append(np.broadcast_to(weights, shape))
            growth = grower.grow(Sample.weighted(targets, tree_weights[-1]), progress.report)
            batches.append(prune(assemble(grower, [growth]), self.ccp_alpha))
        trees = Tree.joined(batches)
        trees.training = Training.of(X.copy(), grower, np.concatenate(tree_weights))
        self.bootstrap_counts_ = np.concatenate(counts)  # (trees, rows)
        return trees

    def _weigh_draws(self, counts: Labels, targets: Labels) -> Labels:
        return counts

    def _out_of_bag(self, X: Matrix) -> Matrix:
        outputs = self.trees_.value.shape[2]
        answers, step = OutOfBag(len(X), outputs), trees_per_batch(len(X), outputs)
        for start in progress.each(range(0, self.n_estimators, step)):
            tree, rows = (self.bootstrap_counts_[start : start + step] == 0).nonzero()
            leaves = self.trees_.leaves(X, rows, self.trees_.roots[start + tree])
            answers.add(rows, self.trees_.value[leaves, 0])
        return answers.average()

    def _sum_of_leaves(self) -> LeafSum:
        raise NotImplementedError

    def _score_out_of_bag(self, answers: Matrix, targets: Labels) -> None:
        raise NotImplementedError


@estimator
class RandomForestClassifier(Forest, TreeClassification, StagedClassifier):
    """The trees' class shares are averaged. For fully grown trees, that is a vote."""

    max_features: FeatureCount = "sqrt"
    class_weight: ClassWeight | Literal["balanced_subsample"] = None  # type: ignore[assignment]

    @cached_property
    def estimators_(self) -> list[DecisionTreeClassifier]:
        return self._members(DecisionTreeClassifier, class_weight=None)

    def _class_weights(self, codes: Labels, weights: Vector) -> Vector:
        if self.class_weight != "balanced_subsample":
            return super()._class_weights(codes, weights)
        return weigh_classes(None if self.bootstrap else "balanced", self.classes_, codes, weights)

    def _weigh_draws(self, counts: Labels, targets: Labels) -> Labels:
        if self.class_weight != "balanced_subsample":
            return counts
        by_class = [weigh_classes("balanced", self.classes_, targets, drawn) for drawn in counts]
        return np.asarray(counts * np.array(by_class)[:, targets])

    def _sum_of_leaves(self) -> LeafSum:
        shares = self.trees_.value[:, 0].T
        # With two classes, one sum is enough: the second class's lead.
        return LeafSum.exact(self.trees_, shares[1:] - shares[:1] if len(shares) == 2 else shares)

    def _raw_from(self, total: Matrix, rounds: int) -> Matrix:
        # To 12 places, so that ⅓ + ⅔ ties with 1. This is np.round with the division folded in.
        total *= 1e12 / rounds
        np.rint(total, out=total)
        total /= 1e12
        return total[0] if len(self.classes_) == 2 else total.T

    def _proba_from(self, raw: Matrix) -> Matrix:
        if raw.ndim == 2:
            return raw
        proba = np.multiply.outer((-0.5, 0.5), raw)
        proba += 0.5
        return np.asarray(proba.T)

    def _score_out_of_bag(self, answers: Matrix, targets: Labels) -> None:
        self.oob_decision_function_ = answers
        self.oob_score_ = out_of_bag_score(answers, targets, classify=True)


@estimator
class RandomForestRegressor(Forest, TreeRegression, StagedRegressor):
    """The trees' answers are averaged."""

    max_features: FeatureCount = 1 / 3

    @cached_property
    def estimators_(self) -> list[DecisionTreeRegressor]:
        return self._members(DecisionTreeRegressor)

    def _sum_of_leaves(self) -> LeafSum:
        # Measured from a typical answer, so that a large origin costs the sum no digits.
        self._origin = float(self.trees_.value[0, 0, 0])
        return LeafSum(self.trees_, self.trees_.value[:, 0].T - self._origin)

    def _raw_from(self, total: Matrix, rounds: int) -> Matrix:
        total /= rounds
        total += self._origin
        return np.asarray(total[0])

    def _score_out_of_bag(self, answers: Matrix, targets: Labels) -> None:
        self.oob_prediction_ = answers[:, 0]
        self.oob_score_ = out_of_bag_score(answers, targets, classify=False)
