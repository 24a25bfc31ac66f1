"""Sequential minimal optimisation (SMO), for the dual problem of every support vector machine:

    maximise  tᵀβ − ½ βᵀKβ     subject to  Σβᵢ = 0  and  lowerᵢ ≤ βᵢ ≤ upperᵢ

The machine is f(x) = Σ βᵢK(xᵢ, x) + b, and the gradient g = t − Kβ is what is left of each target.

Because of the sum, the smallest possible move raises one βᵢ and lowers one βⱼ by the same amount.
Along it the objective is a parabola with slope gᵢ − gⱼ and curvature Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ, so the best
step is their ratio, cut short at a bound. SMO takes the i with the largest gradient, and the j
whose parabola then rises highest. At the optimum no pair has a slope left, and b is the gradient
that the free variables (those strictly between their bounds) have in common.

Pairs find out quickly which variables are free, but zigzag towards their values, for millions of
steps if C is large. So runs of pair steps alternate with a move of all free variables at once.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyml import progress
from pyml.arrays import Indices, Vector
from pyml.svm.free_set import move_together
from pyml.svm.gram import Gram

_EPSILON = 2.0**-52
_STEPS_PER_RUN = 32
_MOST_MOVED_TOGETHER = 600
# Scores whose rounding error is above this share of the targets mean nothing.
_MOST_ROUNDING = 0.05


@dataclass
class Solution:
    beta: Vector
    intercept: float
    scores: Vector  # f at each training point
    squared_norm: float  # ‖w‖² = βᵀKβ
    rounding: float  # about how far rounding may have moved a score
    steps: int
    finished: bool  # False if it ran out of steps
    precise: bool  # False if β grew too large for float64; without bounds, it grows for ever


class Move(NamedTuple):
    variables: Indices
    values: Vector  # their β afterwards
    objective: float
    slope: float  # the steepest that any pair has left


def solve(
    gram: Gram,
    targets: Vector,
    lower: Vector,
    upper: Vector,
    tol: float,
    max_steps: int,
    on_move: Callable[[Move], None] | None = None,
) -> Solution:
    """Climb until no pair's slope is above `tol`. `on_move` is told the start and every move."""
    dual = _Dual(gram, targets, lower, upper)
    dual.on_move = on_move
    dual.announce([])
    finished, last_joint_move = False, 0
    while not finished and dual.steps < max_steps:
        enough = max(tol, dual.rounding())
        dual.move_pairs(min(_STEPS_PER_RUN, max_steps - dual.steps), enough)
        if dual.move_free_set(budget=dual.steps - last_joint_move + _STEPS_PER_RUN):
            last_joint_move = dual.steps
        finished = dual.steepest_slope() <= enough
        if dual.is_unbounded and not dual.is_precise():
            break
        # The number of steps is not known in advance. It is usually near the number of rows.
        progress.report(dual.steps / (dual.steps + len(targets)))
    return dual.solution(finished)


def solution_at(
    gram: Gram, targets: Vector, lower: Vector, upper: Vector, beta: Vector
) -> Solution:
    """The machine that this β amounts to, whether or not it is the best."""
    dual = _Dual(gram, targets, lower, upper)
    moved = beta.nonzero()[0]
    dual.assign(moved, beta[moved])
    return dual.solution(finished=True)


