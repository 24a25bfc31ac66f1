"""Score a model on rows it has not seen, and choose its settings that way."""

from pyml.model_selection.cross_validation import cross_val_predict, cross_val_score, cross_validate
from pyml.model_selection.curves import learning_curve, validation_curve
from pyml.model_selection.holdout import train_test_split
from pyml.model_selection.search import GridSearchCV
from pyml.model_selection.splitters import (
    KFold,
    LeaveOneOut,
    ShuffleSplit,
    StratifiedKFold,
    StratifiedShuffleSplit,
    check_cv,
)
from pyml.model_selection.threshold import FixedThresholdClassifier, best_threshold, cost_threshold

__all__ = [
    "FixedThresholdClassifier",
    "GridSearchCV",
    "KFold",
    "LeaveOneOut",
    "ShuffleSplit",
    "StratifiedKFold",
    "StratifiedShuffleSplit",
    "best_threshold",
    "check_cv",
    "cost_threshold",
    "cross_val_predict",
    "cross_val_score",
    "cross_validate",
    "learning_curve",
    "train_test_split",
    "validation_curve",
]
