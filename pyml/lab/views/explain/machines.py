"""Support vector machines: f(x) = b + Σ βᵢK(sᵢ, x), and how several such scores are combined."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml.arrays import Indices, Vector
from pyml.lab.views import pick, tex_text
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.notation import chance, operand, tex
from pyml.lab.views.explain.working import Cell, Sum, Working, by_shares, winner
from pyml.multiclass.votes import class_pairs, leads, tally

MOST_TIES = 6  # support vectors marked on the stage
_IDEA = "Each support vector pulls towards its own class, by its weight β times its likeness K."


@dataclass
class _Machine:
    terms: Sum
    rows: Indices  # of the dataset, one for each term


def regressor(model: Any, case: Case) -> Working:
    machines = _machines(model, case, ["The prediction"])
    working = _working(model, case, machines, 0, r"\hat y")
    idea = "Each support vector pulls the curve up or down, by its weight β times its likeness K."
    return replace(working, idea=idea, meaning="Value")


def one_against_one(model: Any, case: Case) -> Working:
    labels = case.labels
    pairs = class_pairs(len(labels))
    machines = _machines(
        model, case, [f"{labels[b]} (+) against {labels[a]} (−)" for a, b in pairs]
    )
    curves = model._calibrator.curves if model.probability else []
    if len(labels) == 2:
        return _of_two(_working(model, case, machines, 0), labels, curves)

    contests = np.array([machine.terms.total for machine in machines])
    worst = leads(contests, len(labels), 1)[0]
    wins = np.rint(tally(contests, len(labels), 1)[0]) + 0.0
    best = winner(_calibrated(curves, worst) if curves else wins)
    own = [place for place, pair in enumerate(pairs) if best in pair]
    closest = min(
        own, key=lambda place: contests[place, 0] * (1 if pairs[place][1] == best else -1)
    )
    working = _working(model, case, machines, closest)
    if curves:
        return _of_several(replace(working, steps={"Worst score": worst}), case, curves, worst)
    working.lines.append(
        rf"{tex_text(labels[best])} \text{{ wins {wins[best]:.0f} of its {len(own)} contests}}"
    )
    return replace(working, result=wins, meaning="Wins")


def one_against_rest(model: Any, case: Case) -> Working:
    labels, members = case.labels, model.estimators_
    machines = [
        _machines(member, case, [f"{label} (+) against the rest (−)"])[0]
        for member, label in zip(members, labels[-len(members) :], strict=True)
    ]
    curves = [member._calibrator.curves[0] for member in members if member.probability]
    scores = np.concatenate([machine.terms.total for machine in machines])
    working = _working(members[0], case, machines, winner(scores))
    # Here the class follows the scores, even where the probabilities would choose another.
    if len(labels) == 2:
        return replace(_of_two(working, labels, curves), choice=int(scores[0] > 0))
    if not curves:
        working.lines.append(rf"{tex_text(labels[winner(scores)])} \text{{ has the highest score}}")
        return working
    working = replace(working, steps={"Score": scores}, choice=winner(scores))
    return _of_several(working, case, curves, scores)


def _machines(model: Any, case: Case, titles: list[str]) -> list[_Machine]:
    likeness = model._kernel.against(model.support_vectors_)(case.inputs)[0]
    rows = case.training_rows(model.support_)
    return [
        _machine(case, title, rows[each.members], each.beta, likeness[each.members], each.intercept)
        for title, each in zip(titles, model._machines, strict=True)
    ]


def _machine(case: Case, title: str, rows: Indices, beta: Vector, K: Vector, b: float) -> _Machine:
    data = case.fit.data

    def describe(term: int) -> list[Cell]:
        target = data.y[rows[term]]
        return [
            case.row_name(rows[term]),
            str(target) if data.classify else target,
            beta[term],
            K[term],
        ]

    headings = ["Support vector", "Class" if data.classify else "y", "Weight β", "Likeness K"]
    terms = Sum(title, headings, describe, (beta * K)[:, None], ["β × K"], start=("Intercept b", b))
    return _Machine(terms, rows)


def _working(
    model: Any, case: Case, machines: list[_Machine], main: int, symbol: str = "f"
) -> Working:
    """As far as the scores. It follows the machine at `main`, unless the user chose another."""
    titles = [machine.terms.title for machine in machines]
    main = titles.index(pick(case.part, titles, main))
    terms, rows = machines[main].terms, machines[main].rows
    pull, strongest = float(terms.amounts.sum()), terms.shown(MOST_TIES)
    numbers = f"{tex(terms.total[0] - pull)} + {operand(pull)} = {tex(terms.total[0])}"
    lines = [
        _kernel(model),
        rf"{symbol} = b + \textstyle\sum_i \beta_i K(s_i, x)",
        f"{symbol} = {numbers}",
    ]
    parts = [machine.terms for machine in machines]
    marks = case.ties_to(rows[strongest], np.abs(terms.amounts[strongest, 0]))
    scores = np.concatenate([part.total for part in parts])
    return Working(_IDEA, parts, lines, scores, "Score", main=main, marks=marks)


def _kernel(model: Any) -> str:
    inner = rf"{tex(model.gamma_)} \, s^\top x + {tex(model.coef0)}"
    return (
        "K(s, x) = "
        + {
            "linear": r"s^\top x",
            "poly": f"({inner})^{{{model.degree}}}",
            "rbf": rf"\exp(-{tex(model.gamma_)} \, \lVert s - x \rVert^2)",
            "sigmoid": rf"\tanh({inner})",
        }[model.kernel]
    )


def _of_two(working: Working, labels: list[str], curves: list[Any]) -> Working:
    (score,) = working.result
    if not curves:
        side = "> 0" if score > 0 else r"\le 0"
        working.lines.append(rf"f {side} \Rightarrow {tex_text(labels[int(score > 0)])}")
        return replace(working, result=np.array([-score, score]), choice=int(score > 0))
    (second,) = _calibrated(curves, working.result)
    working.lines.append(f"{chance(labels[1])} = {_platt(curves[0], score)} = {tex(second)}")
    return replace(working, result=np.array([1 - second, second]), meaning="Probability")


def _of_several(working: Working, case: Case, curves: list[Any], scores: Vector) -> Working:
    each = _calibrated(curves, scores)
    each += not each.any()  # all zero means even
    shares, line = by_shares(np.array(case.labels), each)
    best = winner(shares)
    working.lines.extend([f"{_platt(curves[best], scores[best])} = {tex(each[best])}", line])
    return replace(
        working, result=shares, meaning="Probability", steps=working.steps | {"Platt's σ": each}
    )


def _calibrated(curves: list[Any], scores: Vector) -> Vector:
    return np.array([curve(score) for curve, score in zip(curves, scores, strict=True)])


def _platt(curve: Any, score: float) -> str:
    return rf"\sigma({tex(curve.slope)} \times {operand(score)} + {operand(curve.intercept)})"
