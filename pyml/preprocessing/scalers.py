"""Put columns on a common scale, so that no unit dominates a distance or a penalty.

    z = (x − centre) / scale

                     centre     scale
    StandardScaler   mean       standard deviation, dividing by N
    MinMaxScaler     minimum    maximum − minimum
    MaxAbsScaler     0          largest |x|
    RobustScaler     median     interquartile range

A missing value is ignored in fitting and stays missing. A constant column gets the scale 1.
A sparse table stays sparse under the scalers that do not centre it.
"""

from dataclasses import field
from typing import Any, ClassVar, Self

import numpy as np

from pyml.arrays import Data, Labels, Matrix, Vector
from pyml.base import Transformer, check_is_fitted
from pyml.parameters import estimator
from pyml.sparse import SparseMatrix
from pyml.validation import check_matrix, check_matrix_or_sparse, check_weights, is_sparse

# A spread below this share of a column's size is the rounding of its last digits.
_ROUNDING = 4 * np.finfo(np.float64).eps


class _Scaler(Transformer):
    _allows_nan: ClassVar[bool] = True

    def _map(self) -> tuple[Vector | float, Vector | float]:
        """The centre and the scale."""
        raise NotImplementedError

    def _check_X(self, X: Data) -> Any:
        if self._allows_sparse and is_sparse(X):
            return check_matrix_or_sparse(X)
        return check_matrix(X, allow_nan=True)

    def transform(self, X: Data) -> Any:
        X = self._check_query(X)
        centre, scale = self._map()
        if isinstance(X, SparseMatrix):
            return X.with_data(X.data / np.broadcast_to(scale, X.shape[1])[X.indices])
        scaled: Matrix = X - centre
        scaled /= scale
        return scaled

    def inverse_transform(self, X: Data) -> Any:
        X = self._check_query(X)
        centre, scale = self._map()
        if isinstance(X, SparseMatrix):
            return X.with_data(X.data * np.broadcast_to(scale, X.shape[1])[X.indices])
        return np.asarray(X * scale + centre)

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        return self._input_names(input_features)


