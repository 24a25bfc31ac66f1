"""What the views that need a known truth share."""

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.fitting import Fit, fit_scene
from pyml.lab.truths import Truth
from pyml.lab.views import Context
from pyml.lab.views.spelling import spell
from pyml.lab.workbench import Scene, collecting
from pyml.theory import Population, population_of

MOST_ROWS = 2000  # in a fresh sample
ROUGH = 96  # the detail at which each of many fits is judged
_FRESH_STREAM = 2**30  # seeds from here on are unlikely to be the scene's own


def known_truth(context: Context) -> Truth:
    data = context.data
    if data.truth is not None:
        return data.truth
    if data.is_table:
        reason = "Nobody knows the distribution behind a table, so"
    elif data.source is not None:
        reason = "Points were edited by hand, so the truth no longer holds: undo the edits,"
    else:
        reason = "Points placed by hand have no known distribution, so"
    raise ValueError(f"{reason} choose an example or draw a distribution.")


def labels_of(context: Context) -> list[str] | None:
    """The page's names for the truth's classes."""
    source = context.data.source
    return source.classes if source and source.classes else None


def population(context: Context, detail: int = ROUGH) -> Population:
    truth, labels = known_truth(context), labels_of(context)
    return context.bench.remembered(
        f"population {detail}", truth, lambda: population_of(truth, labels=labels, detail=detail)
    )


def sample_size(context: Context) -> tuple[int, str]:
    """The rows in each fresh sample, and those words for a note."""
    rows = int(context.data.train.sum())
    capped = ", fewer than yours to save time" if rows > MOST_ROWS else ""
    return min(rows, MOST_ROWS), f"{min(rows, MOST_ROWS):,} rows{capped}"


def fresh_fit(context: Context, scene: Scene, n: int, number: int) -> Fit:
    """The scene's model on fresh sample `number`, whose warnings are not about the user's rows."""
    with collecting():
        return fit_scene(scene, context.data.resampled(n, _FRESH_STREAM + number))


def up_to(totals: Vector | Matrix, judge: Population) -> tuple[float, float]:
    """A domain for errors that leaves out wild ones, so that the others can be told apart."""
    guessing = judge.noise + float(judge.target.var())
    top = min(np.nanmax(totals), max(3 * np.nanmin(totals), 1.5 * guessing))
    return 0, 1.05 * float(top) or 1


def written(value: float, percent: bool = False) -> str:
    return f"{value:.1%}".replace("-", "−") if percent else spell(value)
