"""The kinds of array that pyml passes around, and picking from them. All numbers are float64."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]  # 32 bits in the browser, so products of them overflow
Mask: TypeAlias = NDArray[np.bool_]
Labels: TypeAlias = NDArray[Any]

# What a caller hands in, before validation: nested lists, an array or a DataFrame.
Data: TypeAlias = Any


def pick(array: Labels, positions: Labels, axis: int) -> Labels:
    """The slices at these positions, which must exist, along one axis of a table.

    In the browser this is twice as fast as a plain `take`, and three times as fast as
    `array[:, positions]`. The speed comes from "wrap", which checks no bounds, so never pass
    positions that a user gave. For a flat array, `array[positions]` is fastest.

    A table that is not C-contiguous is copied whole at every call, however few the positions.
    """
    return array.take(positions, axis, mode="wrap")
