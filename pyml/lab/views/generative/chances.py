"""The probabilities that naive Bayes has learned for words, categories and yes-or-no columns."""

from dataclasses import dataclass

import numpy as np

from pyml.arrays import Matrix
from pyml.lab.fields import Field
from pyml.lab.fitting import Fit

COUNTING = ["MixedNB", "BernoulliNB", "MultinomialNB", "CategoricalNB"]


@dataclass(frozen=True)
class Chances:
    outcomes: list[tuple[Field, str | None]]  # a feature, and its word or value
    logs: Matrix  # log p(outcome | class), (classes, outcomes)


def chances_of(fit: Fit) -> Chances:
    model, terms = fit.core, fit.terms
    outcomes: list[tuple[Field, str | None]] = []
    logs = [np.empty((len(model.classes_), 0))]
    if hasattr(model, "kinds_"):
        coded = np.flatnonzero(model.kinds_ == "categorical")
        for column, known in zip(coded, model.categories_, strict=True):
            outcomes += _values(terms[column][0], known)
        outcomes += [terms[column] for column in np.flatnonzero(model.kinds_ == "count")]
        logs += getattr(model, "category_log_prob_", [])
        logs += [model.feature_log_prob_] if hasattr(model, "feature_log_prob_") else []
    elif hasattr(model, "n_categories_"):
        for (each, _), count in zip(terms, model.n_categories_, strict=True):
            outcomes += _values(each, np.arange(count))
        logs += model.feature_log_prob_
    elif hasattr(model, "feature_log_prob_"):
        yes = f"above {model.binarize or 0:g}" if hasattr(model, "binarize") else None
        outcomes = [(each, value or yes) for each, value in terms]
        logs.append(model.feature_log_prob_)
    return Chances(outcomes, np.hstack(logs))


def _values(each: Field, codes: Matrix) -> list[tuple[Field, str | None]]:
    values = each.decode(codes.astype(np.float64))
    return [(each, f"{v:g}" if isinstance(v, float) else v or "missing") for v in values]
