"""The ensembles' class names, by the views that they share."""

from pyml.lab.catalogue.entries import both

FORESTS = (*both("RandomForest").values(),)
BAGGED = (*FORESTS, *both("Bagging").values())
GRADIENT_BOOSTED = (*both("GradientBoosting").values(), *both("HistGradientBoosting").values())
ADABOOST = ("AdaBoostClassifier",)
STACKED = (*both("Stacking").values(),)
COMMITTEES = (*STACKED, *both("Voting").values())
