"""Judging a forest or a bagged ensemble by its members' separate answers.

`answers` is what `member_answers` gives, (members, rows, outputs). `fair`, (members, rows), says
which rows may judge each member: `bootstrap_counts_ == 0` for training rows, all for new ones.
"""

import numpy as np

from pyml.arrays import Labels, Mask, Matrix, Vector
from pyml.tree.criteria import Criterion, Gini, Variance


def staged_errors(answers: Matrix, fair: Mask, targets: Labels, *, classify: bool) -> Vector:
    """The error of the mean of the first 1, 2, … members: misclassified share, or mean square.

    Each row is answered by the members that it may judge, and left out while there are none.
    """
    voters = fair.cumsum(axis=0)
    means = (answers * fair[..., None]).cumsum(axis=0) / np.maximum(voters, 1)[..., None]
    return _mean_errors(means.round(12) if classify else means, voters > 0, targets, classify)


def member_errors(answers: Matrix, fair: Mask, targets: Labels, *, classify: bool) -> Vector:
    """Each member's error on its own."""
    return _mean_errors(answers, fair, targets, classify)


def error_correlations(answers: Matrix, fair: Mask, targets: Labels, *, classify: bool) -> Matrix:
    """How alike each two members' misses are, over the rows that may judge both; NaN if unknown.

    A miss is the residual, or the probability that is given to the wrong classes.
    """
    if classify:
        misses = 1 - answers[:, np.arange(len(targets)), targets] * (targets >= 0)
    else:
        misses = targets - answers[..., 0]
    counted, misses = fair.astype(np.float64), misses * fair
    with np.errstate(divide="ignore", invalid="ignore"):
        rows = counted @ counted.T
        means, squares = misses @ counted.T / rows, (misses * misses) @ counted.T / rows
        variances = squares - means * means
        spreads = np.sqrt(np.where(variances > 1e-12 * squares, variances, np.nan))
        return np.asarray((misses @ misses.T / rows - means * means.T) / (spreads * spreads.T))


def mean_correlation(correlations: Matrix) -> float:
    """ρ: the mean over the pairs of different members that have a correlation, or NaN."""
    pairs = correlations[np.triu_indices(len(correlations), 1)]
    pairs = pairs[np.isfinite(pairs)]
    return float(pairs.mean()) if len(pairs) else np.nan


def variance_left(correlation: float, members: Labels) -> Vector:
    """The variance of the mean of so many members, as a share of one member's."""
    return np.asarray(correlation + (1 - correlation) / members)


def _mean_errors(answers: Matrix, counted: Mask, targets: Labels, classify: bool) -> Vector:
    members, _, outputs = answers.shape
    criterion: Criterion = Gini(outputs) if classify else Variance()
    errors = criterion.errors(answers.reshape(-1, outputs), np.tile(targets, members))
    with np.errstate(invalid="ignore"):
        return np.asarray((errors.reshape(members, -1) * counted).sum(axis=1) / counted.sum(axis=1))
