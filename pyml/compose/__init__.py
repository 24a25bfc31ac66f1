"""Transformers applied to some of the columns, or to the target."""

from pyml.compose.by_column import ColumnTransformer, make_column_selector, make_column_transformer
from pyml.compose.target import TransformedTargetRegressor

__all__ = [
    "ColumnTransformer",
    "TransformedTargetRegressor",
    "make_column_selector",
    "make_column_transformer",
]
