"""One answer for every row, and the one that each loss likes best."""

import numpy as np

from pyml.arrays import Vector
from pyml.lab.catalogue.entries import menu
from pyml.lab.views import (
    Action,
    Axis,
    Bars,
    Chart,
    Column,
    Context,
    Figure,
    Line,
    Mark,
    Points,
    Rule,
    Table,
    view,
)
from pyml.lab.views.truth.feature import Feature, across_stage, choose_feature
from pyml.losses import (
    AbsoluteLoss,
    Loss,
    SquaredLoss,
    ZeroOneLoss,
    weighted_mean,
)

LOSS = menu(
    "loss",
    "Loss",
    {"squared": "Squared", "absolute": "Absolute", "zero_one": "0-1"},
    "",
)
# Each loss, with the name of its best constant.
CONSTANTS: dict[str, tuple[Loss, str]] = {
    "squared": (SquaredLoss(), "Mean"),
    "absolute": (AbsoluteLoss(), "Median"),
    "zero_one": (ZeroOneLoss(), "Mode"),
}


@view("constant", "Best constant", tab="truth", order=60, controls=[LOSS], uses_model=False)
def constant(
    context: Context, feature: str | None = None, loss: str = "squared", guess: float | None = None
) -> Figure:
    one, control = choose_feature(context, feature)
    guess = one.rest(guess, one.values.mean() + one.values.std())
    best = {name: _best(one, name, one.values) for name in CONSTANTS}
    handle, word = Rule(x=guess, option="guess", color="ink"), CONSTANTS[loss][1].lower()
    return Figure(
        "Drag one answer for every row. "
        f"Its {LOSS.words[loss].lower()} loss is least at the {word}.",
        [
            _histogram(one, best, handle),
            _risk_curve(context, one, loss, best[loss], handle),
            _constants(context, one, best, loss),
        ],
        note=one.note
        + ("An answer in the same bar counts as right." if loss == "zero_one" else ""),
        controls=[control, one.handle("guess", "Answer")],
        options={"feature": one.name, "guess": guess},
        actions=[Action(f"Go to the {word}", options={"guess": float(f"{best[loss]:.6g}")})],
        overlay=across_stage(context, one, guess, "Your answer"),
    )


def _as_judged(one: Feature, loss: str, values: Vector) -> Vector:
    """Measurements never agree exactly, so the 0-1 loss sees only the centre of each one's bar."""
    if loss != "zero_one":
        return values
    start, width = one.edges[0], one.edges[1] - one.edges[0]
    return np.asarray(start + (np.floor((values - start) / width) + 0.5) * width)


def _best(one: Feature, loss: str, values: Vector, weights: Vector | None = None) -> float:
    return float(CONSTANTS[loss][0].best_constant(_as_judged(one, loss, values), weights))


def _risks(one: Feature, loss: str, answers: Vector) -> Vector:
    y, measure = _as_judged(one, loss, one.values), CONSTANTS[loss][0]
    return np.array([weighted_mean(measure.value(y, z)) for z in _as_judged(one, loss, answers)])


def _histogram(one: Feature, best: dict[str, float], handle: Rule) -> Chart:
    width = one.edges[1] - one.edges[0]
    counts = np.histogram(one.values, one.edges)[0]
    marks: list[Mark] = [
        Bars(one.edges[:-1] + width / 2, counts, width=0.94 * width, color="muted", opacity=0.35)
    ]
    for series, (loss, (_, name)) in enumerate(CONSTANTS.items()):
        marks.append(Rule(x=best[loss], color=series, dashed=True, name=name))
    return Chart(one.axis, Axis("Rows", format="integer"), [*marks, handle], title="The values")


def _risk_curve(context: Context, one: Feature, loss: str, best: float, handle: Rule) -> Chart:
    curve = context.bench.remembered("constants", (one, loss), lambda: _risks(one, loss, one.xs))
    least, own = _risks(one, loss, np.array([best, handle.x]))
    series = list(CONSTANTS).index(loss)
    marks = [
        Line(one.xs, curve, color=series),
        Points(best, least, size=4, color=series, name=f"Least: {least:.4g}"),
        handle,
        Points(np.asarray(handle.x), own, size=4, color="ink", name=f"Yours: {own:.4g}"),
    ]
    across = Axis("Answer", domain=one.axis.domain)
    up = Axis(f"Mean {LOSS.words[loss].lower()} loss", zero=loss != "zero_one")
    return Chart(across, up, marks, title="The risk of each answer")


def _constants(context: Context, one: Feature, best: dict[str, float], loss: str) -> Table:
    columns = [
        Column("Loss", list(LOSS.words.values()), "text"),
        Column("Best", [name for _, name in CONSTANTS.values()], "text"),
        Column("Value", list(best.values())),
    ]
    if truth := one.truth:

        def true_constants() -> list[float]:
            values, weights = (
                np.concatenate(truth.groups),
                truth.priors.repeat(len(truth.groups[0])),
            )
            return [round(_best(one, name, values, weights), digits) for name in CONSTANTS]

        digits = 2 - round(np.log10(one.values.std()))  # no more than the truth is known to
        columns.append(Column("Truth", context.bench.remembered("true best", one, true_constants)))
    return Table(columns, strong=[list(CONSTANTS).index(loss)], weight=1.15 if truth else 0.9)
