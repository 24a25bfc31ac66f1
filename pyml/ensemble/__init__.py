"""Models made of many models: forests, boosting, bagging, voting and stacking."""

from pyml.ensemble.forest import RandomForestClassifier, RandomForestRegressor

__all__ = ["RandomForestClassifier", "RandomForestRegressor"]