class _Dual:
    on_move: Callable[[Move], None] | None = None

    def __init__(self, gram: Gram, targets: Vector, lower: Vector, upper: Vector) -> None:
        self.gram, self.targets = gram, targets
        self.target_size = float(np.abs(targets).max())
        # A β this large leaves the scores no correct digit, so it can stand in for ∞.
        ceiling = self.target_size / (_EPSILON * gram.scale)
        self.lower, self.upper = np.maximum(lower, -ceiling), np.minimum(upper, ceiling)
        self.is_unbounded = upper.max() > ceiling
        self.beta = np.zeros(len(targets))
        self.gradient = targets.copy()
        self.steps = 0
        self._mark_bounds()

    def _mark_bounds(self, hair: float = 0.0) -> None:
        """0 where a variable has room, −∞ where not: adding these hides it from argmax."""
        self.may_rise = np.where(self.beta < self.upper - hair, 0.0, -np.inf)
        self.may_fall = np.where(self.beta > self.lower + hair, 0.0, -np.inf)

    def move_pairs(self, most_steps: int, tol: float) -> None:
        gradient, row, diagonal = self.gradient, self.gram.row, self.gram.diagonal
        half_diagonal, flattest = diagonal / 2, 1e-14 * self.gram.scale
        for _ in range(most_steps):
            rising = gradient + self.may_rise
            i = int(rising.argmax())
            slopes = self.may_fall - gradient
            slopes += rising.item(i)

            row_i = row(i)
            half_curvatures = half_diagonal - row_i
            half_curvatures += half_diagonal.item(i)
            np.maximum(half_curvatures, flattest, out=half_curvatures)
            # A parabola rises by slope² / (2·curvature). The root of that keeps the slope's sign.
            j = int((slopes / np.sqrt(half_curvatures)).argmax())
            slope = slopes.item(j)
            if slope <= tol and slopes.max() <= tol:
                return

            step = self._transfer(i, j, slope / (2 * half_curvatures.item(j)))
            change = row_i - row(j)
            change *= step
            gradient -= change
            self.steps += 1
            if self.on_move:
                self.announce([i, j])

    def _transfer(self, i: int, j: int, wanted: float) -> float:
        """Raise βᵢ and lower βⱼ by as much of `wanted` as their bounds allow."""
        beta_i, beta_j = self.beta.item(i), self.beta.item(j)
        top, bottom = self.upper.item(i), self.lower.item(j)
        step: float = min(wanted, top - beta_i, beta_j - bottom)
        self.beta[i], self.may_rise[i] = (
            (beta_i + step, 0.0) if step < top - beta_i else (top, -math.inf)
        )
        self.beta[j], self.may_fall[j] = (
            (beta_j - step, 0.0) if step < beta_j - bottom else (bottom, -math.inf)
        )
        self.may_fall[i] = self.may_rise[j] = 0.0
        return step

    def move_free_set(self, budget: int) -> bool:
        """Move the free variables together, unless that costs more than `budget` pair steps."""
        free = (self.may_rise + self.may_fall == 0).nonzero()[0]
        count = min(len(free), _MOST_MOVED_TOGETHER)
        if count < 2 or count**3 > 5 * budget * (len(self.beta) + 1500):
            return False
        if count < len(free):  # those at the two ends are the furthest from agreeing
            by_gradient = free[self.gradient[free].argsort(kind="stable")]
            free = np.concatenate((by_gradient[: count // 2], by_gradient[-(count // 2) :]))
        K = np.array([self.gram.row(i)[free] for i in free.tolist()])
        before = self.beta[free]
        after = move_together(K, self.gradient[free], before, self.lower[free], self.upper[free])
        self.assign(free, after)
        if self.on_move and (after != before).any():
            self.announce(free.tolist())
        return True

    def assign(self, variables: Indices, values: Vector) -> None:
        changes = values - self.beta[variables]
        self.beta[variables] = values
        for i, change in zip(variables.tolist(), changes.tolist(), strict=True):
            self.gradient -= change * self.gram.row(i)
        self._mark_bounds()

    def announce(self, variables: list[int]) -> None:
        if self.on_move:
            moved = np.array(variables, dtype=np.intp)
            objective = float(self.beta @ (self.targets + self.gradient)) / 2
            self.on_move(Move(moved, self.beta[moved], objective, self.steepest_slope()))

    def _intercept_range(self) -> tuple[float, float]:
        """At the optimum b is at least the first of these and at most the second."""
        return (self.gradient + self.may_rise).max(), (self.gradient - self.may_fall).min()

    def steepest_slope(self) -> float:
        at_least, at_most = self._intercept_range()
        return float(at_least - at_most)

    def rounding(self) -> float:
        return _EPSILON * (self.gram.scale * float(np.abs(self.beta).sum()) + self.target_size)

    def is_precise(self) -> bool:
        return self.rounding() <= _MOST_ROUNDING * self.target_size

    def solution(self, finished: bool) -> Solution:
        hair = 1e-13 * float(np.abs(self.beta).max())  # this near to a bound is on it
        self.beta[np.abs(self.beta) <= hair] = 0.0
        self._mark_bounds(hair)
        ends = [float(end) for end in self._intercept_range() if math.isfinite(end)]
        intercept = sum(ends) / max(len(ends), 1)
        sums = self.targets - self.gradient  # Kβ
        return Solution(
            beta=self.beta,
            intercept=intercept,
            scores=sums + intercept,
            squared_norm=max(float(self.beta @ sums), 0.0),
            rounding=self.rounding(),
            steps=self.steps,
            finished=finished,
            precise=self.is_precise(),
        )
