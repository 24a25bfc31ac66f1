"""Models made of other models: one-vs-rest, calibration, bagging, voting, stacking.

A wrapper writes `_combine(query)`, which puts questions to its members and merges their answers.
The query is the rows to predict, or a grid on which the members use their shortcuts, so the
merging is written once for both.

Members may be any library's. X reaches them as it came (with its column names, missing values or
text), and what they cannot take is for them to refuse.
"""

import inspect
from typing import Any, Protocol

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import BaseEstimator, Classifier, Regressor, clone, kind_of
from pyml.scores import first_largest
from pyml.sparse import SparseMatrix
from pyml.validation import check_table, check_targets, check_weights, is_sparse


class Answers(Protocol):
    """A fitted model's methods, with X already chosen."""

    def predict(self) -> Labels: ...
    def codes(self) -> Indices: ...
    def predict_proba(self) -> Matrix: ...
    def decision_function(self) -> Matrix: ...


class Query(Protocol):
    """The points at which a wrapper is asked to predict."""

    @property
    def size(self) -> int: ...
    def points(self) -> Any: ...
    def ask(self, member: Any, columns: Indices | None = None) -> Answers:
        """The answers of a member that was fitted on these columns; by default, on all."""


class OnRows:
    def __init__(self, model: Any, X: Any) -> None:
        self.model, self.X = model, X

    def predict(self) -> Labels:
        return self._call("predict")

    def codes(self) -> Indices:
        return np.searchsorted(self.model.classes_, self.predict())

    def predict_proba(self) -> Matrix:
        return self._call("predict_proba")

    def decision_function(self) -> Matrix:
        return self._call("decision_function")

    def _call(self, method: str) -> Labels:
        return np.asarray(getattr(self.model, method)(self.X))


class Rows:
    def __init__(self, X: Any) -> None:
        self.X, self.size = X, X.shape[0]

    def points(self) -> Any:
        return self.X

    def ask(self, member: Any, columns: Indices | None = None) -> Answers:
        return OnRows(member, take_columns(self.X, columns))


class Wrapper(BaseEstimator):
    def _templates(self) -> list[Any]:
        """The unfitted models that will be given X."""
        raise NotImplementedError

    def _read_y(self, y: Data, rows: int) -> Labels:
        """y, checked, for the members. They get the labels themselves, which settings may name."""
        raise NotImplementedError

    def _combine(self, query: Query) -> Matrix:
        raise NotImplementedError

    def _raw(self, X: Any) -> Matrix:
        return self._combine(Rows(X))

    @property
    def _allows_nan(self) -> bool:  # type: ignore[override]
        return all(_takes(model, "_allows_nan", "allow_nan") for model in self._templates())

    @property
    def _allows_sparse(self) -> bool:  # type: ignore[override]
        return all(_takes(model, "_allows_sparse", "sparse") for model in self._templates())

    def _check_X(self, X: Data) -> Any:
        if is_sparse(X):
            return X if isinstance(X, SparseMatrix) else X.tocsr()
        if _is_text(X):
            return np.array(X, dtype=object)[:, None]
        table = check_table(X)
        return X if hasattr(X, "iloc") else table

    def _start_fit(self, X: Data) -> Any:
        checked = super()._start_fit(X)
        return checked[:, 0] if _is_text(X) else checked

    def _check_query(self, X: Data) -> Any:
        checked = super()._check_query(X)
        return checked[:, 0] if _is_text(X) else checked

    def _check_member(self, name: str, member: Any) -> None:
        if isinstance(member, type):
            raise ValueError(f"{name} is a class. Write {member.__name__}() to make one.")
        usable = hasattr(member, "fit") and hasattr(member, "get_params")
        if not usable or kind_of(member) not in (None, self._kind()):
            raise ValueError(f"{name} is {member!r} but must be a {self._kind()}.")


class WrappingRegressor(Wrapper, Regressor):
    def _read_y(self, y: Data, rows: int) -> Labels:
        return check_targets(y, rows)


class WrappingClassifier(Wrapper, Classifier):
    def _read_y(self, y: Data, rows: int) -> Labels:
        codes = self._read_labels(y, rows)
        return self.classes_[codes]

    def _codes_from(self, raw: Matrix) -> Indices:
        # Sums that are equal on paper must tie, whatever order they were added in.
        return first_largest(raw.round(12) if raw.ndim == 2 else raw)


def _takes(model: Any, attribute: str, tag: str) -> bool:
    """Whether a model takes a kind of input, which pyml says by attribute and others by tag."""
    if isinstance(model, BaseEstimator) or not hasattr(model, "__sklearn_tags__"):
        return bool(getattr(model, attribute, False))
    return bool(getattr(model.__sklearn_tags__().input_tags, tag))


def seeded_clone(model: Any, rng: np.random.Generator) -> Any:
    """An unfitted copy in which every `random_state`, inner ones too, is a fresh draw."""
    member = clone(model)
    names = [name for name in member.get_params() if name.split("__")[-1] == "random_state"]
    member.set_params(**{name: int(rng.integers(2**31, dtype=np.int64)) for name in names})
    return member


def takes_weights(model: Any) -> bool:
    return "sample_weight" in inspect.signature(model.fit).parameters


def weight_params(model: Any, sample_weight: Data, rows: int) -> dict[str, Vector]:
    """The arguments that hand these weights, if there are any, to the model's `fit`."""
    if sample_weight is None:
        return {}
    if not takes_weights(model):
        raise ValueError(
            f"{type(model).__name__} takes no sample_weight. Leave it out, or use another model."
        )
    return {"sample_weight": check_weights(sample_weight, rows)}


def take_columns(X: Any, columns: Indices | None) -> Any:
    if columns is None:
        return X
    return X.iloc[:, columns] if hasattr(X, "iloc") else X[:, columns]


def fold_count(cv: Any, codes: Indices) -> Any:
    """`cv` if it is given. Otherwise five folds, or fewer if some class has fewer rows."""
    return min(5, max(2, int(np.bincount(codes).min()))) if cv is None else cv


def normalised(by_class: Matrix) -> Matrix:
    """Probabilities, (rows, classes), from non-negative (classes, rows). All zero means even."""
    shares: Matrix = by_class + (by_class.sum(axis=0) == 0)
    shares /= shares.sum(axis=0)
    return shares.T


def _is_text(X: Data) -> bool:
    """Whether X is a flat list of documents, for members that start by counting words."""
    flat = isinstance(X, list | tuple) or getattr(X, "ndim", None) == 1
    return flat and isinstance(next(iter(X), None), str)
