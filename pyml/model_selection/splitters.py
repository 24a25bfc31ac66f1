"""Ways to divide the rows into training and test rows, several times over.

for train, test in KFold(5).split(X):
    model.fit(X[train], y[train]).score(X[test], y[test])
"""

from collections.abc import Iterable, Iterator
from dataclasses import field
from numbers import Integral
from typing import Annotated, Any

import numpy as np

from pyml.arrays import Data, Indices
from pyml.model_selection.holdout import (
    Size,
    Split,
    random_split,
    shuffler,
    split_sizes,
    stratified_split,
)
from pyml.model_selection.rows import row_count
from pyml.parameters import Count, Range, Seed, check_parameter, check_parameters, estimator
from pyml.validation import check_labels, count_rows

FoldCount = Annotated[int, Range(2)]


class _Splitter:
    def __post_init__(self) -> None:
        check_parameters(self)

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({settings})"


@estimator
class KFold(_Splitter):
    """Cut the rows into `n_splits` runs of nearly equal length, and hold each out in turn."""

    n_splits: FoldCount = field(default=5, kw_only=False)
    shuffle: bool = False
    random_state: Seed = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.random_state is not None and not self.shuffle:
            raise ValueError("random_state does nothing unless shuffle=True. Set that, or drop it.")

    def split(self, X: Data, y: Data = None, groups: Data = None) -> Iterator[Split]:
        rows = row_count(X, y)
        if self.n_splits > rows:
            raise ValueError(
                f"{self.n_splits} folds cannot be made from {count_rows(rows)} "
                f"(n_samples={rows}). Use fewer folds or add rows."
            )
        return _hold_out_each(self._fold_of_rows(rows, y), self.n_splits)

    def get_n_splits(self, X: Data = None, y: Data = None, groups: Data = None) -> int:
        return self.n_splits

    def _fold_of_rows(self, rows: int, y: Data) -> Indices:
        folds = self._deal(0, rows)
        if self.shuffle:
            folds[shuffler(self.random_state).permutation(rows)] = folds.copy()
        return folds

    def _deal(self, start: int, count: int) -> Indices:
        """Deal `count` rows round the folds like cards, after `start` others, and sort them."""
        return np.sort(np.arange(start, start + count) % self.n_splits)


class StratifiedKFold(KFold):
    """Folds that each hold nearly the same share of every class. A rare class is in only some."""

    def _fold_of_rows(self, rows: int, y: Data) -> Indices:
        codes = check_labels(y, rows)[1]
        by_class = np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
        rng = shuffler(self.random_state) if self.shuffle else None
        folds, dealt = np.empty(rows, dtype=np.intp), 0
        # In order of appearance, so that renaming the classes does not change the folds.
        for members in sorted(by_class, key=lambda members: members[0]):
            hand = self._deal(dealt, len(members))
            folds[members] = hand if rng is None else rng.permutation(hand)
            dealt += len(members)
        return folds


@estimator
class LeaveOneOut(_Splitter):
    """Hold out each row in turn."""

    def split(self, X: Data, y: Data = None, groups: Data = None) -> Iterator[Split]:
        rows = row_count(X, y)
        if rows < 2:
            raise ValueError("Leaving out the only row leaves none to train on. Add rows.")
        return _hold_out_each(np.arange(rows), rows)

    def get_n_splits(self, X: Data, y: Data = None, groups: Data = None) -> int:
        return row_count(X)


@estimator
class ShuffleSplit(_Splitter):
    """Independent random splits, whose test rows may overlap. By default a tenth is held out."""

    n_splits: Count = field(default=10, kw_only=False)
    test_size: Size = None
    train_size: Size = None
    random_state: Seed = None

    def split(self, X: Data, y: Data = None, groups: Data = None) -> Iterator[Split]:
        rows, rng = row_count(X, y), shuffler(self.random_state)
        return (random_split(rows, *self._sizes(rows), rng) for _ in range(self.n_splits))

    def get_n_splits(self, X: Data = None, y: Data = None, groups: Data = None) -> int:
        return self.n_splits

    def _sizes(self, rows: int) -> tuple[int, int]:
        return split_sizes(rows, self.train_size, self.test_size, default_test=0.1)


class StratifiedShuffleSplit(ShuffleSplit):
    """Independent random splits that keep each class's share on both sides."""

    def split(self, X: Data, y: Data = None, groups: Data = None) -> Iterator[Split]:
        rows, rng = row_count(X, y), shuffler(self.random_state)
        codes = check_labels(y, rows)[1]
        return (stratified_split(codes, *self._sizes(rows), rng) for _ in range(self.n_splits))


class _GivenSplits(_Splitter):
    def __init__(self, splits: Iterable[Any]) -> None:
        self.splits = [(_row_numbers(train), _row_numbers(test)) for train, test in splits]
        if not self.splits:
            raise ValueError("cv holds no splits. A generator can be used only once: pass a list.")

    def split(self, X: Data = None, y: Data = None, groups: Data = None) -> Iterator[Split]:
        return iter(self.splits)

    def get_n_splits(self, X: Data = None, y: Data = None, groups: Data = None) -> int:
        return len(self.splits)


def check_cv(cv: Any = 5, y: Data = None, *, classifier: bool = False) -> Any:
    """A splitter from a number of folds (stratified for a classifier), or from (train, test) pairs.

    A splitter, pyml's or scikit-learn's, is returned as it is. None means five folds.
    """
    if cv is None or isinstance(cv, Integral):
        check_parameter("cv", cv, FoldCount | None)
        return (StratifiedKFold if classifier else KFold)(5 if cv is None else int(cv))
    if not isinstance(cv, str):
        if hasattr(cv, "split"):
            return cv
        if isinstance(cv, Iterable):
            return _GivenSplits(cv)
    raise ValueError(
        f"cv is {cv!r} but must be a number of folds, a splitter such as KFold, "
        "or a list of (train, test) row numbers."
    )


def _hold_out_each(fold_of_rows: Indices, folds: int) -> Iterator[Split]:
    for fold in range(folds):
        held_out = fold_of_rows == fold
        yield np.flatnonzero(~held_out), np.flatnonzero(held_out)


def _row_numbers(rows: Data) -> Indices:
    given = np.asarray(rows)
    return np.flatnonzero(given) if given.dtype == bool else given.astype(np.intp)
