"""The parameters that single trees, forests and gradient boosting share, and what they mean."""

import math
from numbers import Integral
from typing import Annotated, Literal, TypeAlias

import numpy as np

from pyml.arrays import Data, Labels, Vector
from pyml.base import ProbabilisticClassifier, Regressor
from pyml.class_weights import ClassWeight, weigh_classes
from pyml.parameters import Count, NonNegative, Range, Seed, Share, estimator
from pyml.tree.criteria import Criterion, Entropy, Gini, Variance
from pyml.tree.grower import Rules
from pyml.tree.table_model import TableModel
from pyml.validation import check_targets, check_weights

TwoOrMore: TypeAlias = Annotated[int, Range(2)]
Part: TypeAlias = Annotated[float, Range(0, 1, "()")]
FeatureCount: TypeAlias = Count | Share | Literal["sqrt", "log2"] | None


@estimator
class TreeSettings(TableModel):
    """A whole number counts rows or columns. A float is a share of them."""

    max_depth: Count | None = None
    max_leaf_nodes: TwoOrMore | None = None
    min_samples_split: TwoOrMore | Share = 2
    min_samples_leaf: Count | Part = 1
    min_weight_fraction_leaf: Annotated[float, Range(0, 0.5, "[]")] = 0.0
    min_impurity_decrease: NonNegative = 0.0
    max_features: FeatureCount = None
    random_state: Seed = None

    def _rules(self, rows: int, weight: float, max_surrogates: int = 0) -> Rules:
        """The rules for a tree that learns from this many rows, with this total weight."""
        return Rules(
            max_depth=self.max_depth,
            max_leaf_nodes=self.max_leaf_nodes,
            min_samples_split=_count_rows(self.min_samples_split, rows),
            min_samples_leaf=_count_rows(self.min_samples_leaf, rows),
            min_weight_leaf=self.min_weight_fraction_leaf * weight * (1 - 1e-12),
            min_gain=self.min_impurity_decrease * weight * (1 - 1e-12),
            max_features=count_features(self.max_features, self.n_features_in_),
            max_surrogates=max_surrogates,
        )


@estimator
class TreeClassification(ProbabilisticClassifier):
    criterion: Literal["gini", "entropy", "log_loss"] = "gini"
    class_weight: ClassWeight = None

    def _read_task(
        self, y: Data, sample_weight: Data, rows: int
    ) -> tuple[Labels, Vector, Criterion]:
        """The targets, the weights, and the criterion to grow by."""
        codes, weights = self._read_labels(y, rows), check_weights(sample_weight, rows)
        if self.class_weight is not None:
            weights = weights * self._class_weights(codes, weights)[codes]
        return codes, moderate(weights), self._criterion()

    def _criterion(self) -> Criterion:
        return (Gini if self.criterion == "gini" else Entropy)(len(self.classes_))

    def _class_weights(self, codes: Labels, weights: Vector) -> Vector:
        return weigh_classes(self.class_weight, self.classes_, codes, weights)


@estimator
class TreeRegression(Regressor):
    criterion: Literal["squared_error"] = "squared_error"

    def _read_task(
        self, y: Data, sample_weight: Data, rows: int
    ) -> tuple[Labels, Vector, Criterion]:
        targets, weights = read_amounts(y, rows), check_weights(sample_weight, rows)
        counted = targets[weights > 0]
        counted.partition(len(counted) // 2)
        return targets, moderate(weights), Variance(origin=float(counted[len(counted) // 2]))


def count_features(wanted: FeatureCount, columns: int) -> int | None:
    if wanted is None:
        return None
    if isinstance(wanted, str):
        return max(1, int(math.sqrt(columns) if wanted == "sqrt" else math.log2(columns)))
    if isinstance(wanted, Integral):
        return min(int(wanted), columns)
    return max(1, int(wanted * columns + 1e-9))


def _count_rows(wanted: float, rows: int) -> int:
    return int(wanted) if isinstance(wanted, Integral) else math.ceil(wanted * rows)


def read_amounts(y: Data, rows: int) -> Vector:
    targets = check_targets(y, rows)
    if (largest := np.abs(targets).max()) > 1e100:
        raise ValueError(
            f"y reaches {largest:g} in size, too large for a tree to square. Use a larger unit."
        )
    return targets


def moderate(weights: Vector) -> Vector:
    """Only the ratios of weights matter, and a gain holds their fourth powers."""
    top = weights.max()
    return weights if 1e-20 < top < 1e20 else np.asarray(weights / top)
