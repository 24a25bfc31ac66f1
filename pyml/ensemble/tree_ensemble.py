"""What forests and boosted trees share: their answer is a function of one sum of leaves."""

import dataclasses
from collections.abc import Iterator
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from pyml.arrays import Data, Indices, Matrix, Vector
from pyml.base import check_is_fitted, is_classifier
from pyml.ensemble.stages import earlier_copy
from pyml.tree.decision_tree import DecisionTree
from pyml.tree.leaf_sums import LeafSum, leaves_from
from pyml.tree.structure import Tree
from pyml.tree.table_model import TableModel

_Member = TypeVar("_Member", bound=DecisionTree)


class TreeEnsemble(TableModel):
    trees_: Tree  # all the trees in one set of arrays
    _leaf_sum: LeafSum
    _trees_count_alike: ClassVar[bool] = False

    def apply(self, X: Data) -> Indices:
        """The leaf that each row reaches in each tree, (rows, trees), as a node of its `tree_`."""
        X, trees = self._encode(self._check_query(X)), self.trees_
        order = trees.owner.argsort(kind="stable")
        own_id = np.empty_like(order)
        own_id[order] = np.arange(len(order)) - trees.owner[order].searchsorted(trees.owner[order])
        return np.concatenate([own_id[leaves_from(trees, X, r)] for r in trees.roots[:, None]]).T

    @property
    def feature_importances_(self) -> Vector:
        """Each column's share of the gain of all the splits."""
        check_is_fitted(self)
        return self.trees_.importances(self.n_features_in_, trees_alike=self._trees_count_alike)

    def truncated(self, rounds: int) -> Self:
        """A copy for predicting, with only the first rounds: for a forest, the first trees."""
        check_is_fitted(self)
        early = earlier_copy(self, rounds, self._leaf_sum.rounds)
        early._leaf_sum = self._leaf_sum.first(rounds)
        early.trees_ = early._leaf_sum.trees
        return early

    def _raw(self, X: Any) -> Matrix:
        return self._raw_from(self._leaf_sum.total(self._encode(X)), self._leaf_sum.rounds)

    def _stages(self, X: Any) -> Iterator[Matrix]:
        for done, total in enumerate(self._leaf_sum.stages(self._encode(X)), start=1):
            yield self._raw_from(total.copy(), done)

    def _raw_from(self, total: Matrix, rounds: int) -> Matrix:
        """`_raw` from the sum of the leaves, (outputs, rows), which it may overwrite."""
        raise NotImplementedError

    def _members(self, kind: type[_Member], **settings: Any) -> list[_Member]:
        """Each tree as an estimator of its own, with the settings that it was grown by."""
        check_is_fitted(self)
        shared = {f.name for f in dataclasses.fields(kind)} & {*self.get_params(deep=False)}
        template = kind(**{name: getattr(self, name) for name in shared} | settings)
        return as_estimators(self.trees_, template, self)


def as_estimators(trees: Tree, template: _Member, fitted: TableModel) -> list[_Member]:
    """Each of the trees in a copy of `template` that has the columns and classes of `fitted`."""
    members = []
    for tree in trees.apart():
        member = dataclasses.replace(template)
        member.tree_ = tree
        for name in ("n_features_in_", "feature_names_in_", "_categories", "classes_"):
            if name in vars(fitted) and (name != "classes_" or is_classifier(member)):
                setattr(member, name, getattr(fitted, name))
        members.append(member)
    return members
