"""Regularisation paths: the coefficients for a whole range of α, from the largest down.

Each α means what it does in `Ridge`, `Lasso` or `ElasticNet`. As in scikit-learn there is no
intercept unless one is asked for. With one, b = ȳ − wᵀx̄ at every α.
"""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from pyml import progress
from pyml.arrays import Data, Matrix, Vector
from pyml.exceptions import ConvergenceWarning
from pyml.linear_model.design import DenseDesign, standardise
from pyml.linear_model.elastic_net import duality_gap
from pyml.linear_model.factorisation import Factorisation, triangle
from pyml.linear_model.newton import newton
from pyml.linear_model.objective import Objective
from pyml.linear_model.ridge import ridge_coefficients
from pyml.losses import SquaredLoss
from pyml.parameters import Count, NonNegative, Proportion, Share, check_parameter
from pyml.sparse import SparseMatrix
from pyml.validation import check_matrix_or_sparse, check_targets, check_weights


def enet_path(
    X: Data,
    y: Data,
    *,
    l1_ratio: float = 0.5,
    eps: float = 1e-3,
    alphas: Data = 100,
    fit_intercept: bool = False,
    sample_weight: Data = None,
    max_iter: int = 1000,
    tol: float = 1e-4,
) -> tuple[Vector, Matrix, Vector]:
    """The α, the coefficients (columns, alphas), and the duality gaps.

    `alphas` is a list, or how many to take: from the least α that makes w zero to `eps` of that.
    """
    check_parameter("l1_ratio", l1_ratio, Proportion)
    check_parameter("max_iter", max_iter, Count)
    check_parameter("tol", tol, NonNegative)
    X, y, weights = _read(X, y, sample_weight, fit_intercept)
    objective = Objective(standardise(X, weights, fit_intercept), y, SquaredLoss(0.5))
    if l1_ratio == 0 and _is_count(alphas):
        raise ValueError("With l1_ratio=0 no α makes w zero. List the alphas, or use ridge_path.")
    pull = objective.loss_gradient(np.zeros(len(y)))[1:] * objective.design.scale
    largest = np.abs(pull).max() * objective.y_scale / (l1_ratio or 1)
    alphas = _alphas(alphas, largest, eps)
    return alphas, *_follow(objective, alphas * l1_ratio, alphas * (1 - l1_ratio), max_iter, tol)


def lasso_path(X: Data, y: Data, **options: Any) -> tuple[Vector, Matrix, Vector]:
    """`enet_path` with `l1_ratio=1`."""
    return enet_path(X, y, l1_ratio=1.0, **options)


def ridge_path(
    X: Data,
    y: Data,
    *,
    eps: float = 1e-6,
    alphas: Data = 100,
    fit_intercept: bool = False,
    sample_weight: Data = None,
) -> tuple[Vector, Matrix]:
    """The α, and the coefficients (columns, alphas).

    `alphas` is a list, or how many to take: from an α that leaves 1% of w to `eps` of that.
    """
    X, y, weights = _read(X, y, sample_weight, fit_intercept)
    design, total = standardise(X, weights, fit_intercept), weights.sum()
    sum_of_squares = total * design.average_squares(np.ones(len(y)))[1:] @ design.scale**2
    alphas = _alphas(alphas, 100 * sum_of_squares, eps)
    if isinstance(X, SparseMatrix):
        objective = Objective(design, y, SquaredLoss(0.5))
        return alphas, _follow(objective, 0 * alphas, alphas / total, 100, 1e-4)[0]
    return alphas, ridge_coefficients(Factorisation(X, weights, fit_intercept, y), alphas).T


def _follow(
    objective: Objective, l1: Vector, l2: Vector, max_iter: int, tol: float
) -> tuple[Matrix, Vector]:
    """Solve for each penalty in turn, starting from the last solution, which is close."""
    if isinstance(design := objective.design, DenseDesign) and len(objective.y) > 4 * design.terms:
        # The squared error of any θ is the same on the few rows of R as on all the rows of QR.
        with progress.part(0, 0):
            R = triangle(design.Zt, objective.y, design.shares)
        objective.design = replace(design, shares=np.ones(len(R)), Zt=R[:, :-1].T.copy())
        objective.y = R[:, -1].copy()
    theta, unfinished = objective.zeros(), 0
    coefs, gaps = np.empty((len(theta) - 1, len(l1))), np.empty(len(l1))
    for k in progress.each(range(len(l1))):
        objective.set_penalty(l1[k], l2[k])
        trace = newton(objective, max_iter, tol, start=theta)
        theta = trace.theta
        coefs[:, k], gaps[k] = objective.coefficients(theta)[0], duality_gap(objective, theta)
        unfinished += trace.outcome != "converged"
    if unfinished:
        message = f"The path had not converged at {unfinished} of its alphas. Raise max_iter."
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
    return coefs, gaps


def _read(X: Data, y: Data, sample_weight: Data, fit_intercept: bool) -> tuple[Any, Vector, Vector]:
    check_parameter("fit_intercept", fit_intercept, bool)
    X = check_matrix_or_sparse(X)
    return X, check_targets(y, len(X)), check_weights(sample_weight, len(X))


def _is_count(alphas: Data) -> bool:
    return np.ndim(alphas) == 0


def _alphas(alphas: Data, largest: float, eps: float) -> Vector:
    check_parameter("eps", eps, Share)
    if _is_count(alphas):
        check_parameter("alphas", alphas, Count)
        return np.asarray((largest or 1.0) * np.geomspace(1, eps, alphas))
    values = np.sort(check_targets(alphas, name="alphas"))[::-1]
    if not len(values) or values[-1] < 0:
        raise ValueError(f"alphas is {alphas!r} but must list numbers of at least 0.")
    return values
