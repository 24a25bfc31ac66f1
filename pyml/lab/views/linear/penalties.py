"""Ridge and lasso: the weights at every penalty, and the shape that holds them back."""

from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.lab.catalogue.entries import Value, menu, slider
from pyml.lab.fitting import Fit, fit_scene
from pyml.lab.views import (
    Action,
    Axis,
    Band,
    Chart,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Points,
    Rule,
    Shape,
    pick,
    view,
)
from pyml.lab.views.linear.landscape import framing, survey
from pyml.lab.views.linear.terms import REGRESSIONS, Sample, sample_of, shared_params, strongest
from pyml.lab.views.spelling import short
from pyml.lab.views.stand_ins import with_core
from pyml.lab.views.term_names import names_of
from pyml.lab.workbench import collecting
from pyml.linear_model import ElasticNet, Lasso, LinearRegression, Ridge, enet_path, ridge_path

PENALTIES: dict[Value, str] = {
    "Ridge": "Ridge (L2)",
    "Lasso": "Lasso (L1)",
    "ElasticNet": "Elastic net",
}
SENTENCES = {
    "Ridge": (
        "The fit is where the loss's contours first touch the circle. It has no corners, so "
        "weights shrink but do not reach zero."
    ),
    "Lasso": (
        "The fit is where the loss's contours first touch the diamond. That is often a corner, "
        "where a weight is exactly zero."
    ),
    "ElasticNet": (
        "The fit is where the loss's contours first touch the shape. Its corners make zeros, "
        "and its curved sides share out weight."
    ),
}
NAMED = 6  # paths with a colour of their own


