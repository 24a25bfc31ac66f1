"""Gradient descent, on all rows at once or on a few at a time (stochastic, SGD).

    θ ← shrink(θ − η·g)          g the gradient of the mean loss, η the learning rate

`shrink` is the exact step for the penalty: soft-thresholding for L1, a division for L2. Descent
starts from θ = 0 on the standardised columns, so a given η means the same in any unit. If the
loss bends by at most L in any direction, η = 1/L is safe, and beyond 2/L steps can grow.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pyml import progress
from pyml.arrays import Matrix
from pyml.linear_model.objective import Objective, soft_threshold
from pyml.linear_model.trace import Trace
from pyml.losses import LogisticLoss, SoftmaxLoss, SquaredLoss

_RUNAWAY = 1e8  # times the first loss: far enough to see the divergence, and still finite
_BATCHES, _LARGEST_BATCH = 32, 512
_FEW_CELLS = 1 << 16


@dataclass
class Schedule:
    """How SGD goes through the rows."""

    batch_size: int
    rate: Callable[[int], float]  # η, given the number of rows seen so far
    safe_rate: float
    adaptive: bool = True  # η is halved after a pass that raises the loss, and recovers slowly
    patience: int = 5  # this many passes in a row without progress end the descent
    shuffle: bool = True


def gradient_descent(objective: Objective, rate: float, max_iter: int, tol: float) -> Trace:
    """Stop when no parameter's slope is above `tol`."""
    theta = objective.zeros()
    value, scores = objective.evaluate(theta)
    trace, values = Trace(theta, value), _Values(value)
    for iteration in range(1, max_iter + 1):
        with np.errstate(over="ignore", invalid="ignore"):
            new = _descend(objective, theta, objective.loss_gradient(scores), rate)
            value, scores = objective.evaluate(new)
        if not values.note(trace, iteration, new, value):
            return trace
        if np.abs(new - theta).max() <= tol * rate and value <= values.first:
            trace.outcome = "converged"
            return trace
        theta = new
        progress.report(iteration / max_iter)
    # With a small enough step the loss falls every time.
    if values.last_rise > max_iter // 2:
        trace.outcome = "diverged"
    return trace


def stochastic_descent(
    objective: Objective,
    schedule: Schedule,
    max_iter: int,
    tol: float | None,
    rng: np.random.Generator,
) -> Trace:
    """Stop when passes over the rows change the loss by less than `tol` of it."""
    theta, rows = objective.zeros(), len(objective.y)
    value = objective.evaluate(theta)[0]
    trace, values = Trace(theta, value), _Values(value)
    safe, slowdown, calm = schedule.safe_rate, 1.0, 0
    # Most of the way is covered in the first pass, so on small data its steps are recorded too.
    detailed = rows * theta.size <= _FEW_CELLS
    stride = schedule.batch_size * max(1, rows // (_BATCHES * schedule.batch_size))
    for iteration in range(1, max_iter + 1):
        rate = schedule.rate((iteration - 1) * rows)
        before = value if schedule.adaptive else values.best
        with np.errstate(over="ignore", invalid="ignore"):
            steps = _one_pass(objective, theta, slowdown * rate, schedule, rng)
            for seen, theta in steps:
                if seen == rows or (detailed and iteration == 1 and seen % stride == 0):
                    value = objective.evaluate(theta)[0]
                    if not values.note(trace, iteration - 1 + seen / rows, theta, value):
                        return trace
        if schedule.adaptive:
            slowdown = slowdown / 2 if value > before else min(1, 1.1 * slowdown)
        # Small changes show nothing if it is the chosen rate that keeps them small.
        enough = (tol or 0) * max(value, 1e-3 * values.first) * min(1, rate / safe)
        calm = calm + 1 if before - value <= enough else 0
        if tol is not None and calm >= schedule.patience:
            trace.outcome = "converged"
            break
        progress.report(iteration / max_iter)
    if tol is None:
        trace.outcome = "converged"  # the caller asked for a number of passes, and has had them
    if rate * slowdown > 2 * safe and value > (values.first + values.best) / 2:
        trace.outcome = "diverged"
    return trace


def default_batch_size(rows: int) -> int:
    return min(max(1, rows // _BATCHES), _LARGEST_BATCH)


def safe_rate(objective: Objective, batch_size: int) -> float:
    """1/L. A small batch may bend more than all the rows do, by as much as its longest row."""
    design, loss = objective.design, objective.loss
    direction, spread = np.cos(np.arange(design.terms)), 0.0
    for _ in range(20):  # the power method, for the largest eigenvalue of Σ shareᵢ·zᵢzᵢᵀ
        direction = design.average(design.scores(direction))
        spread = float(np.sqrt(direction @ direction))
        if not spread:
            return 1.0
        direction /= spread
    rows = len(design.shares)
    if batch_size < rows:
        spread += float((design.shares * design.row_squares()).max()) * rows / batch_size
    if isinstance(loss, SquaredLoss):
        return 1 / (2 * loss.scale * spread)
    return {LogisticLoss: 4, SoftmaxLoss: 2}.get(type(loss), 1) / spread


def _one_pass(
    objective: Objective, theta: Matrix, rate: float, schedule: Schedule, rng: np.random.Generator
) -> Iterator[tuple[int, Matrix]]:
    """The number of rows seen, and θ, after each batch."""
    rows = len(objective.y)
    size = min(schedule.batch_size, rows)
    design, y = objective.design, objective.y
    if schedule.shuffle:
        order = np.arange(rows)
        rng.shuffle(order)
        design, y = design.with_rows(order), y[order]
    for start in range(0, rows, size):
        end = min(start + size, rows)
        batch = design.with_rows(slice(start, end))
        slopes = objective.loss.gradient(y[start:end], batch.scores(theta))
        gradient = batch.average(slopes) * (rows / (end - start))
        theta = _descend(objective, theta, gradient, rate * (end - start) / size)
        yield end, theta


def _descend(objective: Objective, theta: Matrix, gradient: Matrix, rate: float) -> Matrix:
    theta = theta - rate * gradient
    if objective.has_l1:
        theta = soft_threshold(theta, rate * objective.l1)
    return theta / (1 + rate * objective.l2) if objective.has_l2 else theta


class _Values:
    """Watches the loss. The answer is the best point seen, so it survives a divergence."""

    def __init__(self, first: float) -> None:
        self.first = self.best = self.latest = first
        self.last_rise = 0.0

    def note(self, trace: Trace, iteration: float, theta: Matrix, value: float) -> bool:
        """Record a point, and say whether the descent can go on."""
        trace.iterations = int(np.ceil(iteration))
        if value < np.inf:
            trace.add(iteration, theta, value)
        if value <= self.best:
            trace.theta, self.best = theta, value
        if value > self.latest + 1e-12:
            self.last_rise = iteration
        self.latest = value
        if not value <= _RUNAWAY * self.first:
            trace.outcome = "diverged"
        return trace.outcome != "diverged"
