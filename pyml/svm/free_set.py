"""Newton's method on the free variables of the dual, which stops each one at its bound.

With the other variables fixed, the best move d maximises gᵀd − ½ dᵀKd. Write K⁻¹ = RRᵀ, so that
d = RRᵀg. A constraint aᵀd = 0 is then imposed by projecting Rᵀa out of R's rows, which costs far
less than solving again. The first constraint is Σd = 0, and each variable that reaches a bound adds
dₖ = 0.

K is often singular: with the linear kernel in the plane its rank is 2. A tiny ridge then makes d
point along the directions in which the objective rises without curving. Those are the long valleys
that pair steps are so slow in, and d follows them straight to a bound.
"""

import math

import numpy as np

from pyml.arrays import Matrix, Vector


def move_together(
    K: Matrix, gradient: Vector, beta: Vector, lower: Vector, upper: Vector
) -> Vector:
    """A β with the same sum, within the bounds, whose objective is at least as high."""
    ridge = 1e-15 * K.trace()
    try:
        R = np.asarray(np.linalg.inv(np.linalg.cholesky(K + ridge * np.eye(len(K)))).T, np.float64)
    except np.linalg.LinAlgError:  # K is zero, or no true kernel (tanh): pair steps still climb
        return beta
    _project_out(R, R.sum(axis=0))

    beta, moving = beta.copy(), np.ones(len(K))
    gradient = gradient - gradient.sum() / len(K)  # a constant changes nothing but the rounding
    for count in range(len(K), 1, -1):
        direction = R @ (gradient @ R)
        direction -= moving * (direction.sum() / count)  # rounding must not move Σβ
        slope = float(gradient @ direction)
        if not slope > 0:
            break
        bend = K @ direction
        curvature = max(float(direction @ bend), 0.1 * ridge * float(direction @ direction))

        bounds = np.where(direction > 0, upper, lower)
        room = np.full(len(K), math.inf)
        np.divide(bounds - beta, direction, out=room, where=direction != 0)
        k = room.argmin()
        step = min(slope / curvature, room.item(k)) if curvature else 0.0
        beta += step * direction
        if step < room.item(k):
            break
        gradient -= step * bend
        beta[k], moving[k] = bounds[k], 0.0
        _project_out(R, R[k].copy())
        R[k] = 0.0
    return np.minimum(np.maximum(beta, lower), upper)


def _project_out(R: Matrix, vector: Vector) -> None:
    if length := float(vector @ vector):
        R -= (R @ vector)[:, None] * (vector / length)
