"""What both kinds of gradient boosting share as estimators: the fit, and stopping it early."""

import warnings
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeAlias

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import is_classifier
from pyml.class_weights import ClassWeight, weigh_classes
from pyml.ensemble.boosting import Booster, ScoredRows
from pyml.ensemble.stages import StagedRegressor, StagedScoringClassifier
from pyml.ensemble.tree_ensemble import TreeEnsemble
from pyml.exceptions import ConvergenceWarning, DegenerateDataWarning
from pyml.losses import (
    AbsoluteLoss,
    LogisticLoss,
    QuantileLoss,
    SlopedLoss,
    SoftmaxLoss,
    SquaredLoss,
)
from pyml.parameters import Positive, Seed, Whole, estimator
from pyml.tree import DecisionTreeRegressor
from pyml.tree.grower import Grower
from pyml.tree.history import targets_for
from pyml.tree.leaf_sums import LeafSum
from pyml.tree.settings import Part, moderate, read_amounts
from pyml.validation import check_weights, count_rows

RegressionLoss: TypeAlias = Literal["squared_error", "absolute_error", "quantile"]


@estimator
class BoostedTrees(TreeEnsemble):
    learning_rate: Positive = 0.1
    validation_fraction: Part = 0.1
    random_state: Seed = None
    verbose: Whole | bool = 0

    _second_order: ClassVar[bool] = False

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        targets, weights, loss = self._read_task(y, sample_weight, len(X))
        weights = moderate(weights)
        if not weights.all():
            X, targets, weights = X[weights > 0], targets[weights > 0], weights[weights > 0]
        rng = np.random.default_rng(self.random_state)
        patience, tol = self._stopping(len(X))
        parts: list[Any] = self._hold_out(targets, rng) if patience else [slice(None)]
        baseline = np.atleast_1d(loss.best_constant(targets[parts[0]], weights[parts[0]]))
        train, *others = (
            ScoredRows(X[p], targets[p], weights[p], loss, baseline.repeat(len(targets[p])))
            for p in parts
        )
        held_out = others[0] if others else None
        grower = self._grower(train.X, train.weights, rng)
        l2 = getattr(grower.criterion, "l2", 0.0)
        booster = Booster(
            grower, train, held_out, self.learning_rate, second_order=self._second_order, l2=l2
        )
        self._boost(booster, rng, patience, tol)
        self._keep(booster, baseline)
        return self

    @cached_property
    def estimators_(self) -> Labels:
        """The trees, (rounds, outputs). Each predicts its step, before the learning rate."""
        members = np.array(self._members(DecisionTreeRegressor, max_surrogates=0), dtype=object)
        return members.reshape(-1, self.n_trees_per_iteration_)

    def staged_loss(self, X: Data, y: Data) -> Vector:
        """The mean loss on these rows before the first round, and after each."""
        X = self._encode(self._check_query(X))
        start = self.baseline_.repeat(len(X))
        rows = ScoredRows(X, self._known_targets(y, len(X)), np.ones(len(X)), self.loss_, start)
        for total in self._leaf_sum.stages(X):
            rows.move_to(start + total.ravel())
        return np.array(rows.losses())

    def pseudo_residuals(self, X: Data, y: Data, rounds: int) -> Matrix:
        """−∂L/∂F after so many rounds, to which the next trees are fitted: (rows, trees)."""
        X = self._check_query(X)
        start = np.zeros((len(self.baseline_), len(X)))
        scores = self.truncated(rounds)._raw(X) if rounds else self._raw_from(start, 0)
        return -self.loss_.gradient(self._known_targets(y, len(X)), scores).reshape(len(X), -1)

    def _known_targets(self, y: Data, rows: int) -> Labels:
        targets = targets_for(self, y, rows)
        if is_classifier(self) and (targets < 0).any():
            raise ValueError("y holds a class that training never saw. Leave those rows out.")
        return targets

    def _boost(self, booster: Booster, rng: np.random.Generator, patience: int, tol: float) -> None:
        if booster.held_out and not is_classifier(self):
            tol *= booster.train.losses()[0]  # a regressor's loss is in the units of y
        for done in range(rounds := self._rounds()):
            booster.add_round(self._subsample(len(booster.train.y), rng))
            # Only steps that overshoot can make the scores grow from round to round.
            if self.learning_rate > 1 and np.abs(booster.train.scores).max() > 1e110:
                raise ValueError(self._divergence("grew without bound"))
            progress.report((done + 1) / rounds)
            if booster.held_out and _has_stalled(booster.held_out.losses(), patience, tol):
                break

    def _keep(self, booster: Booster, baseline: Vector) -> None:
        train, trees = booster.train, booster.trees()
        self.trees_, self.baseline_, self.loss_ = trees, baseline, train.loss
        self.n_trees_per_iteration_ = len(baseline)
        self.train_loss_ = np.array(train.losses())
        self.validation_loss_ = np.array(booster.held_out.losses() if booster.held_out else [])
        summed = LeafSum.exact if is_classifier(self) else LeafSum
        self._leaf_sum = summed(trees, self.learning_rate * trees.value[:, 0].T, len(baseline))
        if trees.node_count == len(trees.roots) and (train.y != train.y[0]).any():
            self._warn_of_no_split(len(train.y), booster.grower.rules.min_samples_leaf)
        elif (last := self.train_loss_[-1]) > 2 * (first := self.train_loss_[0]):
            message = self._divergence(f"rose from {first:.3g} to {last:.3g}")
            warnings.warn(message, ConvergenceWarning, stacklevel=3)

    def _divergence(self, course: str) -> str:
        return (
            f"Boosting diverged: the training loss {course}. "
            f"Lower learning_rate from {self.learning_rate:g}."
        )

    def _warn_of_no_split(self, rows: int, least: int) -> None:
        cause = "No column has a cut that the settings allow. Loosen them, or add rows."
        if rows < 2 * least:
            cause = (
                f"min_samples_leaf is {least}, so a split needs {2 * least} rows, and training has "
                f"{count_rows(rows)}. Lower it or add rows."
            )
        warnings.warn(
            f"No tree could make a split, so every prediction is the same. {cause}",
            DegenerateDataWarning,
            stacklevel=4,
        )

    def _hold_out(self, targets: Labels, rng: np.random.Generator) -> list[Any]:
        """The rows to train on, and those that say when to stop."""
        from pyml.model_selection import train_test_split

        if len(targets) * (1 - self.validation_fraction) < 1:
            raise ValueError(
                f"validation_fraction is {self.validation_fraction:g}, which leaves none of "
                f"{count_rows(len(targets))} to train on. Add rows, or do not stop early."
            )
        return train_test_split(
            np.arange(len(targets)),
            test_size=self.validation_fraction,
            random_state=rng,
            stratify=targets if is_classifier(self) else None,
        )

    def _raw_from(self, total: Matrix, rounds: int) -> Matrix:
        total += self.baseline_[:, None]
        return total.T if isinstance(self.loss_, SoftmaxLoss) else np.asarray(total[0])

    def _subsample(self, rows: int, rng: np.random.Generator) -> Indices | None:
        return None

    def _read_task(
        self, y: Data, sample_weight: Data, rows: int
    ) -> tuple[Labels, Vector, SlopedLoss]:
        raise NotImplementedError

    def _rounds(self) -> int:
        raise NotImplementedError

    def _stopping(self, rows: int) -> tuple[int, float]:
        """How many rounds may pass without progress (0: never stop), and what counts as some."""
        raise NotImplementedError

    def _grower(self, X: Matrix, weights: Vector, rng: np.random.Generator) -> Grower:
        raise NotImplementedError