@estimator
class StandardScaler(_Scaler):
    """Give each column mean 0 and variance 1."""

    with_mean: bool = True
    with_std: bool = True

    def fit(self, X: Data, y: Data = None, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        weights = check_weights(sample_weight, len(X))
        if isinstance(X, SparseMatrix):
            self.mean_, self.var_ = _sparse_moments(X, weights / weights.sum())
        elif (missing := np.isnan(X)).any():
            weights_of_cells = np.where(missing, 0, weights[:, None])
            total = weights_of_cells.sum(axis=0)
            self.mean_, self.var_ = _moments(
                np.where(missing, 0, X), weights_of_cells / np.where(total, total, 1)
            )
        else:
            self.mean_, self.var_ = _moments(X, (weights / weights.sum())[:, None])
        self.scale_ = _usable(np.sqrt(self.var_), self.mean_) if self.with_std else None
        return self

    @property
    def _allows_sparse(self) -> bool:  # type: ignore[override]
        return not self.with_mean

    def _map(self) -> tuple[Vector | float, Vector | float]:
        return self.mean_ if self.with_mean else 0.0, 1.0 if self.scale_ is None else self.scale_


@estimator
class MinMaxScaler(_Scaler):
    """Map each column's training range onto `feature_range`."""

    feature_range: tuple[float, float] | list[float] = field(default=(0, 1), kw_only=False)
    clip: bool = False

    def fit(self, X: Data, y: Data = None) -> Self:
        X = self._start_fit(X)
        low, high = _check_interval("feature_range", self.feature_range, -np.inf, np.inf)
        X = _zero_empty_columns(X)
        self.data_min_, self.data_max_ = np.fmin.reduce(X), np.fmax.reduce(X)
        self.data_range_ = self.data_max_ - self.data_min_
        self.scale_ = (high - low) / _usable(self.data_range_, self.data_min_)
        self.min_ = low - self.data_min_ * self.scale_
        return self

    def _map(self) -> tuple[Vector, Vector]:
        return self.data_min_, _usable(self.data_range_, self.data_min_)

    def transform(self, X: Data) -> Matrix:
        # x·scale_ + min_ is the same on paper, but loses the digits of a column far from zero.
        unit = super().transform(X)
        low, high = self.feature_range
        return np.asarray(low + (high - low) * (unit.clip(0, 1) if self.clip else unit))

    def inverse_transform(self, X: Data) -> Matrix:
        check_is_fitted(self)
        low, high = self.feature_range
        return np.asarray(super().inverse_transform((self._check_X(X) - low) / (high - low)))


@estimator
class MaxAbsScaler(_Scaler):
    """Bring each column within ±1, and leave its zeros at zero."""

    _allows_sparse: ClassVar[bool] = True

    def fit(self, X: Data, y: Data = None) -> Self:
        X = self._start_fit(X)
        if isinstance(X, SparseMatrix):
            self.max_abs_ = np.zeros(X.shape[1])
            np.maximum.at(self.max_abs_, X.indices, np.abs(X.data))
        else:
            self.max_abs_ = np.fmax.reduce(np.abs(X), initial=0)
        self.scale_ = _usable(self.max_abs_, 0.0)
        return self

    def _map(self) -> tuple[float, Vector]:
        return 0.0, self.scale_


@estimator
class RobustScaler(_Scaler):
    """Scale by quantiles, which a few outliers cannot move."""

    with_centering: bool = True
    with_scaling: bool = True
    quantile_range: tuple[float, float] | list[float] = (25.0, 75.0)

    def fit(self, X: Data, y: Data = None) -> Self:
        X = self._start_fit(X)
        low, high = _check_interval("quantile_range", self.quantile_range, 0, 100)
        lower, median, upper = np.nanpercentile(_zero_empty_columns(X), [low, 50, high], axis=0)
        self.center_ = median if self.with_centering else None
        self.scale_ = _usable(upper - lower, median) if self.with_scaling else None
        return self

    def _map(self) -> tuple[Vector | float, Vector | float]:
        centre = 0.0 if self.center_ is None else self.center_
        return centre, 1.0 if self.scale_ is None else self.scale_


def _moments(X: Matrix, shares: Matrix) -> tuple[Vector, Vector]:
    """Each column's mean and variance, where a column's shares add up to 1."""
    rough = (shares * X).sum(axis=0)
    # The second pass removes the first one's rounding, so a constant column has no variance.
    mean = rough + (shares * (X - rough)).sum(axis=0)
    return mean, (shares * (X - mean) ** 2).sum(axis=0)


def _sparse_moments(X: SparseMatrix, shares: Vector) -> tuple[Vector, Vector]:
    mean = shares @ X
    stored = shares @ X.with_data(np.ones(len(X.data)))
    # The cells that are not stored are zeros, each of them a whole mean away from the mean.
    of_zeros = np.where(stored < 1 - 1e-12, 1 - stored, 0) * mean**2
    return mean, shares @ X.with_data((X.data - mean[X.indices]) ** 2) + of_zeros


def _usable(spread: Vector, size: Vector | float) -> Vector:
    return np.where(spread > _ROUNDING * np.abs(size), spread, 1.0)


def _zero_empty_columns(X: Matrix) -> Matrix:
    return np.where(np.isnan(X).all(axis=0), 0, X)


def _check_interval(name: str, pair: Any, least: float, most: float) -> tuple[float, float]:
    if len(pair) != 2 or not least <= pair[0] < pair[1] <= most:
        within = f" from {least:g} to {most:g}" if np.isfinite(most) else ""
        raise ValueError(f"{name} is {pair!r} but must be two numbers{within}, the smaller first.")
    return pair[0], pair[1]
