"""Neighbourhood components analysis: learn a linear map A under which neighbours share a class.

Each row i picks one other row j at random, the nearer the likelier, and takes its label:

    p_ij ∝ exp(−‖Ax_i − Ax_j‖²)          p_i = Σ_j p_ij [y_j = y_i]

A minimises the expected leave-one-out error, a smooth stand-in for that of 1-NN:

    E = 1 − Σ_i p_i / n
    ∂E/∂A = (2/n) Σ_ij p_ij ([y_j = y_i] − p_i) A(x_i − x_j)(x_i − x_j)ᵀ

A can undo any change of units, so the search runs on standardised columns. On raw ones every p_ij
may be 0 or 1 from the start, where E is flat.
"""

import dataclasses
import warnings
from typing import Any, Literal, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Matrix, Vector
from pyml.decomposition import PCA
from pyml.decomposition.projection import Projection
from pyml.exceptions import ConvergenceWarning
from pyml.neighbors.index import CELLS_PER_BLOCK, in_steps
from pyml.parameters import Count, NonNegative, Seed, Whole, estimator
from pyml.validation import check_labels, check_matrix

_MOST_ENTRIES = 1 << 20  # of A. The search keeps about 30 arrays of its size, which is 256 MB


@estimator
class NeighborhoodComponentsAnalysis(Projection):
    """`components_` is A, and `loss_curve_` holds E after each step."""

    n_components: Count | None = dataclasses.field(default=None, kw_only=False)
    init: Literal["auto", "pca", "lda", "identity", "random"] | np.ndarray = "auto"
    max_iter: Count = 50
    tol: NonNegative = 1e-5
    verbose: Whole | bool = 0  # accepted for scripts that pass it; see pyml.progress
    random_state: Seed = None

    def fit(self, X: Data, y: Data = None) -> Self:
        from pyml.lbfgs import minimise
        from pyml.preprocessing import StandardScaler

        # The search magnifies rounding, so the order of its sums must not depend on X's layout.
        X = np.ascontiguousarray(self._start_fit(X))
        _, codes = check_labels(y, len(X))
        if len(X) == 1:
            raise ValueError("X has 1 sample, which has no neighbours to learn from. Add rows.")
        scaler: Any = StandardScaler().fit(X)
        X = scaler.transform(X)
        start = self._starting_map(X, codes, scaler.scale_)

        def objective(flat: Vector) -> tuple[float, Vector]:
            error, gradient = expected_error(flat.reshape(start.shape), X, codes)
            return error, gradient.ravel()

        flat, self.loss_curve_, at_rest = minimise(
            objective, start.ravel(), self.max_iter, self.tol
        )
        self.components_ = flat.reshape(start.shape) / scaler.scale_
        self.n_iter_ = len(self.loss_curve_)
        if not at_rest:
            warnings.warn(
                f"The metric was still improving after max_iter = {self.max_iter} steps. "
                "It can be used as it is, or raise max_iter.",
                ConvergenceWarning,
                stacklevel=2,
            )
        return self

    def transform(self, X: Data) -> Matrix:
        """Ax for each row. Euclidean distance between these is the learned metric."""
        return np.asarray(self._check_query(X) @ self.components_.T)

    def _starting_map(self, X: Matrix, codes: Indices, scale: Vector) -> Matrix:
        """The first A, for the standardised columns X."""
        width = X.shape[1]
        size = self.n_components or width
        if size > width:
            raise ValueError(f"n_components is {size} but X has n_features = {width}. Lower it.")
        if isinstance(self.init, np.ndarray):
            shape = (self.n_components or len(check_matrix(self.init)), width)
            if self.init.shape != shape:
                raise ValueError(f"init has shape {self.init.shape} but must have shape {shape}.")
            return check_matrix(self.init) * scale
        if size * width > _MOST_ENTRIES:
            raise ValueError(
                f"A map from {width:,} columns to {size:,} has too many entries to learn in "
                f"memory. Set n_components to at most {_MOST_ENTRIES // width:,}, or put PCA first."
            )
        init = self.init
        if init == "auto" and size < width:
            init = "lda" if size <= codes.max() < len(X) - 1 else "pca" if size < len(X) else init
        if init == "lda":
            from pyml.discriminant_analysis import LinearDiscriminantAnalysis

            return LinearDiscriminantAnalysis(n_components=size).fit(X, codes).scalings_.T
        if init == "pca":
            return PCA(size).fit(X).components_
        if init == "random":
            return np.random.default_rng(self.random_state).normal(0, width**-0.5, (size, width))
        return np.eye(size, width)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def expected_error(A: Matrix, X: Matrix, codes: Indices) -> tuple[float, Matrix]:
    """E and ∂E/∂A, summed over a block of rows i at a time."""
    Z = X @ A.T
    squares = np.einsum("ij,ij->i", Z, Z)
    right, pull = 0.0, np.zeros_like(Z)  # the gradient is (2/n) Σ_i pull_i x_iᵀ
    for part in progress.each(in_steps(len(X), CELLS_PER_BLOCK // len(X))):
        picks = (2 * Z[part]) @ Z.T - squares  # −‖z_i − z_j‖², up to a constant for each i
        np.fill_diagonal(picks[:, part], -np.inf)
        picks -= picks.max(axis=1, keepdims=True)
        np.exp(picks, out=picks)
        picks /= picks.sum(axis=1, keepdims=True)  # p_ij
        agreeing = picks * (codes[part, None] == codes)
        chance = agreeing.sum(axis=1, keepdims=True)  # p_i
        weights = agreeing - chance * picks  # each row of these adds up to 0
        right += chance.sum()
        pull += weights.sum(axis=0)[:, None] * Z - weights.T @ Z[part]
        pull[part] -= weights @ Z
    return 1 - right / len(X), (2 / len(X)) * pull.T @ X
