"""What each of a network's hidden units computes."""

import math

import numpy as np

from pyml.arrays import Matrix
from pyml.lab.catalogue.entries import slider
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
    Rects,
    Rule,
    pick,
    view,
)
from pyml.lab.views.linear.places import Lattice, Sweep, stage_lattice, sweep_of
from pyml.lab.views.linear.terms import need_two_classes

NETWORKS = ("MLPClassifier", "MLPRegressor")
MOST_UNITS = 64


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
