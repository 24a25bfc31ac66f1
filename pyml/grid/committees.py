"""Bagging, voting and stacking use their members' shortcuts."""

from pyml.ensemble.bagging import BaggingClassifier, BaggingRegressor
from pyml.ensemble.stacking import StackingClassifier, StackingRegressor
from pyml.ensemble.voting import VotingClassifier, VotingRegressor
from pyml.grid.registry import shortcut
from pyml.grid.wrapping import through_members

shortcut(BaggingClassifier, BaggingRegressor)(through_members)
shortcut(VotingClassifier, VotingRegressor)(through_members)
shortcut(StackingClassifier, StackingRegressor)(through_members)
