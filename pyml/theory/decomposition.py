"""Bias and variance: why a model misses, on average over the samples that it could be given.

    E(f(x) − y)²  =  E(f̄(x) − f*(x))²  +  E(f(x) − f̄(x))²  +  E(y − f*(x))²
                          bias²               variance             noise

f is the fit to one sample, f̄ the mean of all such fits, and f* the truth. For a classifier f(x)
is the vector of probabilities, y is 1 for the class and 0 for the others, and each term is
halved. A model without probabilities counts as certain, which makes the total its error rate.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from pyml import progress
from pyml.arrays import Matrix
from pyml.base import clone
from pyml.parameters import Count, Range, Seed, check_parameter
from pyml.theory.decisions import Truth
from pyml.theory.risks import Population, population_of


class Decomposition(NamedTuple):
    squared_bias: float
    variance: float
    noise: float

    @property
    def total(self) -> float:
        return self.squared_bias + self.variance + self.noise


class Refits:
    """Running sums over fits to independent samples, so that no fit need be kept."""

    def __init__(self, population: Population) -> None:
        self.population = population
        self.count = 0
        self._misses = np.zeros(population.target.shape)
        self._squares = 0.0

    def add(self, model: Any) -> None:
        miss = self.population.estimate(model) - self.population.target
        self.count += 1
        self._misses += miss
        self._squares += self._mean_square(miss)

    def decomposition(self) -> Decomposition:
        """The mean of m fits still holds 1/m of the variance, which is not counted as bias."""
        if (m := self.count) < 2:
            raise ValueError(f"A variance needs at least 2 fits, not {m}. Add more.")
        error = self._squares / m
        spread = max(error - self._mean_square(self._misses / m), 0)
        variance = min(spread * m / (m - 1), error)
        return Decomposition(error - variance, variance, self.population.noise)

    def _mean_square(self, miss: Matrix) -> float:
        return self.population.scale * float((miss * miss).sum(axis=0) @ self.population.weights)


def bias_variance(
    model: Any, truth: Truth, n: int, *, repeats: int = 100, random_state: Seed = 0
) -> Decomposition:
    """Fit copies of the model to `repeats` fresh samples of n rows, and split their error."""
    check_parameter("n", n, Count)
    check_parameter("repeats", repeats, Annotated[int, Range(2)])
    random = np.random.default_rng(random_state)
    refits = Refits(population_of(truth, detail=128))
    for _ in progress.each(range(repeats)):
        refits.add(clone(model).fit(*truth.sample(n, random)))
    return refits.decomposition()
