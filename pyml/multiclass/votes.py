"""One-vs-one: every pair of classes holds a contest, and the class with the most wins is chosen.

A class's score is its wins plus m / 3(|m| + 1), where m is the sum of its contests' scores. That
term lies within ±⅓, so it orders classes with equal wins and never outweighs a win.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from pyml.arrays import Indices, Matrix, Vector


def class_pairs(classes: int) -> list[tuple[int, int]]:
    """(0, 1), (0, 2), …, (1, 2), …: the order of the contests."""
    return list(combinations(range(classes), 2))


def rows_of_pairs(codes: Indices, classes: int) -> list[Indices]:
    """The rows that take part in each contest."""
    members = codes == np.arange(classes)[:, None]
    return [(members[a] | members[b]).nonzero()[0] for a, b in class_pairs(classes)]


def tally(contests: Iterable[Vector], classes: int, rows: int) -> Matrix:
    """Each class's score, (rows, classes). A contest's score is positive for its second class.

    Contests are taken one at a time, so that they need not all be in memory. Two classes have one
    contest, and the result is its score.
    """
    if classes == 2:
        (only,) = contests
        return only
    margins = np.zeros((classes, rows))
    # Each class starts with a win for every contest in which it is first, and may then lose it.
    wins = np.empty((classes, rows), dtype=np.min_scalar_type(classes))
    wins[:] = np.arange(classes)[::-1, None]
    for (first, second), scores in zip(class_pairs(classes), contests, strict=True):
        second_won = (scores > 0).view(np.uint8)
        wins[first] -= second_won
        wins[second] += second_won
        margins[first] -= scores
        margins[second] += scores
    for margin, won in zip(margins, wins, strict=True):
        margin /= 3 * (np.abs(margin) + 1)
        margin += won
    return margins.T


def leads(contests: Iterable[Vector], classes: int, rows: int) -> Matrix:
    """Each class's score in its worst contest, (rows, classes). Unlike wins, it has no jumps."""
    worst = np.full((classes, rows), np.inf)
    for (first, second), scores in zip(class_pairs(classes), contests, strict=True):
        np.minimum(worst[first], -scores, out=worst[first])
        np.minimum(worst[second], scores, out=worst[second])
    return worst.T
