"""A decision tree written the plain, slow way: one node at a time, trying every question."""

from dataclasses import dataclass, field
from itertools import combinations, pairwise

import numpy as np


def impurity(criterion, y, w):
    if criterion == "squared_error":
        return np.average((y - np.average(y, weights=w)) ** 2, weights=w)
    shares = np.array([w[y == label].sum() for label in set(y.tolist())]) / w.sum()
    return 1 - (shares**2).sum() if criterion == "gini" else -(shares * np.log2(shares)).sum()


def questions(values, categorical):
    """Every way to part these known values in two, as a function that is True on the left."""
    distinct = sorted(set(values.tolist()))
    if not categorical:
        return [lambda x, t=(a + b) / 2: x <= t for a, b in pairwise(distinct)]
    subsets = (s for size in range(1, len(distinct)) for s in combinations(distinct, size))
    return [lambda x, s=s: np.isin(x, s) for s in subsets]


@dataclass(eq=False)
class Node:
    rows: np.ndarray
    depth: int
    gain: float = -np.inf
    column: int = 0
    asks: object = None
    missing_left: bool = True
    surrogates: list = field(default_factory=list)
    children: tuple = ()

    def goes_left(self, x):
        for column, asks in [(self.column, self.asks), *self.surrogates]:
            if not np.isnan(x[column]):
                return bool(asks(x[column]))
        return self.missing_left


@dataclass
class SlowTree:
    criterion: str
    max_depth: float = np.inf
    max_leaf_nodes: float = np.inf
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_weight_fraction_leaf: float = 0.0
    min_impurity_decrease: float = 0.0
    categorical_features: tuple = ()
    max_surrogates: int = 0

    def fit(self, X, y, w):
        self.X, self.y, self.w = X, y, w
        self.root = self.plan(np.flatnonzero(w), 0)
        self.leaves = [self.root]
        while len(self.leaves) < self.max_leaf_nodes:
            node = max(self.leaves, key=lambda leaf: leaf.gain)
            if node.gain < self.min_impurity_decrease * w.sum() - 1e-12:
                break
            left = np.array([node.goes_left(X[row]) for row in node.rows])
            node.children = [self.plan(node.rows[side], node.depth + 1) for side in (left, ~left)]
            self.leaves = [leaf for leaf in self.leaves if leaf is not node] + node.children
        return self

    def answer(self, X):
        return np.array([self.answer_one(x) for x in X])

    def answer_one(self, x):
        node = self.root
        while node.children:
            node = node.children[0 if node.goes_left(x) else 1]
        y, w = self.y[node.rows], self.w[node.rows]
        if self.criterion == "squared_error":
            return np.average(y, weights=w)
        return np.bincount(y, w, self.y.max() + 1) / w.sum()

    def cost(self, rows):
        return self.w[rows].sum() * impurity(self.criterion, self.y[rows], self.w[rows])

    def plan(self, rows, depth):
        """A leaf that knows its best split."""
        node = Node(rows, depth)
        mixed = len(set(self.y[rows].tolist())) > 1
        if not mixed or depth >= self.max_depth or len(rows) < self.min_samples_split:
            return node
        for column, asks, missing_left, left, right in self.candidates(rows):
            lighter = min(self.w[left].sum(), self.w[right].sum())
            if min(len(left), len(right)) < self.min_samples_leaf:
                continue
            if lighter < self.min_weight_fraction_leaf * self.w.sum():
                continue
            gain = self.cost(np.concatenate([left, right])) - self.cost(left) - self.cost(right)
            if gain > node.gain + 1e-12:
                if missing_left is None:
                    missing_left = self.w[left].sum() >= self.w[right].sum()
                node.gain, node.column, node.asks = gain, column, asks
                node.missing_left = missing_left
        if node.asks and self.max_surrogates:
            node.surrogates = self.imitations(node)
        return node

    def candidates(self, rows):
        for column, values in enumerate(self.X[rows].T):
            gaps = np.isnan(values)
            known, missing = rows[~gaps], rows[gaps]
            for asks in questions(values[~gaps], column in self.categorical_features):
                left, right = known[asks(values[~gaps])], known[~asks(values[~gaps])]
                if self.max_surrogates or not len(missing):
                    yield column, asks, None, left, right
                else:
                    yield column, asks, False, left, np.concatenate([right, missing])
                    yield column, asks, True, np.concatenate([left, missing]), right
            yield column, lambda x: np.isfinite(x), False, known, missing

    def imitations(self, node):
        rows = node.rows[~np.isnan(self.X[node.rows, node.column])]
        left, w = node.asks(self.X[rows, node.column]), self.w[rows]
        found = []
        for column, values in enumerate(self.X[rows].T):
            known = ~np.isnan(values)
            best, agreed = None, max(w[left].sum(), w[~left].sum())
            for asks in questions(values[known], column in self.categorical_features):
                for way in (asks, lambda x, asks=asks: ~np.asarray(asks(x))):
                    weight = w[known & (way(values) == left)].sum()
                    if weight > agreed + 1e-12:
                        best, agreed = way, weight
            if best and column != node.column:
                found.append((-round(agreed, 10), column, best))
        return [(column, asks) for _, column, asks in sorted(found)[: self.max_surrogates]]
