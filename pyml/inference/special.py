"""The incomplete beta and gamma functions, which the t, F and χ² distributions are made of.

Each is a leading factor times a continued fraction or a series. Each has two forms, one for
either side of the distribution's bulk, so that a small tail is never found as 1 minus the rest.
"""

import math
from collections.abc import Iterator
from itertools import count

_TINY = 1e-300
_CONVERGED = 1e-15


def log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def log_sigmoid(s: float) -> float:
    return min(s, 0) - math.log1p(math.exp(-abs(s)))


def log_beta_below(a: float, b: float, log_odds: float) -> float:
    """log I_x(a, b), given log(x / (1 − x)), which keeps the digits of both x and 1 − x."""
    if log_odds > math.log((a + 1) / (b + 1)):
        return math.log1p(-math.exp(_log_beta_tail(b, a, -log_odds)))
    return _log_beta_tail(a, b, log_odds)


def _log_beta_tail(a: float, b: float, log_odds: float) -> float:
    log_x, log_rest = log_sigmoid(log_odds), log_sigmoid(-log_odds)
    x = math.exp(log_x)

    def terms() -> Iterator[tuple[float, float]]:
        for m in count():
            n = a + 2 * m
            yield -(a + m) * (a + b + m) * x / (n * (n + 1)), 1
            yield (m + 1) * (b - m - 1) * x / ((n + 1) * (n + 2)), 1

    return a * log_x + b * log_rest - log_beta(a, b) - math.log(a * _fraction(1, terms()))


def gamma_above(a: float, x: float) -> float:
    """Q(a, x), the share of the gamma distribution of shape a that lies above x > 0."""
    leading = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x > a + 1:
        return leading / _fraction(x + 1 - a, ((n * (a - n), x + 2 * n + 1 - a) for n in count(1)))
    term = total = 1 / a
    while term > _CONVERGED * total:
        a += 1
        term *= x / a
        total += term
    return 1 - leading * total


def _fraction(start: float, terms: Iterator[tuple[float, float]]) -> float:
    """start + p₁/(q₁ + p₂/(q₂ + …)) for the pairs (p, q), from the front by Lentz's method."""
    value, upper, lower, settled = start, start, 0.0, 0
    while settled < 2:  # twice running, because large and small terms may alternate
        p, q = next(terms)
        upper, lower = q + p / upper or _TINY, 1 / (q + p * lower or _TINY)
        value *= upper * lower
        settled = 0 if abs(upper * lower - 1) > _CONVERGED else settled + 1
    return value
