"""What every estimator shares: its parameters, its input checks, and how a score becomes an answer.

A model writes `fit` and one primitive, `_raw(X)`: its class scores, its sum of leaves, its votes.
`predict`, `predict_proba` and `decision_function` all derive from that, so they cannot disagree,
and `pyml.grid` can replace the primitive without repeating any of the model's logic.
"""

import copy
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

import numpy as np

from pyml import validation
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.exceptions import not_fitted
from pyml.parameters import check_parameters
from pyml.scores import first_largest, softmax

_Value = TypeVar("_Value")


class BaseEstimator:
    """The constructor only stores parameters. What `fit` learns ends in an underscore."""

    _allows_nan: ClassVar[bool] = False
    _allows_sparse: ClassVar[bool] = False  # otherwise a sparse X is filled in first

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters by name. With `deep`, also those of inner estimators, as `part__name`."""
        params = {name: getattr(self, name) for name in _defaults(self.__class__)}
        if deep:
            for prefix, part in self._parts().items():
                params[prefix] = part
                if _is_estimator(part):
                    params |= {f"{prefix}__{k}": v for k, v in part.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        own = _defaults(self.__class__)
        # Own parameters first, then whole parts, then what lies inside the (new) parts.
        for key in sorted(params, key=lambda key: ("__" in key, key not in own)):
            name, _, inner = key.partition("__")
            if key in own:
                setattr(self, key, params[key])
            elif name not in self._parts():
                known = ", ".join(dict.fromkeys([*own, *self._parts()])) or "none"
                raise ValueError(
                    f"{type(self).__name__} has no parameter {key!r}. It has: {known}."
                )
            elif inner:
                self._parts()[name].set_params(**{inner: params[key]})
            else:
                self._replace_part(name, params[key])
        return self

    def _parts(self) -> dict[str, Any]:
        """The estimators inside this one, by name."""
        return {k: v for k, v in self.get_params(deep=False).items() if _is_estimator(v)}

    def _replace_part(self, name: str, part: Any) -> None:
        setattr(self, name, part)

    def __repr__(self) -> str:
        defaults = _defaults(self.__class__)
        changed = (
            f"{name}={value!r}"
            for name, value in self.get_params(deep=False).items()
            if repr(value) != repr(defaults[name])
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def _kind(self) -> str | None:
        """Whether this is a "classifier" or a "regressor". A wrapper asks what it wraps."""
        return getattr(self, "_estimator_type", None)

    def _check_X(self, X: Data) -> Any:
        """The input as this estimator works on it: a Matrix unless a subclass says otherwise."""
        if self._allows_sparse:
            return validation.check_matrix_or_sparse(X)
        return validation.check_matrix(X, allow_nan=self._allows_nan)

    def _start_fit(self, X: Data) -> Any:
        """Check the parameters and X, forget any earlier fit, and remember X's columns."""
        check_parameters(self)
        checked = self._check_X(X)
        self._forget()
        self.n_features_in_: int = checked.shape[1]
        if (names := validation.column_names(X)) is not None:
            self.feature_names_in_ = names
        return checked

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _check_query(self, X: Data) -> Any:
        """Check that this estimator is fitted, and that X has the columns it was fitted on."""
        check_is_fitted(self)
        names, known = validation.column_names(X), getattr(self, "feature_names_in_", None)
        if names is not None and known is not None and list(names) != list(known):
            raise ValueError(
                f"X has the columns {list(names)} but {type(self).__name__} was fitted on "
                f"{list(known)}. Pass the same columns in the same order."
            )
        checked = self._check_X(X)
        if checked.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {checked.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return checked

    def __sklearn_is_fitted__(self) -> bool:
        # What `_start_fit` and `_read_labels` note is not enough: the fit may have failed later.
        noted = ("n_features_in_", "feature_names_in_", "classes_")
        return any(name.endswith("_") and name not in noted for name in vars(self))

    def __sklearn_tags__(self) -> Any:
        """What scikit-learn's tools need to know. Only they call this."""
        from sklearn import utils

        classifier, regressor = is_classifier(self), is_regressor(self)
        return utils.Tags(
            estimator_type=self._kind(),
            target_tags=utils.TargetTags(required=classifier or regressor),
            input_tags=utils.InputTags(allow_nan=self._allows_nan, sparse=True),
            classifier_tags=utils.ClassifierTags() if classifier else None,
            regressor_tags=utils.RegressorTags() if regressor else None,
            transformer_tags=utils.TransformerTags() if hasattr(self, "transform") else None,
        )


# The mixins stand apart from BaseEstimator, so that a script may list the two in either order.
class ClassifierMixin:
    _estimator_type: ClassVar[str] = "classifier"

    def score(self: Any, X: Data, y: Data, sample_weight: Data = None) -> float:
        """Accuracy: the share of rows that are predicted right."""
        from pyml.metrics import accuracy_score

        return accuracy_score(y, self.predict(X), sample_weight=sample_weight)


class RegressorMixin:
    _estimator_type: ClassVar[str] = "regressor"

    def score(self: Any, X: Data, y: Data, sample_weight: Data = None) -> float:
        """R²: the share of the variance of y that the predictions explain."""
        from pyml.metrics import r2_score

        return r2_score(y, self.predict(X), sample_weight=sample_weight)


class TransformerMixin:
    def fit_transform(self: Any, X: Data, y: Data = None, **fit_params: Any) -> Any:
        return self.fit(X, y, **fit_params).transform(X)


class Classifier(ClassifierMixin, BaseEstimator):
    def _read_labels(self, y: Data, rows: int) -> Indices:
        """Set `classes_`, and give each row's position in it."""
        self.classes_, codes = validation.check_labels(y, rows)
        return codes

    def _raw(self, X: Any) -> Matrix:
        """A score for each class, (rows, classes); or (rows,), positive for the second of two."""
        raise NotImplementedError

    def _codes_from(self, raw: Matrix) -> Indices:
        return first_largest(raw)

    def predict(self, X: Data) -> Labels:
        codes = self._codes_from(self._raw(self._check_query(X)))
        return self.classes_[codes]


class ProbabilisticClassifier(Classifier):
    """A classifier with probabilities: by default, the softmax of its scores."""

    def _proba_from(self, raw: Matrix) -> Matrix:
        return softmax(raw)

    def predict_proba(self, X: Data) -> Matrix:
        """Each class's probability, (rows, classes), in the order of `classes_`."""
        return self._proba_from(self._raw(self._check_query(X)))

    def predict_log_proba(self, X: Data) -> Matrix:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))


