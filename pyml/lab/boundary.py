"""The line between the classes of an image, as short segments.

Wherever two neighbouring pixels differ in class, the line crosses between them, at the place
where the two classes' scores are equal. Each square of four pixels gets a vertex at the mean of
its crossings, and each crossing joins the vertices on its two sides:

    a   a   b           + a crossing
          o +           o the vertex of a square
    a + b   b

Unlike one contour for each class, this draws every border once and meets cleanly where three
classes do. The cost is two comparisons a pixel, and the rest is in the length of the line.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyml.arrays import Indices, Vector

# (pixels, classes) → each class's score at its pixel
Strength = Callable[[Indices, Indices], Vector]


def trace_boundary(codes: NDArray[Any], strength: Strength) -> NDArray[np.float32]:
    """Segments as rows (x₀, y₀, x₁, y₁). Pixel (i, j) has its centre at (j + ½, i + ½)."""
    width, flat = codes.shape[1], codes.ravel()
    beside = np.flatnonzero(flat[:-1] != flat[1:])
    beside = beside[beside % width != width - 1]
    above = np.flatnonzero(flat[:-width] != flat[width:])
    here = np.concatenate([beside, above])
    there = np.concatenate([beside + 1, above + width])
    sideways = np.arange(len(here)) < len(beside)

    step = _crossing(here, there, flat, strength)
    row, column = np.divmod(here, width)
    x = column + 0.5 + step * sideways
    y = row + 0.5 + step * ~sideways

    # Square (r, c) has pixel (r − 1, c − 1) at its first corner; those at the edge are halves.
    after = (row + 1) * (width + 1) + column + 1
    before = after - np.where(sideways, width + 1, 1)
    squares = np.concatenate([before, after])
    counts = np.bincount(squares)[squares]
    ends = [np.bincount(squares, np.tile(along, 2))[squares] / counts for along in (x, y)]
    return np.array(ends, dtype=np.float32).reshape(2, 2, -1).transpose(2, 1, 0).reshape(-1, 4)


def _crossing(here: Indices, there: Indices, codes: NDArray[Any], strength: Strength) -> Vector:
    """How far from here to there the lead changes hands; half way if the scores do not say."""
    ours, theirs = codes[here], codes[there]
    lead = strength(here, ours) - strength(here, theirs)
    lag = strength(there, theirs) - strength(there, ours)
    telling = (lead > 0) & (lag > 0)
    step = np.full(len(here), 0.5)
    np.divide(lead, lead + lag, out=step, where=telling)
    return step
