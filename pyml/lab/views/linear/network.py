"""Inside a neural network: what each hidden unit answers, and how the loss falls."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.base import clone
from pyml.lab.catalogue.entries import slider
from pyml.lab.fitting import Fit
from pyml.lab.views import (
    Axis,
    Bars,
    Chart,
    Context,
    Figure,
    Heat,
    Labels,
    Line,
    Mark,
    Overlay,
    Points,
    Rects,
    Rule,
    Steps,
    pick,
    view,
)
from pyml.lab.views.linear.places import Lattice, Sweep, stage_lattice, sweep_of
from pyml.lab.views.linear.terms import need_two_classes, sample_of, with_core
from pyml.lab.workbench import collecting
from pyml.metrics import log_loss, mean_squared_error

NETWORKS = ("MLPClassifier", "MLPRegressor")
MOST_UNITS = 64
MOST_ROWS = 2000


@view("hidden-units", "Hidden units", tab="inside", models=NETWORKS, order=10)
def hidden_units(context: Context, layer: int = 1, unit: int | None = None) -> Figure:
    fit = context.fit
    need_two_classes(fit)
    core = fit.core
    if len(core.coefs_) < 2:
        raise ValueError("This network has no hidden layer.")
    layers = list(range(1, len(core.coefs_)))
    layer = pick(layer, layers)
    outgoing = core.coefs_[layer][:MOST_UNITS]
    units = list(range(1, len(outgoing) + 1))
    unit = pick(unit, units, int(np.linalg.norm(outgoing, axis=1).argmax()))

    def outputs(X: Matrix) -> Matrix:
        return np.asarray(core.hidden_activations(fit.inputs(X))[layer - 1][:, :MOST_UNITS].T)

    flat = len(context.plane.axes) == 1
    if flat and (sweep := sweep_of(context)):
        chart, marks = _curves(sweep, outputs(sweep.X), unit), []
        shape = "one bend" if layer == 1 else "a mix of the layer before"
    elif staged := stage_lattice(context, 40 if len(units) <= 16 else 31):
        lattice, values = staged[0], outputs(staged[1])
        chart = _tiles(lattice, values, unit)
        marks = _cuts(lattice, values, unit, core.activation)
        shape = (
            "one soft, straight cut" if layer == 1 else "a mix of the layer before, so it can curve"
        )
    else:
        raise ValueError("A text has no place on the stage, so the units have no surface to show.")
    sentence = (
        f"Each unit in this layer is {shape}. The next layer weighs the units and adds them up."
    )
    if core.activation == "identity":
        sentence = (
            "Without an activation every unit is linear, and so is any sum of them: the network"
            " cannot bend."
        )
    controls = [slider("layer", "Layer", layers, ""), slider("unit", "Unit", units, "")]
    return Figure(
        sentence,
        [chart, _outgoing(outgoing, unit)],
        note="Each tile is the stage, deeper where higher. Stage lines mark where units switch on."
        * bool(marks),
        controls=[control for control in controls if len(control.values) > 1],
        options={"layer": layer, "unit": unit},
        overlay=Overlay(marks),
    )


def _curves(sweep: Sweep, values: Matrix, unit: int) -> Chart:
    marks = [
        Line(sweep.x, values, width=1.5, color="muted", opacity=0.6),
        Line(sweep.x, values[unit - 1], width=3, name=f"Unit {unit}"),
    ]
    return Chart(Axis(sweep.name), Axis("Output"), marks, title="What each unit puts out", weight=2)


def _tiles(lattice: Lattice, values: Matrix, unit: int) -> Chart:
    columns = min(len(values), math.ceil(math.sqrt(2 * len(values))))
    down, across = np.divmod(np.arange(len(values)), columns)
    limits = float(values.min()), float(values.max())
    half, x, y = 0.46, across.tolist(), down.tolist()
    marks: list[Mark] = [
        Heat(
            each.reshape(lattice.side, -1),
            x=(x[i] - half, x[i] + half),
            y=(y[i] + half, y[i] - half),  # categories run downwards
            limits=limits,
        )
        for i, each in enumerate(values)
    ]
    at, up = x[unit - 1], y[unit - 1]
    marks += [
        Rects(at - half, up - half, at + half, up + half, hollow=True, color="ink"),
        Labels(
            np.subtract(x, half),
            np.subtract(y, half),
            np.arange(len(values)) + 1,
            anchor="start",
            dy=10,
            color="ink",
        ),
    ]
    return Chart(
        Axis("", categories=[""] * columns),
        Axis("", categories=[""] * (max(y) + 1)),
        marks,
        title="What each unit puts out, over the stage",
        weight=2,
    )


def _cuts(lattice: Lattice, values: Matrix, unit: int, activation: str) -> list[Mark]:
    marks: list[Mark] = []
    for number, each in enumerate(values, start=1):
        # A ReLU is flat up to its cut, which leaves nothing to place a contour by until just after.
        level = {"logistic": 0.5, "relu": 0.04 * each.max()}.get(activation, 0.0)
        look = {"width": 3} if number == unit else {"width": 1, "color": "ink", "opacity": 0.4}
        marks.append(lattice.contours(each, [level], **look))
    return marks


def _outgoing(weights: Matrix, unit: int) -> Chart:
    single = weights.shape[1] == 1
    sizes = weights[:, 0] if single else np.linalg.norm(weights, axis=1)
    marks = [
        Bars(np.arange(len(sizes)) + 1, sizes, color="muted", opacity=0.5),
        Bars(unit, sizes[unit - 1]),
        Rule(x=unit, option="unit", color="ink", opacity=0.4),
    ]
    up = Axis("Weight in the output" if single else "Length of its outgoing weights")
    return Chart(Axis("Unit", format="integer"), up, marks, title="How much each counts")


@dataclass(frozen=True, eq=False)
class Training:
    epochs: list[int]
    fits: list[Fit]  # after each of those epochs
    losses: dict[str, Vector]  # "train", and "test" if there are test rows
    note: str


@view("loss-by-epoch", "Loss by epoch", tab="inside", models=NETWORKS, slow=True, order=12)
def loss_by_epoch(context: Context, step: int | None = None) -> Figure:
    need_two_classes(context.fit)
    training = context.remembered("epochs", lambda: _train(context.fit))
    steps, epochs = Steps.of(step, len(training.epochs), "Frame"), training.epochs
    marks: list[Mark] = [Rule(x=epochs[steps.at], color="muted", dashed=True)]
    for part, loss in training.losses.items():
        look: dict[str, Any] = {"color": part}
        marks += [
            Line(epochs, loss, name={"train": "Training", "test": "Test"}[part], **look),
            Points(epochs[steps.at], loss[steps.at], size=4.5, **look),
        ]
    sentence = (
        "The network starts from random weights, and each pass over the rows adjusts them. Play"
        " it to watch the fit take shape."
    )
    train, test = training.losses["train"], training.losses.get("test")
    if train[-1] > train[0]:
        sentence = "The loss ends higher than it began: the steps overshoot. Lower the step size."
    elif test is not None and test[-1] > 1.15 * test.min():
        sentence = (
            f"The test loss is lowest at epoch {epochs[test.argmin()]:,}. After that, the "
            "network fits noise in the training rows."
        )
    chart = Chart(
        Axis("Epoch", format="integer"),
        Axis("Log loss" if context.data.classify else "Mean squared error", zero=True),
        marks,
        title=f"After {epochs[steps.at]:,} of {epochs[-1]:,} epochs",
    )
    overlay = Overlay(surface=context.paint(training.fits[steps.at], 128))
    return Figure(sentence, [chart], note=training.note, steps=steps, overlay=overlay)


def _train(fit: Fit) -> Training:
    """Train the network again, keeping every early epoch and ever fewer of the later ones."""
    data, sample = fit.data, sample_of(fit, MOST_ROWS)
    y = sample.y
    if not data.classify:
        y = np.ravel(fit.recipe.estimator.transformer_.transform(y[:, None]))
    kept: dict[int, Any] = {}
    latest: dict[int, Any] = {}

    def monitor(network: Any) -> None:
        epoch = max(latest, default=-1) + 1
        latest.clear()
        latest[epoch] = network
        if epoch >= 1.05 * max(kept, default=0):
            kept[epoch] = network

    with collecting():
        clone(fit.core).fit(sample.Z, y, monitor=monitor)
    kept |= latest
    fits = [with_core(fit, network) for network in kept.values()]
    known = np.isin(data.y, sample.y) if data.classify else True
    parts = {"train": sample.rows, "test": np.flatnonzero(data.test & known)[:MOST_ROWS]}
    losses = {
        part: np.array([_loss(each, data.X[rows], data.y[rows]) for each in fits])
        for part, rows in parts.items()
        if len(rows)
    }
    note = "The loss is shown without the penalty. Later frames skip epochs."
    return Training(list(kept), fits, losses, sample.note + note)


def _loss(fit: Fit, X: Matrix, y: Any) -> float:
    if fit.data.classify:
        return log_loss(y, fit.model.predict_proba(X), labels=fit.core.classes_)
    return mean_squared_error(y, fit.model.predict(X))
