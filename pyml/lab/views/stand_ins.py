"""Another fitted model, such as a member or an early step, behind a fit's preparation."""

import copy
from dataclasses import replace
from typing import Any

from pyml.lab.fitting import Fit
from pyml.lab.views.context import Context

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


def with_core(fit: Fit, core: Any) -> Fit:
    """The same preparation and wrappers around another fitted model."""
    return Fit(fit.data, replace(fit.recipe, estimator=_swapped(fit.recipe.estimator, core)))


def _swapped(model: Any, core: Any) -> Any:
    outer = copy.copy(model)
    if hasattr(model, "steps"):
        name, last = model.steps[-1]
        outer.steps = [*model.steps[:-1], (name, _swapped(last, core))]
        return outer
    for inner in ("estimator_", "regressor_"):
        if hasattr(model, inner):
            setattr(outer, inner, _swapped(getattr(model, inner), core))
            return outer
    return core
