"""The support vector classifier: the widest margin, less a price for the points inside it.

    minimise  ½‖w‖² + C Σ ξᵢ     subject to  yᵢ f(xᵢ) ≥ 1 − ξᵢ  and  ξᵢ ≥ 0,     yᵢ = ±1

The margin is 2/‖w‖ wide, and the slack ξᵢ is the hinge loss. C = ∞, the hard margin, allows none.
In the dual, βᵢ = yᵢαᵢ with 0 ≤ αᵢ ≤ C, and the targets are the yᵢ.

More than two classes are handled one against one. The result is a score, not a probability:
`probability=True` adds Platt scaling, and `predict` then follows the probabilities.
"""

import copy
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Mask, Matrix, Vector
from pyml.base import ProbabilisticClassifier, ScoringClassifier, check_is_fitted, clone
from pyml.class_weights import ClassWeight, weigh_classes
from pyml.composite import offered_if
from pyml.exceptions import not_fitted
from pyml.losses import HingeLoss
from pyml.multiclass.votes import class_pairs, leads, rows_of_pairs, tally
from pyml.parameters import PositiveOrInfinite, estimator
from pyml.scores import first_largest
from pyml.svm.hard_margin import why_no_margin
from pyml.svm.machine import Machine, SupportVectorModel
from pyml.svm.smo import Solution
from pyml.validation import check_weights


def _is_calibrated(model: "SVC", _: str) -> bool:
    return bool(model.probability)


