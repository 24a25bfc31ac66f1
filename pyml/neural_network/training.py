"""How a network is trained: the settings, the loop over mini-batches, and when to stop."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple, TypeAlias

import numpy as np

from pyml import lbfgs, progress
from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.base import BaseEstimator
from pyml.neural_network.network import Network
from pyml.neural_network.optimisers import Adam, Momentum
from pyml.parameters import Count, NonNegative, Positive, Proportion, Range, estimator

Decay: TypeAlias = Annotated[float, Range(0, 1)]


class Examples(NamedTuple):
    X: Matrix
    y: Labels
    weights: Vector

    def take(self, rows: Indices | slice) -> "Examples":
        return Examples(self.X[rows], self.y[rows], self.weights[rows])


@dataclass
class History:
    losses: list[float] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)  # on the validation rows
    outcome: Literal["converged", "unfinished", "diverged"] = "unfinished"


@estimator
class Trainer(BaseEstimator):
    solver: Literal["adam", "sgd", "lbfgs"] = "adam"
    batch_size: Literal["auto"] | Count = "auto"
    learning_rate: Literal["constant", "invscaling", "adaptive"] = "constant"
    learning_rate_init: Positive = 0.001
    power_t: NonNegative = 0.5
    max_iter: Count = 200
    shuffle: bool = True
    tol: NonNegative = 1e-4
    n_iter_no_change: Count = 10
    momentum: Proportion = 0.9
    nesterovs_momentum: bool = True
    beta_1: Decay = 0.9
    beta_2: Decay = 0.999
    epsilon: Positive = 1e-8

    def _train_on_all_rows(
        self, network: Network, examples: Examples, watch: Callable[[], None]
    ) -> History:
        def objective(theta: Vector) -> tuple[float, Vector]:
            network.theta[:] = theta
            return network.evaluate(*examples)

        def visit(theta: Vector) -> None:
            network.theta[:] = theta
            watch()

        theta, losses, done = lbfgs.minimise(
            objective, network.theta.copy(), self.max_iter, self.tol, visit
        )
        network.theta[:] = theta
        return History(losses, outcome="converged" if done else "unfinished")

    def _train_in_batches(
        self,
        network: Network,
        examples: Examples,
        rng: np.random.Generator,
        validate: Callable[[], float] | None,
        watch: Callable[[], None],
    ) -> History:
        """Stop when the validation score, or else the loss, has stopped getting better."""
        optimiser, history = self._optimiser(), History()
        start, first_loss = network.theta.copy(), network.evaluate(*examples)[0]
        best, best_theta, stalled, rate = -math.inf, start, 0, self.learning_rate_init
        schedule = self.learning_rate if self.solver == "sgd" else "constant"
        for epoch in range(1, self.max_iter + 1):
            shuffled = examples.take(rng.permutation(len(examples.y))) if self.shuffle else examples
            loss = self._epoch(network, shuffled, optimiser, rate)
            if not (loss <= 1e12 * (first_loss + 1) and np.abs(network.theta).max() < 1e30):
                network.theta[:] = start
                history.losses += [loss] if math.isfinite(loss) else []
                history.outcome = "diverged"
                return history
            history.losses.append(loss)
            watch()
            if validate:
                history.scores.append(validate())
            merit = history.scores[-1] if validate else -loss
            stalled = stalled + 1 if merit < best + self.tol else 0
            if merit > best:
                best, best_theta = merit, network.theta.copy()
            if schedule == "invscaling":
                rate = self.learning_rate_init / (epoch * len(examples.y) + 1) ** self.power_t
            if stalled > self.n_iter_no_change:
                if schedule != "adaptive" or rate <= 1e-6:
                    history.outcome = "converged"
                    break
                rate, stalled = rate / 5, 0
            progress.report(epoch / self.max_iter)
        if validate:
            network.theta[:] = best_theta
        elif loss > 2 * first_loss + self.tol:
            history.outcome = "diverged"
        return history

    def _optimiser(self) -> Adam | Momentum:
        if self.solver == "adam":
            return Adam(self.beta_1, self.beta_2, self.epsilon)
        return Momentum(self.momentum, self.nesterovs_momentum)

    def _epoch(
        self, network: Network, examples: Examples, optimiser: Adam | Momentum, rate: float
    ) -> float:
        """One pass over the rows. It gives the mean of the batches' objectives."""
        size = 200 if self.batch_size == "auto" else self.batch_size
        total = 0.0
        for start in range(0, len(examples.y), size):
            batch = examples.take(slice(start, start + size))
            value, gradient = network.evaluate(*batch)
            network.theta += optimiser.step(gradient, rate)
            total += value * len(batch.y)
        return total / len(examples.y)
