"""One Newton step: the d that minimises the quadratic model of the objective at θ,

gᵀd + ½·dᵀHd + Σ l1_j·|θ_j + d_j|

              few parameters: H as a matrix     many: only products H·v
without L1    solve H·d = −g                    conjugate gradients
with L1       an active set                     accelerated proximal gradient
"""

import numpy as np

from pyml.arrays import Mask, Matrix, Vector
from pyml.linear_model.curvature import Curvature
from pyml.linear_model.design import DenseDesign
from pyml.linear_model.objective import soft_threshold

_LARGEST_MATRIX = 2048
_MOST_PRODUCTS = 2000
_ENTERING_AT_ONCE = 10
_ROUNDING = 1e-14


def best_step(
    curvature: Curvature, gradient: Matrix, theta: Matrix, l1: Vector | None, precision: float
) -> Matrix:
    """d. The methods that use products stop once the model's slope has shrunk by `precision`."""
    if theta.size > _few(curvature, has_l1=l1 is not None):
        # Once the products have cost as much as the matrix would, the matrix is the better buy.
        affordable = isinstance(curvature.design, DenseDesign) and theta.size <= _LARGEST_MATRIX
        products = theta.size if affordable else _MOST_PRODUCTS
        if l1 is None:
            step, done = _conjugate_gradients(curvature, gradient, precision, products)
        else:
            step, done = _proximal_gradient(curvature, gradient, theta, l1, precision, products)
        if done or not affordable:
            return step
    H, g = curvature.matrix(), gradient.ravel()
    if l1 is None:
        return np.asarray(np.linalg.solve(H, -g)).reshape(theta.shape)
    l1 = np.tile(l1, theta.size // len(l1))
    return _active_set(H, g, theta.ravel(), l1).reshape(theta.shape) - theta


def _few(curvature: Curvature, has_l1: bool) -> int:
    """Up to how many parameters it pays to form H at once."""
    if not isinstance(curvature.design, DenseDesign):
        return 64 if has_l1 else 0
    return 256 if has_l1 or len(curvature.bend) <= 2000 else 64


def _conjugate_gradients(
    curvature: Curvature, gradient: Matrix, precision: float, products: int
) -> tuple[Matrix, bool]:
    """Minimise along one direction after another, each chosen not to undo the earlier ones."""
    step, residual = np.zeros(gradient.shape), -gradient
    direction = curvature.rough_solution(residual)
    size = np.vdot(residual, direction)
    goal = max(precision**2 * size, _ROUNDING**2)
    for _ in range(products):
        bent = curvature.times(direction)
        bend = np.vdot(direction, bent)
        if size <= goal or bend <= 0:
            return step, True
        step += size / bend * direction
        residual -= size / bend * bent
        scaled = curvature.rough_solution(residual)
        size, previous = np.vdot(residual, scaled), size
        direction = scaled + size / previous * direction
    return step, False


def _proximal_gradient(
    curvature: Curvature,
    gradient: Matrix,
    theta: Matrix,
    l1: Vector,
    precision: float,
    products: int,
) -> tuple[Matrix, bool]:
    """FISTA: step downhill from a point ahead of the last, then shrink towards zero."""
    stiffness = curvature.diagonal.copy()  # the inverse of each parameter's step size
    point, slope = theta, gradient
    ahead, slope_ahead = point, slope
    run, goal = 0, None
    for _ in range(products):
        new = soft_threshold(ahead - slope_ahead / stiffness, l1 / stiffness)
        move = new - ahead
        bent, size = curvature.times(move), np.vdot(move, stiffness * move)
        if np.vdot(move, bent) > 1.001 * size:  # the step overshot
            stiffness *= 2
            continue
        goal = precision**2 * size if goal is None else goal
        if size <= goal:
            return new - theta, True
        # Momentum builds up over a run of steps, and is dropped when it points uphill.
        run = run + 1 if np.vdot(move, stiffness * (new - point)) > 0 else 0
        momentum, new_slope = run / (run + 3), slope_ahead + bent
        ahead = new + momentum * (new - point)
        slope_ahead = new_slope + momentum * (new_slope - slope)
        point, slope = new, new_slope
    return point - theta, False


def _active_set(H: Matrix, gradient: Vector, start: Vector, l1: Vector) -> Vector:
    """θ + d. Given which parameters are zero and the others' signs, the problem is linear.

    So solve it, and walk towards that solution until a parameter reaches zero and leaves the set.
    On arriving, let in the parameters whose slope is steeper than their l1. If none is, stop.
    """
    point, arrived = start.copy(), False
    for _ in range(100 + 20 * len(start)):
        slope = gradient + H @ (point - start)
        signs, free = np.sign(point), (point != 0) | (l1 == 0)
        if arrived:
            excess = np.where(free, 0, np.abs(slope) - l1 * (1 + 1e-10) - 1e-15)
            entering = np.argsort(-excess, kind="stable")[:_ENTERING_AT_ONCE]
            entering = entering[excess[entering] > 0]
            if not len(entering):
                break
            signs[entering], free[entering] = -np.sign(slope[entering]), True
        move = _move_within(H, slope + l1 * signs, free, signs * (point == 0))
        if arrived and not move[point == 0].any():
            break
        crossing = np.flatnonzero((l1 > 0) & ((point + move) * signs < 0))
        arrived = not len(crossing)
        if arrived:
            point += move
        else:
            shares = -point[crossing] / move[crossing]
            point += shares.min() * move
            point[crossing[shares == shares.min()]] = 0
    return point


def _move_within(H: Matrix, slope: Vector, free: Mask, entering_signs: Vector) -> Vector:
    """Newton's step for the free parameters, less any that would enter with the wrong sign."""
    while True:
        move = np.zeros(len(slope))
        move[free] = np.linalg.solve(H[free][:, free], -slope[free])
        wrong = move * entering_signs < 0
        if not wrong.any():
            return move
        free = free & ~wrong