class ScoringClassifier(Classifier):
    """A classifier that shows its scores."""

    def _decision_from(self, raw: Matrix) -> Matrix:
        return raw[:, 1] - raw[:, 0] if raw.ndim == 2 and raw.shape[1] == 2 else raw

    def decision_function(self, X: Data) -> Matrix:
        """A score for each class; with two classes, one score that is positive for the second."""
        return self._decision_from(self._raw(self._check_query(X)))


class Regressor(RegressorMixin, BaseEstimator):
    def _raw(self, X: Any) -> Vector:
        raise NotImplementedError

    def _values_from(self, raw: Vector) -> Vector:
        return raw

    def predict(self, X: Data) -> Vector:
        return self._values_from(self._raw(self._check_query(X)))


class Transformer(TransformerMixin, BaseEstimator):
    def fit(self, X: Data, y: Data = None) -> Self:
        raise NotImplementedError

    def transform(self, X: Data) -> Any:
        raise NotImplementedError

    def _input_names(self, input_features: Data = None) -> Labels:
        """The names of the input columns: as given, as fitted, or x0, x1, …"""
        check_is_fitted(self)
        if input_features is None:
            numbered = [f"x{i}" for i in range(self.n_features_in_)]
            input_features = getattr(self, "feature_names_in_", numbered)
        if len(input_features) != self.n_features_in_:
            raise ValueError(
                f"input_features has {len(input_features)} names for {self.n_features_in_} columns."
            )
        return np.array(input_features, dtype=object)


def clone(value: _Value) -> _Value:
    """An unfitted copy of an estimator, with the same parameters."""
    original: Any = value
    copied: Any
    if type(original) in (list, tuple):
        copied = type(original)(clone(item) for item in original)
    elif _is_estimator(original):
        params = original.get_params(deep=False)
        copied = type(original)(**{name: clone(param) for name, param in params.items()})
    else:
        copied = copy.deepcopy(original)
    result: _Value = copied
    return result


def is_fitted(model: Any) -> bool:
    """Whether a model, pyml's or another library's, has been fitted."""
    if hasattr(model, "__sklearn_is_fitted__"):
        return bool(model.__sklearn_is_fitted__())
    return any(name.endswith("_") for name in vars(model))


def check_is_fitted(model: Any) -> None:
    if not is_fitted(model):
        raise not_fitted(f"This {type(model).__name__} is not fitted yet. Call fit first.")


def is_classifier(model: Any) -> bool:
    """Whether a model, pyml's or scikit-learn's, predicts classes."""
    return kind_of(model) == "classifier"


def is_regressor(model: Any) -> bool:
    return kind_of(model) == "regressor"


def kind_of(model: Any) -> str | None:
    if isinstance(model, BaseEstimator):
        return model._kind()
    return model.__sklearn_tags__().estimator_type if hasattr(model, "__sklearn_tags__") else None


def _is_estimator(value: Any) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)


def _read_defaults(cls: type) -> dict[str, Any]:
    parameters = inspect.signature(cls).parameters.values()
    return {
        p.name: p.default for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    }


_defaults: Callable[[type], dict[str, Any]] = cache(_read_defaults)
