"""Forests and bagging: one member, the out-of-bag error, and how alike the members are."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from pyml.arrays import Labels, Mask, Matrix, Vector
from pyml.base import clone
from pyml.ensemble import members
from pyml.lab.fitting import Fit
from pyml.lab.views import (
    Axis,
    Bars,
    Chart,
    Context,
    Figure,
    Heat,
    Line,
    Mark,
    Overlay,
    Panel,
    Points,
    Rule,
    Steps,
    view,
)
from pyml.lab.views.ensembles.kinds import BAGGED
from pyml.lab.views.error_curves import curve, error_axis, spell_error
from pyml.lab.views.row_marks import marks_on_rows
from pyml.lab.views.sampling import some_of, with_fewer_rows
from pyml.lab.views.spelling import counted
from pyml.lab.views.stand_ins import surface_of
from pyml.lab.views.trees.diagram import Diagram
from pyml.tree.history import targets_for

MOST_ANSWERS = 1_000_000  # members × rows × outputs
MOST_PAIRED = 30
MOST_REFITTED_ROWS = 1500


class Judged(NamedTuple):
    """The first arguments of the functions in `pyml.ensemble.members`."""

    answers: Matrix
    fair: Mask
    targets: Labels


@view("member", "One member", tab="inside", models=BAGGED, order=10)
def member(context: Context, step: int | None = None, node: str | None = None) -> Figure:
    model, data = context.fit.core, context.data
    steps = Steps.of(step or 0, len(model.bootstrap_counts_), "Member")
    one, counts = model.estimators_[steps.at], model.bootstrap_counts_[steps.at].astype(np.intp)
    rows, drawn = data.train.nonzero()[0], counts > 0
    tally = np.bincount(counts) / len(counts)
    bars = [
        Bars(0, tally[0], color="muted", name="Out of bag"),
        Bars(np.arange(1, len(tally)), tally[1:], name="In its sample"),
    ]
    x_axis = Axis("Times drawn", categories=[str(times) for times in range(len(tally))])
    panels: list[Panel] = [
        Chart(x_axis, Axis("Share of rows", format="percent"), bars, title="Its bootstrap sample")
    ]
    radii = 6 * np.sqrt(counts[drawn])
    marks: list[Mark] = [*marks_on_rows(context, rows[drawn], radii, by_class=True, opacity=0.4)]
    sentence = (
        f"This member drew some rows several times, and never saw {tally[0]:.0%} of them. "
        "Step through the members: each one's picture differs."
    )
    note = "A halo's area is how often its row was drawn." * bool(marks)
    if hasattr(one, "tree_"):
        diagram = Diagram(context, one, node)
        panels.insert(0, diagram.panel(title=f"Tree {steps.at + 1}", weight=2.4))
        marks = diagram.marks(all_cuts=False) + marks
    return Figure(
        sentence if tally[0] else "This member saw every row once.",
        panels,
        note=note,
        steps=steps,
        overlay=Overlay(marks, surface_of(context, one), f"member {steps.at + 1} alone"),
    )


@view("out-of-bag", "Out-of-bag error", tab="inside", models=BAGGED, order=12)
def out_of_bag(context: Context, step: int | None = None) -> Figure:
    model, data = context.fit.core, context.data
    errors, alone, note = context.remembered("out of bag", lambda: _staged(context.fit))
    count = len(errors["train"])
    steps, sizes = Steps.of(step, count, "Member"), np.arange(1, count + 1)
    marks = [
        Rule(y=alone, name="One member, on average", color="baseline", dashed=True),
        curve(sizes, errors["train"], name="Out of bag", color="ink"),
        *([curve(sizes, errors["test"], name="Test", color="test")] if "test" in errors else []),
        Rule(x=steps.at + 1, color="muted"),
    ]
    now = errors["train"][steps.at]
    score = f" With {counted(steps.at + 1, 'member')}, the error is {spell_error(data, now)}."
    surface = surface_of(context, model.truncated(steps.at + 1)) if steps.at + 1 < count else None
    x_axis = Axis("Members", format="integer")
    return Figure(
        "Each row is judged only by members that never drew it, so no test set is needed."
        + score * bool(np.isfinite(now)),
        [Chart(x_axis, error_axis(data), marks, title="Error as members are added")],
        note=f"Early on, a row has few such judges, so the estimate is unsteady.{note}",
        steps=steps,
        overlay=Overlay(surface=surface, shows=counted(steps.at + 1, "member")),
    )


@view("member-correlation", "Correlation", tab="inside", models=BAGGED, order=14, slow=True)
def correlation(context: Context) -> Iterator[Figure]:
    fit = context.fit
    count = len(fit.core.bootstrap_counts_)
    if count < 2:
        raise ValueError("A correlation needs at least 2 members. Add some.")
    matrix = _correlations(fit, fit.core, fit.data.training)
    if np.isnan(rho := members.mean_correlation(matrix)):
        raise ValueError("The members make too few mistakes on rows they never saw to be compared.")
    edges, sizes = (0.5, len(matrix) + 0.5), np.arange(1, max(count, 20) + 1)
    shared = max(rho, 0)
    marks = [
        Line(
            sizes, members.variance_left(0, sizes), name="Independent", color="muted", dashed=True
        ),
        Line(sizes, members.variance_left(shared, sizes), name="ρ + (1 − ρ) / M"),
        Points(count, members.variance_left(shared, np.array(count)), 4),
    ]
    panels = [
        Chart(
            Axis("Member", format="integer"),
            Axis("Member", format="integer"),
            [Heat(matrix, x=edges, y=edges, limits=(0, 1))],
            title="Correlation of their mistakes",
        ),
        Chart(
            Axis("Members, M", format="integer"),
            Axis("Variance left", domain=(0, 1), format="percent"),
            marks,
            title="What averaging removes",
        ),
    ]
    for extra, progress in _by_columns_tried(fit):
        yield Figure(
            f"The members' mistakes have a mean correlation of ρ = {rho:.2f}. Averaging removes "
            "only the part that they do not share.",
            [*panels, *extra],
            note=f"Each pair of the first {len(matrix)} is compared on rows that neither drew. "
            "Noise in the rows counts as shared."
            + f" Up to {MOST_REFITTED_ROWS:,} training rows are used."
            * (len(fit.data.training[1]) > MOST_REFITTED_ROWS),
            progress=progress,
        )


def _by_columns_tried(fit: Fit) -> Iterator[tuple[list[Chart], float | None]]:
    """For a forest: ρ in small forests whose splits choose among more and more columns."""
    width = len(fit.terms)
    if width < 2 or not hasattr(fit.core, "trees_"):
        yield [], None
        return
    X, y = training = with_fewer_rows(fit.data, MOST_REFITTED_ROWS)[0].training
    tried = sorted({round(each) for each in np.geomspace(1, width, 5).tolist()})
    found = np.full(len(tried), np.nan)
    x_axis = Axis("Columns tried at each split", categories=[str(each) for each in tried])
    for done in range(len(tried) + 1):
        bars = [Bars(np.arange(done), found[:done].copy())]
        chart = Chart(x_axis, Axis("ρ", zero=True), bars, title="The effect of drawing columns")
        yield [chart], done / len(tried) if done < len(tried) else None
        if done < len(tried):
            forest = clone(fit.core).set_params(max_features=tried[done], n_estimators=MOST_PAIRED)
            matrix = _correlations(fit, forest.fit(fit.inputs(X), y), training)
            found[done] = members.mean_correlation(matrix)


def _correlations(fit: Fit, model: Any, training: tuple[Matrix, Labels]) -> Matrix:
    first = model.truncated(min(MOST_PAIRED, len(model.bootstrap_counts_)))
    parts = _judged(fit, first, training, MOST_REFITTED_ROWS).values()
    answers, fair, targets = zip(*parts, strict=True)
    together = np.hstack(answers), np.hstack(fair), np.concatenate(targets)
    return members.error_correlations(*together, classify=fit.data.classify)


def _staged(fit: Fit) -> tuple[dict[str, Vector], float, str]:
    model, classify = fit.core, fit.data.classify
    if model.bootstrap_counts_.all():
        raise ValueError("Every member saw every row, so none is out of bag. Resample the rows.")
    outputs = len(model.classes_) if classify else 1
    most = max(MOST_ANSWERS // (len(model.bootstrap_counts_) * outputs), 500)
    parts = _judged(fit, model, fit.data.training, most)
    errors = {part: members.staged_errors(*each, classify=classify) for part, each in parts.items()}
    alone = float(np.nanmean(members.member_errors(*parts["train"], classify=classify)))
    return errors, alone, f" Measured on {most:,} rows." * (len(fit.data.training[1]) > most)


def _judged(fit: Fit, model: Any, training: tuple[Matrix, Labels], most: int) -> dict[str, Judged]:
    parts = {}
    for part, (X, y) in {"train": training, "test": fit.data.testing}.items():
        if len(rows := some_of(len(y), most)):
            answers = model.member_answers(fit.inputs(X[rows]))
            unseen = np.ones(answers.shape[:2], dtype=bool)
            fair = model.bootstrap_counts_[:, rows] == 0 if part == "train" else unseen
            parts[part] = Judged(answers, fair, targets_for(model, y[rows], len(rows)))
    return parts
