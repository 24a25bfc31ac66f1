"""Every split that one node of a fitted tree could have made, with its gain.

The grower scores these too, by the same sums and criterion, but keeps only the best.
"""

import copy
from typing import Any, NamedTuple

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.tree.categories import order_categories
from pyml.tree.columns import Columns, rank_columns
from pyml.tree.criteria import Criterion
from pyml.tree.cuts import SOME_WEIGHT, Scoring
from pyml.tree.histograms import running_sums
from pyml.tree.levels import Level
from pyml.tree.structure import Tree


class Candidates(NamedTuple):
    """One column's cuts. Rows that miss its value are left out, as they are with surrogates."""

    gains: Vector  # the fall in the node's impurity; NaN where a side would be too small
    thresholds: Vector  # for a number
    categories: Labels  # for a category: cut k parts the first k + 1 of these from the rest
    if_known: float  # the gain of asking whether the value is missing, or NaN

    @property
    def best(self) -> float:
        return float(np.fmax.reduce(self.gains, initial=self.if_known))


def rows_through(tree: Tree, X: Matrix, node: int) -> Indices:
    """The rows of an encoded X that pass through a node."""
    for rows, nodes in tree.walk(X, np.arange(len(X)), np.zeros(len(X), dtype=np.intp)):
        if (here := nodes == node).any():
            return np.asarray(rows[here])
    return np.zeros(0, dtype=np.intp)


def split_gains(
    model: Any, X: Data, y: Data, node: int = 0, sample_weight: Data = None
) -> list[Candidates]:
    """For each column, given a decision tree and its training data again."""
    X = model._encode(model._check_query(X))
    targets, weights, criterion = copy.copy(model)._read_task(y, sample_weight, len(X))
    rules = model._rules(int(np.count_nonzero(weights)), weights.sum())
    rows = rows_through(model.tree_, X, node)
    if not len(rows := rows[weights[rows] > 0]):
        raise ValueError(f"No row reaches node {node}. Pass the rows that the tree was fitted on.")
    counts = np.ones((1, len(rows)))
    statistics = np.concatenate([criterion.statistics(targets[rows], weights[rows]), counts])
    minimums = SOME_WEIGHT, (0, rules.min_weight_leaf), (-1, rules.min_samples_leaf)
    weight, entries = weights[rows].sum(), np.arange(len(rows))
    scoring = Scoring(lambda left, right: criterion.gain(left, right) / weight, minimums)
    level = Level(np.array([node]), 0 * entries, entries, entries, statistics)
    columns = rank_columns(X[rows], model._category_counts())
    return [
        _candidates(columns, column, level, scoring, criterion, model.categories_.get(column))
        for column in range(X.shape[1])
    ]


def _candidates(
    columns: Columns,
    column: int,
    level: Level,
    scoring: Scoring,
    criterion: Criterion,
    categories: Labels | None,
) -> Candidates:
    ranks = columns.ranks[column : column + 1]
    absent = ranks == columns.missing
    if_known = float(_gains(absent.astype(np.intp), level, scoring)[0]) if absent.any() else np.nan
    known, none = (~absent[0]).nonzero()[0], np.zeros(0)
    if not len(known):
        return Candidates(none, none, none, if_known)
    ranks, level = ranks[:, known], level.take(known)
    if categories is None:
        low = np.arange(ranks.max())
        thresholds = columns.thresholds(np.full(len(low), column), low, low + 1)
        return Candidates(_gains(ranks, level, scoring), thresholds, none, if_known)
    found = []
    for ordering in criterion.orderings(level.statistics):
        places = order_categories(columns, level, ranks, np.array([[column]]), ordering)
        codes = np.empty(places.max() + 1, dtype=np.intp)
        codes[places[0]] = columns.X[known, column]
        found.append(Candidates(_gains(places, level, scoring), none, categories[codes], if_known))
    return max(found, key=lambda each: np.fmax.reduce(each.gains, initial=-1))


@np.errstate(divide="ignore", invalid="ignore")
def _gains(ranks: Labels, level: Level, scoring: Scoring) -> Vector:
    """Of the cut after each rank but the last."""
    sums = running_sums(ranks, int(ranks.max()) + 1, level.groups)[:, 0, 0]
    gains = scoring.of(sums[:, :-1], sums[:, -1:] - sums[:, :-1])
    return np.where(gains == -np.inf, np.nan, gains)
