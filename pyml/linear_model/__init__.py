"""Models whose score is wᵀx + b."""

from pyml.linear_model.elastic_net import ElasticNet, Lasso
from pyml.linear_model.least_squares import LinearRegression
from pyml.linear_model.logistic import LogisticRegression
from pyml.linear_model.paths import enet_path, lasso_path, ridge_path
from pyml.linear_model.ridge import Ridge
from pyml.linear_model.sgd import SGDClassifier, SGDRegressor

__all__ = [
    "ElasticNet",
    "Lasso",
    "LinearRegression",
    "LogisticRegression",
    "Ridge",
    "SGDClassifier",
    "SGDRegressor",
    "enet_path",
    "lasso_path",
    "ridge_path",
]
