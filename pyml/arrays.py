"""Names for the kinds of array that pyml passes around. All numbers are float64."""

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
