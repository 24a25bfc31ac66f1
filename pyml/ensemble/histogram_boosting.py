"""Histogram boosting: gradient boosting as XGBoost and LightGBM do it.

Each tree minimises a second-order model of the loss, with a penalty on its leaves' values v:

    Σᵢ (gᵢ·v + ½ hᵢ·v²) + ½ λ·v²        so, in a leaf,  v = −G / (H + λ)

    gain = G_left² / (H_left + λ) + G_right² / (H_right + λ) − G² / (H + λ)

G and H are the sums of the first and second derivatives. Each column is cut into at most
`max_bins` bins beforehand, and a tree grows leaf-wise: the leaf that gains most is split next.
Each split learns which side its missing values should take.
"""

import math
from dataclasses import field
from typing import Annotated, ClassVar, Literal

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.base import check_is_fitted
from pyml.ensemble.boosted_trees import (
    BoostedClassifier,
    BoostedRegressor,
    BoostedTrees,
    RegressionLoss,
)
from pyml.parameters import Count, NonNegative, Range, Share, estimator
from pyml.tree.columns import bin_columns
from pyml.tree.criteria import PenalisedVariance, Variance
from pyml.tree.grower import Grower, Rules
from pyml.tree.leafwise import grower_for
from pyml.tree.settings import Part, TwoOrMore

# A leaf whose H is below this has too little curvature for Newton's step to be trusted.
_LEAST_LEAF_CURVATURE = 1e-3
_ROWS_TO_SPARE = 10_000


@estimator
class HistGradientBoosting(BoostedTrees):
    max_iter: Count = 100
    max_leaf_nodes: TwoOrMore | None = 31
    max_depth: Count | None = None
    min_samples_leaf: Count = 20
    l2_regularization: NonNegative = 0.0
    min_gain_to_split: NonNegative = 0.0
    max_features: Share = 1.0
    max_bins: Annotated[int, Range(2, 65535, "[]")] = 255
    early_stopping: bool | Literal["auto"] = "auto"
    n_iter_no_change: Count = 10
    tol: NonNegative = 1e-7

    _second_order: ClassVar[bool] = True

    @property
    def n_iter_(self) -> int:
        """The number of rounds, which early stopping may have made less than `max_iter`."""
        check_is_fitted(self)
        return self._leaf_sum.rounds

    @property
    def do_early_stopping_(self) -> bool:
        return len(self.validation_score_) > 0

    @property
    def train_score_(self) -> Vector:
        """Minus the mean loss, before the first round and after each."""
        check_is_fitted(self)
        return -self.train_loss_

    @property
    def validation_score_(self) -> Vector:
        check_is_fitted(self)
        return -self.validation_loss_

    def _rounds(self) -> int:
        return self.max_iter

    def _stopping(self, rows: int) -> tuple[int, float]:
        stops = rows > _ROWS_TO_SPARE if self.early_stopping == "auto" else self.early_stopping
        return self.n_iter_no_change if stops else 0, self.tol

    def _grower(self, X: Matrix, weights: Vector, rng: np.random.Generator) -> Grower:
        l2, drawn = self.l2_regularization, math.ceil(self.max_features * X.shape[1] - 1e-9)
        rules = Rules(
            max_depth=self.max_depth,
            max_leaf_nodes=self.max_leaf_nodes,
            min_samples_leaf=self.min_samples_leaf,
            min_weight_leaf=_LEAST_LEAF_CURVATURE * min(weights.max(), 1),
            # With a penalty, a gain of zero stands for a split that would do harm.
            min_gain=max(self.min_gain_to_split, 1e-300 if l2 else 0),
            max_features=max(drawn, 1) if drawn < X.shape[1] else None,
        )
        columns = bin_columns(X, self._category_counts(), weights, self.max_bins)
        return grower_for(columns, PenalisedVariance(l2=l2) if l2 else Variance(), rules, rng)


@estimator
class HistGradientBoostingClassifier(HistGradientBoosting, BoostedClassifier):
    """Minimises the log loss. The score is the log-odds, or one softmax score for each class."""

    loss: Literal["log_loss"] = field(default="log_loss", kw_only=False)


@estimator
class HistGradientBoostingRegressor(HistGradientBoosting, BoostedRegressor):
    """Estimates the mean, the median or a `quantile` of y, according to `loss`."""

    loss: RegressionLoss = field(default="squared_error", kw_only=False)
    quantile: Part | None = None

    def _quantile(self) -> float:
        if self.quantile is None:
            raise ValueError('quantile is None but loss="quantile" needs one, such as 0.9.')
        return self.quantile
