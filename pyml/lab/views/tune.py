"""A cross-validated search over the current model's settings."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from pyml.lab.catalogue.entries import Value
from pyml.lab.views import (
    Action,
    Axis,
    Band,
    Chart,
    Column,
    Context,
    Figure,
    Heat,
    Line,
    Points,
    Rects,
    Table,
    view,
)
from pyml.lab.views.compare_trials import (
    Measure,
    Trial,
    Trials,
    choose_measure,
    ranked,
    score_column,
)
from pyml.lab.views.tune_ranges import Grid, search_for, settings_of
from pyml.lab.workbench import Scene

OPTIMISM = (
    "The best of many cross-validated scores is a little optimistic. "
    "The test score is the honest one."
)


@view("tune", "Tune", tab="compare", order=30, slow=True)
def tune(context: Context, measure: str | None = None) -> Iterator[Figure]:
    chosen, control = choose_measure(context.data, measure)
    bench, search = Trials.of(context), search_for(context.scene, context.data)
    if math.prod(map(len, search.grid.values())) < 2:
        raise ValueError("This model has no settings to search here. Choose another model.")
    points = [
        search.fixed | dict(zip(search.grid, values, strict=True))
        for values in itertools.product(*search.grid.values())
    ]
    axes = _axes(context.scene, search.grid)
    current = bench.trial(context.scene)
    in_use = context.params.items()
    trials = [
        current if point.items() <= in_use else bench.trial(context.scene_with(**point))
        for point in points
    ]
    advice = "" if context.data.test.any() else " Hold out some test rows to get one."
    for share in bench.run([current, *trials]):
        order = ranked(trials, chosen)
        sentence, gains = _verdict(trials[order[0]], current, chosen)
        yield Figure(
            sentence if share is None else f"Trying {len(trials)} settings.",
            [_chart(axes, trials, order[0], chosen), _table(axes, points, trials, current, chosen)],
            note=f"{OPTIMISM}{advice}",
            controls=[control],
            options={"measure": chosen.name},
            actions=[Action("Apply the best", params=points[order[0]])] * (gains and share is None),
            progress=share,
        )


def _axes(scene: Scene, grid: Grid) -> list[Axis]:
    """For each searched setting, its label and values as its control shows them."""
    known = {setting.name: setting for setting in settings_of(scene)}

    def spell(name: str, value: Value) -> str:
        if name in known and known[name].control == "slider" and value in known[name].words:
            return known[name].words[value]
        return f"{value:g}" if isinstance(value, float) else "all" if value is None else str(value)

    return [
        Axis(
            f"{known[name].label} ({name})" if name in known else name,
            categories=[spell(name, value) for value in values],
        )
        for name, values in grid.items()
    ]


def _chart(axes: list[Axis], trials: list[Trial], best: int, measure: Measure) -> Chart:
    means, spreads = np.array([trial.summary(measure) for trial in trials]).T
    found = np.array([best] * bool(np.isfinite(means[best])), dtype=int)
    if len(axes) == 1:
        x = np.arange(len(means))
        marks = [
            Band(x, means - spreads, means + spreads, name="± spread"),
            Line(x, means, name="Mean"),
            Points(found, means[found], color="ink", name="Best"),
        ]
        return Chart(axes[0], Axis(measure.title, format=measure.format), marks)
    height = len(axes[1].categories or ())
    texts = np.array(["" if np.isnan(mean) else measure.spell(mean) for mean in means])
    goodness = measure.sign * means
    known = goodness[np.isfinite(goodness)]
    # The colours span the better three quarters, or a few hopeless settings would flatten the rest.
    low, high = np.quantile(known, [0.25, 1]).tolist() if len(known) else (0, 1)
    column, row = np.divmod(found, height)
    heat = Heat(
        np.maximum(goodness, low).reshape(-1, height).T,
        text=texts.reshape(-1, height).T,
        limits=(low, high if high > low else low + 1),
    )
    ring = Rects(
        column - 0.5, row - 0.5, column + 0.5, row + 0.5, hollow=True, width=2, color="ink"
    )
    return Chart(
        axes[0], axes[1], [heat, ring], title=f"{measure.title}: a stronger colour is better"
    )


def _table(
    axes: list[Axis],
    points: list[dict[str, Value]],
    trials: list[Trial],
    current: Trial,
    measure: Measure,
) -> Table:
    order = ranked(trials, measure)
    words = list(itertools.product(*(axis.categories or () for axis in axes)))
    listed = [trials[i] for i in order]
    columns = [
        Column(axis.label.partition(" (")[0], [words[i][place] for i in order], "text")
        for place, axis in enumerate(axes)
    ]
    columns.append(score_column(listed, measure))
    if any(remarks := [trial.remark(measure) for trial in listed]):
        columns.append(Column("Note", remarks, "text"))
    return Table(
        columns,
        actions=[None if trials[i] is current else Action("Use", params=points[i]) for i in order],
        strong=[place for place, trial in enumerate(listed) if trial is current],
    )


def _verdict(best: Trial, current: Trial, measure: Measure) -> tuple[str, bool]:
    """What the search found, and whether that is better than the scene's settings."""
    top, now = best.summary(measure)[0], current.summary(measure)[0]
    if np.isnan(top):
        return f"No setting has a score. {best.remark(measure)}", False
    if measure.sign * (now - top) >= 0 or measure.spell(now) == measure.spell(top):
        return f"No setting that was tried beats the current one's {measure.spell(now)}.", False
    against = "" if np.isnan(now) else f", against {measure.spell(now)} for the current one"
    return f"The best setting scores {measure.spell(top)}{against}.", True
