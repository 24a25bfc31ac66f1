"""Separation: when logistic regression without a penalty has no best fit.

If some direction v raises the score of the true class in some rows and lowers it in none, then
moving along v always raises the likelihood, and the coefficients grow without end. Separation is
complete if v gains in every row, and quasi-complete if it leaves some rows as they are.

Newton's method runs off along v, so its last θ shows which rows are predicted with certainty.
That alone proves nothing, since a row may simply lie far from the boundary. So θ is stripped of
all that changes the other rows' scores, and what remains is checked against the definition.
"""

from dataclasses import dataclass

import numpy as np

from pyml.arrays import Data, Indices, Labels, Mask, Matrix
from pyml.linear_model.curvature import Curvature
from pyml.linear_model.design import DenseDesign, Design, standardise
from pyml.linear_model.newton import newton
from pyml.linear_model.objective import Objective
from pyml.linear_model.quadratic import best_step
from pyml.losses import log_loss_for
from pyml.validation import (
    check_labels,
    check_matrix_or_sparse,
    check_weights,
    count_rows,
    name_column,
)

_CERTAIN = 9.0  # a lead in score at which the rival's probability is about 1e-4
_MOST_NAMES = 5


@dataclass(frozen=True)
class Separation:
    complete: bool
    columns: tuple[int, ...]  # those that separate, the most important first
    rows: int  # in how many rows some class is ruled out

    def describe(self, names: Labels | None = None) -> str:
        """A sentence for people. `names` are the columns' names."""
        listed = [name_column(column, names) for column in self.columns[:_MOST_NAMES]]
        if len(self.columns) > _MOST_NAMES:
            listed.append(f"{len(self.columns) - _MOST_NAMES:,} more")
        if len(listed) > 1:
            cause = f"columns {', '.join(listed[:-1])} and {listed[-1]}"
        else:
            cause = f"column {listed[0]}" if listed else "the intercept alone"
        extent = "(complete separation)"
        if not self.complete:
            extent = f"in {count_rows(self.rows)} (quasi-complete separation)"
        return (
            f"The classes are separable by {cause} {extent}, so no maximum-likelihood estimate "
            "exists: larger coefficients always fit better. Use a finite C."
        )


def find_separation(
    X: Data, y: Data, sample_weight: Data = None, fit_intercept: bool = True
) -> Separation | None:
    """How the classes are separated, or None if the maximum-likelihood estimate exists."""
    X = check_matrix_or_sparse(X)
    classes, codes = check_labels(y, len(X))
    if len(classes) < 2:
        return None
    design = standardise(X, check_weights(sample_weight, len(X)), fit_intercept)
    return separation_of(Objective(design, codes, log_loss_for(len(classes))))


def separation_of(objective: Objective, theta: Matrix | None = None) -> Separation | None:
    """The same for an unpenalised objective. Give `theta` if Newton's method has converged."""
    if theta is None:
        theta = _run_off(objective)
    counted = np.flatnonzero(objective.design.shares)
    design, codes = objective.design.with_rows(counted), objective.y[counted]
    leads = _leads(design, codes, theta)
    rivals = np.arange(leads.shape[1]) != codes[:, None]
    beaten, floor = leads > _CERTAIN, 1e-7 * np.median(np.abs(leads[rivals]))
    if (leads[rivals] > floor).all():
        return _describe(design, codes, theta, rivals, complete=True)
    refitted = False
    while beaten.any():
        direction = _leaving_the_rest(design, theta, beaten)
        leads = _leads(design, codes, direction)
        noise = max(1e-3, 1e4 * np.abs(leads[~beaten]).max())
        if (leads[beaten] > noise).all():
            return _describe(design, codes, direction, beaten, complete=False)
        if refitted or (leads[beaten] >= -noise).all():
            beaten &= leads > noise
            continue
        # A row that was certain anyway gave Newton's method no reason to keep v on its side.
        # Labelling each row with all its unbeaten classes takes that certainty away.
        rows, labels = np.nonzero(~beaten)
        theta, refitted = _run_off(Objective(design.with_rows(rows), labels, objective.loss)), True
        beaten &= _leads(design, codes, theta) > _CERTAIN
    return None


def _run_off(objective: Objective) -> Matrix:
    return newton(objective, max_iter=200, tol=1e-6).theta


def _leads(design: Design, codes: Indices, theta: Matrix) -> Matrix:
    """How far each row's own class is ahead of each class, (rows, classes)."""
    scores = design.scores(theta)
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros(len(scores)), scores])
    return np.asarray(scores[np.arange(len(codes)), codes][:, None] - scores)


def _leaving_the_rest(design: Design, theta: Matrix, beaten: Mask) -> Matrix:
    """The part of θ that changes no lead over a class that is not beaten.

    That is the null space of the Hessian in which each row's unbeaten classes are equally likely.
    """
    p = ~beaten / (~beaten).sum(axis=1, keepdims=True)
    bend = p if theta.ndim == 2 else p[:, 0] * p[:, 1]
    curvature = Curvature(design, bend, np.zeros(design.terms))
    for _ in range(2):  # the second round removes the rounding error of the first
        theta = theta + best_step(curvature, curvature.undamped_times(theta), theta, None, 1e-6)
    return theta


def _describe(
    design: Design, codes: Indices, direction: Matrix, beaten: Mask, complete: bool
) -> Separation:
    """Name the columns that separate on their own, and v's others only if they are needed."""
    rows = beaten.any(axis=1)
    slopes = direction[..., 1:]
    weight = np.abs(slopes) if slopes.ndim == 1 else np.ptp(slopes, axis=0)
    named = weight > 1e-3 * max(weight.max(), 1e-3)
    if isinstance(design, DenseDesign):
        alone, explained = _separating_alone(design, codes, beaten.shape[1])
        named = alone if explained[beaten].all() else alone | named
    order = np.argsort(-weight, kind="stable")
    return Separation(complete, tuple(order[named[order]].tolist()), int(rows.sum()))


def _separating_alone(design: DenseDesign, codes: Indices, classes: int) -> tuple[Mask, Mask]:
    """The columns with one class at or beyond all the others, and the rivals that they beat."""
    alone, beaten = np.zeros(design.terms - 1, bool), np.zeros((len(codes), classes), bool)
    for code in np.unique(codes) if np.ptp(codes) else ():
        inside = codes == code
        for sign in (1, -1):
            own, others = sign * design.Zt[1:, inside], sign * design.Zt[1:, ~inside]
            low, high = others.max(axis=1), own.min(axis=1)
            cut = (low + high) / 2 * design.has_intercept
            found = (low <= cut) & (cut <= high) & (own.max(axis=1) > others.min(axis=1))
            alone |= found
            beaten[inside] |= (own[found] > cut[found, None]).any(axis=0)[:, None]
            beaten[~inside, code] |= (others[found] < cut[found, None]).any(axis=0)
    return alone, beaten
