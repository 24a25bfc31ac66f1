"""Models made of many models: forests, boosting, bagging, voting and stacking."""

from pyml.ensemble.adaboost import AdaBoostClassifier
from pyml.ensemble.forest import RandomForestClassifier, RandomForestRegressor
from pyml.ensemble.gradient_boosting import GradientBoostingClassifier, GradientBoostingRegressor
from pyml.ensemble.histogram_boosting import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
)

__all__ = [
    "AdaBoostClassifier",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "HistGradientBoostingClassifier",
    "HistGradientBoostingRegressor",
    "RandomForestClassifier",
    "RandomForestRegressor",
]
