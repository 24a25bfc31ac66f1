"""L-BFGS: Newton's method with the curvature guessed from the last few steps.

A step s that changed the gradient by y shows that Hs ≈ y. Two passes over the remembered pairs
apply an H⁻¹ that agrees with them to the gradient, without ever forming a matrix.
"""

import math
from collections import deque
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from pyml import progress
from pyml.arrays import Vector

Function: TypeAlias = Callable[[Vector], tuple[float, Vector]]  # the value and the gradient

_MEMORY = 10
_LEAST_FALL = 2e-9


def minimise(
    function: Function,
    theta: Vector,
    max_iter: int,
    tol: float,
    visit: Callable[[Vector], None] | None = None,
) -> tuple[Vector, list[float], bool]:
    """The final θ, the value after each step, and whether the search came to rest.

    `visit` is given θ after each step.
    """
    with progress.part(0, 0):  # the steps share all of the progress between them
        value, gradient = function(theta)
    pairs: deque[tuple[Vector, Vector, float]] = deque(maxlen=_MEMORY)  # s, y, sᵀy
    values = []
    for iteration in range(max_iter):
        with progress.part(iteration / max_iter, (iteration + 1) / max_iter):
            found = _line_search(function, theta, value, gradient, _direction(gradient, pairs))
        if found is None:
            values.append(value)
            if visit:
                visit(theta)
            if not pairs:
                return theta, values, math.isfinite(value)
            pairs.clear()  # a kink has spoilt the guess, so start again downhill
            continue
        step, new_value, new_gradient = found
        change = new_gradient - gradient
        if (curvature := float(step @ change)) > 1e-10 * -float(step @ gradient):
            pairs.append((step, change, curvature))
        fall = value - new_value
        theta, value, gradient = theta + step, new_value, new_gradient
        values.append(value)
        if visit:
            visit(theta)
        if np.abs(gradient).max() <= tol or fall <= _LEAST_FALL * value:
            return theta, values, True
    return theta, values, False


def _direction(gradient: Vector, pairs: deque[tuple[Vector, Vector, float]]) -> Vector:
    if not pairs:
        return -gradient / (math.sqrt(gradient @ gradient) or 1.0)
    direction, amounts = -gradient, []
    for s, y, curvature in reversed(pairs):
        amounts.append(s @ direction / curvature)
        direction -= amounts[-1] * y
    _, y, curvature = pairs[-1]
    direction *= curvature / (y @ y)
    for (s, y, curvature), amount in zip(pairs, reversed(amounts), strict=True):
        direction += (amount - y @ direction / curvature) * s
    return direction


def _line_search(
    function: Function, theta: Vector, value: float, gradient: Vector, direction: Vector
) -> tuple[Vector, float, Vector] | None:
    """A step that lowers the value enough and, if possible, flattens the slope (Wolfe's rules)."""
    slope = float(gradient @ direction)
    if not slope < 0:
        return None
    short, long, length, best = 0.0, math.inf, 1.0, None
    for _ in range(40):
        step = length * direction
        new_value, new_gradient = function(theta + step)
        if new_value <= value + 1e-4 * length * slope:
            short, best = length, (step, new_value, new_gradient)
            if new_gradient @ direction >= 0.9 * slope:
                break
        else:
            long = length
        length = 4 * length if long == math.inf else (short + long) / 2
    return best
