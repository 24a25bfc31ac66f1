"""What an explanation is made of: sums of terms, and the lines that turn them into an answer."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, Protocol, TypeAlias

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.lab.views import Chart, Column, Mark, Table, tex_text
from pyml.lab.views.explain.notation import added, chance, from_log, operand, tex
from pyml.scores import softmax

Cell: TypeAlias = float | str | None

MOST_CLASSES = 4  # with a column of their own in a table
_LONGEST_DIVISOR = 18  # characters; a longer sum is given as its total


class Part(Protocol):
    @property
    def title(self) -> str: ...

    def table(self, most: int) -> Table:
        """With at most about this many terms written out."""


@dataclass
class Sum:
    """Terms that add up, for one output or for each class."""

    title: str
    headings: Sequence[str]  # of the cells that describe a term
    describe: Callable[[int], Sequence[Cell]]  # those cells; asked only of the terms shown
    amounts: Matrix  # (terms, outputs)
    outputs: Sequence[str]
    _: KW_ONLY
    start: tuple[str, Vector | float] | None = None  # a term that is always shown, and first
    in_order: bool = False  # whether the first terms are shown, and not the largest
    logs: bool = False  # whether the amounts are logarithms, shown as the factors of a product

    @property
    def total(self) -> Vector:
        return np.asarray(self.amounts.sum(axis=0) + (self.start[1] if self.start else 0))

    def shown(self, most: int) -> Indices:
        count = len(self.amounts)
        if count <= most + 1:  # a line for the rest would save nothing
            return np.arange(count)
        if self.in_order:
            return np.arange(most)
        # A factor that every class shares decides nothing, however large it is.
        sizes = np.ptp(self.amounts, axis=1) if self.logs else np.abs(self.amounts).max(axis=1)
        largest = (-sizes).argsort(kind="stable")[:most]
        return np.asarray(largest[sizes[largest] > 0])

    def table(self, most: int) -> Table:
        shown = self.shown(most)
        lines = [(self.describe(term), self.amounts[term]) for term in shown.tolist()]
        if self.start:
            lines.insert(0, ([self.start[0]], np.zeros(len(self.outputs)) + self.start[1]))
        if len(rest := np.delete(self.amounts, shown, axis=0)):
            count = np.count_nonzero(rest.any(axis=1)) or len(rest)  # an absent word is no term
            lines.append(([f"{count:,} more"], rest.sum(axis=0)))
        lines.append((["Product" if self.logs else "Sum"], self.total))
        cells, amounts = zip(*lines, strict=True)
        columns = described(self.headings, cells)
        for output in leading(self.total):
            values = [float(line[output]) for line in amounts]
            written = [from_log(value) for value in values] if self.logs else values
            columns.append(Column(self.outputs[output], written))
        last = len(lines) - 1
        return Table(columns, strong=[last], faint=[last - 1] * bool(len(rest)), title=self.title)


@dataclass
class Working:
    idea: str  # what to notice
    parts: Sequence[Part]  # one is shown at a time
    lines: list[str]  # TeX, from the parts' totals to the result
    result: Vector  # one number for each class, or the one predicted value
    meaning: Literal["Probability", "Votes", "Wins", "Score", "Value"]
    _: KW_ONLY
    main: int = 0  # the part to show first
    choice: int | None = None  # the predicted class, where it need not be the result's largest
    steps: dict[str, Vector] = field(default_factory=dict)  # each class's numbers on the way
    chart: Chart | None = None
    marks: Sequence[Mark] = ()  # what took part, on the stage
    note: str = ""


def described(headings: Sequence[str], lines: Sequence[Sequence[Cell]]) -> list[Column]:
    """Columns from lines of cells. Short lines end in blanks, and a blank column is left out."""
    columns = []
    for place, heading in enumerate(headings):
        cells = [line[place] if place < len(line) else None for line in lines]
        if any(cell is not None for cell in cells):
            words = all(cell is None or isinstance(cell, str) for cell in cells)
            kind: Literal["class", "text"] = "class" if heading == "Class" else "text"
            columns.append(Column(heading, cells, kind if words else "number"))
    return columns


def leading(by_class: Vector) -> list[int]:
    """The few classes with the most, in their usual order."""
    return sorted((-by_class).argsort(kind="stable")[:MOST_CLASSES].tolist())


def winner(by_class: Vector) -> int:
    """The first of the largest, where a difference that rounding could have made is a tie."""
    return int((by_class >= by_class.max() - 1e-12).argmax())


def by_shares(classes: Labels, totals: Vector) -> tuple[Vector, str]:
    """Each class's share of the totals, and the line that works out the largest."""
    shares = totals / totals.sum()
    best, below = winner(shares), added([tex(total) for total in totals.tolist()])
    below = below if len(below) <= _LONGEST_DIVISOR else tex(totals.sum())
    fraction = rf"\frac{{{tex(totals[best])}}}{{{below}}}"
    return shares, rf"{chance(classes[best])} = {fraction} = {tex(shares[best])}"


def by_softmax(classes: Labels, scores: Vector) -> tuple[Vector, list[str]]:
    """Probabilities from a score for each class, or from one that favours the second of two."""
    if len(scores) == 1:
        shares = softmax(scores)[0]
        fraction = rf"\frac{{1}}{{1 + e^{{{tex(-scores[0])}}}}}"
        return shares, [rf"{chance(classes[1])} = \sigma(s) = {fraction} = {tex(shares[1])}"]
    shares = softmax(scores[None])[0]
    best, powers = winner(shares), [f"e^{{{tex(score)}}}" for score in scores.tolist()]
    fraction = rf"\frac{{{powers[best]}}}{{{added(powers)}}}"
    return shares, [f"{chance(classes[best])} = {fraction}", rf"\qquad = {tex(shares[best])}"]


def scored(
    idea: str, sums: Sequence[Sum], formula: str, classes: Labels | None, symbol: str = r"\hat y"
) -> Working:
    """A model whose sums, each with a start, are its value or else its classes' scores."""
    scores = np.concatenate([each.total for each in sums])
    main = winner(scores)
    if classes is not None:
        symbol = "s" if len(sums) == 1 else f"s_{{{tex_text(classes[main])}}}"
    terms = float(sums[main].amounts.sum())
    numbers = f"{tex(scores[main] - terms)} + {operand(terms)} = {tex(scores[main])}"
    lines = [f"{symbol} = {formula}", f"{symbol} = {numbers}"]
    if classes is None:
        return Working(idea, sums, lines, scores, "Value")
    shares, last = by_softmax(classes, scores)
    steps = {"Score": scores} if len(sums) > 1 else {}
    return Working(idea, sums, lines + last, shares, "Probability", main=main, steps=steps)


def score_titles(classes: Labels | None) -> list[str]:
    """A title for each of the sums that `scored` takes."""
    if classes is None:
        return ["The prediction"]
    return [f"The score for {label}" for label in classes[len(classes) == 2 :].tolist()]
