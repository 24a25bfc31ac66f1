"""What the models of counts, presences and categories share: estimates from smoothed counts.

    θ_k = (N_k + α) / Σ_l (N_l + α)

α is a count that every outcome gets for free, so that one never seen does not rule a class out.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.naive_bayes.base import NaiveBayes
from pyml.parameters import NonNegative, estimator
from pyml.scores import first_largest
from pyml.sparse import SparseMatrix, vstack
from pyml.validation import name_column

_LEAST_ALPHA = 1e-100  # with exactly 0, a row that every class rules out would have no answer
_CELLS_PER_BLOCK = 1 << 20


@estimator
class DiscreteNB(NaiveBayes):
    alpha: NonNegative = 1.0
    fit_prior: bool = True
    class_prior: Data = None

    def _choose_priors(self, counts: Vector) -> None:
        shares = counts if self.fit_prior else np.ones(len(counts))
        self._set_priors(shares, self.class_prior, "class_prior")

    def _codes_from(self, raw: Matrix) -> Indices:
        # Counts often tie exactly, and the order of a sum must not break the tie.
        return first_largest(raw.round(9))


def smoothed_log_shares(counts: Matrix, alpha: float) -> Matrix:
    """log θ, with the outcomes along the last axis."""
    smoothed = counts + max(alpha, _LEAST_ALPHA)
    return np.asarray(np.log(smoothed) - np.log(smoothed.sum(axis=-1, keepdims=True)))


def refuse_negatives(X: Matrix | SparseMatrix, names: Labels | None, advice: str) -> None:
    values = X.data if isinstance(X, SparseMatrix) else X.ravel()
    if len(values) and values[place := values.argmin()] < 0:
        column = X.indices[place] if isinstance(X, SparseMatrix) else place % X.shape[1]
        raise ValueError(
            f"Negative values in data: column {name_column(int(column), names)} holds "
            f"{values[place]:g}. {advice}"
        )


def draw_rows(draw: Callable[[Indices], Any], codes: Indices, width: int, sparse: bool) -> Any:
    """`draw(codes)` as a matrix. A sparse one is drawn a few rows at a time."""
    if not sparse:
        return draw(codes).astype(np.float64)
    blocks = np.array_split(codes, len(codes) * width // _CELLS_PER_BLOCK + 1)
    return vstack([SparseMatrix.from_dense(draw(block)) for block in blocks])
