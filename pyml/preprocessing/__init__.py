"""Turn a table's columns into numbers that a model can use."""

from pyml.preprocessing.scalers import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler

__all__ = ["MaxAbsScaler", "MinMaxScaler", "RobustScaler", "StandardScaler"]
