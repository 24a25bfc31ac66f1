"""Why a hard margin could not be found.

Without a bound on β, the dual's objective rises towards 2/δ², where δ is the gap between the two
classes' convex hulls. If they overlap it rises for ever. The solver gives up when β is too large
for float64, which shows that δ is below about a millionth of the spread of the data.
"""

from typing import Any

import numpy as np

from pyml.arrays import Mask, Matrix
from pyml.svm.gram import Gram
from pyml.svm.kernels import Kernel, Linear, RadialBasis
from pyml.svm.smo import solve

_SOFTEN = "Use a finite C, such as C=1, which lets some points cross the margin."


def why_no_margin(kernel: Kernel, X: Matrix, second: Mask, names: list[Any]) -> str:
    start = f"A hard margin (C=inf) cannot be fitted: the classes {names[0]!r} and {names[1]!r}"
    if {*map(tuple, X[second].tolist())} & {*map(tuple, X[~second].tolist())}:
        return f"{start} overlap, with the same point in both. {_SOFTEN}"
    if isinstance(kernel, RadialBasis):  # which separates any distinct points, in exact arithmetic
        return f"{start} overlap too closely for gamma={kernel.gamma:.3g}. {_SOFTEN}"
    if not isinstance(kernel, Linear):
        return f"{start} overlap under this kernel, or its columns need scaling. {_SOFTEN}"
    if _separable_once_scaled(X, second):
        return (
            f"{start} can be separated, but by a margin too thin to compute beside the largest "
            "column. Scale the columns with StandardScaler."
        )
    return f"{start} overlap or touch, so no straight margin fits between them. {_SOFTEN}"


def _separable_once_scaled(X: Matrix, second: Mask) -> bool:
    spread = X.std(axis=0)
    gram = Gram(Linear(), (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1), megabytes=32)
    lower, upper = np.where(second, 0.0, -np.inf), np.where(second, np.inf, 0.0)
    solution = solve(gram, 2.0 * second - 1, lower, upper, tol=0.5, max_steps=5000 + 20 * len(X))
    return solution.finished and solution.precise
