"""The errors and warnings that pyml raises."""

import sys
from functools import cache
from typing import Any


class NotFittedError(ValueError, AttributeError):
    """A model was asked for something before `fit`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args


class PymlWarning(UserWarning):
    """Something about a fit that its user should know. The page shows these as notices."""


class ConvergenceWarning(PymlWarning):
    """A solver stopped short of an optimum, or there is none."""


class DegenerateDataWarning(PymlWarning):
    """The data left something undetermined, and the model says how it coped."""


class DataConversionWarning(PymlWarning):
    """The input was reshaped or converted."""


def not_fitted(message: str) -> NotFittedError:
    """A NotFittedError that scikit-learn's tools also recognise, when they are in use."""
    theirs = sys.modules.get("sklearn.exceptions")
    return (_joined_with(theirs.NotFittedError) if theirs else NotFittedError)(message)


@cache
def _joined_with(other: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, other), {})
