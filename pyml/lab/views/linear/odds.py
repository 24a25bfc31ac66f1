"""Logistic regression's weights as odds ratios."""

import numpy as np

from pyml.arrays import Vector
from pyml.lab.views import (
    Action,
    Axis,
    Chart,
    Column,
    Context,
    Figure,
    Mark,
    Points,
    Rule,
    Segments,
    Table,
    view,
)
from pyml.lab.views.linear.probabilities import choose_class
from pyml.lab.views.linear.summaries import MOST_TERMS, obstacle, summary_of
from pyml.lab.views.linear.terms import (
    LOGISTIC,
    is_expanded,
    need_two_classes,
    sample_of,
    strongest,
    units_of,
)
from pyml.lab.views.term_names import names_of

MOST_DRAWN, MOST_LISTED = 12, 100
FARTHEST = 50  # in log-odds, so that a runaway weight still has a place on the axis


@view("odds-ratios", "Odds ratios", tab="inside", models=LOGISTIC, order=14)
def odds_ratios(context: Context, label: str | None = None) -> Figure:
    fit = context.fit
    need_two_classes(fit)
    (first, *others), coef = fit.core.classes_.tolist(), fit.core.coef_
    label, controls = choose_class(fit, label, others)
    which, names, units = others.index(label), np.array(names_of(fit)), units_of(fit)
    weights = coef[0] if len(coef) == 1 else coef[which + 1] - coef[0]
    Z = sample_of(fit).Z
    drawn, listed = (strongest(weights, Z, count) for count in (MOST_DRAWN, MOST_LISTED))
    interval, notes, actions = _interval(context, which, len(names))

    def ratios(log_odds: Vector) -> Vector:
        with np.errstate(over="ignore"):
            return np.asarray(np.exp(log_odds * units))

    def placed(log_odds: Vector) -> Vector:
        return np.asarray(np.exp((log_odds * units).clip(-FARTHEST, FARTHEST))[drawn])

    rows = np.arange(len(drawn))
    marks: list[Mark] = [Rule(x=1, color="muted"), Points(placed(weights), rows, size=4.5)]
    columns = [
        Column("Term", names[listed], "text"),
        Column("Weight w", (weights * units)[listed]),
        Column("Odds ratio eʷ", ratios(weights)[listed]),
    ]
    if interval:
        low, high, p = interval
        whiskers = Segments(placed(low), rows, placed(high), rows, width=2, name="95% interval")
        marks.insert(1, whiskers)
        columns += [Column("95% from", ratios(low)[listed]), Column("to", ratios(high)[listed])]
        columns.append(Column("p", p[listed], "p"))
    if is_expanded(fit):
        notes.append("Powers and splines of one column cannot change one at a time.")
    if len(drawn) < len(names):
        notes.append(f"The {len(drawn)} strongest of {len(names):,} terms are drawn.")
    top = strongest(weights, Z, 1)[0]
    chart = Chart(
        Axis("Odds ratio for one unit more", log=True),
        Axis("", categories=names[drawn].tolist()),
        marks,
        title=f"The odds of {label} against {first}",
    )
    return Figure(
        f"One unit more of “{names[top]}” multiplies the odds of {label} against {first} by "
        f"{ratios(weights)[top]:.3g}, with the rest held fixed. A ratio of 1 is no effect.",
        [chart, Table(columns, title="Each term, in its own units", weight=1.2)],
        note=" ".join(notes),
        controls=controls,
        options={"label": label},
        actions=actions,
    )


def _interval(
    context: Context, which: int, terms: int
) -> tuple[list[Vector], list[str], list[Action]]:
    """One class's lower ends, upper ends and p-values; or why it has none, and the remedy."""
    core = context.fit.core
    if core.coef_.size > MOST_TERMS:
        return [], ["There are too many weights for intervals."], []
    if blocked := obstacle(context):
        return [], [blocked[0]], [blocked[1]]
    summary = summary_of(context)
    low, high, p = (
        each.reshape(len(core.classes_) - 1, -1)[which, -terms:]
        for each in (summary.lower, summary.upper, summary.p_value)
    )
    return [] if np.isnan(p).all() else [low, high, p], list(summary.notes), []
