"""Nearest neighbours: the models, the indexes that find neighbours, and a learned metric."""

from pyml.neighbors.brute import BruteForce
from pyml.neighbors.hashing import LSHIndex
from pyml.neighbors.learned_metric import NeighborhoodComponentsAnalysis
from pyml.neighbors.search import NearestNeighbors
from pyml.neighbors.trees import BallTree, KDTree
from pyml.neighbors.voting import KNeighborsClassifier, KNeighborsRegressor

__all__ = [
    "BallTree",
    "BruteForce",
    "KDTree",
    "KNeighborsClassifier",
    "KNeighborsRegressor",
    "LSHIndex",
    "NearestNeighbors",
    "NeighborhoodComponentsAnalysis",
]
