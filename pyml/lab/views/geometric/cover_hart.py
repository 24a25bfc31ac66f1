"""One neighbour, with ever more data, against the best possible and against twice that."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.lab.views import Axis, Chart, Context, Figure, Line, Mark, Points, Rule, Shape, view
from pyml.lab.views.error_curves import error_axis
from pyml.lab.views.geometric.nearest import NEIGHBOURS
from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor
from pyml.theory import cover_hart_bound, population_of

# Rows, and how many samples of that size are averaged. Small samples vary the most.
SIZES = {10: 12, 30: 10, 100: 8, 300: 5, 1000: 3, 3000: 2}
_DETAIL = 128


@view(
    "neighbours-cover-hart",
    "Cover–Hart bound",
    tab="inside",
    models=NEIGHBOURS,
    needs=["a known truth"],
    order=50,
    slow=True,
    uses_model=False,
)
def cover_hart(context: Context) -> Iterator[Figure]:
    truth: Any = context.data.truth
    if truth is None:
        raise ValueError("The bound needs the true distribution. Choose an example, unedited.")
    key = {
        name: value for name, value in context.scene["data"].items() if name not in ("n", "seed")
    }
    risks: list[Any] = context.bench.remembered("cover-hart", key, list)
    least = context.bench.remembered("cover-hart least", key, truth.bayes_risk)
    if len(risks) < len(SIZES):
        population = population_of(truth, detail=_DETAIL)
        kind = KNeighborsClassifier if context.data.classify else KNeighborsRegressor
        models = [kind(1), kind("sqrt")]
        for rows, repeats in list(SIZES.items())[len(risks) :]:
            samples = [truth.sample(rows, random_state=seed) for seed in range(repeats)]
            excess = [[population.excess_risk(m.fit(*each)) for m in models] for each in samples]
            risks.append(least + np.mean(excess, axis=0))
            if len(risks) < len(SIZES):
                yield _figure(context, truth, least, risks)
    yield _figure(context, truth, least, risks)


def _figure(context: Context, truth: Any, least: float, risks: list[Any]) -> Figure:
    data, sizes = context.data, list(SIZES)
    single, many = np.array(risks).T
    bound = cover_hart_bound(least, truth.n_classes) if data.classify else 2 * least
    limit = "Cover–Hart bound" if data.classify else "Twice the noise"
    marks = [
        Rule(y=bound, color="problem", dashed=True, name=limit),
        Rule(y=least, color="truth", dashed=True, name="Best possible"),
        Line(range(len(risks)), many, color="ink", name="k = √n"),
        Line(range(len(risks)), single, name="k = 1"),
    ]
    across = Axis("Training points n", categories=[f"{size:,}" for size in sizes])
    panels = [Chart(across, error_axis(data), marks, title="Expected error", weight=1.5)]
    if data.classify:
        panels.append(_allowed(truth.n_classes, least, single[-1], sizes[len(risks) - 1]))
        sentence = (
            f"With enough data one neighbour errs at most {bound:.1%} of the time, against the "
            f"best possible {least:.1%}. A growing k closes the gap."
        )
    else:
        sentence = (
            "One neighbour adds its own noise to the new point's, so its error settles at twice "
            "the best possible. A growing k closes the gap."
        )
    return Figure(
        sentence,
        panels,
        note="Averaged over fresh samples, with Euclidean distance. The bound is for endless data.",
        progress=len(risks) / len(SIZES) if len(risks) < len(SIZES) else None,
    )


def _allowed(classes: int, least: float, reached: float, rows: int) -> Chart:
    """For any distribution, the limit lies between the diagonal and the bound."""
    risks = np.linspace(0, 1 - 1 / classes, 41)
    bounds = [cover_hart_bound(risk, classes) for risk in risks.tolist()]
    marks: list[Mark] = [
        Shape(risks, bounds, color="muted"),
        Line(risks, bounds, color="problem", dashed=True),
        Line(risks, risks, color="truth", dashed=True),
        Points(least, reached, size=5, name=f"This distribution, n = {rows:,}"),
    ]
    return Chart(
        Axis("Best possible error", format="percent"),
        Axis("Error of one neighbour", format="percent"),
        marks,
        title="Where any distribution ends up",
    )
