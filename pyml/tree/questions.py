"""The questions that trees ask of a row. "Yes" leads left and "no" leads right.

x ≤ threshold?          for a number
x in this subset?       for a category; the threshold is NaN
is x known?             the threshold is inf, which every value is below
"""

from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Vector


class Questions(NamedTuple):
    feature: Indices
    threshold: Vector
    subsets: Labels  # (questions, bytes): a bit for each category's code, set if it goes left

    def lead_right(self, asked: Indices, values: Vector) -> Mask:
        """Put one question to each value. The caller decides where missing values go."""
        thresholds = self.threshold[asked]
        right = values > thresholds
        if self.subsets.shape[1]:
            at = (np.isnan(thresholds) & ~np.isnan(values)).nonzero()[0]
            byte, bit = np.divmod(values[at].astype(np.intp), 8)
            right[at] = (self.subsets[asked[at], byte] >> bit) & 1 == 0
        return right

    def left_codes(self, question: int) -> Indices:
        return np.unpackbits(self.subsets[question], bitorder="little").nonzero()[0]


def pack_subsets(question: Indices, codes: Indices, questions: int, categories: int) -> Labels:
    """The subsets in which each code goes left for its question."""
    # One more code than there are categories stands for those that training never saw.
    members = np.zeros((questions, categories and categories + 1), dtype=bool)
    members[question, codes] = True
    return np.packbits(members, axis=1, bitorder="little")
