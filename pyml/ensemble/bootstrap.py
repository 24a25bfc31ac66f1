"""Bootstrap samples, and the free validation that the rows they leave out provide.

A sample is kept as a count for each row, so it can serve as a vector of weights. Drawing n of n
rows with replacement misses a given row with probability (1 − 1/n)ⁿ ≈ 37%: the row is then
"out of bag" for that member of the ensemble.
"""

import warnings
from numbers import Integral

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.exceptions import DegenerateDataWarning
from pyml.validation import count_rows


def count_draws(wanted: float | None, available: int) -> int:
    """A number given as a count, as a share of those available, or as None for all of them."""
    if wanted is None:
        return available
    return int(wanted) if isinstance(wanted, Integral) else max(1, int(wanted * available))


def draw_counts(rng: np.random.Generator, members: int, draws: int, weights: Vector) -> Labels:
    """How often each member drew each row, (members, rows). A row's chance follows its weight."""
    rows = len(weights)
    if weights.min() == weights.max():
        drawn = rng.integers(rows, size=(members, draws), dtype=np.int32)
    else:
        drawn = rng.choice(rows, size=(members, draws), p=weights / weights.sum()).astype(np.int32)
    cells = drawn + rows * np.arange(members)[:, None]
    counts = np.bincount(cells.ravel(), minlength=members * rows).reshape(members, rows)
    return counts.astype(np.min_scalar_type(draws))


def rows_drawn(counts: Labels) -> Indices:
    """One member's sample as a list of rows, each as often as it was drawn."""
    return np.arange(len(counts)).repeat(counts.astype(np.intp))


class OutOfBag:
    """Each row's mean answer over the members that did not train on it."""

    def __init__(self, rows: int, outputs: int) -> None:
        self._sums = np.zeros((outputs, rows))
        self._members = np.zeros(rows, dtype=np.intp)

    def add(self, rows: Indices, answers: Matrix) -> None:
        """Note answers, (len(rows), outputs), for these rows. A row may come several times."""
        for total, column in zip(self._sums, answers.T, strict=True):
            total += np.bincount(rows, column, minlength=len(total))
        self._members += np.bincount(rows, minlength=len(self._members))

    def average(self) -> Matrix:
        """(rows, outputs), with NaN for a row that every member trained on."""
        if unseen := np.count_nonzero(self._members == 0):
            warnings.warn(
                f"Every member trained on {count_rows(unseen)}, which the out-of-bag score "
                "therefore leaves out. Raise n_estimators.",
                DegenerateDataWarning,
                stacklevel=3,
            )
        with np.errstate(invalid="ignore"):
            return np.asarray((self._sums / self._members).T)


def out_of_bag_score(answers: Matrix, targets: Labels, *, classify: bool) -> float:
    """Accuracy (`targets` are class codes) or R², over the rows that have an answer."""
    from pyml.metrics import accuracy_score, r2_score

    scored = ~np.isnan(answers[:, 0])
    if not scored.any():
        return np.nan
    if classify:
        return accuracy_score(targets[scored], answers[scored].round(12).argmax(axis=1))
    return r2_score(targets[scored], answers[scored, 0])
