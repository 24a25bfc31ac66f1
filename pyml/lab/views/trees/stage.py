"""What the views of trees and ensembles put on the stage: other surfaces, and marks on rows."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np

from pyml.arrays import Indices, Matrix
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import Fit
from pyml.lab.views import Context, Points

STAGE_SIDE = 256


def standing_in(fit: Fit, model: Any) -> Fit:
    """The fit with another fitted model, such as one of its members, behind its preparation."""
    if moved_threshold(fit, model) is not None:
        inner, model = model, copy.copy(fit.recipe.estimator)
        model.estimator_ = inner
    return Fit(fit.data, replace(fit.recipe, estimator=model))


def moved_threshold(fit: Fit, model: Any) -> float | None:
    """The scene's threshold, if it has one. It holds for the model at any size, not for members."""
    return (
        getattr(fit.recipe.estimator, "threshold", None) if type(model) is type(fit.core) else None
    )


def surface_of(context: Context, model: Any, side: int = STAGE_SIDE) -> dict[str, Any]:
    return context.paint(standing_in(context.fit, model), side)


def row_places(context: Context, rows: Indices) -> Matrix | None:
    """Where the stage draws these rows, (2, rows); None if it scatters them within bands."""
    data, plane = context.data, context.plane
    if any(axis["kind"] == "category" for axis in plane.axes):
        return None
    places = plane.places(data.X[rows])
    if len(places) == 2:
        return places
    return None if data.classify else np.array([places[0], data.y[rows]])


def marks_on_rows(context: Context, rows: Indices, size: Any, **style: Any) -> list[Points]:
    """A mark on each of these rows of the dataset that the stage shows."""
    shown = np.zeros(len(context.data.X), dtype=bool)
    shown[context.data.on_stage] = True
    kept = shown[rows]
    if not kept.any() or (places := row_places(context, rows[kept])) is None:
        return []
    if style.pop("by_class", False) and context.data.classify:
        style["classes"] = context.data.y[rows[kept]]
    sizes = np.broadcast_to(size, len(rows))[kept]
    return [Points(places[0], places[1], sizes, **style)]


def some_of(count: int, most: int) -> Indices:
    """Ascending positions: all of them, or a fixed random choice of `most`."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).permutation(count)[:most]).astype(np.intp)


def with_fewer_rows(data: Dataset, most: int) -> tuple[Dataset, str]:
    """The dataset with at most so many training rows, and a sentence if that left some out."""
    rows = data.train.nonzero()[0]
    if len(rows) <= most:
        return data, ""
    train = np.zeros_like(data.train)
    train[rows[some_of(len(rows), most)]] = True
    return replace(data, train=train), f" Refitted on {most:,} of the {len(rows):,} training rows."
