"""Columns that give the target away.

Sort the training rows by one column. If the column tells nothing, neighbours differ in their
target as often as any two rows do. If they hardly ever differ, it is all but a copy of the target.
"""

import numpy as np

from pyml.lab.dataset import Dataset

MOST_ROWS = 2000
FEWEST_ROWS = 8
TELLING = 0.02  # neighbours' disagreement, as a share of what chance gives


def giveaways(data: Dataset) -> list[str]:
    """The names of such columns. A table's only feature is meant to tell, so it is never one."""
    (X, y), columns = data.training, data.columns("number", "date", "category")
    if len(data.fields) < 2 or len(y) < FEWEST_ROWS or not columns:
        return []
    # Shuffled, so that rows with equal values do not keep a file's order, which may be by class.
    rows = np.random.default_rng(0).permutation(len(y))[:MOST_ROWS]
    order = X[rows][:, columns].T.argsort(axis=1, kind="stable")  # (columns, rows)
    if data.classify:
        _, codes, counts = np.unique(y[rows], return_inverse=True, return_counts=True)
        # Even a perfect column changes class at each border between two classes.
        observed = np.count_nonzero(np.diff(codes[order]), axis=1) - (len(counts) - 1)
        by_chance = len(rows) - (counts**2).sum() / len(rows) - (len(counts) - 1)
    else:
        observed = (np.diff(y[rows][order]) ** 2).sum(axis=1)
        by_chance = len(rows) * y[rows].var()
    if data.classify and by_chance < FEWEST_ROWS / 4:
        return []
    return [data.fields[columns[i]].name for i in np.flatnonzero(observed < TELLING * by_chance)]


def leak_notices(data: Dataset) -> list[str]:
    names = [f'"{name}"' for name in giveaways(data)]
    if not names:
        return []
    which = names[0] if len(names) == 1 else f"Each of {', '.join(names[:3])}"
    return [
        f"{which} alone predicts the target almost perfectly. If it would not be known when you "
        "need a prediction, ignore it under Columns."
    ]
