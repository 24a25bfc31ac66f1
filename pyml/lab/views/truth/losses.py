"""What each loss charges for a miss."""

import numpy as np

from pyml.arrays import Vector
from pyml.lab.catalogue.entries import slider
from pyml.lab.views import (
    Axis,
    Chart,
    Context,
    Figure,
    Line,
    Mark,
    Points,
    Rule,
    view,
)
from pyml.losses import (
    AbsoluteLoss,
    ExponentialLoss,
    HingeLoss,
    LogisticLoss,
    QuantileLoss,
    SquaredLoss,
    ZeroOneLoss,
)

_TENTHS = [step / 10 for step in range(-30, 31)]
MISS = slider("miss", "Miss", _TENTHS, "The true number minus the answer.")
MARGIN = slider("margin", "Margin", _TENTHS, "The score, signed so that above 0 is right.")


@view("losses", "Losses", tab="truth", order=50, controls=[MISS, MARGIN], uses_model=False)
def losses(context: Context, miss: float = 1.5, margin: float = -0.5) -> Figure:
    # The last place of each is the handle's.
    misses, margins = (np.append(np.arange(-300, 301) / 100, place) for place in (miss, margin))
    zeros, ones = np.zeros(len(misses)), np.ones(len(margins))
    for_numbers = {
        "Squared": SquaredLoss().value(misses, zeros),
        "Absolute": AbsoluteLoss().value(misses, zeros),
        "Quantile 0.9": QuantileLoss(0.9).value(misses, zeros),
    }
    for_classes = {
        "0-1": ZeroOneLoss().value(ones, margins > 0),
        "Hinge": HingeLoss().value(ones, margins),
        "Logistic": LogisticLoss().value(ones, margins),
        "Exponential": ExponentialLoss().value(ones, margins),
    }
    charts = [
        _curves("For numbers", "Miss, y − z", "miss", misses, for_numbers),
        _curves(
            "For classes", "Margin: wrong below 0, right above", "margin", margins, for_classes
        ),
    ]
    return Figure(
        "A loss sets the price of each mistake. The steeper its curve, "
        "the harder one bad miss pulls on a model.",
        charts[::-1] if context.scene["task"] == "classification" else charts,
    )


def _curves(title: str, label: str, option: str, x: Vector, curves: dict[str, Vector]) -> Chart:
    marks: list[Mark] = [Rule(x=x[-1], option=option, color="ink")]
    for series, (name, y) in enumerate(curves.items()):
        marks += [
            Line(x[:-1], y[:-1], color=series, name=f"{name}: {abs(y[-1]):.2f}"),
            Points(x[-1], y[-1], size=4, color=series),
        ]
    return Chart(Axis(label), Axis("Loss", domain=(0, 5)), marks, title=title)
