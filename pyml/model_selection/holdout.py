"""Hold some rows out at random, to be scored on.

A seed must give the same rows for ever, because shared links hold one. So the shuffling is done
by `np.random.RandomState`, whose stream NumPy has frozen.
"""

import math
from numbers import Integral
from typing import Annotated, Any, TypeAlias

import numpy as np

from pyml.arrays import Data, Indices
from pyml.model_selection.rows import row_count, take_rows
from pyml.parameters import Count, Range, Seed, check_parameter
from pyml.validation import check_labels, count_rows

Size: TypeAlias = Count | Annotated[float, Range(0, 1, "()")] | None
Shuffler: TypeAlias = np.random.RandomState | np.random.Generator
Split: TypeAlias = tuple[Indices, Indices]


def train_test_split(
    *arrays: Data,
    test_size: Size = None,
    train_size: Size = None,
    random_state: Seed = None,
    shuffle: bool = True,
    stratify: Data = None,
) -> list[Any]:
    """The training and the test rows of each array: `X_train, X_test, y_train, y_test`.

    A size is a number of rows or a share of them; by default a quarter is held out. With
    `stratify=y` each class keeps its share on both sides, and trains on at least one row.
    """
    check_parameter("shuffle", shuffle, bool)
    rows = row_count(*arrays)
    n_train, n_test = split_sizes(rows, train_size, test_size, default_test=0.25)
    if stratify is not None:
        if not shuffle:
            raise ValueError("A stratified split needs shuffle=True. Drop one of the two.")
        codes = check_labels(stratify, rows)[1]
        sides = stratified_split(codes, n_train, n_test, shuffler(random_state))
    elif shuffle:
        sides = random_split(rows, n_train, n_test, shuffler(random_state))
    else:
        sides = np.arange(n_train), np.arange(n_train, n_train + n_test)
    return [take_rows(array, side) for array in arrays for side in sides]


def shuffler(random_state: Seed) -> Shuffler:
    check_parameter("random_state", random_state, Seed)
    if isinstance(random_state, Shuffler):
        return random_state
    return np.random.RandomState(random_state)


def split_sizes(rows: int, train: Size, test: Size, default_test: float) -> tuple[int, int]:
    """How many rows train and how many test. A test share is rounded up, a training share down."""
    check_parameter("train_size", train, Size)
    check_parameter("test_size", test, Size)
    if train is None and test is None:
        test = default_test
    n_test = int(test) if isinstance(test, Integral) else math.ceil((test or 0) * rows)
    n_train = int(train) if isinstance(train, Integral) else math.floor((train or 0) * rows)
    if train is None:
        n_train = rows - n_test
    elif test is None:
        n_test = rows - n_train
    if min(n_train, n_test) < 1 or n_train + n_test > rows:
        raise ValueError(
            f"{count_rows(rows)} cannot be split with train_size={train} and test_size={test}: "
            "each side needs at least one row of its own. Change the sizes or add rows."
        )
    return n_train, n_test


def random_split(rows: int, n_train: int, n_test: int, rng: Shuffler) -> Split:
    order = rng.permutation(rows).astype(np.intp, copy=False)
    return order[n_test : n_test + n_train], order[:n_test]


def stratified_split(codes: Indices, n_train: int, n_test: int, rng: Shuffler) -> Split:
    counts = np.bincount(codes)
    training = _apportion(counts, n_train, rng)
    # A class that never trains can never be predicted, so it borrows from the largest.
    for absent in np.flatnonzero(training == 0):
        if training.max() > 1:
            training[training.argmax()] -= 1
            training[absent] = 1
    testing = _apportion(counts - training, n_test, rng)
    by_class = np.split(codes.argsort(kind="stable"), counts.cumsum()[:-1])
    train, test = [], []
    for members, first, second in zip(by_class, training, testing, strict=True):
        shuffled = rng.permutation(members)
        train.append(shuffled[:first])
        test.append(shuffled[first : first + second])
    return rng.permutation(np.concatenate(train)), rng.permutation(np.concatenate(test))


def _apportion(counts: Indices, total: int, rng: Shuffler) -> Indices:
    """Share `total` out in proportion to `counts`. The largest remainders round up; ties by lot."""
    exact = counts / counts.sum() * total
    given: Indices = exact.astype(np.intp)
    remainders = exact - given
    while (left := total - given.sum()) > 0:
        tied = np.flatnonzero(remainders == remainders.max())
        given[rng.permutation(tied)[:left]] += 1
        remainders[tied] = -1
    return given
