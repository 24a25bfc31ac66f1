"""One column at a time: how the model thinks that it spreads in each class, and how it does."""

import numpy as np

from pyml.arrays import Labels, Vector
from pyml.lab.catalogue.entries import menu
from pyml.lab.fields import Field
from pyml.lab.fitting import Fit
from pyml.lab.views import Axis, Bars, Chart, Context, Figure, Line, Mark, pick, view
from pyml.lab.views.generative.bells import Bells, bells_of, gaussian_columns
from pyml.lab.views.generative.chances import Chances, chances_of

MODELS = [
    *("GaussianNB", "MixedNB", "BernoulliNB", "CategoricalNB"),
    *("LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"),
]
BINS = 20
MOST_VALUES = 12


@view("marginals", "Column by column", tab="inside", models=MODELS, order=12)
def marginals(context: Context, column: str | None = None) -> Figure:
    fit = context.fit
    data, gaussian, chances = fit.data, gaussian_columns(fit), chances_of(fit)
    counted = {each.name for each, _ in chances.outcomes if each.kind != "text"}
    modelled = {name: c for c, name in enumerate(data.features) if c in gaussian or name in counted}
    if not modelled:
        raise ValueError("This needs a column of numbers, or of categories for naive Bayes.")
    names = list(modelled)
    column = pick(column, names)
    start = names.index(column) if len(names) > 2 else 0
    shown = [modelled[name] for name in (names[start:] + names[:start])[:2]]

    X, y = data.training
    charts = [
        density_chart(bells_of(fit, [c]), X[:, c], y, data.features[c])
        if c in gaussian
        else _chance_chart(fit, chances, data.fields[c])
        for c in shown
    ]
    sentence = "A value is evidence for the classes in which it is likeliest."
    if shown[0] in gaussian:
        sentence = (
            "The curves are the model's, and the bars are the training rows'. "
            "Where they disagree, the class is not Gaussian."
        )
    return Figure(
        sentence,
        charts,
        note="Naive Bayes multiplies these, one for each column."
        * hasattr(fit.core, "class_prior_"),
        controls=[menu("column", "Column", {name: name for name in names}, "")] * (len(names) > 2),
        options={"column": column},
    )


def density_chart(bells: Bells, values: Vector, y: Labels, name: str) -> Chart:
    """Each class's histogram under its fitted bell curve."""
    known = ~np.isnan(values)
    values, y = values[known], y[known]
    edges = np.histogram_bin_edges(values, BINS)
    margin = (edges[-1] - edges[0]) / 8
    at = np.linspace(edges[0] - margin, edges[-1] + margin, 200)
    bars: list[Mark] = []
    tallest = 0.0
    for label in bells.classes.tolist():
        counts = np.histogram(values[y == label], edges)[0]
        heights = counts / (max(counts.sum(), 1) * np.diff(edges))
        middles, tallest = (edges[:-1] + edges[1:]) / 2, max(tallest, heights.max())
        bars.append(Bars(middles, heights, width=np.diff(edges), classes=label, opacity=0.25))
    # A class with next to no spread is a spike, which would flatten all the rest.
    densities = np.minimum(bells.densities(at), 3 * tallest)
    curves = [
        Line(at, curve, classes=label, name=str(label))
        for label, curve in zip(bells.classes.tolist(), densities, strict=True)
    ]
    return Chart(
        Axis(name), Axis("Density", zero=True), [*bars, *curves], title=f"p({name} | class)"
    )


def _chance_chart(fit: Fit, chances: Chances, column: Field) -> Chart:
    own = np.flatnonzero([each is column for each, _ in chances.outcomes])
    shares = np.exp(chances.logs[:, own])
    commonest = np.sort((-shares.sum(axis=0)).argsort(kind="stable")[:MOST_VALUES])
    labels = fit.core.classes_.tolist()
    width = 0.8 / len(labels)
    places = np.arange(len(commonest)) - 0.4 + width / 2
    bars = [
        Bars(
            places + code * width,
            shares[code, commonest],
            width=width,
            classes=label,
            name=str(label),
        )
        for code, label in enumerate(labels)
    ]
    x = Axis(column.name, categories=[str(chances.outcomes[o][1]) for o in own[commonest]])
    title = f"p({column.name} | class)" + f", the {MOST_VALUES} commonest" * (
        len(own) > MOST_VALUES
    )
    return Chart(x, Axis("Probability", zero=True, format="percent"), bars, title=title)
