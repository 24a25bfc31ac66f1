"""One feature's classes: how likely an interval is, and how much they overlap."""

from itertools import pairwise

import numpy as np

from pyml.arrays import Indices, Matrix, Vector
from pyml.lab.views import (
    Action,
    Axis,
    Band,
    Bars,
    Chart,
    Column,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Rects,
    Rule,
    Table,
    view,
)
from pyml.lab.views.spelling import spell
from pyml.lab.views.truth.feature import (
    Feature,
    across_stage,
    choose_feature,
    stage_axis,
    truth_lines,
)

CUTS = ("cut", "cut2", "cut3", "cut4", "cut5")


@view("densities", "Densities", tab="truth", order=70, uses_model=False)
def densities(
    context: Context,
    feature: str | None = None,
    low: float | None = None,
    high: float | None = None,
) -> Figure:
    one, control = choose_feature(context, feature)
    mean, spread = one.values.mean(), one.values.std()
    low, high = one.rest(low, mean - spread), one.rest(high, mean)
    ends = np.array(sorted([low, high]))
    handles = [Rule(x=low, option="low", color="ink"), Rule(x=high, option="high", color="ink")]
    marks = [*_bars_and_bells(one, ends), *truth_lines(one, one.true_densities()), *handles]
    return Figure(
        "A probability is an area under a density. Drag the interval, and compare each area "
        "with the share of rows that fall in it.",
        [
            Chart(
                one.axis,
                Axis("Density", zero=True),
                marks,
                title="Histograms and fitted Gaussians",
                weight=1.7,
            ),
            _probabilities(one, ends),
        ],
        note=f"{one.note}They agree only as far as a Gaussian suits the rows.",
        controls=[control, one.handle("low", "From"), one.handle("high", "To")],
        options={"feature": one.name, "low": low, "high": high},
        overlay=_strip(context, one, ends),
    )


@view("bayes-error", "Overlap", tab="truth", task="classification", order=80, uses_model=False)
def bayes_error(
    context: Context,
    feature: str | None = None,
    cut: float | None = None,
    cut2: float | None = None,
    cut3: float | None = None,
    cut4: float | None = None,
    cut5: float | None = None,
) -> Figure:
    one, control = choose_feature(context, feature)
    if not 2 <= len(one.classes) <= len(CUTS) + 1:
        raise ValueError(
            f"Cuts can part 2 to {len(CUTS) + 1} classes, but there are {len(one.classes)}."
            if len(one.classes) > 1
            else "There is one class, so nothing overlaps. Add a second."
        )
    order = one.bells.means[:, 0].argsort(kind="stable")  # the classes from left to right
    means = one.bells.means[order, 0]
    starts = 0.2 * means[:-1] + 0.8 * means[1:]  # off centre, so that there is something to gain
    given = zip(CUTS, (cut, cut2, cut3, cut4, cut5), starts, strict=False)
    places = {name: one.rest(value, start) for name, value, start in given}
    cuts = np.sort(list(places.values()))
    names = [f"Cut {one.classes[a]} | {one.classes[b]}" for a, b in pairwise(order)]
    handles = [Rule(x=place, option=name, color="ink") for name, place in places.items()]
    return Figure(
        "Where classes overlap, even the best rule errs: that area is the Bayes error. "
        "A cut away from the crossing adds to it.",
        [
            Chart(
                one.axis,
                Axis("Prior × density", zero=True),
                [*_error_areas(one, order, cuts), *handles],
                title="Errors as areas",
                weight=1.7,
            ),
            _errors(context, one, order, cuts),
        ],
        note=f"{one.note}The areas take each class to be Gaussian.",
        controls=[control, *map(one.handle, places, names)],
        options={"feature": one.name, **places},
        actions=[Action("Cut at the best place", options=_best_cuts(one, order))],
        overlay=across_stage(context, one, cuts, "Your cut"),
    )


