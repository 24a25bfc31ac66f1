"""The curse of dimensionality: what columns of pure noise do to the distances between the rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Labels, Matrix, Vector
from pyml.base import clone
from pyml.lab.catalogue.entries import slider
from pyml.lab.views import Axis, Bars, Chart, Context, Figure, Line, Mark, Points, view
from pyml.lab.views.error_curves import error_axis
from pyml.lab.views.geometric.nearest import NEIGHBOURS
from pyml.lab.views.sampling import sampling_note, some_of
from pyml.lab.views.spelling import counted, sentences

MOST_ROWS = 300
ADDED = [0, 1, 2, 5, 10, 20, 50, 100, 200]
_QUERIES = 40
_EDGES = np.linspace(0, 2.5, 51)

NOISE = slider("added", "Noise columns added", ADDED, "")


@dataclass(frozen=True)
class _Outcome:
    columns: int
    shares: Vector  # of the distances, over their mean, in each bin
    contrast: float  # the nearest row's distance over the farthest's, on average
    error: float


@view(
    "neighbours-dimensions",
    "Many dimensions",
    tab="inside",
    models=NEIGHBOURS,
    controls=[NOISE],
    order=40,
    slow=True,
)
def dimensions(context: Context, added: int = 50) -> Iterator[Figure]:
    model, y = context.fit.core, context.data.training[1]
    used = some_of(len(y), MOST_ROWS)
    Z = model.index_.data[used]
    if len(Z) < 3 or not np.ptp(Z, axis=0).any():
        raise ValueError("Comparing distances needs at least 3 training points, not all alike.")
    spread = np.sqrt(Z.var(axis=0).mean())
    noise = spread * np.random.default_rng(0).standard_normal((len(Z), ADDED[-1]))
    chosen, note = int(np.searchsorted(ADDED, added)), sampling_note(len(Z), len(y))

    outcomes: list[_Outcome] = context.remembered("dimensions", list)
    while len(outcomes) < len(ADDED):
        if outcomes:
            yield _figure(context, outcomes, chosen, note)
        outcomes.append(_outcome(model, np.hstack([Z, noise[:, : ADDED[len(outcomes)]]]), y[used]))
    yield _figure(context, outcomes, chosen, note)


def _outcome(model: Any, Z: Matrix, y: Labels) -> _Outcome:
    k = min(model.n_neighbors_, len(Z) - 1)
    fitted = clone(model).set_params(n_neighbors=k, algorithm="brute").fit(Z, y)
    # The nearest row to each query is itself.
    distances = fitted.kneighbors(Z[some_of(len(Z), _QUERIES)], len(Z))[0][:, 1:]
    shares = np.histogram(distances / distances.mean(), _EDGES)[0] / distances.size
    contrast = float((distances[:, 0] / distances[:, -1]).mean())
    return _Outcome(Z.shape[1], shares, contrast, float(fitted.leave_one_out_errors(k)[-1]))


def _figure(context: Context, outcomes: list[_Outcome], chosen: int, note: str) -> Figure:
    first, shown = outcomes[0], outcomes[min(chosen, len(outcomes) - 1)]
    middles, width = (_EDGES[:-1] + _EDGES[1:]) / 2, _EDGES[1]
    bars = [Bars(middles, first.shares, width=width, color="muted", opacity=0.5, name="As it is")]
    if shown is not first:
        name = f"With {shown.columns} columns"
        bars.append(Bars(middles, shown.shares, width=width, opacity=0.7, name=name))
    across = Axis("Columns in all", log=True, domain=(first.columns, first.columns + ADDED[-1]))

    def curve(name: str) -> list[Mark]:
        return [
            Line([each.columns for each in outcomes], [getattr(each, name) for each in outcomes]),
            Points(shown.columns, getattr(shown, name), size=5),
        ]

    panels = [
        Chart(
            Axis("Distance between two points, over the mean"),
            Axis("Share of the pairs", format="percent"),
            bars,
            title="Distances bunch together",
        ),
        Chart(
            across,
            Axis("Nearest over farthest", domain=(0, 1), format="percent"),
            curve("contrast"),
            title="Near and far become alike",
        ),
        Chart(across, error_axis(context.data), curve("error"), title="Leave-one-out error"),
    ]
    return Figure(
        f"With {counted(shown.columns, 'column')}, the nearest point is "
        f"{shown.contrast:.0%} as far away as the farthest. The more columns, the less “nearest” "
        "means.",
        panels,
        note=sentences("Each added column is Gaussian noise, as wide as a usual column.", note),
        progress=len(outcomes) / len(ADDED) if len(outcomes) < len(ADDED) else None,
    )
