"""Any object with `fit` and `predict`, as an estimator that the rest of the lab can rely on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Labels, Matrix
from pyml.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from pyml.lab.catalogue.entries import Diet, Extension
from pyml.lab.catalogue.own import OWN
from pyml.lab.fields import Field
from pyml.lab.own.blame import in_a_sentence
from pyml.lab.recipes import enter
from pyml.parameters import estimator

BLOCK_ROWS = 4096  # a first model often makes an array of queries × training rows


@dataclass(frozen=True)
class Staged:
    """A student's object. Every fit is of a new copy."""

    template: Any
    prepare: bool

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def enter(self) -> None:
        """Make it this worker's "own model"."""

        def bind(model: Any, data: Any) -> Any:
            return model.set_params(staged=self, fields=None if self.prepare else data.fields)

        name, diet = type(self.template).__name__, Diet(raw=not self.prepare)
        enter(replace(OWN, title=name, diet=diet, extensions=[Extension([], {}, bind)]))


def with_texts(X: Matrix, fields: list[Field]) -> Any:
    """A copy of X as students get it: a text column holds its texts, and not their codes."""
    texts = [column for column, each in enumerate(fields) if each.kind == "text"]
    given = X.astype(object if texts else float)
    for column in texts:
        given[:, column] = [text or "" for text in fields[column].decode(X[:, column])]
    return given


@estimator
class _Own(BaseEstimator):
    staged: Any = None
    fields: Any = None  # given if X's columns come unprepared

    _allows_nan: ClassVar[bool] = True

    def fit(self, X: Data, y: Data) -> Self:
        X = self._start_fit(X)
        with self._blamed("fit"):
            model = clone(self.staged.template)
            model.fit(with_texts(X, self.fields or []), np.array(y))
        self.model_ = model
        return self

    def _name(self, method: str) -> str:
        return f"{type(self.staged.template).__name__}.{method}"

    @contextmanager
    def _blamed(self, method: str) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise  # the page replaces the worker
        except BaseException as error:
            raise ValueError(in_a_sentence(error, self._name(method))) from error

    def _ask(self, method: str, X: Data, *shapes: tuple[int, ...]) -> Labels:
        """The method's answers, each of which must have one of these shapes."""
        X, answers = self._check_query(X), []
        for start in range(0, len(X), BLOCK_ROWS):
            rows = with_texts(X[start : start + BLOCK_ROWS], self.fields or [])
            with self._blamed(method):
                given = getattr(self.model_, method)(rows)
                answer = np.asarray(given)
            if answer.shape not in [(len(rows), *shape) for shape in shapes]:
                got = "None" if given is None else f"an array of shape {answer.shape}"
                raise ValueError(
                    f"{self._name(method)} returned {got} for {len(rows)} rows. "
                    f"It must return an array of shape {(len(rows), *shapes[0])}."
                )
            answers.append(answer)
            progress.report((start + len(rows)) / len(X))
        return np.concatenate(answers)

    def _numbers(self, method: str, X: Data, *shapes: tuple[int, ...]) -> Matrix:
        answers = self._ask(method, X, *shapes)
        if answers.dtype.kind not in "biuf" or not np.isfinite(answers).all():
            raise ValueError(
                f"{self._name(method)} must return finite numbers, but returned NaN, infinity or "
                "something else. Look for a division by zero, or a step that is too large."
            )
        return answers.astype(float)


class OwnRegressor(RegressorMixin, _Own):
    def predict(self, X: Data) -> Labels:
        return self._numbers("predict", X, (), (1,)).ravel()


class OwnClassifier(ClassifierMixin, _Own):
    """Its `classes_` are sorted, whether the student's are in another order or are missing."""

    def fit(self, X: Data, y: Data) -> Self:
        super().fit(X, y)
        self.classes_ = np.unique(y)
        return self

    def predict(self, X: Data) -> Labels:
        answers = self._ask("predict", X, (), (1,)).ravel()
        return self.classes_[self._codes(answers, "predict")]

    @property
    def predict_proba(self) -> Callable[[Data], Matrix]:
        return self._if_offered("predict_proba", self._probabilities)

    @property
    def decision_function(self) -> Callable[[Data], Matrix]:
        return self._if_offered("decision_function", partial(self._scores, "decision_function"))

    def _if_offered(self, name: str, method: Callable[[Data], Matrix]) -> Callable[[Data], Matrix]:
        if not hasattr(getattr(self, "model_", self.staged.template), name):
            raise AttributeError(name)
        return method

    def _probabilities(self, X: Data) -> Matrix:
        chances = self._scores("predict_proba", X)
        if chances.min() < -1e-9 or np.abs(chances.sum(axis=1) - 1).max() > 1e-4:
            raise ValueError(
                f"Each row from {self._name('predict_proba')} must hold numbers from 0 to 1 "
                "that sum to 1. Divide each row by its sum."
            )
        return chances.clip(0, 1)

    def _scores(self, method: str, X: Data) -> Matrix:
        count = len(self.classes_)
        single = method == "decision_function" and count <= 2
        scores = self._numbers(method, X, *[()] * single, (count,))
        theirs = np.asarray(getattr(self.model_, "classes_", self.classes_))
        order = np.argsort(self._codes(theirs.ravel(), "classes_"))
        if len(order) != count:
            raise ValueError(f"{self._name('classes_')} must list each of the {count} classes.")
        if scores.ndim == 1:
            return -scores if order[0] else scores
        return scores[:, order[-1]] - scores[:, order[0]] if single else scores[:, order]

    def _codes(self, labels: Labels, source: str) -> Labels:
        codes = np.full(len(labels), -1)
        for code, label in enumerate(self.classes_):
            codes[labels == label] = code
        if (codes < 0).any():
            raise ValueError(
                f"{self._name(source)} gave {labels[codes < 0].tolist()[0]!r}, which is not a "
                f"class in y. Give one of {self.classes_.tolist()}."
            )
        return codes
