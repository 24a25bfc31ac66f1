"""Models made of many models: forests, boosting, bagging, voting and stacking."""

from pyml.ensemble.adaboost import AdaBoostClassifier
from pyml.ensemble.bagging import BaggingClassifier, BaggingRegressor
from pyml.ensemble.forest import RandomForestClassifier, RandomForestRegressor
from pyml.ensemble.gradient_boosting import GradientBoostingClassifier, GradientBoostingRegressor
from pyml.ensemble.histogram_boosting import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
)
from pyml.ensemble.stacking import StackingClassifier, StackingRegressor
from pyml.ensemble.voting import VotingClassifier, VotingRegressor

__all__ = [
    "AdaBoostClassifier",
    "BaggingClassifier",
    "BaggingRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "HistGradientBoostingClassifier",
    "HistGradientBoostingRegressor",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "StackingClassifier",
    "StackingRegressor",
    "VotingClassifier",
    "VotingRegressor",
]
