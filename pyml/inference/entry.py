"""From a fitted model and its rows to the summary that suits it."""

import math
from functools import partial
from typing import Any

import numpy as np

from pyml.arrays import Data, Labels, Matrix
from pyml.base import check_is_fitted
from pyml.inference.linear import LinearSummary
from pyml.inference.logistic import LogisticSummary
from pyml.inference.summary import Confidence, Observations
from pyml.linear_model import LinearRegression, LogisticRegression
from pyml.linear_model.base import LinearModel
from pyml.parameters import check_parameter
from pyml.validation import check_column, check_targets, check_weights, column_names

_WHY_NO_PENALTY = (
    "A penalty pulls the coefficients towards zero, so the usual standard errors and p-values "
    "would be wrong."
)


def summarize(
    model: Any,
    X: Data,
    y: Data,
    sample_weight: Data = None,
    *,
    feature_names: Data = None,
    confidence: float = 0.95,
) -> Any:
    """A LinearSummary or LogisticSummary of a model, given the rows that it was fitted on.

    The model is a LinearRegression, a LogisticRegression(C=np.inf), or a pipeline that ends in
    one. `feature_names` names the columns of X, and defaults to a DataFrame's own.
    """
    check_parameter("confidence", confidence, Confidence)
    before, last = _split_pipeline(model)
    _check_supported(last)
    prepare = partial(_prepare, before, last)
    rows = prepare(X).copy()
    weights = check_weights(sample_weight, len(rows)).copy()
    names = _name_columns(before, last, X, feature_names)
    read_y = check_targets if isinstance(last, LinearRegression) else check_column
    data = Observations(
        rows, read_y(y, len(rows)).copy(), weights, names, last.fit_intercept, prepare
    )
    if isinstance(last, LinearRegression):
        return LinearSummary(last, data, confidence)
    return LogisticSummary(last, data, confidence)


def _split_pipeline(model: Any) -> tuple[list[Any], Any]:
    before: list[Any] = []
    while hasattr(model, "steps"):
        *earlier, model = (step for _, step in model.steps)
        before += [step for step in earlier if step not in (None, "passthrough")]
    return before, model


def _check_supported(model: Any) -> None:
    name, instead = type(model).__name__, "LinearRegression or LogisticRegression(C=np.inf)"
    if isinstance(model, LogisticRegression):
        if model.penalty is not None and not math.isinf(model.C):
            raise ValueError(
                f"This {name} is penalised: C is {model.C:g}. {_WHY_NO_PENALTY} "
                "Fit it with C=np.inf."
            )
        if model.class_weight is not None:
            raise ValueError(
                f"This {name} has class_weight={model.class_weight!r}, so it does not maximise "
                "the likelihood of the rows and the usual standard errors would be wrong. "
                "Fit it without, and move the threshold instead."
            )
    elif isinstance(model, LinearModel) and getattr(model, "alpha", 0) > 0:
        raise ValueError(f"{name} is penalised. {_WHY_NO_PENALTY} Use {instead}.")
    elif not isinstance(model, LinearRegression):
        raise ValueError(f"There is no summary of this {name}. Use pyml's {instead}.")
    check_is_fitted(model)


def _prepare(before: list[Any], last: LinearModel, X: Data) -> Matrix:
    for step in before:
        X = step.transform(X)
    return np.asarray(last._check_query(X))


def _name_columns(before: list[Any], last: LinearModel, X: Data, given: Data) -> Labels:
    """The names of the columns that reach the model."""
    names = column_names(X) if given is None else given
    if names is None:
        names = getattr([*before, last][0], "feature_names_in_", None)
    for step in before:
        names = (
            step.get_feature_names_out(names) if hasattr(step, "get_feature_names_out") else None
        )
    if names is None:
        names = [f"x{column}" for column in range(last.n_features_in_)]
    if np.shape(names) != (last.n_features_in_,):
        raise ValueError(
            f"feature_names is {given!r} but must list the {last.n_features_in_} columns of X."
        )
    return np.array([str(name) for name in names], dtype=object)
