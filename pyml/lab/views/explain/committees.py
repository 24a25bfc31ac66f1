"""Bagging, voting and stacking: what each member answers, and how the answers are combined."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.recipes import entry_of
from pyml.lab.views import Axis, Chart, Points, Rule
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.linear import linear_working
from pyml.lab.views.explain.notation import tex
from pyml.lab.views.explain.working import Cell, Sum, Working, by_shares, winner

_FEW = 6  # members, whose answers the table shows well enough
_ONE_VOTE = "Every member votes for one class, and the most votes win."


def averaged(
    case: Case, noun: str, describe: Callable[[int], Sequence[Cell]], answers: Matrix
) -> Working:
    """The mean of the members' values or class shares, (members, outputs)."""
    classes, count = case.classes, len(answers)
    outputs = ["Answer"] if classes is None else [f"For {label}" for label in case.labels]
    title = f"Each {noun.lower()}'s answer"
    terms = Sum(title, [noun, "Its leaf"], describe, answers, outputs, in_order=True)
    if classes is None:
        result = terms.total / count
        fraction = rf"\frac{{{tex(terms.total[0])}}}{{{count}}}"
        line = rf"\hat y = \frac{{\sum_m f_m(x)}}{{M}} = {fraction} = {tex(result[0])}"
        idea = f"Every {noun.lower()} gives its own answer, and the answers are averaged."
    else:
        result, line = by_shares(classes, terms.total)
        idea = f"Every {noun.lower()} has one vote, which it splits if it is unsure."
    chart = _spread(case, noun, answers, result) if count > _FEW else None
    return Working(
        idea, [terms], [line], result, "Value" if classes is None else "Probability", chart=chart
    )


def bagging(model: Any, case: Case) -> Working:
    soft = hasattr(model.estimator_, "predict_proba")
    members = zip(model.estimators_, model.estimators_features_, strict=True)
    answers = np.array([_answer(each, case.inputs[:, own], case, soft) for each, own in members])
    working = averaged(case, "Member", lambda m: [f"Member {m + 1}"], answers)
    return working if soft or case.classes is None else replace(working, idea=_ONE_VOTE)


def voting(model: Any, case: Case) -> Working:
    members, soft = model.estimators_, getattr(model, "voting", None) == "soft"
    answers = np.array([_answer(each, case.inputs, case, soft) for each in members])
    working = averaged(case, "Member", lambda m: [_title(members[m], case)], answers)
    if soft or case.classes is None:
        return working
    votes = answers.sum(axis=0)
    line = rf"\text{{The most votes: {votes.max():.0f} of {len(members)}}}"
    return replace(working, idea=_ONE_VOTE, lines=[line], result=votes, meaning="Votes")


def stacking(model: Any, case: Case) -> Working:
    names: list[str] = []
    for member, method in zip(model.estimators_, model.stack_method_, strict=True):
        title = _title(member, case)
        if case.classes is None:
            names.append(title)
        else:
            word = "probability of" if method == "predict_proba" else "score for"
            labels = case.labels[len(case.labels) == 2 :]
            names += [f"{title}: {word} {label}" for label in labels]
    x = model._raw(case.inputs)[0]
    working = linear_working(
        model.final_estimator_, lambda j: [names[j], None, x[j]], x, case.classes
    )
    return replace(
        working, idea="The members' answers are the inputs of a linear model, which weighs them."
    )


def _answer(member: Any, X: Matrix, case: Case, soft: bool) -> Vector:
    if case.classes is None:
        return np.asarray(member.predict(X))
    if not soft:
        return np.asarray(case.classes == member.predict(X)[0], dtype=np.float64)
    shares = np.zeros(len(case.classes))  # its rows may have lacked a class
    shares[np.searchsorted(case.classes, member.classes_)] = member.predict_proba(X)[0]
    return shares


def _title(member: Any, case: Case) -> str:
    task = "regression" if case.classes is None else "classification"
    return entry_of({"task": task, "model": {"name": type(member).__name__}}).title


def _spread(case: Case, noun: str, answers: Matrix, mean: Vector) -> Chart:
    best, numbers = winner(mean), np.arange(1, len(answers) + 1)
    if case.classes is None:
        y, points = Axis(case.fit.data.target), Points(numbers, answers[:, 0])
    else:
        y = Axis(f"Share for {case.labels[best]}", domain=(-0.05, 1.05), format="percent")
        points = Points(numbers, answers[:, best], classes=case.classes[answers.argmax(axis=1)])
    marks = [points, Rule(y=mean[best], color="ink", name="Mean")]
    return Chart(Axis(noun, format="integer"), y, marks, title="How far they agree")
