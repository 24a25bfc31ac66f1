"""Surrogate splits: where a row lacks the value that a node asks for, ask about another column.

A surrogate is the split on another column that best imitates the node's own. Its *agreement* is
the share of the node's weight that it sends the same way, among the rows that have the node's own
column. It is kept only if that beats sending every row to the heavier side.
"""

from typing import NamedTuple

import numpy as np

from pyml.arrays import Indices, Mask, Matrix, pick
from pyml.tree.categories import describe_sides, order_categories
from pyml.tree.columns import Columns
from pyml.tree.criteria import Sums
from pyml.tree.cuts import SOME_WEIGHT, TIED, Scoring, best_cuts_by_lane
from pyml.tree.levels import Level
from pyml.tree.questions import Questions


class Surrogates(NamedTuple):
    """Some nodes' surrogates, ordered by node and then from best to worst."""

    node: Indices
    agreement: Matrix
    reverse: Mask  # whether "yes" leads right
    questions: Questions

    def lead_right(self, nodes: Indices, X: Matrix, rows: Indices, fallback: Mask) -> Mask:
        """Where each row goes at its node, by the first surrogate whose column it has."""
        right = fallback.copy()
        waiting = np.arange(len(rows))
        asked, end = self.node.searchsorted(nodes), self.node.searchsorted(nodes, side="right")
        while len(waiting := waiting[asked[waiting] < end[waiting]]):
            question = asked[waiting]
            values = X[rows[waiting], self.questions.feature[question]]
            answers = self.questions.lead_right(question, values) ^ self.reverse[question]
            lost = np.isnan(values)
            right[waiting[~lost]] = answers[~lost]
            waiting = waiting[lost]
            asked[waiting] += 1
        return right

    def among(self, nodes: Indices) -> "Surrogates":
        """Those of some (ascending) nodes, which are numbered afresh from 0."""
        starts, ends = self.node.searchsorted(nodes), self.node.searchsorted(nodes, side="right")
        node = np.arange(len(nodes)).repeat(ends - starts)
        kept = starts[node] + np.arange(len(node)) - node.searchsorted(node)
        questions = Questions._make(field[kept] for field in self.questions)
        return Surrogates(node, self.agreement[kept], self.reverse[kept], questions)

    @classmethod
    def joined(cls, parts: list["Surrogates"]) -> "Surrogates":
        """All the parts in one. Within a node, the earlier part comes first."""
        order = np.concatenate([part.node for part in parts]).argsort(kind="stable")
        fields = zip(*((*part[:3], *part.questions) for part in parts), strict=True)
        node, agreement, reverse, *questions = (np.concatenate(field)[order] for field in fields)
        return cls(node, agreement, reverse, Questions(*questions))


def find_surrogates(
    columns: Columns, level: Level, feature: Indices, right: Mask, limit: int, gappy: Mask
) -> Surrogates:
    """Up to `limit` for each node, whose own split on `feature` sends these entries `right`.

    A node may have no more after one whose column is not `gappy`, since no row would get to them.
    """
    node, count = level.node, len(level.ids)
    nodes, entries = np.arange(count), np.arange(len(node))
    ranks = pick(columns.ranks, level.rows, axis=1)
    counted = ranks[feature[node], entries] != columns.missing
    weights = level.statistics[0] * counted
    level = level._replace(statistics=np.array([weights, weights * right]))
    total, total_right = (np.bincount(node, terms, count) for terms in level.statistics)

    ranks[:, ~counted] = columns.missing
    features = np.broadcast_to(np.arange(len(ranks))[:, None], (len(ranks), count))
    ranks = order_categories(columns, level, ranks, features, level.statistics[1])
    known = ranks != columns.missing
    scoring = Scoring(_agreement, (SOME_WEIGHT,))
    agreed, cuts = best_cuts_by_lane(ranks, columns.missing, known, level.groups, scoring)
    agreed[feature, nodes] = -np.inf

    found = []
    for _ in range(min(limit, len(ranks))):
        top = agreed.max(axis=0)
        column = (agreed >= top * TIED).argmax(axis=0)
        agreed[column, nodes] = -np.inf
        rank = ranks.ravel()[column[node] * len(node) + entries]
        beyond = rank > cuts[column, nodes][node]
        present = (rank != columns.missing).nonzero()[0]
        same = np.bincount(node, weights * (beyond == right) * (rank != columns.missing), count)
        splits, mirrored = describe_sides(
            columns, level.take(present), top, column, beyond[present]
        )
        useful = top * TIED > np.maximum(total_right, total - total_right)
        reverse = (same < top * TIED) ^ mirrored
        questions = splits.only(useful).questions(columns)
        found.append(Surrogates(nodes[useful], (top / total)[useful], reverse[useful], questions))
        if not (useful & gappy[column]).any():
            break
    return Surrogates.joined(found)


def _agreement(left: Sums, right: Sums) -> Matrix:
    """The weight that a cut, or its reverse, sends the same way as the node's own split."""
    same = left[0] - left[1] + right[1]
    return np.asarray(np.maximum(same, left[0] + right[0] - same))