def _bars_and_bells(one: Feature, ends: Vector) -> list[Mark]:
    width, inside = one.edges[1] - one.edges[0], np.linspace(ends[0], ends[1], 150)
    centres = one.edges[:-1] + width / 2
    heights = one.sample.density(centres, width)
    curves, areas = (one.bells_joint(x) / one.bells.priors[:, None] for x in (one.xs, inside))
    marks: list[Mark] = []
    for code, label in enumerate(one.classes):
        paint = one.paint(code)
        marks += [
            Bars(centres, heights[code], width=0.94 * width, opacity=0.18, **paint),
            Band(inside, 0, areas[code], opacity=0.45, **paint),
            Line(one.xs, curves[code], name=str(label), **paint),
        ]
    return marks


def _probabilities(one: Feature, ends: Vector) -> Table:
    closed = np.array([np.nextafter(ends[0], -np.inf), ends[1]])  # a row at either end counts
    shares = np.diff(one.sample.below(closed))[:, 0]
    counts = [
        f"{share * len(g):.0f} of {len(g)}" for share, g in zip(shares, one.groups, strict=True)
    ]
    columns = [
        Column("Class", one.classes, "class"),
        Column("Area", np.diff(one.bells_below(ends))[:, 0], "percent"),
        Column("Frequency", shares, "percent"),
        Column("Rows", counts, "text"),
    ]
    if one.truth:
        columns.append(Column("Truth", np.diff(one.truth.below(ends))[:, 0], "percent"))
    given = " | class" if one.data.classify else ""
    title = f"P({spell(ends[0], 6)} ≤ {one.name} ≤ {spell(ends[1], 6)}{given})"
    return Table(columns if one.data.classify else columns[1:], title=title)


def _strip(context: Context, one: Feature, ends: Vector) -> Overlay | None:
    if (axis := stage_axis(context, one)) is None:
        return None
    spans = context.window | {axis: ends}
    (x1, x2), (y1, y2) = spans["x"], spans["y"]
    return Overlay([Rects(x1, y1, x2, y2, color="ink", opacity=0.08)])


def _error_areas(one: Feature, order: Indices, cuts: Vector) -> list[Mark]:
    xs = np.sort(np.concatenate([one.xs, cuts, np.nextafter(cuts, np.inf)]))
    joint = one.bells_joint(xs)
    total = joint.sum(axis=0)
    least, own = (
        total - joint.max(axis=0),
        total - joint[order[cuts.searchsorted(xs)], range(len(xs))],
    )
    true = one.true_densities()
    if one.truth and true is not None:
        true = one.truth.priors[:, None] * true
    return [
        *(
            Line(xs, joint[c], name=str(label), **one.paint(c))
            for c, label in enumerate(one.classes)
        ),
        Band(xs, 0, least, color="ink", opacity=0.35, name="Bayes error"),
        Band(xs, least, own, color="problem", opacity=0.45, name="Added by the cut"),
        *truth_lines(one, true),
    ]


def _error_rate(below: Matrix, priors: Vector, order: Indices) -> float:
    """Of the rule that gives the classes in `order` the stretches between the cuts."""
    stretches = np.diff(below, prepend=0, append=1)  # (classes, stretches)
    return float(1 - priors[order] @ stretches[order].diagonal())


def _errors(context: Context, one: Feature, order: Indices, cuts: Vector) -> Table:
    def column(name: str, own: float, least: float) -> Column:
        least = min(least, own)  # as it is, but for the last digits of an integral
        return Column(name, [own, least, own - least], "percent")

    least = context.bench.remembered("overlap", one, one.bells.bayes_risk)
    counted = _error_rate(one.sample.below(cuts), one.sample.priors, order)
    columns = [
        Column("Error", ["Your cut", "Bayes", "Added"], "text"),
        column("Area", _error_rate(one.bells_below(cuts), one.bells.priors, order), least),
        Column("Frequency", [counted, None, None], "percent"),
    ]
    if one.truth:
        own = _error_rate(one.truth.below(cuts), one.truth.priors, order)
        columns.append(column("Truth", own, one.truth.bayes_risk(one.xs[::2])))
    return Table(columns, strong=[1], title=f"Knowing only {one.name}")


def _best_cuts(one: Feature, order: Indices) -> dict[str, float]:
    """Each cut goes where it has kept the most of the left class, less the right class."""
    below = (one.bells.priors[:, None] * one.bells_below(np.array(one.stops)))[order]
    best = (below[:-1] - below[1:]).argmax(axis=1)
    return {name: one.stops[place] for name, place in zip(CUTS, best, strict=False)}
