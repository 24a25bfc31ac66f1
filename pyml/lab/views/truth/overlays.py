"""The truth, and a model's departures from it, as marks on the stage."""

import numpy as np

from pyml.arrays import Data, Indices, Mask, Matrix, Vector
from pyml.datasets import ClassDistribution, RegressionDistribution
from pyml.grid import Grid
from pyml.lab.boundary import trace_boundary
from pyml.lab.fitting import Fit
from pyml.lab.surface import answers_on, centres
from pyml.lab.views import Band, Context, Line, Mark
from pyml.lab.views.truth.known import known_truth, labels_of
from pyml.scores import first_largest
from pyml.theory.decisions import check_costs, expected_costs, positions

SIDE = 256  # pixels each way


def best_marks(context: Context, loss: Data = None) -> list[Mark]:
    """The Bayes boundary, or the true curve in its noise."""
    truth = known_truth(context)
    if isinstance(truth, ClassDistribution):
        x, y = _bayes_picture(context, truth, loss)[1]
        return [Line(x, y, width=3, color="truth", name="Bayes boundary")]
    xs = curve_places(context)
    curve, reach = truth.regression_function(xs[:, None]), truth.noise_variance(xs[:, None]) ** 0.5
    return [
        Band(
            xs, curve - 2 * reach, curve + 2 * reach, color="truth", name="Noise, ±2σ", opacity=0.1
        ),
        Line(xs, curve, width=3, color="truth", name="True curve"),
    ]


def lost_ground(context: Context, loss: Data) -> Mark:
    """Where the scene's model answers otherwise than the Bayes predictor."""
    truth, fit = known_truth(context), context.fit
    name = "Where the model loses"
    if isinstance(truth, RegressionDistribution):
        xs = curve_places(context)
        best, own = truth.regression_function(xs[:, None]), fit.model.predict(xs[:, None])
        return Band(xs, best, own, color="problem", name=name, opacity=0.35)
    answers = answers_on(fit, context.plane, *_pixels(context))
    assert answers is not None
    own = positions(fit.model.classes_, labels_of(context))[answers.codes()]
    rows, ends = _runs((own != _bayes_picture(context, truth, loss)[0]).reshape(SIDE, SIDE))
    low, high = (_placed(context, "y", rows[:, None] + step) for step in (0, 1))
    return Band(_placed(context, "x", ends), low, high, color="ink", name=name, opacity=0.35)


def outline(context: Context, fit: Fit, side: int = 96) -> tuple[Matrix, Matrix]:
    """A fit's boundary or curve, as a `Line`'s x and y."""
    if fit.data.classify:
        return _strokes(context, context.paint(fit, side)["boundary"], side)
    xs = curve_places(context)
    return xs, fit.model.predict(xs[:, None])


def curve_places(context: Context) -> Vector:
    """Places across the stage, but only as far as x ever goes."""
    truth = known_truth(context)
    assert isinstance(truth, RegressionDistribution)
    reach = truth.even_points(1024)
    low, high = np.clip(context.window["x"], reach.min(), reach.max())
    return np.linspace(float(low), float(high), 400)


def _bayes_picture(
    context: Context, truth: ClassDistribution, loss: Data
) -> tuple[Indices, tuple[Matrix, Matrix]]:
    """The best class at each pixel, and the boundary."""

    def make() -> tuple[Indices, tuple[Matrix, Matrix]]:
        xs, ys = _pixels(context)
        joint = truth.joint_on_grid(xs, ys)
        far = joint.max(axis=0) < 1e-280  # the densities underflow there, but not their ratios
        if far.any():
            joint[:, far] = truth.posterior(Grid(xs, ys).points()[far]).T
        costs = expected_costs(joint, check_costs(loss, truth.n_classes))
        codes = first_largest(-costs.T)
        segments = trace_boundary(
            codes.reshape(SIDE, SIDE), lambda at, code: -np.log(costs[code, at] + 1e-320)
        )
        return codes, _strokes(context, segments, SIDE)

    key = truth, context.window["x"], context.window["y"], loss
    return context.bench.remembered("Bayes picture", key, make)


def _pixels(context: Context) -> tuple[Vector, Vector]:
    return centres(context.window["x"], SIDE), centres(context.window["y"], SIDE)


def _placed(context: Context, axis: str, pixels: Data, side: int = SIDE) -> Matrix:
    low, high = context.window[axis]
    return np.asarray(low + np.asarray(pixels, dtype=np.float64) * ((high - low) / side))


def _strokes(context: Context, segments: Data, side: int) -> tuple[Matrix, Matrix]:
    ends = segments.reshape(-1, 2, 2)
    return _placed(context, "x", ends[..., 0], side), _placed(context, "y", ends[..., 1], side)


def _runs(image: Mask) -> tuple[Indices, Indices]:
    """Each unbroken run along a row: its row, and the columns where it starts and stops."""
    rows, columns = np.diff(image, prepend=False, append=False).nonzero()
    return rows[::2], columns.reshape(-1, 2)
