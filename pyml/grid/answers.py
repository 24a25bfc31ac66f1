"""A fitted model's answers at every point of a grid, by a shortcut where there is one."""

from functools import cached_property
from typing import Any

import numpy as np

from pyml import progress
from pyml.arrays import Indices, Labels, Matrix
from pyml.base import check_is_fitted, is_classifier
from pyml.grid.lattice import Grid
from pyml.grid.registry import find_shortcut

_CELLS_PER_BAND = 1 << 20

# These treat each column alone and keep its order, so they turn a grid into a grid.
_COLUMNWISE = {"StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler", "SimpleImputer"}


class OnGrid:
    """The model's own methods, without their argument: X is `grid.points()`."""

    def __init__(self, model: Any, grid: Grid) -> None:
        self.model, self.grid = _innermost(model, grid)
        self._expansion = _expansion_in(self.model)
        if self._expansion:
            self.model = self.model[-1]

    def predict(self) -> Labels:
        if self._raw is None:
            return self._ask("predict")
        if is_classifier(self.model):
            return np.asarray(self.model.classes_[self.codes()])
        return np.asarray(self.model._values_from(self._raw))

    def codes(self) -> Indices:
        """A classifier's predictions, as positions in its `classes_`."""
        if self._raw is None:
            return np.searchsorted(self.model.classes_, self._ask("predict"))
        return np.asarray(self.model._codes_from(self._raw))

    def predict_proba(self) -> Matrix:
        if self._raw is None:
            return self._ask("predict_proba")
        return np.asarray(self.model._proba_from(self._raw))

    def decision_function(self) -> Matrix:
        if self._raw is None:
            return self._ask("decision_function")
        return np.asarray(self.model._decision_from(self._raw))

    @cached_property
    def _raw(self) -> Matrix | None:
        if self._expansion:
            from pyml.grid.expansions import expanded_scores

            return expanded_scores(self._expansion, self.model, self.grid)
        shortcut = find_shortcut(self.model.__class__)
        if shortcut is None:
            return None
        check_is_fitted(self.model)
        if len(self.grid.anchor) != self.model.n_features_in_:
            raise ValueError(
                f"The grid has {len(self.grid.anchor)} columns but the model was fitted on "
                f"{self.model.n_features_in_}. Give it an anchor with a value for each."
            )
        return shortcut(self.model, self.grid)

    def _ask(self, method: str) -> Labels:
        bands = self.grid.bands(_CELLS_PER_BAND // len(self.grid.anchor))
        answer = getattr(self.model, method)
        return np.concatenate([answer(band.points()) for band in progress.each(bands)])


def has_shortcut(model: Any, grid: Grid) -> bool:
    """Whether this fitted model is spared ordinary `predict` on this grid."""
    return OnGrid(model, grid)._raw is not None


def _innermost(model: Any, grid: Grid) -> tuple[Any, Grid]:
    """The model inside pipelines and searches, as far in as what reaches it is still a grid."""
    while _pyml_name(model) in ("Pipeline", "GridSearchCV"):
        if _pyml_name(model) == "GridSearchCV":
            model = model._winner
            continue
        *before, last = (step for _, step in model.steps)
        moved = grid
        for step in before:
            if step in (None, "passthrough"):
                continue
            if not _keeps_a_grid(step):
                return model, grid
            moved = moved.mapped(step.transform)
        model, grid = last, moved
    return model, grid


def _expansion_in(model: Any) -> list[Any]:
    """The steps before the last, if they make powers or splines for a linear model."""
    if _pyml_name(model) != "Pipeline":
        return []
    *before, last = (step for _, step in model.steps)
    others = [_pyml_name(step) for step in before if not _keeps_a_grid(step)]
    is_linear = type(last).__module__.startswith("pyml.linear_model.")
    clips = any(getattr(step, "clip", False) for step in before)
    expands = others in (["PolynomialFeatures"], ["SplineTransformer"])
    return before if is_linear and expands and not clips else []


def _keeps_a_grid(step: Any) -> bool:
    # An imputer may add or drop columns, or move a marker such as −1 out of its order.
    return (
        _pyml_name(step) in _COLUMNWISE
        and not getattr(step, "_has_marker", False)
        and list(step.get_feature_names_out()) == list(step._input_names())
    )


def _pyml_name(model: Any) -> str | None:
    """The exact type's name if it is one of pyml's, found without importing the others."""
    return type(model).__name__ if type(model).__module__.startswith("pyml.") else None
