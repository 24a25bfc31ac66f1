"""The rows that a scene refers to rather than spells out: an example's, or an opened table's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix
from pyml.datasets import EXAMPLES
from pyml.model_selection import train_test_split
from pyml.validation import count_rows

if TYPE_CHECKING:
    from pyml.lab.tables import Table

MOST_CLASSES = 10
MOST_SHOWN = 5000  # more points than this hide the picture, and slow it down
FULL_SAMPLE = 300  # a smaller example gets the test rows of one this size, for a steady score
TEST_STREAM = 2**31  # added to the seed, which is smaller, for an example's test rows


@dataclass(frozen=True, eq=False)
class Source:
    X: Matrix
    y: Labels
    test: Mask
    ids: Indices  # how a scene's `removed` names each row
    rows: int  # the data rows, which leave out an example's fresh test rows
    classes: list[str]
    notices: list[str] = field(default_factory=list)

    @cached_property
    def shown(self) -> Indices:
        """The rows that the stage draws: those with a place on it, up to a limit."""
        placed = np.flatnonzero(~np.isnan(self.X[:, :2]).any(axis=1))
        if len(placed) <= MOST_SHOWN:
            return placed
        return np.sort(np.random.default_rng(0).choice(placed, MOST_SHOWN, replace=False))

    def for_stage(self) -> dict[str, Any]:
        X, y = self.X[self.shown], self.y[self.shown]
        if self.classes:
            order = np.argsort(self.classes)
            y = order[np.searchsorted(self.classes, y, sorter=order)]
        return {
            "ids": self.ids[self.shown].astype(np.int32),
            "first": X[:, 0].copy(),
            "second": X[:, 1].copy() if X.shape[1] > 1 else None,
            "targets": y.astype(np.float64),
            "test": self.test[self.shown].astype(np.uint8),
            "classes": self.classes,
            "count": self.rows,
        }


def read_source(
    task: str, data: dict[str, Any], test_share: float, table: "Table | None" = None
) -> Source:
    if table is not None:
        return _from_table(task, table, data["target"], data["features"], test_share)
    distribution = EXAMPLES[data["generator"]].distribution(data["noise"])
    n, seed = data["n"], data["seed"]
    sample: Callable[..., tuple[Matrix, Labels]] = distribution.sample
    X, y = sample(n, random_state=seed)
    fresh = round(max(n, FULL_SAMPLE) * test_share / (1 - test_share))
    if fresh:
        X_test, y_test = sample(fresh, random_state=seed + TEST_STREAM)
        X, y = np.concatenate([X, X_test]), np.concatenate([y, y_test])
    classes = list(ascii_uppercase[: getattr(distribution, "n_classes", 0)])
    ids = np.concatenate([np.arange(n), -1 - np.arange(fresh)])
    return Source(X, np.array(classes)[y] if classes else y, ids < 0, ids, n, classes)


def hold_out(y: Labels, share: float, *, stratify: bool) -> Mask:
    """Which rows are for testing. None are, if the share is less than one row for each class."""
    test = np.zeros(len(y), dtype=bool)
    groups = len(np.unique(y)) if stratify else 1
    if len(y) and len(y) * min(share, 1 - share) >= groups:
        rows = np.arange(len(y))
        strata = y if stratify else None
        test[train_test_split(rows, test_size=share, stratify=strata, random_state=0)[1]] = True
    return test


def _from_table(
    task: str, table: "Table", target: str, features: list[str], test_share: float
) -> Source:
    X = np.column_stack([_numbers(table, name) for name in features])
    classes: list[str] = []
    if task == "classification":
        classes, codes = table.column(target).as_classes()
        if len(classes) > MOST_CLASSES:
            raise ValueError(
                f'"{target}" has {len(classes):,} different values, and the stage shows at most '
                f"{MOST_CLASSES} classes. Choose another target."
            )
        ids = np.flatnonzero(codes >= 0)
        y = np.array(classes)[codes[ids]]
    else:
        ids = np.flatnonzero(~np.isnan(_numbers(table, target)))
        y = _numbers(table, target)[ids]

    notices = list(table.notices)
    if unlabelled := table.rows - len(ids):
        notices.append(f'Left out: {count_rows(unlabelled)} with no value for "{target}".')
    if len(ids) > MOST_SHOWN:
        notices.append(f"The model uses every row. The stage draws {MOST_SHOWN:,} of them.")
    test = hold_out(y, test_share, stratify=bool(classes))
    return Source(X[ids], y, test, ids, table.rows, classes, notices)


def _numbers(table: "Table", name: str) -> Matrix:
    numbers = table.column(name).numbers
    if numbers is None:
        raise ValueError(f'"{name}" does not hold numbers. Choose another column.')
    return numbers
