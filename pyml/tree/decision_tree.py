"""Decision trees (CART): split the rows by one question at a time, greedily, by the largest gain.

A leaf answers with its rows' class shares, or with their mean. `criteria.py` defines the gain,
`grower.py` grows the tree, and `pruning.py` cuts it back.
"""

from collections.abc import Callable
from typing import Any, Literal, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector, pick
from pyml.base import check_is_fitted, clone, is_classifier
from pyml.parameters import NonNegative, Whole, estimator
from pyml.sparse import SparseMatrix
from pyml.tree import pruning
from pyml.tree.assembly import assemble
from pyml.tree.columns import rank_columns
from pyml.tree.criteria import Criterion
from pyml.tree.cuts import TIED
from pyml.tree.leaf_sums import leaves_from
from pyml.tree.leafwise import grower_for
from pyml.tree.levels import Sample
from pyml.tree.replay import Training
from pyml.tree.settings import TreeClassification, TreeRegression, TreeSettings
from pyml.tree.structure import Tree


@estimator
class DecisionTree(TreeSettings):
    ccp_alpha: NonNegative | Literal["cv"] = 0.0
    cv: Any = 5
    max_surrogates: Whole = 5

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        task: Any = self
        targets, weights, criterion = task._read_task(y, sample_weight, len(X))
        grow = self._growing(X, targets, criterion)
        if self.ccp_alpha == "cv":
            with progress.part(0, 0.2):
                tree = grow(weights)
            with progress.part(0.2, 1):
                path = self._validate(tree, grow, criterion, X, targets, weights)
            assert path.validation_errors is not None
            # Of equally good trees, the smallest.
            best = path.validation_errors * TIED <= path.validation_errors.min()
            self.pruning_path_, self.ccp_alpha_ = path, float(path.ccp_alphas[best][-1])
        else:
            tree, self.ccp_alpha_ = grow(weights), float(self.ccp_alpha)
        self.tree_ = pruning.prune(tree, self.ccp_alpha_)
        return self

    def cost_complexity_pruning_path(
        self, X: Data, y: Data, sample_weight: Data = None
    ) -> pruning.PruningPath:
        """Each α at which the tree grown on these rows loses a branch."""
        whole = clone(self).set_params(ccp_alpha=0.0).fit(X, y, sample_weight)
        return pruning.pruning_path(whole.tree_)

    def apply(self, X: Data) -> Indices:
        """The leaf that each row reaches, as a node of `tree_`."""
        return self._leaves(self._check_query(X))

    def decision_path(self, X: Data) -> SparseMatrix:
        """(rows, nodes), with a 1 for each node that a row passes through."""
        X = self._encode(self._check_query(X))
        steps = self.tree_.walk(X, np.arange(len(X)), np.zeros(len(X), dtype=np.intp))
        rows, nodes = (np.concatenate(part) for part in zip(*steps, strict=True))
        order, shape = rows.argsort(kind="stable"), (len(X), self.tree_.node_count)
        return SparseMatrix.from_cells(np.ones(len(rows)), rows[order], nodes[order], shape)

    def get_depth(self) -> int:
        check_is_fitted(self)
        return self.tree_.max_depth

    def get_n_leaves(self) -> int:
        check_is_fitted(self)
        return self.tree_.n_leaves

    @property
    def feature_importances_(self) -> Vector:
        """Each column's share of the gain of all the splits."""
        check_is_fitted(self)
        return self.tree_.importances(self.n_features_in_)

    def _raw(self, X: Any) -> Matrix:
        answers = pick(self.tree_.value[:, 0].T, self._leaves(X), axis=1)
        return np.asarray(answers.T if is_classifier(self) else answers[0])

    def _leaves(self, X: Any) -> Indices:
        return np.asarray(leaves_from(self.tree_, self._encode(X), self.tree_.roots)[0])

    def _growing(
        self, X: Matrix, targets: Labels, criterion: Criterion
    ) -> Callable[[Vector], Tree]:
        """A function from weights to the unpruned tree. The columns are sorted only once."""
        columns, kept = rank_columns(X, self._category_counts()), X.copy()
        rng = np.random.default_rng(self.random_state) if self.max_features else None

        def grow(weights: Vector) -> Tree:
            sample = Sample.weighted(targets, weights[None])
            rules = self._rules(len(sample.rows), weights.sum(), self.max_surrogates)
            grower = grower_for(columns, criterion, rules, rng)
            tree = assemble(grower, [grower.grow(sample, report=progress.report)])
            tree.training = Training.of(kept, grower, weights[None].copy())
            return tree

        return grow

    def _validate(
        self,
        tree: Tree,
        grow: Callable[[Vector], Tree],
        criterion: Criterion,
        X: Matrix,
        targets: Labels,
        weights: Vector,
    ) -> pruning.PruningPath:
        """The tree's pruning path, with the cross-validated error of each step."""
        from pyml.model_selection import check_cv

        path = pruning.pruning_path(tree)
        # Each tree on the path is the best for a range of α. Its geometric middle stands for it.
        alphas = np.append(np.sqrt(path.ccp_alphas[:-1] * path.ccp_alphas[1:]), np.inf)
        errors, tested = np.zeros(len(alphas)), 0.0
        folds = check_cv(self.cv, targets, classifier=is_classifier(self)).split(X, targets)
        for train, test in progress.each(list(folds)):
            inside = np.bincount(train, minlength=len(X)) * weights
            if inside.any():
                held_out = X[test], targets[test], weights[test]
                errors += pruning.pruned_errors(grow(inside), alphas, criterion, *held_out)
                tested += weights[test].sum()
        path.validation_errors = np.maximum(errors, 0) / (tested or 1)
        return path


@estimator
class DecisionTreeClassifier(DecisionTree, TreeClassification):
    """Each leaf gives the classes' shares among its training rows."""

    def _proba_from(self, raw: Matrix) -> Matrix:
        return raw


@estimator
class DecisionTreeRegressor(DecisionTree, TreeRegression):
    """Each leaf gives the mean of its training rows."""
