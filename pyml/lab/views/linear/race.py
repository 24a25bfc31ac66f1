"""Solvers run on one sample, and the charts of their way down the loss."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Matrix
from pyml.lab.catalogue.entries import Value
from pyml.lab.views import (
    Axis,
    Chart,
    Context,
    Labels,
    Line,
    Mark,
    Points,
    Steps,
)
from pyml.lab.views.linear.landscape import Landscape, framing, parameters, survey
from pyml.lab.views.linear.terms import Sample, sample_of, strongest
from pyml.lab.views.term_names import names_of

PASSES = 60
MOST_ROWS = 1000
NAMES: dict[Value, str] = {"newton": "Newton", "gd": "Gradient descent", "sgd": "SGD"}
COLOURS = {"sgd": 1, "gd": 2, "newton": 0}


@dataclass(frozen=True, eq=False)
class Race:
    """Solvers' runs on one sample, and the loss around them."""

    sample: Sample
    runs: dict[str, Any]  # the fitted models, by solver
    best: Any  # solved exactly
    pair: list[int]  # the parameters that are drawn
    labels: list[str]
    landscape: Landscape

    def steps(self, step: int | None) -> Steps:
        last = max(int(np.ceil(run.path_steps_[-1])) for run in self.runs.values())
        return Steps.of(step, last + 1, "Pass", first=0)

    @property
    def note(self) -> str:
        sliced: bool = self.best.coef_.size > 1
        return self.sample.note + "Contours hold the other parameters at their best. " * sliced


def run_race(context: Context, solvers: list[str], rate: Value) -> Race:
    fit = context.fit
    core, sample = fit.core, sample_of(fit, MOST_ROWS)
    if core.coef_.size > 2000:
        raise ValueError(
            f"This model has {core.coef_.size:,} weights, too many to follow. Use fewer columns."
        )
    exact: dict[str, Any] = {"solver": "exact"}
    same: dict[str, Any] = {}
    if fit.data.classify:
        same = {"C": core.C / sample.share}  # so that the penalty weighs as much as before
        exact = {"solver": "newton", "max_iter": 100}
    best = sample.fitted(core, **same, **exact)
    same |= {"learning_rate": rate, "max_iter": min(PASSES, core.max_iter)}
    runs = {solver: sample.fitted(core, solver=solver, **same) for solver in solvers}

    weights, names = np.atleast_2d(best.coef_), names_of(fit)
    terms = [*strongest(weights[-1], sample.Z, 2).tolist(), len(names)][:2]
    whose = f" for {core.classes_[-1]}" if len(weights) > 1 else ""
    labels = [(f"Weight of {names[t]}" if t < len(names) else "Intercept") + whose for t in terms]
    pair = [(len(weights) - 1) * (len(names) + 1) + term for term in terms]
    bottom = parameters(best.coef_[None], [best.intercept_])[0]
    seen = [bottom[None, pair], *(_in_sight(run)[:, pair] for run in runs.values())]
    # The mirror image of the start keeps the bottom of the bowl well inside the picture.
    seen.append(1.5 * seen[0] - 0.5 * seen[1][:1])
    landscape = survey(best, sample, bottom, pair, framing(np.concatenate(seen), 0.15))
    return Race(sample, runs, best, pair, labels, landscape)


def _path(run: Any) -> Matrix:
    return parameters(run.coef_path_, run.intercept_path_)


def _in_sight(run: Any) -> Matrix:
    """The path until it has plainly run away, with at least its first steps."""
    away = np.flatnonzero(run.loss_curve_ > 12 * run.loss_curve_[0])
    return _path(run)[: max(away[0], 3) if len(away) else None]


def from_above(race: Race, at: int) -> Chart:
    marks: list[Mark] = [race.landscape.rings()]
    for solver, run in race.runs.items():
        x, y = _path(run)[run.path_steps_ <= at][:, race.pair].T
        look: dict[str, Any] = {"color": COLOURS[solver]}
        marks += [
            Line(x, y, width=1.5, name=NAMES[solver], **look),
            Points(x, y, size=np.append(np.full(len(x) - 1, 2.2), 5), **look),
        ]
    x, y = parameters(race.best.coef_[None], [race.best.intercept_])[0, race.pair]
    marks.append(Points(x, y, size=7, hollow=True, color="ink", name="Least loss"))
    lattice = race.landscape.lattice
    across, up = (
        Axis(label, domain=(span[0], span[1]))
        for label, span in zip(race.labels, (lattice.x, lattice.y), strict=True)
    )
    return Chart(across, up, marks, title="The loss surface, from above")


def from_the_side(race: Race, solver: str, at: int) -> Chart:
    """From above, an overshooting path runs back over itself. From here it climbs the walls."""
    run, (lattice, losses) = race.runs[solver], (race.landscape.lattice, race.landscape.losses)
    floor = losses.reshape(lattice.side, -1).min(axis=0)
    past = run.path_steps_ <= at
    x, loss, colour = _path(run)[past, race.pair[0]], run.loss_curve_[past], COLOURS[solver]
    marks: list[Mark] = [
        Line(lattice.places[0][: lattice.side], floor, color="muted"),
        Line(x, loss, width=1.5, color=colour),
        Points(x, loss, size=np.append(np.full(len(x) - 1, 2.5), 5), color=colour),
    ]
    if run.diverged_:
        marks.append(Labels(x[:5], loss[:5], np.arange(len(x))[:5], dy=-10, color="ink"))
    low, top = float(floor.min()), max(floor.max(), run.loss_curve_[0])
    low = max(0, low - (top - low) / 4)  # from zero, a bowl that explains little would look flat
    across = Axis(race.labels[0], domain=(lattice.x[0], lattice.x[1]))
    return Chart(
        across, Axis("Mean squared error", domain=(low, top)), marks, title="From the side"
    )


def losses_on_the_way(race: Race, at: int, label: str, floor: float) -> Chart:
    marks: list[Mark] = []
    for solver, run in race.runs.items():
        passes, loss = (
            run.path_steps_,
            np.maximum(run.loss_curve_ - floor, 1e-9 * run.loss_curve_[0] or 1e-9),
        )
        past, colour = passes <= at, COLOURS[solver]
        marks += [
            Line(passes, loss, color=colour, width=1, opacity=0.3),
            Line(passes[past], loss[past], color=colour, name=NAMES[solver]),
            Points(passes[past][-1], loss[past][-1], size=4, color=colour),
        ]
    return Chart(
        Axis("Passes over the rows", format="integer"),
        Axis(label, log=True),
        marks,
        title="The loss on the way",
    )
