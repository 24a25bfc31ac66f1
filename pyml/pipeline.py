"""A chain of steps that is fitted and used as one model.

    x ↦ f(t_k(… t_1(x)))

Each transformer t learns from the training rows alone, so a pipeline that is cross-validated
as a whole leaks nothing about the rows it is scored on.
"""

from dataclasses import field
from typing import Any, ClassVar, Self

from pyml.arrays import Data, Labels, Matrix
from pyml.base import is_fitted, kind_of
from pyml.composite import Bunch, Composite, name_parts, offered_if
from pyml.parameters import check_parameters, estimator

__all__ = ["Pipeline", "make_pipeline"]


def _last_step_has(pipeline: "Pipeline", method: str) -> bool:
    return hasattr(pipeline._last, method)


def _every_step_has(pipeline: "Pipeline", method: str) -> bool:
    return all(hasattr(step, method) for step in pipeline._working_steps())


def _transforms(pipeline: "Pipeline", _: str) -> bool:
    return _every_step_has(pipeline, "transform")


@estimator
class Pipeline(Composite):
    """Transformers, then any estimator. The steps given are the ones that get fitted."""

    steps: list[Any] | tuple[Any, ...] = field(kw_only=False)

    _parts_parameter: ClassVar[str] = "steps"

    def fit(self, X: Data, y: Data = None, **params: Any) -> Self:
        """Fit each step on the output of the one before. `step__name=…` goes to that step."""
        X, last_params = self._fit_all_but_last(X, y, params)
        if not _is_skipped(self._last):
            self._last.fit(X, y, **last_params)
        return self

    @offered_if(_transforms)
    def fit_transform(self, X: Data, y: Data = None, **params: Any) -> Any:
        X, last_params = self._fit_all_but_last(X, y, params)
        return X if _is_skipped(self._last) else fit_and_transform(self._last, X, y, last_params)

    @offered_if(_last_step_has)
    def predict(self, X: Data) -> Labels:
        result: Labels = self._last.predict(self._prepare(X))
        return result

    @offered_if(_last_step_has)
    def predict_proba(self, X: Data) -> Matrix:
        result: Matrix = self._last.predict_proba(self._prepare(X))
        return result

    @offered_if(_last_step_has)
    def predict_log_proba(self, X: Data) -> Matrix:
        result: Matrix = self._last.predict_log_proba(self._prepare(X))
        return result

    @offered_if(_last_step_has)
    def decision_function(self, X: Data) -> Matrix:
        result: Matrix = self._last.decision_function(self._prepare(X))
        return result

    @offered_if(_last_step_has)
    def score(self, X: Data, y: Data = None, sample_weight: Data = None) -> float:
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        return float(self._last.score(self._prepare(X), y, **weights))

    @offered_if(_transforms)
    def transform(self, X: Data) -> Any:
        X = self._prepare(X)
        return X if _is_skipped(self._last) else self._last.transform(X)

    @offered_if(_every_step_has)
    def inverse_transform(self, X: Data) -> Any:
        for step in reversed(self._working_steps()):
            X = step.inverse_transform(X)
        return X

    @offered_if(_every_step_has)
    def get_feature_names_out(self, input_features: Data = None) -> Any:
        for step in self._working_steps():
            input_features = step.get_feature_names_out(input_features)
        return input_features

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, key: int | str | slice) -> Any:
        """A step by position or name, or a slice as a pipeline that shares these steps."""
        if isinstance(key, slice):
            return type(self)(self.steps[key])
        return self.named_steps[key] if isinstance(key, str) else self.steps[key][1]

    @property
    def named_steps(self) -> Bunch:
        return Bunch(self.steps)

    @property
    def classes_(self) -> Any:
        return self._last.classes_

    @property
    def n_features_in_(self) -> int:  # type: ignore[override]
        return int(self._first.n_features_in_)

    @property
    def feature_names_in_(self) -> Any:  # type: ignore[override]
        return self._first.feature_names_in_

    @property
    def _allows_nan(self) -> bool:  # type: ignore[override]
        for step in self._working_steps():
            if not getattr(step, "_allows_nan", False):
                return False
            if getattr(step, "_removes_nan", False):
                break
        return True

    @property
    def _allows_sparse(self) -> bool:  # type: ignore[override]
        return all(getattr(step, "_allows_sparse", False) for step in self._working_steps())

    @property
    def _first(self) -> Any:
        return next(iter(self._working_steps()), None)

    @property
    def _last(self) -> Any:
        entries = self._entries()
        return entries[-1][1] if entries else None

    def _working_steps(self) -> list[Any]:
        return [step for _, step in self._entries() if not _is_skipped(step)]

    def _kind(self) -> str | None:
        return kind_of(self._last)

    def __sklearn_is_fitted__(self) -> bool:
        return all(is_fitted(step) for step in self._working_steps()[-1:])

    def _fit_all_but_last(self, X: Data, y: Data, params: dict[str, Any]) -> tuple[Any, Any]:
        """What reaches the last step: the transformed X, and its own fit parameters."""
        check_parameters(self)
        self._check_parts("passthrough", None)
        by_step = self._params_by_part(params)
        for name, step in self.steps[:-1]:
            if _is_skipped(step):
                continue
            if not hasattr(step, "transform"):
                raise ValueError(f"Step {name!r} has no transform, so it can only be the last.")
            X = fit_and_transform(step, X, y, by_step[name])
        return X, by_step[self.steps[-1][0]]

    def _prepare(self, X: Data) -> Any:
        """X as the last step sees it."""
        for _, step in self.steps[:-1]:
            if not _is_skipped(step):
                X = step.transform(X)
        return X


def make_pipeline(*steps: Any) -> Pipeline:
    """A pipeline whose steps are named after their classes, in lower case."""
    return Pipeline(list(zip(name_parts(steps), steps, strict=True)))


def fit_and_transform(step: Any, X: Data, y: Data, params: dict[str, Any]) -> Any:
    """A step's own `fit_transform` comes first: it may treat its training rows specially."""
    if hasattr(step, "fit_transform"):
        return step.fit_transform(X, y, **params)
    return step.fit(X, y, **params).transform(X)


def _is_skipped(step: Any) -> bool:
    return step is None or (isinstance(step, str) and step == "passthrough")
