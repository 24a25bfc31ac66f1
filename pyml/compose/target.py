"""A regressor fitted to a transformed target, which predicts in the target's own units.

fit f to t(y)        predict t⁻¹(f(x))
"""

from collections.abc import Callable
from dataclasses import field
from typing import Any, Self

import numpy as np

from pyml.arrays import Data, Vector
from pyml.base import clone
from pyml.linear_model import LinearRegression
from pyml.parameters import estimator
from pyml.wrapping import Query, WrappingRegressor, weight_params


@estimator
class TransformedTargetRegressor(WrappingRegressor):
    """t is a transformer such as StandardScaler, or a pair of functions such as log and exp."""

    regressor: Any = field(default=None, kw_only=False)
    transformer: Any = None
    func: Callable[[Any], Any] | None = None
    inverse_func: Callable[[Any], Any] | None = None

    def _templates(self) -> list[Any]:
        return [LinearRegression() if self.regressor is None else self.regressor]

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        (model,) = self._templates()
        self._check_member("regressor", model)
        if (self.func is None) != (self.inverse_func is None):
            raise ValueError("Give func and inverse_func together, or neither.")
        if self.func is not None and self.transformer is not None:
            raise ValueError("Give a transformer or a pair of functions, not both.")
        column = self._read_y(y, X.shape[0])[:, None]
        transformer = clone(self.transformer)
        if transformer is not None:
            column = transformer.fit_transform(column)
        elif self.func is not None:
            column = self.func(column)
        weights = weight_params(model, sample_weight, len(column))
        self.regressor_ = clone(model).fit(X, np.ravel(column), **weights)
        self.transformer_ = transformer
        return self

    def _combine(self, query: Query) -> Vector:
        column = query.ask(self.regressor_).predict()[:, None]
        if self.transformer_ is not None:
            column = self.transformer_.inverse_transform(column)
        elif self.inverse_func is not None:
            column = self.inverse_func(column)
        return np.ravel(column)