@estimator
class SVC(SupportVectorModel, ScoringClassifier, ProbabilisticClassifier):
    """Beyond scikit-learn's attributes, a fit gives:

    margin_width_   2/‖w‖ for each pair of classes, measured in the kernel's space
    slack_          each training row's ξ; with more classes, its largest in any pair
    gamma_          the γ that "scale" or "auto" came to
    """

    C: PositiveOrInfinite = 1.0
    class_weight: ClassWeight = None
    decision_function_shape: Literal["ovr", "ovo", "lead"] = "ovr"
    break_ties: bool = False
    probability: bool = False

    predict_proba = offered_if(_is_calibrated)(ProbabilisticClassifier.predict_proba)
    predict_log_proba = offered_if(_is_calibrated)(ProbabilisticClassifier.predict_log_proba)

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        codes = self._read_labels(y, len(X))
        weights = check_weights(sample_weight, len(X))
        calibrates = self.probability and len(self.classes_) > 1
        share = 0.2 if calibrates else 1.0
        with progress.part(0, share):
            self._fit_pairs(X, codes, weights)
        self._calibrator: Callable[[Matrix], Matrix] | None = None
        if calibrates:
            with progress.part(share, 1):
                self._calibrate(X, codes, weights)
        return self

    def pair_model(self, first: int, second: int) -> Self:
        """The machine between two of `classes_`, given by position, as a two-class SVC.

        It needs no refit. Its `support_` counts all the training rows, and it has no `slack_`.
        """
        check_is_fitted(self)
        pairs = class_pairs(len(self.classes_))
        if (first, second) not in pairs:
            raise ValueError(
                f"There is no pair ({first}, {second}) among {len(self.classes_)} classes. "
                "Give two positions in classes_, the lower first."
            )
        place, model = pairs.index((first, second)), copy.copy(self)
        machine, only = self._machines[place], slice(place, place + 1)
        model.probability, model._calibrator = False, None
        model.classes_ = self.classes_[[first, second]]
        model.class_weight_ = self.class_weight_[[first, second]]
        model.support_ = self.support_[machine.members]
        model.support_vectors_ = self.support_vectors_[machine.members]
        model.n_support_ = np.bincount(machine.beta > 0, minlength=2)
        model.dual_coef_, model.intercept_ = machine.beta[None], np.array([machine.intercept])
        model.margin_width_, model.n_iter_ = self.margin_width_[only], self.n_iter_[only]
        model._machines = [replace(machine, members=np.arange(len(machine.beta)))]
        model._planes = self._planes and self._planes[only]
        vars(model).pop("slack_", None)
        return model

    def _calibrate(self, X: Matrix, codes: Indices, weights: Vector) -> None:
        """Platt scaling, on the scores of held-out rows."""
        from pyml.calibration.classifier import calibrate_on_folds, warn_if_flat

        plain = clone(self).set_params(probability=False, decision_function_shape="lead")
        params = {"sample_weight": weights}
        # The curves must share the class weights, or they would undo them.
        weights = weights * self.class_weight_[codes]
        self._calibrator = calibrate_on_folds(plain, X, self.classes_, codes, weights, params)
        warn_if_flat([self._calibrator])

    def _fit_pairs(self, X: Matrix, codes: Indices, weights: Vector) -> None:
        points = self._choose_kernel(X, weights)
        by_class = weigh_classes(self.class_weight, self.classes_, codes, weights)
        weights = weights * by_class[codes]
        prices = np.multiply(weights, self.C, out=np.zeros(len(X)), where=weights > 0)

        pairs, rows = class_pairs(len(self.classes_)), rows_of_pairs(codes, len(self.classes_))
        solutions, slack = [], np.zeros(len(X))
        for pair, taking_part in progress.each(list(zip(pairs, rows, strict=True))):
            second = codes[taking_part] == pair[1]
            solution = self._fit_pair(points[taking_part], second, prices[taking_part], pair)
            hinge = HingeLoss().value(second, solution.scores)
            slack[taking_part] = np.maximum(slack[taking_part], hinge)
            solutions.append(solution)

        self._keep_pairs(X, codes, rows, solutions)
        self.class_weight_, self.slack_ = by_class, slack
        self.n_iter_ = np.array([s.steps for s in solutions], dtype=np.intp)
        self.margin_width_ = np.array(
            [2 / math.sqrt(s.squared_norm) if s.squared_norm else math.inf for s in solutions]
        )
        self._check_convergence(solutions)

    def _fit_pair(self, X: Matrix, second: Mask, prices: Vector, pair: tuple[int, int]) -> Solution:
        lower, upper = np.where(second, 0.0, -prices), np.where(second, prices, 0.0)
        solution = self._solve(X, 2.0 * second - 1, lower, upper)
        if math.isinf(self.C) and not solution.precise:
            names, used = self.classes_[list(pair)].tolist(), prices > 0
            raise ValueError(why_no_margin(self._kernel, X[used], second[used], names))
        # A point on the boundary goes to the first class, whichever way its score is rounded.
        solution.intercept -= min(1000 * solution.rounding, 1e-10)
        return solution

    def _keep_pairs(
        self, X: Matrix, codes: Indices, rows: list[Indices], solutions: list[Solution]
    ) -> None:
        """Pool the pairs' support vectors, ordered by class."""
        classes = len(self.classes_)
        supports = [r[s.beta != 0] for r, s in zip(rows, solutions, strict=True)]
        is_support = np.zeros(len(X), dtype=bool)
        for chosen in supports:
            is_support[chosen] = True
        support = is_support.nonzero()[0]
        support = support[codes[support].argsort(kind="stable")]
        place = np.empty(len(X), dtype=np.intp)
        place[support] = np.arange(len(support))

        # A vector's column lists its β against each of the other classes, in order.
        self.dual_coef_ = np.zeros((classes - 1, len(support)))
        machines = []
        for (a, b), chosen, solution in zip(class_pairs(classes), supports, solutions, strict=True):
            beta, members = solution.beta[solution.beta != 0], place[chosen]
            self.dual_coef_[np.where(beta > 0, a, b - 1), members] = self._sign() * beta
            order = members.argsort(kind="stable")
            machines.append(
                Machine(members[order], beta[order], solution.intercept, solution.squared_norm)
            )
        self.n_support_ = np.bincount(codes[support], minlength=classes)
        self._keep(X, support, machines)

    def _sign(self) -> int:
        # In scikit-learn a pair's score favours its first class, unless it is the only pair.
        return 1 if len(self.classes_) == 2 else -1

    def _keeps_pairs(self) -> bool:
        """Whether the primitive is each pair's score, because votes alone will not do."""
        return len(self.classes_) > 2 and (
            self.probability or self.decision_function_shape != "ovr"
        )

    def _combine(self, scores: Iterable[Vector], rows: int) -> Matrix:
        if self._keeps_pairs():
            return np.array([-score for score in scores]).T
        return tally(scores, len(self.classes_), rows)

    def _class_scores(self, raw: Matrix, merge: Callable[..., Matrix] = tally) -> Matrix:
        if self._keeps_pairs():
            return merge((-score for score in raw.T), len(self.classes_), len(raw))
        return raw

    def _decision_from(self, raw: Matrix) -> Matrix:
        if self.decision_function_shape == "ovo":
            return raw
        return self._class_scores(raw, leads if self.decision_function_shape == "lead" else tally)

    def _proba_from(self, raw: Matrix) -> Matrix:
        if len(self.classes_) == 1:
            return np.ones((len(raw), 1))
        if self._calibrator is None:
            raise not_fitted("This SVC was not fitted with probability=True. Call fit again.")
        return self._calibrator(np.atleast_2d(self._class_scores(raw, leads).T))

    def _codes_from(self, raw: Matrix) -> Indices:
        if self._calibrator is not None:
            return first_largest(self._proba_from(raw))
        scores = self._class_scores(raw)
        by_wins_alone = scores.ndim == 2 and not self.break_ties
        return first_largest(np.rint(scores) if by_wins_alone else scores)
