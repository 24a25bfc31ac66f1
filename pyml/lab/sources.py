"""The rows that a scene refers to rather than spells out: an example's, or an opened table's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix
from pyml.lab.fields import Field
from pyml.lab.truths import Truth, truth_of
from pyml.model_selection import train_test_split

if TYPE_CHECKING:
    from pyml.lab.tables import Table

MOST_SHOWN = 5000  # more points than this hide the picture, and slow it down
FULL_SAMPLE = 300  # a smaller example gets the test rows of one this size, for a steady score
TEST_STREAM = 2**31  # added to the seed, which is smaller, for an example's test rows


@dataclass(frozen=True, eq=False)
class Source:
    X: Matrix
    y: Labels
    labelled: Mask  # rows with a target
    test: Mask
    ids: Indices  # how a scene's `removed` names each row
    fields: list[Field]
    classes: list[str]
    rows: int  # the data rows, which leave out an example's fresh test rows
    added: int = 0  # how many of the last rows a user added
    table: "Table | None" = None
    notices: list[str] = field(default_factory=list)
    truth: Truth | None = None  # what an example's rows are drawn from

    @cached_property
    def shown(self) -> Indices:
        """The rows that the stage draws: a sample if there are many, and all that were added."""
        own = len(self.X) - self.added
        if own <= MOST_SHOWN:
            return np.arange(len(self.X))
        sample = np.sort(np.random.default_rng(0).choice(own, MOST_SHOWN, replace=False))
        return np.concatenate([sample, np.arange(own, len(self.X))]).astype(np.intp)


def numbered_fields(count: int) -> list[Field]:
    return [Field("x")] if count == 1 else [Field(f"x{i + 1}") for i in range(count)]


def sample_example(data: dict[str, Any], test_share: float) -> Source:
    return sample_truth(truth_of(data), data["n"], data["seed"], test_share)


def sample_truth(distribution: Truth, n: int, seed: int, test_share: float = 0) -> Source:
    sample: Callable[..., tuple[Matrix, Labels]] = distribution.sample
    X, y = sample(n, random_state=seed)
    fresh = round(max(n, FULL_SAMPLE) * test_share / (1 - test_share))
    if fresh:
        X_test, y_test = sample(fresh, random_state=seed + TEST_STREAM)
        X, y = np.concatenate([X, X_test]), np.concatenate([y, y_test])
    classes = list(ascii_uppercase[: getattr(distribution, "n_classes", 0)])
    y = np.array(classes)[y] if classes else y
    ids = np.concatenate([np.arange(n), -1 - np.arange(fresh)])
    every = np.ones(len(ids), dtype=bool)
    return Source(
        X, y, every, ids < 0, ids, numbered_fields(X.shape[1]), classes, n, truth=distribution
    )


def hold_out(y: Labels, share: float, *, stratify: bool) -> Mask:
    """Which rows are for testing. None are, if the share is less than one row for each class."""
    test = np.zeros(len(y), dtype=bool)
    groups = len(np.unique(y)) if stratify else 1
    if len(y) and len(y) * min(share, 1 - share) >= groups:
        rows = np.arange(len(y))
        strata = y if stratify else None
        test[train_test_split(rows, test_size=share, stratify=strata, random_state=0)[1]] = True
    return test
