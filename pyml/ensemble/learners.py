"""AdaBoost's weak learners: fitting the next one, and counting the votes of them all.

Any classifier can be cloned and fitted in each round. Trees have a faster road to the same
result: the columns are sorted once, and the votes are a sum of leaves.

Votes are (classes, rows); with two classes, (1, rows): how far the second class leads.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import clone
from pyml.ensemble.tree_ensemble import as_estimators
from pyml.parameters import Seed
from pyml.tree import DecisionTreeClassifier
from pyml.tree.assembly import assemble, trees_per_batch
from pyml.tree.columns import rank_columns
from pyml.tree.leaf_sums import LeafSum, leaves_from
from pyml.tree.leafwise import grower_for
from pyml.tree.levels import Growth, Sample
from pyml.tree.replay import Training
from pyml.tree.structure import Tree
from pyml.wrapping import OnRows, Query


@dataclass(eq=False, repr=False)
class AnyCommittee:
    fitted: list[Any]
    says: Vector
    classes: int

    def members(self) -> list[Any]:
        return self.fitted

    def first(self, rounds: int) -> "AnyCommittee":
        return AnyCommittee(self.fitted[:rounds], self.says[:rounds], self.classes)

    def choices(self, X: Any) -> Iterator[Indices]:
        """The class codes that each learner predicts."""
        return (OnRows(member, X).codes() for member in self.fitted)

    def total(self, query: Query) -> Matrix:
        return deque(self.stages(query), maxlen=1)[0]

    def stages(self, query: Query) -> Iterator[Matrix]:
        votes: Any = 0.0
        for say, member in zip(self.says, progress.each(self.fitted), strict=True):
            votes = votes + say * _ballots(query.ask(member).codes(), self.classes)
            yield votes


@dataclass(eq=False, repr=False)
class TreeCommittee:
    reader: DecisionTreeClassifier  # knows the columns, the categories and the classes
    leaf_sum: LeafSum

    def members(self) -> list[Any]:
        return as_estimators(self.leaf_sum.trees, self.reader, self.reader)

    def first(self, rounds: int) -> "TreeCommittee":
        return TreeCommittee(self.reader, self.leaf_sum.first(rounds))

    def choices(self, X: Any) -> Iterator[Indices]:
        X, trees = self.reader._encode(X), self.leaf_sum.trees
        codes, step = trees.value[:, 0].argmax(axis=1), trees_per_batch(len(X), 1)
        for start in range(0, len(trees.roots), step):
            yield from codes[leaves_from(trees, X, trees.roots[start : start + step])]

    def total(self, query: Query) -> Matrix:
        return self.leaf_sum.total(self.reader._encode(query.points()))

    def stages(self, query: Query) -> Iterator[Matrix]:
        return self.leaf_sum.stages(self.reader._encode(query.points()))


class AnyLearners:
    def __init__(self, learner: Any, X: Any, classes: Labels, codes: Indices, seed: Seed) -> None:
        self._learner, self._X, self._classes, self._labels = learner, X, classes, classes[codes]
        self._rng = np.random.default_rng(seed)
        self._fitted: list[Any] = []

    def fit_next(self, weights: Vector) -> Indices:
        """Fit one more learner, and give the class codes that it predicts for the rows."""
        member = clone(self._learner)
        names = [name for name in member.get_params() if name.split("__")[-1] == "random_state"]
        member.set_params(**{name: int(self._rng.integers(2**31)) for name in names})
        self._fitted.append(member.fit(self._X, self._labels, sample_weight=weights))
        return OnRows(member, self._X).codes()

    def committee(self, says: Vector) -> AnyCommittee:
        return AnyCommittee(self._fitted[: len(says)], says, len(self._classes))


class TreeLearners:
    def __init__(
        self, learner: DecisionTreeClassifier, X: Data, classes: Labels, codes: Indices, seed: Seed
    ) -> None:
        self._reader, self._codes = clone(learner), codes
        self._X = self._reader._start_fit(X)
        self._reader.classes_ = classes
        rules = self._reader._rules(len(codes), 1.0, learner.max_surrogates)
        columns = rank_columns(self._X, self._reader._category_counts())
        rng = np.random.default_rng(seed) if rules.max_features else None
        self._grower = grower_for(columns, self._reader._criterion(), rules, rng)
        self._weights: list[Vector] = []
        self._grown: list[Growth] = []
        self._assembled: list[Tree] = []

    @staticmethod
    def suit(learner: Any) -> bool:
        exact = type(learner) is DecisionTreeClassifier
        return exact and learner.ccp_alpha == 0 and learner.class_weight is None

    def fit_next(self, weights: Vector) -> Indices:
        if len(self._grown) >= trees_per_batch(len(weights), 1):
            self._assembled.append(assemble(self._grower, self._grown))
            self._grown = []
        sample = Sample.weighted(self._codes, weights[None])
        growth = self._grower.grow(sample)
        self._grown.append(growth)
        self._weights.append(weights)
        criterion = self._grower.criterion
        moments = criterion.moments(growth.leaf, growth.node_count, sample.targets, sample.weights)
        _, shares, _ = criterion.describe(moments)
        predicted = self._codes.copy()  # a row without weight is in no leaf, and does not count
        predicted[sample.rows] = shares.argmax(axis=1)[growth.leaf]
        return predicted

    def committee(self, says: Vector) -> TreeCommittee:
        grown = self._grown[: -1 if len(self._weights) > len(says) else None]
        trees = Tree.joined(self._assembled + ([assemble(self._grower, grown)] if grown else []))
        trees.training = Training.of(
            self._X.copy(), self._grower, np.array(self._weights[: len(says)])
        )
        ballots = _ballots(trees.value[:, 0].argmax(axis=1), len(self._reader.classes_))
        return TreeCommittee(self._reader, LeafSum(trees, ballots * says[trees.owner]))


def _ballots(codes: Indices, classes: int) -> Matrix:
    if classes == 2:
        return np.asarray(2.0 * codes[None] - 1)
    return np.asarray(np.arange(classes)[:, None] == codes, dtype=np.float64)
