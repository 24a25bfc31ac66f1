"""Gradient boosting (Friedman 2001): shallow trees, fitted by least squares to pseudo-residuals.

`boosting.py` has the loop. Here every cut between two training values is a candidate, and each
round may learn from a random `subsample` of the rows.
"""

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.base import check_is_fitted
from pyml.ensemble.boosted_trees import BoostedClassifier, BoostedRegressor, BoostedTrees
from pyml.ensemble.bootstrap import count_draws
from pyml.losses import SquaredLoss
from pyml.parameters import Count, NonNegative, Share, estimator
from pyml.tree.columns import rank_columns
from pyml.tree.criteria import Variance
from pyml.tree.grower import Grower
from pyml.tree.leafwise import grower_for
from pyml.tree.settings import Part, TreeSettings


@estimator
class GradientBoosting(TreeSettings, BoostedTrees):
    n_estimators: Count = 100
    max_depth: Count | None = 3
    subsample: Share = 1.0
    n_iter_no_change: Count | None = None
    tol: NonNegative = 1e-4

    @property
    def n_estimators_(self) -> int:
        """The number of rounds, which early stopping may have made less than `n_estimators`."""
        check_is_fitted(self)
        return self._leaf_sum.rounds

    @property
    def train_score_(self) -> Vector:
        """The mean training loss after each round; for squared error, the MSE."""
        check_is_fitted(self)
        return np.asarray(self.train_loss_[1:] * (2 if isinstance(self.loss_, SquaredLoss) else 1))

    def _rounds(self) -> int:
        return self.n_estimators

    def _stopping(self, rows: int) -> tuple[int, float]:
        return self.n_iter_no_change or 0, self.tol

    def _grower(self, X: Matrix, weights: Vector, rng: np.random.Generator) -> Grower:
        rules = self._rules(len(X), self.subsample * weights.sum())
        return grower_for(rank_columns(X, self._category_counts()), Variance(), rules, rng)

    def _subsample(self, rows: int, rng: np.random.Generator) -> Indices | None:
        if self.subsample == 1:
            return None
        return np.sort(rng.permutation(rows)[: count_draws(self.subsample, rows)]).astype(np.intp)


@estimator
class GradientBoostingClassifier(GradientBoosting, BoostedClassifier):
    """Minimises the log loss. The score is the log-odds, or one softmax score for each class."""


@estimator
class GradientBoostingRegressor(GradientBoosting, BoostedRegressor):
    """Estimates the mean, the median or the `alpha`-quantile of y, according to `loss`."""

    alpha: Part = 0.9

    def _quantile(self) -> float:
        return self.alpha
