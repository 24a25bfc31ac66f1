"""Which columns the trees lean on: by the gain of their splits, and by shuffling."""

from collections.abc import Iterator

import numpy as np

from pyml.arrays import Vector
from pyml.inspection import permutation_importance
from pyml.lab.fitting import Fit
from pyml.lab.views import Axis, Bars, Chart, Context, Figure, Mark, Segments, view
from pyml.lab.views.ensembles.kinds import ADABOOST, BAGGED, GRADIENT_BOOSTED
from pyml.lab.views.sampling import some_of
from pyml.lab.views.trees.diagram import TREES

MOST_BARS = 10
MOST_SHUFFLED_CELLS = 5000  # rows × columns
MODELS = (*TREES, *BAGGED, *ADABOOST, *GRADIENT_BOOSTED)


@view("tree-importances", "Importances", tab="inside", models=MODELS, order=45, slow=True)
def importances(context: Context) -> Iterator[Figure]:
    fit, data = context.fit, context.data
    if len(data.fields) < 2:
        raise ValueError("Importances compare columns, and this data has only one.")
    shares = _shares_of_gain(fit)
    if not shares.any():
        raise ValueError("No tree made a split that gains anything, so no column matters.")
    top = (-shares).argsort(kind="stable")[:MOST_BARS]
    places, y_axis = np.arange(len(top)), Axis("Column", categories=[data.features[c] for c in top])
    x_axis = Axis("Share of the gain", format="percent")
    by_gain = Chart(
        x_axis, y_axis, [Bars(places, shares[top], horizontal=True)], title="Used in splits"
    )
    sentence = (
        f"Splits on {data.features[top[0]]} bring {shares[top[0]]:.0%} of the gain. Gain flatters "
        "columns with many values, so check it by shuffling."
    )
    note = f"The top {MOST_BARS} of {len(shares):,} columns. " * (len(shares) > MOST_BARS)
    X, y = data.testing
    if len(y) < 2:
        yield Figure(sentence, [by_gain], note=f"{note}Hold out test rows to shuffle them.")
        return
    yield Figure(sentence, [by_gain], note=note, progress=0.2)
    rows = some_of(len(y), max(MOST_SHUFFLED_CELLS // len(shares), 200))
    repeats = 5 if len(shares) <= 30 else 1
    found = permutation_importance(fit.model, X[rows], y[rows], n_repeats=repeats, random_state=0)
    mean, spread = found.importances_mean[top], found.importances_std[top]
    marks: list[Mark] = [
        Bars(places, mean, horizontal=True, color="test"),
        Segments(mean - spread, places, mean + spread, places, color="ink"),
    ]
    x_axis = Axis("Fall in accuracy", format="percent") if data.classify else Axis("Fall in R²")
    yield Figure(
        sentence,
        [by_gain, Chart(x_axis, y_axis, marks, title="Needed on test rows")],
        note=f"{note}Each column in turn is shuffled among {len(rows):,} test rows.",
    )


def _shares_of_gain(fit: Fit) -> Vector:
    """For each of the file's columns, with its categories or words taken together."""
    model, fields = fit.core, fit.data.fields
    if hasattr(type(model), "feature_importances_"):
        shares = model.feature_importances_
    elif hasattr(model.estimators_[0], "tree_"):
        shares = np.mean([each.feature_importances_ for each in model.estimators_], axis=0)
    else:
        raise ValueError("These importances come from splits. Choose a tree as the model to copy.")
    totals = np.bincount([fields.index(field) for field, _ in fit.terms], shares, len(fields))
    return np.asarray(totals / (totals.sum() or 1))
