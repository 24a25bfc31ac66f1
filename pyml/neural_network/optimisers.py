"""Rules that turn a mini-batch's gradient g into a step, with learning rate η.

Momentum    v ← μv − ηg; the step is v, or with Nesterov's look-ahead μv − ηg
Adam        m and s are running means of g and g²; the step is −η·m / (√s + ε)
"""

import math
from dataclasses import dataclass

import numpy as np

from pyml.arrays import Vector


@dataclass
class Momentum:
    momentum: float
    nesterov: bool
    velocity: Vector | float = 0.0

    def step(self, gradient: Vector, rate: float) -> Vector:
        push = rate * gradient
        self.velocity = velocity = self.momentum * self.velocity - push
        return self.momentum * velocity - push if self.nesterov else velocity


@dataclass
class Adam:
    beta_1: float
    beta_2: float
    epsilon: float
    mean: Vector | float = 0.0
    mean_square: Vector | float = 0.0
    steps: int = 0

    def step(self, gradient: Vector, rate: float) -> Vector:
        self.steps += 1
        self.mean = self.beta_1 * self.mean + (1 - self.beta_1) * gradient
        self.mean_square = self.beta_2 * self.mean_square + (1 - self.beta_2) * gradient**2
        # Both means start from zero, which this corrects for.
        rate *= math.sqrt(1 - self.beta_2**self.steps) / (1 - self.beta_1**self.steps)
        return -rate * self.mean / (np.sqrt(self.mean_square) + self.epsilon)
