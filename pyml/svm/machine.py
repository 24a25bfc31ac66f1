"""What SVC and SVR share: their parameters, and functions f(x) = Σ βᵢK(sᵢ, x) + b.

The sᵢ are the support vectors, the training rows whose βᵢ is not zero. One such function is a
machine. A regressor has one, and a classifier has one for each pair of classes.
"""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from pyml import progress
from pyml.arrays import Indices, Matrix, Vector
from pyml.base import BaseEstimator, check_is_fitted
from pyml.exceptions import ConvergenceWarning
from pyml.parameters import Count, Finite, NonNegative, Positive, Seed, Whole, estimator
from pyml.svm import kernels
from pyml.svm.gram import Gram
from pyml.svm.smo import Solution, solve

_CELLS_PER_BLOCK = 1 << 19


@dataclass
class Machine:
    members: Indices  # its support vectors, as rows of the model's `support_vectors_`
    beta: Vector
    intercept: float
    squared_norm: float  # ‖w‖²


@estimator
class SupportVectorModel(BaseEstimator):
    kernel: Literal["linear", "poly", "rbf", "sigmoid"] | Callable[[Matrix, Matrix], Any] = "rbf"
    degree: Whole = 3
    gamma: Literal["scale", "auto"] | NonNegative = "scale"
    coef0: Finite = 0.0
    tol: Positive = 1e-3
    cache_size: Positive = 200
    max_iter: Literal[-1] | Count = -1
    verbose: bool | Whole = False
    random_state: Seed = None

    _solver = staticmethod(solve)  # a SolverPath puts its own here, to record or replay a fit

    def _choose_kernel(self, X: Matrix, weights: Vector) -> Matrix:
        """Fix the kernel, and give X as the solver should see it."""
        self._gamma = gamma = self._gamma_for(X, weights)
        self._origin = np.zeros(X.shape[1])
        self._kernel: kernels.Kernel
        if callable(self.kernel):
            self._kernel = kernels.Custom(self.kernel)
        elif self.kernel == "rbf":
            self._kernel = kernels.RadialBasis(gamma)
        elif self.kernel == "poly":
            self._kernel = kernels.Polynomial(gamma, self.coef0, self.degree)
        elif self.kernel == "sigmoid":
            self._kernel = kernels.Sigmoid(gamma, self.coef0)
        else:
            # Since Σβ = 0, moving the origin changes only b. Far from it, xᵀz loses its digits.
            self._kernel, self._origin = kernels.Linear(), weights @ X / weights.sum()
        return X - self._origin

    def _gamma_for(self, X: Matrix, weights: Vector) -> float:
        if not isinstance(self.gamma, str):
            return float(self.gamma)
        if self.gamma == "auto":
            return 1 / int(X.shape[1])
        shares = weights / weights.sum()
        shifted = X - X[shares.argmax(), 0]  # exactly zero if X is constant
        mean = (shares @ shifted).sum() / X.shape[1]
        spread = float((shares @ (shifted - mean) ** 2).sum())  # columns × the variance of X
        return 1 / spread if spread else 1.0

    def _solve(self, X: Matrix, targets: Vector, lower: Vector, upper: Vector) -> Solution:
        gram = Gram(self._kernel, X, self.cache_size, twice=len(targets) > len(X))
        max_steps = self.max_iter if self.max_iter > 0 else 5000 + 200 * len(targets)
        return self._solver(gram, targets, lower, upper, self.tol, max_steps)

    def _keep(self, X: Matrix, support: Indices, machines: list[Machine]) -> None:
        self.support_, self.support_vectors_ = support, X[support]
        self.gamma_, self.shape_fit_, self._machines = self._gamma, X.shape, machines
        self._planes: list[tuple[Vector, float]] | None = None
        if isinstance(self._kernel, kernels.Linear):  # the sum collapses to wᵀx + b
            centred = self.support_vectors_ - self._origin
            self._planes = []
            for machine in machines:
                w = machine.beta @ centred[machine.members]
                machine.intercept -= float(w @ self._origin)
                self._planes.append((w, machine.intercept))
        self.intercept_: Vector = self._sign() * np.array([m.intercept for m in machines])

    def _sign(self) -> int:
        """The sign that the public coefficients have, relative to the machines'."""
        return 1

    @property
    def coef_(self) -> Matrix:
        """Each machine's w, (machines, columns)."""
        check_is_fitted(self)
        if self._planes is None:
            raise AttributeError('coef_ exists only with kernel="linear".')
        return self._sign() * np.array([w for w, _ in self._planes]).reshape(-1, len(self._origin))

    def _check_convergence(self, solutions: list[Solution]) -> None:
        self.fit_status_ = int(not all(s.finished and s.precise for s in solutions))
        if not self.fit_status_:
            return
        if all(s.precise for s in solutions):
            cause = f"it stopped after {max(s.steps for s in solutions):,} steps"
            fix = "Scale the columns with StandardScaler, lower C, or raise max_iter."
        else:
            cause = "C times the kernel's values is so large that rounding swamps the scores"
            fix = "Scale the columns with StandardScaler, or lower C."
        message = f"{type(self).__name__} has not converged: {cause}. {fix}"
        warnings.warn(message, ConvergenceWarning, stacklevel=3)

    def _raw(self, X: Matrix) -> Matrix:
        if self._planes is not None:
            return self._combine((X @ w + b for w, b in self._planes), len(X))
        step = max(64, _CELLS_PER_BLOCK // max(len(self.support_), 1))
        kernel_rows = self._kernel.against(self.support_vectors_)
        blocks = []
        for start in progress.each(range(0, len(X), step)):
            K = kernel_rows(X[start : start + step])  # (rows, support vectors)
            if len(self._machines) == 1:
                scores = [K @ m.beta + m.intercept for m in self._machines]
                blocks.append(self._combine(scores, len(K)))
            else:
                by_vector = np.ascontiguousarray(K.T)
                contests = (m.beta @ by_vector[m.members] + m.intercept for m in self._machines)
                blocks.append(self._combine(contests, len(K)))
        return np.concatenate(blocks)

    def _combine(self, scores: Iterable[Vector], rows: int) -> Matrix:
        """The model's primitive, from each machine's scores in turn."""
        (only,) = scores
        return only
