"""The normal, t, F and χ² distributions: upper tails (`_sf`) and their inverses (`_isf`).

    P(F > f)   = I_x(ν₂/2, ν₁/2),   x = ν₂ / (ν₂ + ν₁f)        t² is F with ν₁ = 1
    P(χ² > x)  = Q(ν/2, x/2)

Each takes a number or an array, and keeps its relative accuracy however small the tail is.
"""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from pyml.arrays import Data
from pyml.inference.special import gamma_above, log_beta, log_beta_below, log_sigmoid
from pyml.parameters import Positive, check_parameter

_MOST_STEPS = 50


def _elementwise(function: Callable[..., float]) -> Callable[..., Any]:
    """Apply a function of one number, and of degrees of freedom, to an array. NaN stays NaN."""

    @wraps(function)
    def apply(values: Data, *df: float) -> Any:
        for freedom in df:
            check_parameter("df", freedom, Positive)
        array = np.asarray(values, dtype=np.float64)
        results = [x if math.isnan(x) else function(x, *df) for x in array.ravel().tolist()]
        return np.reshape(results, array.shape)[()]

    return apply


def normal_sf(z: Data) -> Any:
    scaled = np.asarray(z, dtype=np.float64) / math.sqrt(2)
    tails = np.fromiter(map(math.erfc, scaled.ravel().tolist()), np.float64)
    return 0.5 * tails.reshape(scaled.shape)[()]


def normal_isf(p: Data) -> Any:
    """Newton's method on the logarithm of the tail, from a start that is just too far out."""
    p = _check_tails(p)
    tail = np.maximum(np.minimum(p, 1 - p), 1e-310)
    z = np.sqrt(-2 * np.log(2 * tail))
    for _ in range(_MOST_STEPS):
        beyond = normal_sf(z)
        step = np.log(beyond / tail) * beyond / np.exp(-z * z / 2) * math.sqrt(2 * math.pi)
        z = z + step
        if not (np.abs(step) > 1e-9).any():
            break
    return np.copysign(np.where((p == 0) | (p == 1), np.inf, z), 0.5 - p)[()]


@_elementwise
def t_sf(t: float, df: float) -> float:
    tail = math.exp(_log_t_tail(math.log(abs(t)), df)) if t else 0.5
    return tail if t > 0 else 1 - tail


@_elementwise
def t_isf(p: float, df: float) -> float:
    """Newton's method on log tail against log t, which is nearly straight in a heavy tail."""
    z, tail = float(normal_isf(p)), min(p, 1 - p)
    if z == 0 or math.isinf(z):
        return z
    log_t = math.log(abs(z))
    for _ in range(_MOST_STEPS):
        log_tail = _log_t_tail(log_t, df)
        log_density = (df + 1) / 2 * log_sigmoid(math.log(df) - 2 * log_t)
        log_density -= log_beta(df / 2, 0.5) + math.log(df) / 2
        step = (log_tail - math.log(tail)) * math.exp(log_tail - log_density - log_t)
        log_t += step
        if abs(step) < 1e-8:
            break
    return math.copysign(math.exp(log_t) if log_t < 709 else math.inf, z)


@_elementwise
def f_sf(f: float, df1: float, df2: float) -> float:
    if f <= 0:
        return 1.0
    return math.exp(log_beta_below(df2 / 2, df1 / 2, math.log(df2 / df1) - math.log(f)))


@_elementwise
def chi2_sf(x: float, df: float) -> float:
    if x / 2 <= 0:
        return 1.0
    return gamma_above(df / 2, x / 2) if x < math.inf else 0.0


def _log_t_tail(log_t: float, df: float) -> float:
    return log_beta_below(df / 2, 0.5, math.log(df) - 2 * log_t) - math.log(2)


def _check_tails(p: Data) -> Any:
    tails = np.asarray(p, dtype=np.float64)
    if len(outside := tails[(tails < 0) | (tails > 1)]):
        raise ValueError(f"p is {outside[0]:g} but must be a probability, from 0 to 1.")
    return tails
