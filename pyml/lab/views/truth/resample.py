"""The same model on many fresh samples, of this size or of every size."""

from collections.abc import Iterator

import numpy as np

from pyml.arrays import Matrix
from pyml.lab.catalogue.entries import slider
from pyml.lab.fitting import Fit
from pyml.lab.views import (
    Action,
    Axis,
    Band,
    Bars,
    Chart,
    Context,
    Figure,
    Labels,
    Line,
    Mark,
    Overlay,
    Points,
    Rule,
    view,
)
from pyml.lab.views.error_curves import error_axis
from pyml.lab.views.marks import Role
from pyml.lab.views.truth.known import fresh_fit, population, sample_size, up_to, written
from pyml.lab.views.truth.overlays import best_marks, outline
from pyml.theory import Decomposition, Population, Refits, empirical_risk

SAMPLES = slider("samples", "Samples", [5, 10, 20, 50, 100], "")
SIZES = [5, 10, 20, 50, 100, 200, 500, 1000]
MOST_ROUNDS = 1000  # of the button, before its samples come again


@view("resample", "Resample", tab="truth", order=20, controls=[SAMPLES], slow=True)
def resample(context: Context, samples: int = 20, draw: int = 0) -> Iterator[Figure]:
    judge, (n, rows) = population(context), sample_size(context)
    draw = draw % MOST_ROUNDS if isinstance(draw, int) else 0
    refits, risks, lines = Refits(judge), [], []
    for number in range(samples):
        fit = fresh_fit(context, context.scene, n, 100 * draw + number)
        refits.add(fit.model)
        risks.append(_risks(judge, fit))
        lines.append(outline(context, fit))
        if number == 0:
            continue
        yield Figure(
            "Each thin line on the stage is a fit to a fresh sample. Their spread is variance; "
            "the miss that they share is bias.",
            [_each_risk(context, judge, np.array(risks)), _parts(context, refits.decomposition())],
            note=f"Each sample has {rows}.",
            actions=[Action("Resample", options={"draw": draw + 1})],
            overlay=Overlay(_fits(context, lines)),
            progress=(number + 1) / samples if number + 1 < samples else None,
        )


@view("more-rows", "More rows", tab="truth", order=40, controls=[SAMPLES], slow=True)
def more_rows(context: Context, samples: int = 10) -> Iterator[Figure]:
    judge = population(context)
    risks = np.full((samples, len(SIZES), 2), np.nan)
    refusal = None
    for number, place in np.ndindex(samples, len(SIZES)):
        try:
            fit = fresh_fit(context, context.scene, SIZES[place], number)
            risks[number, place] = _risks(judge, fit)
        except ValueError as error:  # the model needs more rows than these
            refusal = error
        done = (number * len(SIZES) + place + 1) / (samples * len(SIZES))
        if not np.isnan(risks).all():
            yield Figure(
                "The gap between training and expected risk is overfitting. More rows usually "
                "narrow it, but never bring the expected risk below the Bayes risk.",
                [_by_size(context, judge, risks)],
                note=f"Means over {samples} fresh samples of each size."
                + (" Samples too small for this model are left out." if refusal else ""),
                progress=done if done < 1 else None,
            )
        elif place == len(SIZES) - 1:
            raise ValueError(str(refusal))


def squared_error(context: Context) -> str:
    """The name of the error that bias, variance and noise add up to."""
    if not context.data.classify:
        return "Mean squared error"
    return "Squared error of p" if hasattr(context.model(), "predict_proba") else "Error rate"


def _risks(judge: Population, fit: Fit) -> tuple[float, float]:
    return empirical_risk(fit.model, *fit.data.training), judge.risk(fit.model)


def _fits(context: Context, lines: list[tuple[Matrix, Matrix]]) -> list[Mark]:
    opacity = min(0.6, 1.6 / len(lines) ** 0.5)
    color: Role = "ink" if context.data.classify else "model"  # to stand out from the classes
    marks: list[Mark] = [Line(x, y, width=1, opacity=opacity, color=color) for x, y in lines]
    marks[0].name = "Fits to fresh samples"
    marks += best_marks(context)[-1:]
    if not context.data.classify:
        mean = np.mean([y for _, y in lines], axis=0)
        marks.append(Line(lines[0][0], mean, color="ink", dashed=True, name="Mean fit"))
    return marks


def _each_risk(context: Context, judge: Population, risks: Matrix) -> Chart:
    numbers = np.arange(len(risks)) + 1
    marks = [
        Rule(y=judge.bayes_risk(), color="truth", dashed=True, name="Bayes"),
        Points(numbers, risks[:, 0], color="train", hollow=True, name="Training"),
        Points(numbers, risks[:, 1], color="model", name="Expected"),
    ]
    across = Axis("Sample", format="integer")
    return Chart(across, error_axis(context.data), marks, title="The risk of each fit", weight=1.4)


def _parts(context: Context, parts: Decomposition) -> Chart:
    marks: list[Mark] = [
        Bars(0, parts.squared_bias, color="problem"),
        Bars(1, parts.variance, color="model"),
        Bars(2, parts.noise, color="truth"),
        Labels([0, 1, 2], parts, [written(float(f"{p:.2g}")) for p in parts], dy=-8, color="ink"),
    ]
    return Chart(
        Axis("Part", categories=["Bias²", "Variance", "Noise"]),
        Axis(squared_error(context), domain=(0, 1.15 * max(parts) or 1)),
        marks,
        title="What the error is made of",
    )


def _by_size(context: Context, judge: Population, risks: Matrix) -> Chart:
    """`risks` is (samples, sizes, training and expected), with NaN where there is no fit."""
    fitted = ~np.isnan(risks[..., 0]).all(axis=0)
    sizes, risks = np.array(SIZES)[fitted], risks[:, fitted]
    training, expected = np.nanmean(risks, axis=0).T
    low, high = np.nanmin(risks[..., 1], axis=0), np.nanmax(risks[..., 1], axis=0)
    marks = [
        Band(sizes, low, high, opacity=0.12, name="Best to worst sample"),
        Line(sizes, expected, name="Expected"),
        Points(sizes, expected),
        Line(sizes, training, color="train", name="Training"),
        Points(sizes, training, color="train"),
        Rule(y=judge.bayes_risk(), color="truth", dashed=True, name="Bayes"),
        Rule(x=context.data.train.sum(), color="muted", dashed=True, name="Your rows"),
    ]
    across = Axis("Training rows", log=True, domain=(SIZES[0], SIZES[-1]))
    up = error_axis(context.data, domain=up_to(high if context.data.classify else expected, judge))
    return Chart(across, up, marks, title="Risk against the number of rows")
