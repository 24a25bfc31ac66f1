"""Generative classifiers model how each class produces its rows, and apply Bayes' rule.

    p(c | x) ∝ π_c · p(x | c)

So a class's score is the log joint, log π_c + log p(x | c), and the probabilities are its softmax.
The same two factors make new data: draw a class from π, then a row from p(x | c).
"""

from typing import Any

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import ProbabilisticClassifier, check_is_fitted
from pyml.parameters import Seed, Whole, check_parameter
from pyml.scores import log_softmax

_ROUNDED_PRIORS = 0.02  # (0.33, 0.33, 0.33) is near enough to a sum of 1


class GenerativeClassifier(ProbabilisticClassifier):
    def _log_joint(self, X: Any) -> Matrix:
        """log π_c + log p(x | c), (classes, rows). A term that all classes share may be missing."""
        raise NotImplementedError

    def _sample_rows(self, codes: Indices, rng: np.random.Generator) -> Any:
        """One row from p(x | c) for each class code."""
        raise NotImplementedError

    def _column_names(self) -> Labels | None:
        return getattr(self, "feature_names_in_", None)

    def _set_priors(self, counts: Vector, given: Data, name: str = "priors") -> None:
        """Take π from the parameter called `name` or, if that is None, from the class counts."""
        shares = counts if given is None else _check_priors(given, self.classes_, name)
        self._priors: Vector = shares / shares.sum()
        with np.errstate(divide="ignore"):
            self._log_priors: Vector = np.log(self._priors)

    def _raw(self, X: Any) -> Matrix:
        return contrast(self._log_joint(X)).T

    def predict_log_proba(self, X: Data) -> Matrix:
        return log_softmax(self._raw(self._check_query(X)))

    def sample(self, n: int = 1, random_state: Seed = None) -> tuple[Any, Labels]:
        """Draw n new rows and their labels from the fitted distribution."""
        check_is_fitted(self)
        check_parameter("n", n, Whole)
        check_parameter("random_state", random_state, Seed)
        rng = np.random.default_rng(random_state)
        codes = rng.choice(len(self._priors), size=n, p=self._priors).astype(np.intp)
        return self._sample_rows(codes, rng), self.classes_[codes]


def contrast(by_class: Matrix) -> Matrix:
    """With two classes only the second minus the first matters. Otherwise, `by_class` itself."""
    return by_class[1] - by_class[0] if len(by_class) == 2 else by_class


def _check_priors(given: Data, classes: Labels, name: str) -> Vector:
    try:
        priors = np.array(given, dtype=np.float64)
    except (TypeError, ValueError):
        raise ValueError(f"{name} is {given!r} but must be a list of probabilities.") from None
    if priors.shape != classes.shape:
        raise ValueError(
            f"{name} is {given!r} but must hold one probability for each of {classes.tolist()}."
        )
    if not (priors.min() >= 0 and abs(priors.sum() - 1) <= _ROUNDED_PRIORS):
        raise ValueError(f"{name} is {given!r} but must be non-negative and sum to 1.")
    return priors
