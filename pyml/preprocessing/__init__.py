"""Turn a table's columns into numbers that a model can use."""

from pyml.preprocessing.encoders import LabelEncoder, OrdinalEncoder
from pyml.preprocessing.one_hot import OneHotEncoder
from pyml.preprocessing.polynomial import PolynomialFeatures
from pyml.preprocessing.scalers import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler
from pyml.preprocessing.spline import SplineTransformer
from pyml.preprocessing.target_statistics import OrderedTargetEncoder

__all__ = [
    "LabelEncoder",
    "MaxAbsScaler",
    "MinMaxScaler",
    "OneHotEncoder",
    "OrderedTargetEncoder",
    "OrdinalEncoder",
    "PolynomialFeatures",
    "RobustScaler",
    "SplineTransformer",
    "StandardScaler",
]
