"""Least squares against other estimators, over fresh noise at the same x.

Least squares with any row weights that do not depend on y is linear in y and unbiased. The
Gauss–Markov theorem says that, under noise of one size, equal weights vary least.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.base import clone
from pyml.lab.catalogue.entries import Value, menu
from pyml.lab.views import (
    Axis,
    Bars,
    Chart,
    Column,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Rule,
    Table,
    pick,
    view,
)
from pyml.lab.views.linear.places import sweep_of
from pyml.lab.views.linear.terms import REGRESSIONS, Sample, sample_of, units_of
from pyml.lab.views.spelling import spell
from pyml.lab.views.term_names import names_of
from pyml.lab.workbench import collecting
from pyml.linear_model import LinearRegression

RESAMPLES, AT_ONCE, CURVES = 300, 50, 25
RIVALS: dict[Value, str] = {
    "penalised": "This penalised model",
    "ends": "The two end points",
    "half": "Every second row",
    "uneven": "Arbitrary row weights",
    "precision": "Weights of 1 / noise²",
}


@dataclass(frozen=True, eq=False)
class World:
    """What new targets are drawn from."""

    mean: Vector
    spread: Vector
    note: str


@view("gauss-markov", "Gauss–Markov", tab="inside", models=REGRESSIONS, slow=True, order=18)
def gauss_markov(
    context: Context, rival: str | None = None, term: int | None = None
) -> Iterator[Figure]:
    fit = context.fit
    sample = sample_of(fit, 500)
    Z, names = sample.dense(), names_of(fit)
    if len(Z) < 2 * (Z.shape[1] + 1):
        raise ValueError(f"This needs at least {2 * (Z.shape[1] + 1):,} training rows.")
    plain = LinearRegression(fit_intercept=fit.core.fit_intercept)
    world = _world(context, sample, plain)
    rivals = _rivals(fit.core, plain, sample, world)
    rival = pick(rival, list(rivals))
    estimators = [(plain, None), rivals[rival]]

    def fits(y: Vector) -> list[Any]:
        with collecting():
            return [clone(model).fit(Z, y, weights) for model, weights in estimators]

    exact = fits(world.mean)
    terms = np.flatnonzero(~(exact[0].dependent_ | getattr(exact[1], "dependent_", False))).tolist()
    if not terms:
        raise ValueError("These rows determine none of the weights. Add points at other values.")
    term = pick(term, terms)
    controls = [
        menu("rival", "Against", {name: RIVALS[name] for name in rivals}, ""),
        menu("term", "Weight of", {each: names[each] for each in terms}, ""),
    ]
    rng, unit, sweep = np.random.default_rng(0), units_of(fit)[term], sweep_of(context)
    done: list[list[Any]] = context.remembered("gauss-markov", list, rival)
    noise = rng.standard_normal((RESAMPLES, len(Z)))
    while True:
        done += [fits(world.mean + world.spread * each) for each in noise[len(done) :][:AT_ONCE]]
        estimates = unit * np.array([[model.coef_[term] for model in pair] for pair in done]).T
        target = unit * exact[0].coef_[term]
        fans: list[Mark] = []
        if sweep and sweep.on_stage:
            along = fit.inputs(sweep.X)
            for which, color in ((1, "problem"), (0, "model")):
                curves = [pair[which].predict(along) for pair in done[:CURVES]]
                fans.append(Line(sweep.x, curves, width=1, color=color, opacity=0.35))  # type: ignore[arg-type]
        yield Figure(
            _verdict(rival, estimates, target, unit * exact[1].coef_[term]),
            _panels(estimates, target, RIVALS[rival], names[term]),
            note=f"{sample.note}{len(done)} samples at the same x. {world.note}",
            controls=controls[: 1 + (len(terms) > 1)],
            options={"rival": rival, "term": term},
            overlay=Overlay(fans),
            progress=len(done) / RESAMPLES if len(done) < RESAMPLES else None,
        )
        if len(done) == RESAMPLES:
            return


def _world(context: Context, sample: Sample, plain: Any) -> World:
    truth: Any = context.data.truth
    if truth is not None:
        X = context.data.X[sample.rows]
        note = "Each y is the true curve plus normal noise of the true size."
        world = World(truth.regression_function(X), np.sqrt(truth.noise_variance(X)), note)
    else:
        mean = sample.fitted(plain).predict(sample.Z)
        note = (
            "The least-squares fit stands in for the truth, with normal noise like its residuals."
        )
        world = World(mean, np.full(len(mean), np.std(sample.y - mean)), note)
    if world.spread.max() <= 1e-9 * np.abs(world.mean).max():
        raise ValueError("There is no noise, so every sample would give the same fit.")
    return world


def _rivals(core: Any, plain: Any, sample: Sample, world: World) -> dict[str, tuple[Any, Any]]:
    """Each is a model, and the weights of the rows."""
    Z, rows = sample.dense(), np.arange(len(sample.y))
    rivals: dict[str, tuple[Any, Any]] = {}
    if getattr(core, "alpha", 0):
        share = sample.share if type(core).__name__ == "Ridge" else 1  # its loss is a sum
        rivals["penalised"] = clone(core).set_params(alpha=core.alpha * share), None
    if Z.shape[1] == 1:
        rivals["ends"] = plain, 1.0 * ((rows == Z.argmin()) | (rows == Z.argmax()))
    rivals["half"] = plain, 1.0 * (rows % 2)
    rivals["uneven"] = plain, np.random.default_rng(1).lognormal(0, 1.5, len(rows))
    if 0 < world.spread.min() < 0.9 * world.spread.max():
        rivals["precision"] = plain, world.spread**-2
    return rivals


def _verdict(rival: str, estimates: Matrix, target: float, rival_mean: float) -> str:
    ours, theirs = estimates.std(axis=1)
    if rival == "penalised":
        return (
            "A penalty biases the estimate, so Gauss–Markov does not apply: it can vary less "
            "than least squares, and even err less."
        )
    if abs(rival_mean - target) > 0.2 * ours:
        return (
            "The true curve is not one that this model can fit, so the two aim at different "
            "values. Gauss–Markov needs the right terms."
        )
    if theirs < ours:
        return (
            "Both are right on average, but least squares varies more here. Gauss–Markov needs "
            "noise of one size."
        )
    return (
        "Both are linear in y and right on average, but the other spreads "
        f"{theirs / ours:.1f} times as widely. With even noise, none beats least squares."
    )


def _panels(estimates: Matrix, target: float, rival: str, term: str) -> list[Chart | Table]:
    edges = np.histogram_bin_edges(estimates, 50)
    ours, theirs = (np.histogram(each, edges)[0] for each in estimates)
    at, width = (edges[:-1] + edges[1:]) / 2, np.diff(edges)
    marks = [
        Bars(at, theirs, width=width, name=rival, color="problem", opacity=0.55),
        Bars(at, ours, width=width, name="Least squares", opacity=0.65),
        Rule(x=target, name="Without noise", color="truth", dashed=True),
    ]
    columns = [
        Column("Estimator", ["Least squares", rival], "text"),
        Column("Bias", estimates.mean(axis=1) - target),
        Column("Spread", estimates.std(axis=1)),
        Column("RMS error", np.sqrt(((estimates - target) ** 2).mean(axis=1))),
    ]
    return [
        Chart(
            Axis(f"Weight of {term}"),
            Axis("Samples"),
            marks,
            title="One estimate from each sample",
            weight=1.3,
        ),
        Table(columns, title=f"Against the weight without noise, {spell(target)}"),
    ]
