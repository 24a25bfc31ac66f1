"""Permutation importance: how much a fitted model's score falls when one column is shuffled.

    importance of j = score(X, y) − score(X with column j shuffled, y)

Measure it on held-out rows. Columns that can stand in for each other may all look unimportant.
"""

from typing import Any

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Matrix
from pyml.composite import Bunch
from pyml.metrics.scorers import get_scorers, is_several
from pyml.parameters import Count, Seed, check_parameter
from pyml.validation import check_table

__all__ = ["permutation_importance"]


def permutation_importance(
    estimator: Any,
    X: Data,
    y: Data,
    *,
    scoring: Any = None,
    n_repeats: int = 5,
    random_state: Seed = None,
    sample_weight: Data = None,
    n_jobs: int | None = None,
) -> Bunch:
    """`importances`, (columns, repeats), with `importances_mean` and `importances_std`.

    Given several scores, it returns one such result for each, by name.
    """
    check_parameter("n_repeats", n_repeats, Count)
    check_parameter("random_state", random_state, Seed)
    scorers, rng = get_scorers(scoring), np.random.default_rng(random_state)
    weights = {} if sample_weight is None else {"sample_weight": sample_weight}
    original = X if hasattr(X, "iloc") else check_table(X)
    table, (rows, columns) = original.copy(), original.shape

    def scores() -> list[float]:
        return [scorer(estimator, table, y, **weights) for scorer in scorers.values()]

    shuffled = np.empty((len(scorers), columns, n_repeats))
    with progress.part(0, 0):
        intact = scores()
    for column in progress.each(range(columns)):
        for repeat in progress.each(range(n_repeats)):
            _copy_column(original, table, column, rng.permutation(rows))
            shuffled[:, column, repeat] = scores()
        _copy_column(original, table, column, np.arange(rows))
    results = Bunch(zip(scorers, map(_summarise, intact, shuffled), strict=True))
    return results if is_several(scoring) else Bunch(results["score"])


def _copy_column(source: Any, target: Any, column: int, order: Indices) -> None:
    if hasattr(source, "iloc"):
        target.isetitem(column, source.iloc[order, column].array)
    else:
        target[:, column] = source[order, column]


def _summarise(intact: float, shuffled: Matrix) -> Bunch:
    falls = intact - shuffled
    return Bunch(
        importances=falls, importances_mean=falls.mean(axis=1), importances_std=falls.std(axis=1)
    )
