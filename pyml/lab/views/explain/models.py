"""Which explanation each model gets, and the steps that the page's wrappers add to it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pyml.lab.views import tex_text
from pyml.lab.views.explain import committees, generative, machines, plain, trees
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.linear import linear
from pyml.lab.views.explain.neighbours import neighbours
from pyml.lab.views.explain.network import network
from pyml.lab.views.explain.notation import chance, operand, tex
from pyml.lab.views.explain.working import Working, winner

# By a class's name, less any "Classifier" or "Regressor", so that no model need be imported.
_EXPLAINERS: dict[str, Callable[[Any, Case], Working]] = {
    **dict.fromkeys(
        ["LinearRegression", "Ridge", "Lasso", "ElasticNet", "LogisticRegression"], linear
    ),
    **dict.fromkeys(
        ["GaussianNB", "MixedNB", "BernoulliNB", "MultinomialNB", "CategoricalNB"],
        generative.naive_bayes,
    ),
    "LinearDiscriminantAnalysis": generative.discriminant,
    "QuadraticDiscriminantAnalysis": generative.discriminant,
    "KNeighbors": neighbours,
    "SVC": machines.one_against_one,
    "OneVsRest": machines.one_against_rest,
    "SVR": machines.regressor,
    "DecisionTree": trees.tree,
    "RandomForest": trees.forest,
    "AdaBoost": trees.adaboost,
    "GradientBoosting": trees.gradient_boosting,
    "HistGradientBoosting": trees.gradient_boosting,
    "Bagging": committees.bagging,
    "Voting": committees.voting,
    "Stacking": committees.stacking,
    "MLP": network,
    "Dummy": plain.baseline,
}


def work_out(case: Case) -> Working:
    model, outer = case.fit.core, case.fit.recipe.estimator
    name = type(model).__name__.removesuffix("Classifier").removesuffix("Regressor")
    ours = type(model).__module__.startswith("pyml.") and name in _EXPLAINERS
    if not ours or (case.classes is not None and len(case.classes) == 1):
        return plain.unknown(model, case)
    working = _EXPLAINERS[name](model, case)
    if type(outer).__name__ == "TransformedTargetRegressor":
        return _in_target_units(working, outer.transformer_)
    if type(outer).__name__ == "FixedThresholdClassifier":
        return _with_threshold(working, outer.threshold, case.labels)
    return working


def prediction(working: Working, case: Case) -> Any:
    """The label or the number that the working comes to."""
    if case.classes is None:
        return float(working.result[0])
    return case.classes[winner(working.result) if working.choice is None else working.choice]


def _in_target_units(working: Working, scaler: Any) -> Working:
    (mean,), (spread,) = scaler.mean_, scaler.scale_
    result = mean + spread * working.result
    numbers = rf"{tex(mean)} + {tex(spread)} \times {operand(working.result[0])}"
    return replace(
        working,
        lines=[*working.lines, rf"\hat y = {numbers} = {tex(result[0])}"],
        result=result,
        note="It learned a standardised target, so the last line puts the mean and spread back.",
    )


def _with_threshold(working: Working, threshold: float, labels: list[str]) -> Working:
    second = working.result[1]
    choice = int(second >= threshold - 1e-12)
    sign = r"\ge" if choice else "<"
    test = rf"{chance(labels[1])} = {tex(second)} {sign} {tex(threshold)}"
    line = rf"{test} \Rightarrow {tex_text(labels[choice])}"
    note = f"{working.note} The threshold has been moved to {threshold:g}.".strip()
    return replace(working, lines=[*working.lines, line], choice=choice, note=note)
