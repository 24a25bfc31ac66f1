"""The check on the points at which a distribution is asked for its truth."""

from pyml.arrays import Data, Matrix
from pyml.validation import check_matrix

_FARTHEST = 1e100  # Squared distances, even in units of a tiny spread, stay finite up to here.


def check_points(X: Data, n_features: int) -> Matrix:
    points = check_matrix(X)
    if points.shape[1] != n_features:
        raise ValueError(
            f"X has shape {points.shape} but this distribution needs (rows, {n_features})."
        )
    return points.clip(-_FARTHEST, _FARTHEST)
