"""The points that a solver passed through, and how it ended."""

from typing import Literal, TypeAlias

from pyml.arrays import Matrix

Outcome: TypeAlias = Literal["converged", "unfinished", "diverged"]

_MOST_POINTS = 2048
_MOST_CELLS = 1 << 21


class Trace:
    """Keeps every point until there are too many, then every second one, and so on.

    The first and the latest are always kept. `theta` is the answer.
    """

    def __init__(self, start: Matrix, value: float) -> None:
        self.points = [(0.0, start, value)]  # (iteration, θ, f(θ))
        self.theta = start
        self.iterations = 0
        self.outcome: Outcome = "unfinished"
        self._room = max(4, min(_MOST_POINTS, _MOST_CELLS // start.size))
        self._added, self._stride = 0, 1

    def add(self, iteration: float, theta: Matrix, value: float) -> None:
        if self._added % self._stride:
            self.points.pop()  # it was there only as the latest
        elif len(self.points) > self._room and self._added % (2 * self._stride) == 0:
            self.points = self.points[::2]
            self._stride *= 2
        self._added += 1
        self.points.append((iteration, theta, value))
