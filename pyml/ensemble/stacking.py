"""Stacking: a final model learns how to combine what the members say.

    f(x) = final(member_1(x), …, member_M(x))

The final model trains on out-of-fold answers. On the members' own training rows it would learn to
trust whichever had memorised them best. The members are then refitted on all the rows.
"""

import copy
from dataclasses import field
from typing import Any, Literal, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import ProbabilisticClassifier, ScoringClassifier, clone, is_classifier
from pyml.composite import offered_if
from pyml.ensemble.committee import Committee
from pyml.model_selection import cross_val_predict
from pyml.model_selection.trials import Folds
from pyml.parameters import estimator
from pyml.validation import check_matrix, check_weights
from pyml.wrapping import (
    OnRows,
    Query,
    WrappingClassifier,
    WrappingRegressor,
    fold_count,
    weight_params,
)

Method = Literal["predict_proba", "decision_function", "predict"]


@estimator
class Stacking(Committee):
    final_estimator: Any = field(default=None, kw_only=False)
    cv: Any = None
    passthrough: bool = False

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        X = self._start_fit(X)
        self._check_members()
        final = self._final_template()
        self._check_member("final_estimator", final)
        y = self._read_y(y, X.shape[0])
        methods = [self._method_of(name, model) for name, model in self._sitting().items()]
        params = weight_params(final, sample_weight, len(y))

        with progress.part(0, 0.8):
            held_out = self._out_of_fold(X, y, sample_weight, methods)
        with progress.part(0.8, 1):
            self._fit_members(X, y, sample_weight)
        self.stack_method_ = methods
        if self.final_estimator is None and not is_classifier(self):
            # The members answer in the units of y, so the penalty must be in those units too.
            final.alpha = (
                float(np.cov(y, aweights=check_weights(sample_weight, len(y)), ddof=0)) or 1.0
            )
        self.final_estimator_ = clone(final).fit(self._features(held_out, X), y, **params)
        return self

    def out_of_fold(self, X: Data, y: Data, sample_weight: Data = None) -> Matrix:
        """Given the training data again: what the final model learned from. It refits the folds."""
        X = self._check_query(X)
        y = copy.copy(self)._read_y(y, X.shape[0])
        return self._features(self._out_of_fold(X, y, sample_weight, self.stack_method_), X)

    def final_inputs(self, X: Data) -> Matrix:
        """What the final model is told about these rows."""
        return self._raw(self._check_query(X))

    def leaky(self, X: Data, y: Data) -> Self:
        """The mistake that folds prevent: a copy whose final model learns from these rows, which
        are the ones that the members were trained on."""
        inputs, mistaken = self.final_inputs(X), copy.copy(self)
        mistaken.final_estimator_ = clone(self.final_estimator_).fit(inputs, y)
        return mistaken

    def _out_of_fold(
        self, X: Any, y: Labels, sample_weight: Data, methods: list[Method]
    ) -> list[Labels]:
        folds = Folds(self, X, y, self._cv(y), None, None)  # drawn once, for all the members
        answers = []
        for model, method in progress.each(list(zip(self._templates(), methods, strict=True))):
            params = weight_params(model, sample_weight, len(y))
            answers.append(cross_val_predict(model, X, y, cv=folds, params=params, method=method))
        return answers

    def _combine(self, query: Query) -> Matrix:
        """The final model's input."""
        members = list(zip(self.estimators_, self.stack_method_, strict=True))
        answers = [getattr(query.ask(member), name)() for member, name in progress.each(members)]
        return self._features(answers, query.points() if self.passthrough else None)

    def _features(self, answers: list[Labels], X: Any) -> Matrix:
        rows = [self._as_rows(*pair) for pair in zip(answers, self.stack_method_, strict=True)]
        if self.passthrough:
            rows.append(check_matrix(X, allow_nan=True).T)
        return np.concatenate(rows, dtype=np.float64).T

    def _as_rows(self, answer: Labels, method: Method) -> Labels:
        """A member's answer as (features, rows)."""
        return np.atleast_2d(answer.T)

    def _cv(self, y: Labels) -> Any:
        return self.cv

    def _method_of(self, name: str, model: Any) -> Method:
        return "predict"

    def _final_template(self) -> Any:
        if self.final_estimator is not None:
            return self.final_estimator
        from pyml.linear_model import LogisticRegression, Ridge

        return LogisticRegression() if is_classifier(self) else Ridge()


def _final_has(model: Stacking, method: str) -> bool:
    return hasattr(model._final_template(), method.replace("log_", ""))


@estimator
class StackingClassifier(Stacking, WrappingClassifier, ProbabilisticClassifier, ScoringClassifier):
    stack_method: Literal["auto"] | Method = "auto"

    predict_proba = offered_if(_final_has)(ProbabilisticClassifier.predict_proba)
    predict_log_proba = offered_if(_final_has)(ProbabilisticClassifier.predict_log_proba)
    decision_function = offered_if(_final_has)(ScoringClassifier.decision_function)

    def _cv(self, y: Labels) -> Any:
        return fold_count(self.cv, np.searchsorted(self.classes_, y))

    def _method_of(self, name: str, model: Any) -> Method:
        choices: list[Method] = ["predict_proba", "decision_function", "predict"]
        for method in choices:
            if self.stack_method in ("auto", method) and hasattr(model, method):
                return method
        raise ValueError(f'{name!r} has no {self.stack_method}. Use stack_method="auto".')

    def _as_rows(self, answer: Labels, method: Method) -> Labels:
        if method == "predict":
            answer = np.searchsorted(self.classes_, answer)
        elif method == "predict_proba" and len(self.classes_) == 2:
            answer = answer[:, 1]  # the other column says nothing more
        return super()._as_rows(answer, method)

    def _codes_from(self, raw: Matrix) -> Indices:
        return OnRows(self.final_estimator_, raw).codes()

    def _proba_from(self, raw: Matrix) -> Matrix:
        return OnRows(self.final_estimator_, raw).predict_proba()

    def _decision_from(self, raw: Matrix) -> Matrix:
        return OnRows(self.final_estimator_, raw).decision_function()


@estimator
class StackingRegressor(Stacking, WrappingRegressor):
    def _values_from(self, raw: Matrix) -> Vector:
        return OnRows(self.final_estimator_, raw).predict()
