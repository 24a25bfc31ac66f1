"""The uniform numbers from which every sample is made, and their way to normal ones.

A distribution turns one row of uniform numbers into one row of data, and uses the same count of
them whatever its settings. So a larger sample begins with the smaller one, and a change of noise
moves the points instead of drawing them again.
"""

import numbers
from typing import TypeAlias

import numpy as np

from pyml.arrays import Matrix

Seed: TypeAlias = "int | np.random.RandomState | np.random.Generator | None"


def random_uniforms(n: int, columns: int, random_state: Seed) -> Matrix:
    """Independent numbers in [0, 1). NumPy promises never to change RandomState's stream."""
    if not isinstance(n, numbers.Integral) or n < 0:
        raise ValueError(f"n is {n!r} but must be a whole number of rows, 0 or more.")
    if not isinstance(random_state, np.random.RandomState | np.random.Generator):
        random_state = np.random.RandomState(random_state)
    return random_state.random((n, columns))


def even_uniforms(n: int, columns: int) -> Matrix:
    """Fixed points that fill the unit cube far more evenly than random ones, for integrals.

    The first column takes equal steps. The other d take steps of φ⁻¹, …, φ⁻ᵈ modulo 1, where
    φᵈ⁺¹ = φ + 1: the golden ratio when d is 1.
    """
    phi = 2.0
    for _ in range(64):
        phi = (1 + phi) ** (1 / columns)
    steps = np.append(1 / n, phi ** -np.arange(1.0, columns))
    return np.outer(np.arange(n) + 0.5, steps) % 1


def to_normals(uniforms: Matrix) -> Matrix:
    """Box–Muller: each pair of columns (u, v) becomes √(−2 log(1 − u)) · (cos 2πv, sin 2πv)."""
    radius = np.sqrt(-2 * np.log1p(-uniforms[:, 0::2]))
    angle = 2 * np.pi * uniforms[:, 1::2]
    normals = np.empty(uniforms.shape)
    normals[:, 0::2] = radius * np.cos(angle)
    normals[:, 1::2] = radius * np.sin(angle)
    return normals