@estimator
class BoostedClassifier(BoostedTrees, StagedScoringClassifier):
    loss: Literal["log_loss"] = "log_loss"
    class_weight: ClassWeight = None

    def _read_task(
        self, y: Data, sample_weight: Data, rows: int
    ) -> tuple[Labels, Vector, SlopedLoss]:
        codes, weights = self._read_labels(y, rows), check_weights(sample_weight, rows)
        weights = weights * weigh_classes(self.class_weight, self.classes_, codes, weights)[codes]
        classes = len(self.classes_)
        return codes, weights, LogisticLoss() if classes == 2 else SoftmaxLoss(classes)


@estimator
class BoostedRegressor(BoostedTrees, StagedRegressor):
    loss: RegressionLoss = "squared_error"

    def _read_task(
        self, y: Data, sample_weight: Data, rows: int
    ) -> tuple[Labels, Vector, SlopedLoss]:
        loss: SlopedLoss = SquaredLoss(scale=0.5)
        if self.loss != "squared_error":
            loss = QuantileLoss(self._quantile()) if self.loss == "quantile" else AbsoluteLoss()
        return read_amounts(y, rows), check_weights(sample_weight, rows), loss

    def _quantile(self) -> float:
        raise NotImplementedError


def _has_stalled(losses: list[float], patience: int, tol: float) -> bool:
    return len(losses) > patience and min(losses[-patience:]) >= losses[-patience - 1] - tol