@view(
    "penalty-paths", "Ridge and lasso paths", tab="inside", models=REGRESSIONS, slow=True, order=22
)
def penalty_paths(
    context: Context, penalty: str | None = None, alpha: float | None = None
) -> Figure:
    fit = context.fit
    core, sample, names = fit.core, sample_of(fit), names_of(fit)
    Z, own = sample.dense(), type(core).__name__
    if not (np.ptp(sample.y) and np.ptp(Z, axis=0).any()):
        raise ValueError("There is no weight to shrink yet. Add points that differ.")
    # Least squares is given the columns unscaled, where the penalised models would scale them.
    if own == "LinearRegression" and context.scene.get("scale", context.data.is_table):
        fit = context.remembered("scaled fit", lambda: _as_ridge(context))
        sample = sample_of(fit)
    penalty = pick(penalty, list(SENTENCES), list(SENTENCES).index(own) if own in SENTENCES else 1)
    ratio = {"Ridge": 0.0, "Lasso": 1.0}.get(penalty, getattr(core, "l1_ratio", 0.5))
    model = {"Ridge": Ridge(), "Lasso": Lasso(), "ElasticNet": ElasticNet(l1_ratio=ratio)}[penalty]
    model.set_params(fit_intercept=core.fit_intercept)
    alphas, coefs = context.remembered("paths", lambda: _paths(model, sample, ratio), penalty)
    stops = sorted(
        {float(f"{each:.2g}") for each in alphas}
        | ({core.alpha} - {0} if own == penalty else set())
    )
    start = core.alpha if own == penalty and core.alpha else stops[len(stops) * 2 // 3]
    alpha = pick(alpha, stops, stops.index(start))
    now = sample.fitted(model, alpha=alpha * (sample.share if penalty == "Ridge" else 1))

    kept = shared_params(context)
    mix = {"l1_ratio": ratio} if penalty == "ElasticNet" else {}
    actions = [Action("Use this penalty", model=penalty, params=kept | mix | {"alpha": alpha})]
    overlay = None
    if own == penalty and alpha == core.alpha:
        actions = []
    else:
        surface = context.paint(with_core(fit, now))
        overlay = Overlay(surface=surface, shows=f"the fit with α = {short(alpha)}")
    sentence = SENTENCES[penalty]
    if len(names) == 1:
        sentence = (
            "A penalty keeps the weight within a range around zero. With two or more weights, "
            "that range has a shape."
        )
        actions.append(Action("Add powers", params={"features": "polynomial", "degree": 5}))
        constraint = _range(now, sample, names)
    else:
        pair = strongest(np.abs(coefs).sum(axis=1), sample.Z, 2).tolist()
        constraint = _shape(now, sample, names, ratio, pair)
    return Figure(
        sentence,
        [
            _path_chart(alphas, coefs, names, alpha, now.coef_),
            constraint,
        ],
        note=sample.note
        + "The contours hold the other weights where this penalty puts them." * (len(names) > 2),
        controls=[menu("penalty", "Kind", PENALTIES, ""), slider("alpha", "Penalty", stops, "")],
        options={"penalty": penalty, "alpha": alpha},
        actions=actions,
        overlay=overlay,
    )


def _as_ridge(context: Context) -> Fit:
    params = shared_params(context)
    return fit_scene(context.scene | {"model": {"name": "Ridge", "params": params}}, context.data)


def _paths(model: Any, sample: Sample, ratio: float) -> tuple[Vector, Matrix]:
    """The α as they would be for all the rows, and the weights (terms, alphas)."""
    same: dict[str, Any] = {"fit_intercept": model.fit_intercept}
    with collecting():
        if ratio:
            top = enet_path(sample.Z, sample.y, l1_ratio=ratio, alphas=1, **same)[0][0]
            alphas = (top or 1.0) * np.geomspace(2, 1e-3, 50)
            return enet_path(sample.Z, sample.y, l1_ratio=ratio, alphas=alphas, **same)[:2]
        alphas, coefs = ridge_path(sample.Z, sample.y, alphas=50, **same)
    return alphas / (sample.share if isinstance(model, Ridge) else len(sample.y)), coefs


def _path_chart(
    alphas: Vector, coefs: Matrix, names: list[str], alpha: float, now: Vector
) -> Chart:
    order = np.argsort(-np.abs(coefs).sum(axis=1), kind="stable")
    marks: list[Mark] = [Rule(y=0, color="muted")]
    if len(order) > NAMED:
        marks.append(Line(alphas, coefs[order[NAMED:60]], width=1, color="muted", opacity=0.5))
    for colour, term in enumerate(sorted(order[:NAMED])):
        marks.append(Line(alphas, coefs[term], color=colour, name=names[term]))
        marks.append(Points(alpha, now[term], size=3.5, color=colour))
    marks.append(Rule(x=alpha, option="alpha", color="ink"))
    title = f"{np.count_nonzero(now):,} of {len(now):,} weights in use"
    return Chart(Axis("Penalty α", log=True), Axis("Weight"), marks, title=title, weight=1.4)


def _shape(now: Any, sample: Sample, names: list[str], ratio: float, pair: list[int]) -> Chart:
    """With the other weights held, these two still solve the constrained problem."""
    Z, y = sample.dense(), sample.y
    if now.fit_intercept:  # on centred rows the best intercept is zero, whatever the weights
        Z, y = Z - Z.mean(axis=0), y - y.mean()
    w, plain = now.coef_[pair], LinearRegression(fit_intercept=False)
    rest = Sample(sample.rows, Z[:, pair], y - Z @ now.coef_ + Z[:, pair] @ w, 1)
    free = rest.fitted(plain).coef_
    outline = constraint_outline(w, ratio)
    lattice = framing(np.vstack([outline, free]), 0.2, square=True)
    landscape = survey(plain, rest, np.zeros(3), [0, 1], lattice)
    marks = [
        Rule(x=0, color="muted", opacity=0.5),
        Rule(y=0, color="muted", opacity=0.5),
        landscape.rings(),
        _contour_through(w, free, plain, rest),
        Shape(outline[:, 0], outline[:, 1], name="Allowed"),
        Points(free[0], free[1], size=4, color="ink", name="No penalty"),
        Points(w[0], w[1], size=5, color="problem", name="The fit"),
    ]
    across, up = (
        Axis(f"Weight of {names[term]}", domain=(span[0], span[1]))
        for term, span in zip(pair, (lattice.x, lattice.y), strict=True)
    )
    return Chart(across, up, marks, square=True, title="The penalty as a constraint")


def _directions() -> Matrix:
    angles = np.linspace(0, 2 * np.pi, 361)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _contour_through(w: Vector, bottom: Vector, plain: Any, rows: Sample) -> Line:
    """In any direction from the bottom, the loss rises as the square of the distance."""
    steps = _directions() * np.linalg.norm(w - bottom)
    stack = np.vstack([bottom, w, bottom + steps])
    losses = plain.loss_at(rows.Z, rows.y, stack, np.zeros(len(stack)))
    wanted, rises = max(losses[1] - losses[0], 0), losses[2:] - losses[0]
    x, y = (bottom + steps * np.sqrt(wanted / np.where(rises > 0, rises, np.nan))[:, None]).T
    return Line(x, y, color="problem", width=1.5)


def constraint_outline(w: Vector, ratio: float) -> Matrix:
    """The points v with the same r·‖v‖₁ + (1 − r)/2·‖v‖₂² as w, for r = `ratio`."""
    directions = _directions()
    budget = ratio * np.abs(w).sum() + (1 - ratio) / 2 * (w @ w)
    if not budget:
        return np.zeros(directions.shape)
    linear = ratio * np.abs(directions).sum(axis=1)
    radius = 2 * budget / (linear + np.sqrt(linear**2 + 2 * (1 - ratio) * budget))
    return np.asarray(radius[:, None] * directions)


def _range(now: Any, sample: Sample, names: list[str]) -> Chart:
    plain = sample.fitted(LinearRegression(fit_intercept=now.fit_intercept))
    w, free = now.coef_[0], plain.coef_[0]
    at = np.append(np.linspace(-1.2, 2.2, 60) * (free or 1), [free, w])
    intercepts = now.fit_intercept * (sample.y.mean() - at * sample.Z.mean())
    loss = plain.loss_at(sample.Z, sample.y, at[:, None], intercepts)
    marks = [
        Band([-abs(w), abs(w)], max(0, loss.min() - np.ptp(loss) / 4), loss.max(), name="Allowed"),
        Line(at[:-2], loss[:-2], color="muted"),
        Points(free, loss[-2], size=4, color="ink", name="No penalty"),
        Points(w, loss[-1], size=5, color="problem", name="The fit"),
    ]
    return Chart(
        Axis(f"Weight of {names[0]}"),
        Axis("Mean squared error"),
        marks,
        title="The penalty as a constraint",
    )
