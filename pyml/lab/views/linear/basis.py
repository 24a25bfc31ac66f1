"""A curve as a weighted sum of fixed shapes."""

import numpy as np

from pyml.lab.views import Action, Axis, Chart, Context, Figure, Line, Mark, Overlay, view
from pyml.lab.views.linear.places import sweep_of
from pyml.lab.views.linear.terms import REGRESSIONS, features_of
from pyml.lab.views.term_names import names_of
from pyml.sparse import SparseMatrix

FEATURES = {"polynomial": "Use powers", "spline": "Use splines"}
MOST_CURVES, MOST_NAMED = 40, 5
_TOTAL = "Their sum, with the intercept"
_STRAIGHT = (
    "With the column as it is, the only shape is a straight line. Add powers or splines, and their "
    "sum can bend."
)
_BENT = (
    "The curve is a weighted sum of fixed shapes. Only the weights are learned, so the model is "
    "still linear in them."
)


@view("basis-functions", "Basis functions", tab="inside", models=REGRESSIONS, order=24)
def basis_functions(context: Context) -> Figure:
    fit, data = context.fit, context.data
    if (sweep := sweep_of(context)) is None:
        raise ValueError(
            "Basis functions are drawn along a column of numbers, and this model has none."
        )
    Z, names = fit.inputs(sweep.X), names_of(fit)
    if isinstance(Z, SparseMatrix):
        Z = Z.toarray()
    terms = np.flatnonzero(np.ptp(Z, axis=0))[:MOST_CURVES]
    if not len(terms):
        raise ValueError(f'"{sweep.name}" has only one value, so there is no curve along it.')

    def curves(weights: np.ndarray, *, named: bool) -> list[Mark]:
        return [
            Line(sweep.x, weights[t] * Z[:, t], width=1.5, color=place % 8, name=names[t] * named)
            for place, t in enumerate(terms)
        ]

    shapes = curves(np.ones(len(names)), named=len(terms) <= MOST_NAMED)
    pieces = curves(fit.core.coef_, named=False)
    total = Line(sweep.x, fit.model.predict(sweep.X), width=3, color="ink", name=_TOTAL)
    across, weighted = Axis(sweep.name), Axis(f"w·φ(x), in {data.target}")
    features = features_of(context)
    return Figure(
        _STRAIGHT if features == "plain" else _BENT,
        [
            Chart(across, Axis("φ(x)"), shapes, title="The basis functions"),
            Chart(across, weighted, [*pieces, total], title="Each times its weight"),
        ],
        note=sweep.note + "Each power is standardised." * (features == "polynomial"),
        actions=[
            Action(label, params={"features": name})
            for name, label in FEATURES.items()
            if name != features
        ],
        overlay=Overlay(pieces) if sweep.on_stage else None,
    )
