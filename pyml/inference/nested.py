"""Tests of whether the extra terms of a larger model are worth having, all together.

    F  = ((RSS_small − RSS_large) / extra terms) / σ̂²_large
    χ² = deviance_small − deviance_large

Both need nested models: the larger must be able to make every prediction that the smaller can.
"""

import numpy as np

from pyml.inference.linear import LinearSummary
from pyml.inference.logistic import LogisticSummary
from pyml.inference.summary import Comparison, Summary
from pyml.linear_model.factorisation import Factorisation


def f_test(smaller: LinearSummary, larger: LinearSummary) -> Comparison:
    """Compare the summaries of two nested linear regressions."""
    _check_nested(smaller, larger, LinearSummary)
    return larger._against(smaller.rss, smaller.df_residual - larger.df_residual)


def likelihood_ratio_test(smaller: LogisticSummary, larger: LogisticSummary) -> Comparison:
    """Compare the summaries of two nested logistic regressions."""
    _check_nested(smaller, larger, LogisticSummary)
    return larger._against(smaller.deviance, round(smaller.df_residual - larger.df_residual))


def _check_nested(smaller: Summary, larger: Summary, kind: type[Summary]) -> None:
    for given in (smaller, larger):
        if not isinstance(given, kind):
            raise TypeError(
                f"This test takes two of {kind.__name__}, not a {type(given).__name__}. Give "
                "what summarize returns to f_test for linear regression, and to "
                "likelihood_ratio_test for logistic regression."
            )
    few, many = smaller._data, larger._data
    if not (np.array_equal(few.y, many.y) and np.array_equal(few.weights, many.weights)):
        raise ValueError("The two models differ in y or in weights. Fit both on the same rows.")
    if smaller._factors.rank >= larger._factors.rank:
        raise ValueError(
            f"The first model has {smaller._factors.rank} independent terms and the second "
            f"{larger._factors.rank}. Give the smaller model first, and a larger one second."
        )
    both = Factorisation(
        np.hstack([many.X, few.X]), many.weights, few.has_intercept or many.has_intercept
    )
    if both.rank > larger._factors.rank:
        raise ValueError(
            "The models are not nested: the smaller has a term that the larger cannot make. "
            "Compare them by cross-validation instead."
        )
