"""Newton's method: replace the loss by its parabola at θ, and go to the bottom of that.

    θ ← θ − H⁻¹g

For the logistic loss each step is a weighted least-squares fit, with weights p(1 − p), hence its
other name: iteratively reweighted least squares. Near the optimum each step doubles the number
of correct digits. Far from it, a line search adjusts the step's length.
"""

import numpy as np

from pyml import progress
from pyml.arrays import Indices, Matrix
from pyml.linear_model.curvature import Curvature
from pyml.linear_model.objective import Objective
from pyml.linear_model.quadratic import best_step
from pyml.linear_model.trace import Trace
from pyml.losses import SmoothLoss, SoftmaxLoss, SquaredLoss
from pyml.scores import softmax

# A step that promises less than this is the last. It ends the chase where there is no optimum.
_LEAST_GAIN = 1e-12
_ROUNDING = 1e-14
_FEW_TERMS = 50


def newton(objective: Objective, max_iter: int, tol: float, start: Matrix | None = None) -> Trace:
    """Stop after a step that is below `tol` times the size of θ."""
    theta = objective.best_constant() if start is None else start
    value, scores = objective.evaluate(theta)
    trace, gain = Trace(theta, value), 1.0
    for iteration in range(1, max_iter + 1):
        trace.iterations = iteration
        step, gain, whole = _step(objective, theta, scores, _precision(objective, gain))
        found = _line_search(objective, theta, step, value, gain)
        if found is None:
            trace.outcome = "converged" if gain <= 1e3 * _LEAST_GAIN else "unfinished"
            break
        theta, value, scores = found
        trace.add(iteration, theta, value)
        small = np.vdot(step, step) <= tol**2 * (1 + np.vdot(theta, theta))
        if whole and (gain <= _LEAST_GAIN or (small and gain <= tol**2)):
            trace.outcome = "converged"
            break
        progress.report(1 - 0.8**iteration)
    trace.theta = theta
    return trace


def _precision(objective: Objective, last_gain: float) -> float:
    """A parabola that is only a rough likeness of the loss is not worth solving exactly."""
    if objective.has_l1:
        return 0.05  # the terms in use may change yet
    if isinstance(objective.loss, SquaredLoss):
        return 1e-8
    return float(min(0.1, max(last_gain, _LEAST_GAIN) ** 0.25))


def _step(
    objective: Objective, theta: Matrix, scores: Matrix, precision: float
) -> tuple[Matrix, float, bool]:
    """The step, the fall in f that its slope promises, and whether no useful term was left out."""
    design, loss = objective.design, objective.loss
    if isinstance(loss, SoftmaxLoss):
        bend = softmax(scores)
        slopes = loss.gradient_from(objective.y, bend)
    else:
        assert isinstance(loss, SmoothLoss)
        slopes, bend = loss.derivatives(objective.y, scores)
    gradient = design.average(slopes) + objective.l2 * theta
    curvature, whole = Curvature(design, bend, objective.l2), True
    if not objective.has_l1:
        step = best_step(curvature, gradient, theta, None, precision)
        return step, -float(np.vdot(gradient, step)), whole
    if design.terms <= _FEW_TERMS:
        step = best_step(curvature, gradient, theta, objective.l1, precision)
    else:
        terms, whole = _working_terms(objective, theta, gradient)
        step = np.zeros(theta.shape)
        step[..., terms] = best_step(
            curvature.with_terms(terms),
            gradient[..., terms],
            theta[..., terms],
            objective.l1[terms],
            precision,
        )
    saved = objective.l1_penalty(theta) - objective.l1_penalty(theta + step)
    return step, saved - float(np.vdot(gradient, step)), whole


def _working_terms(objective: Objective, theta: Matrix, gradient: Matrix) -> tuple[Indices, bool]:
    """Under L1 most terms stay at zero. Work on those in use, and as many of the most promising."""
    in_use = np.abs(np.atleast_2d(theta)).max(axis=0) > 0
    in_use[0] = True
    excess = np.abs(np.atleast_2d(gradient)).max(axis=0) - objective.l1
    waiting = np.flatnonzero((excess > 1e-14) & ~in_use)
    room = max(_FEW_TERMS, int(in_use.sum()))
    urgency = excess[waiting] / objective.l1[waiting]
    in_use[waiting[np.argsort(-urgency, kind="stable")[:room]]] = True
    return np.flatnonzero(in_use), len(waiting) <= room


def _line_search(
    objective: Objective, theta: Matrix, step: Matrix, value: float, gain: float
) -> tuple[Matrix, float, Matrix] | None:
    """The new θ with its value and scores, or None if no length of this step lowers f."""
    length = 1.0
    while length > 1e-12:
        new = theta + length * step
        new_value, scores = objective.evaluate(new)
        if new_value <= value - 1e-4 * length * gain + _ROUNDING:
            break
        length /= 2
    else:
        return None
    # A parabola falls by gain / 2. Where the loss fell by more, it is flattening: try further.
    if value - new_value > 0.57 * gain > _LEAST_GAIN and not objective.has_l1:
        further = new + step
        further_value, further_scores = objective.evaluate(further)
        if further_value < new_value:
            return further, further_value, further_scores
    return new, new_value, scores
