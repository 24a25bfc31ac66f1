"""The fitted Gaussians: their ellipses, and LDA's linear scores."""

from typing import Any

import numpy as np

from pyml.arrays import Matrix
from pyml.lab.catalogue.entries import menu
from pyml.lab.fitting import Fit
from pyml.lab.planes import Slice
from pyml.lab.preparation import spell_term
from pyml.lab.views import (
    Axis,
    Chart,
    Column,
    Context,
    Figure,
    Formula,
    Mark,
    Overlay,
    Points,
    Segments,
    Table,
    pick,
    view,
)
from pyml.lab.views.generative.bells import Bells, bells_of, bells_on, gaussian_columns
from pyml.lab.views.generative.marginals import density_chart

LDA, QDA = "LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"
MOST_TERMS = 100
_SHAPES = {
    LDA: "The classes share one ellipse, each in its own place, so the boundaries are straight.",
    QDA: "Each class has an ellipse of its own shape and tilt, so the boundaries curve.",
}
_NAIVE = "Naive Bayes takes the columns as independent, so along them its ellipses cannot tilt."


@view(
    "ellipses",
    "Means and ellipses",
    tab="inside",
    models=["GaussianNB", "MixedNB", LDA, QDA],
    order=5,
)
def ellipses(context: Context) -> Figure:
    fit, plane = context.fit, context.plane
    X, y = fit.data.training
    bells = on_stage = bells_on(fit, plane)
    if bells is not None:
        names, places = [axis["name"] for axis in plane.axes], plane.places(X)
    else:
        columns = list(gaussian_columns(fit))[:2]
        if not columns:
            raise ValueError("Only a column of measurements has a bell curve, and there is none.")
        bells, names, places = (
            bells_of(fit, columns),
            [fit.data.features[c] for c in columns],
            X[:, columns].T,
        )

    if len(names) == 1:
        chart = density_chart(bells, places[0], y, names[0])
    else:
        marks = [Points(places[0], places[1], size=2, classes=y, opacity=0.4), *bells.ellipses()]
        chart = Chart(Axis(names[0]), Axis(names[1]), marks, title="The fitted Gaussians")
    flat = len(names) == 2
    return Figure(
        _SHAPES.get(type(fit.core).__name__, _NAIVE),
        [chart, _estimates(fit, bells, names)],
        note="At 1 and 2 standard deviations, the ellipses should hold 39% and 86% of a class."
        * flat
        + " The stage's axes are not both measurements, so it shows none."
        * (flat and on_stage is None),
        overlay=Overlay(on_stage.ellipses()) if on_stage and flat else None,
    )


def _estimates(fit: Fit, bells: Bells, names: list[str]) -> Table:
    priors = fit.core.priors_ if hasattr(fit.core, "priors_") else fit.core.class_prior_
    spreads = bells.spreads
    columns = [Column("Class", bells.classes, "class"), Column("Prior", priors, "percent")]
    columns += [
        Column(name, bells.means[:, j], spread=spreads[:, j]) for j, name in enumerate(names)
    ]
    if len(names) == 2:
        product = spreads.prod(axis=1)
        correlations = bells.covariances[:, 0, 1] / np.where(product > 0, product, np.nan)
        columns.append(Column("Correlation", correlations.round(3)))
    return Table(columns, title="Mean ± standard deviation", weight=1.3)


@view("discriminants", "β and γ", tab="inside", models=[LDA], order=15)
def discriminants(context: Context, pair: str | None = None) -> Figure:
    fit = context.fit
    model, labels = fit.core, fit.core.classes_.tolist()
    if len(labels) < 2:
        raise ValueError("With one class there are no scores to compare. Add a second.")
    pairs = {
        f"{labels[b]} against {labels[a]}": (a, b) for b in range(len(labels)) for a in range(b)
    }
    pair = pick(pair, list(pairs))
    a, b = pairs[pair]
    beta, gamma = model.beta_[[a, b]], model.gamma_[[a, b]]

    names = ["γ (the constant)", *(spell_term(*term) for term in fit.terms[:MOST_TERMS])]
    first, second = np.column_stack([gamma, beta[:, :MOST_TERMS]])
    columns = [
        Column("Term", names, "text"),
        Column(str(labels[a]), first),
        Column(str(labels[b]), second),
        Column("Difference", second - first),
    ]
    lines = [
        r"g_c(x) = \beta_c^\top x + \gamma_c",
        r"\beta_c = \Sigma^{-1} \mu_c",
        r"\gamma_c = \log \pi_c - \tfrac 1 2 \mu_c^\top \Sigma^{-1} \mu_c",
    ]
    marks = _directions(context, a, b, beta[1] - beta[0])
    notes = {
        "The dashed line joins the means. The arrow is the difference of the βs, "
        "which Σ⁻¹ turns away from that line.": marks,
        f"These are the first {MOST_TERMS} of {len(fit.terms):,} terms.": len(fit.terms)
        > MOST_TERMS,
    }
    return Figure(
        "Each class has a linear score, and the highest wins. "
        "Two classes meet where their difference is 0.",
        [
            Formula(lines, title="A class's score"),
            Table(columns, title="γ, and β for each column", weight=1.6),
        ],
        note=" ".join(note for note, applies in notes.items() if applies),
        controls=[menu("pair", "Classes", {name: name for name in pairs}, "")] * (len(pairs) > 1),
        options={"pair": pair},
        overlay=Overlay(marks),
    )


def _directions(context: Context, a: int, b: int, slope: Matrix) -> list[Mark]:
    """The line between two means, and from its middle the way in which the log-odds rise."""
    fit, plane = context.fit, context.plane
    bells = bells_on(fit, plane)
    if bells is None or not isinstance(plane, Slice) or len(plane.columns) < 2:
        return []
    ends, places = bells.means[[a, b]], gaussian_columns(fit)
    rise = slope[[places[column] for column in plane.columns]]
    # The arrow spans a quarter of the stage, whatever the columns' units.
    sides: Any = np.ptp([context.window["x"], context.window["y"]], axis=1)
    (x, y), (dx, dy) = ends.T, rise / (4 * np.abs(rise / sides).max() or 1)
    return [
        Segments(x[0], y[0], x[1], y[1], color="ink", dashed=True),
        Segments(x.mean(), y.mean(), x.mean() + dx, y.mean() + dy, 2.5, arrow=True, color="ink"),
        Points(x, y, size=7, classes=bells.classes[[a, b]]),
    ]
