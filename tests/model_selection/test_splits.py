import numpy as np
import pytest

from pyml.model_selection import (
    KFold,
    LeaveOneOut,
    StratifiedKFold,
    check_cv,
    train_test_split,
)
from pyml.sparse import SparseMatrix


def test_a_seed_gives_the_same_rows_on_every_platform():
    # The rows are those that scikit-learn 1.9 gives.
    assert train_test_split(range(10), random_state=0) == [[9, 1, 6, 7, 3, 0, 5], [2, 8, 4]]
    assert train_test_split(range(10), random_state=0, stratify=list("aaaaabbbbb")) == [
        [5, 6, 9, 2, 1, 8, 4],
        [0, 3, 7],
    ]


@pytest.mark.parametrize("seed", range(30))
def test_a_stratified_split_trains_every_class_and_keeps_the_shares(seed):
    rng = np.random.default_rng(seed)
    counts = np.array([1, 1, rng.integers(1, 4), rng.integers(20, 60), rng.integers(20, 60)])
    y = rng.permutation(np.repeat(np.arange(5), counts.astype(np.intp)))
    share = rng.uniform(0.1, 0.8)
    train, test = train_test_split(
        np.arange(len(y)), test_size=share, stratify=y, random_state=seed
    )
    assert sorted([*train, *test]) == list(range(len(y)))
    assert len(test) == np.ceil(share * len(y))
    assert set(y[train]) == set(y)
    assert abs(np.bincount(y[test], minlength=5) - share * counts).max() < 4


def test_a_split_copes_when_every_class_has_one_row():
    train, test = train_test_split(list("abcd"), stratify=list("abcd"), random_state=0)
    assert (len(test), sorted(train + test)) == (1, list("abcd"))


def test_lists_and_sparse_tables_keep_their_type_and_stay_aligned():
    X = SparseMatrix.from_dense(np.diag([1.0, 2, 3, 4]))
    X_train, _, y_train, _ = train_test_split(X, [1, 2, 3, 4], random_state=1)
    assert X_train.data.tolist() == y_train


@pytest.mark.parametrize("seed", range(10))
def test_stratified_folds_differ_by_at_most_one_row_of_any_class(seed):
    y = np.random.default_rng(seed).permutation([0] + [1] * 3 + [2] * (10 + seed))
    splits = list(StratifiedKFold(4, shuffle=True, random_state=seed).split(y, y))
    counts = np.array([np.bincount(y[test], minlength=3) for _, test in splits])
    assert np.ptp(counts, axis=0).max() == 1
    assert np.ptp(counts.sum(axis=1)) <= 1
    assert sorted(row for _, test in splits for row in test) == list(range(len(y)))
    assert all(sorted([*train, *test]) == list(range(len(y))) for train, test in splits)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: train_test_split([1]), "1 row cannot be split"),
        (lambda: train_test_split([]), "no rows"),
        (lambda: train_test_split([1, 2], [1]), "same length"),
        (lambda: train_test_split([1, 2], 0.5), "0.5 has no rows"),
        (lambda: train_test_split([1, 2], test_size=1.0), "test_size is 1.0"),
        (lambda: train_test_split(range(4), test_size=2, train_size=3), "cannot be split"),
        (lambda: train_test_split([1, 2], stratify=[0, 1], shuffle=False), "needs shuffle"),
        (lambda: KFold(1), "n_splits is 1"),
        (lambda: KFold(random_state=0), "unless shuffle=True"),
        (lambda: KFold(5).split([1, 2]), "5 folds cannot be made from 2 rows"),
        (lambda: LeaveOneOut().split([1]), "only row"),
        (lambda: check_cv("five"), "number of folds"),
        (lambda: check_cv(iter([])), "no splits"),
    ],
)
def test_an_impossible_split_gets_a_sentence(call, message):
    with pytest.raises(ValueError, match=message):
        call()
