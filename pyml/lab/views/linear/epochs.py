"""A network's loss and fit, epoch by epoch."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.base import clone
from pyml.lab.fitting import Fit
from pyml.lab.views import (
    Axis,
    Chart,
    Context,
    Figure,
    Line,
    Mark,
    Overlay,
    Points,
    Rule,
    Steps,
    view,
)
from pyml.lab.views.linear.network import NETWORKS
from pyml.lab.views.linear.terms import need_two_classes, sample_of
from pyml.lab.views.stand_ins import with_core
from pyml.lab.workbench import collecting
from pyml.metrics import log_loss, mean_squared_error

MOST_ROWS = 2000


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
    overlay = Overlay(
        surface=context.paint(training.fits[steps.at], 128), shows="the network at this epoch"
    )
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
