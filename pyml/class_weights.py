"""The `class_weight` parameter: how much more a mistake on one class costs than on another.

"balanced" gives class c the weight N / (K·N_c), so that each of the K classes weighs the same.
"""

from typing import Any, Literal, TypeAlias

import numpy as np

from pyml.arrays import Indices, Labels, Vector
from pyml.parameters import NonNegative, check_parameter

ClassWeight: TypeAlias = dict[Any, float] | Literal["balanced"] | None


def weigh_classes(
    class_weight: ClassWeight, classes: Labels, codes: Indices, weights: Vector
) -> Vector:
    """One weight for each class. N_c is the sum of the `weights` of the class's rows."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, str):
        totals = np.bincount(codes, weights, minlength=len(classes))
        each = totals.sum() / np.count_nonzero(totals)
        return np.asarray(each / np.where(totals > 0, totals, each))

    labels = classes.tolist()
    unknown = [label for label in class_weight if label not in labels]
    # A fold may lack a class. A spare label is a slip only if some class goes unnamed.
    if unknown and any(label not in class_weight for label in labels):
        raise ValueError(f"class_weight names {unknown[0]!r}, but the classes are {labels}.")
    for label, weight in class_weight.items():
        check_parameter(f"class_weight[{label!r}]", weight, NonNegative)
    by_class = np.array([class_weight.get(label, 1) for label in labels], dtype=np.float64)
    if not weights @ by_class[codes]:
        raise ValueError("class_weight makes every weight zero. Give some class a weight.")
    return by_class
