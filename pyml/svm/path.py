"""A fit replayed one move of the solver at a time.

    path = SolverPath(SVC(), X, y)
    path.objective            the dual's value after each move, which only rises
    path.model_at(10)         the model as it stood after ten moves

Move 0 is the start, where every β is 0. Most moves are SMO's, on one pair. The others move all the
free variables together.
"""

from functools import partial
from typing import Any

import numpy as np

from pyml.arrays import Data, Indices, Vector
from pyml.base import clone, is_classifier
from pyml.svm.gram import Gram
from pyml.svm.smo import Move, Solution, solution_at, solve


class SolverPath:
    """For an SVR, or an SVC on two classes. `slope` is the steepest that any pair has left."""

    def __init__(self, model: Any, X: Data, y: Data) -> None:
        self._template, self._X, self._y = clone(model), np.array(X), np.array(y)
        if is_classifier(model):
            if (classes := len(np.unique(self._y))) != 2:
                raise ValueError(f"y has {classes} classes but a path needs 2. Pass one pair.")
            self._template.set_params(probability=False)
        self._moves: list[Move] = []
        self._fit_by(partial(solve, on_move=self._moves.append))
        self.objective: Vector = np.array([move.objective for move in self._moves])
        self.slope: Vector = np.array([move.slope for move in self._moves])
        self._variables = np.concatenate([move.variables for move in self._moves])
        self._values = np.concatenate([move.values for move in self._moves])
        self._ends = np.cumsum([len(move.variables) for move in self._moves])

    def __len__(self) -> int:
        return len(self._moves)

    def rows_moved(self, move: int) -> Indices:
        """The rows whose β this move changed. In a pair, the first rose and the second fell."""
        return self._moves[move].variables % len(self._X)

    def model_at(self, move: int) -> Any:
        """A fitted model with the β that the solver had after this move."""
        end = self._ends[move]

        def replay(
            gram: Gram, targets: Vector, lower: Vector, upper: Vector, *_: float
        ) -> Solution:
            beta = np.zeros(len(targets))
            beta[self._variables[:end]] = self._values[:end]  # a variable's last value stays
            return solution_at(gram, targets, lower, upper, beta)

        return self._fit_by(replay)

    def _fit_by(self, solver: Any) -> Any:
        model = clone(self._template)
        model._solver = solver
        model.fit(self._X, self._y)
        del model._solver
        return model
