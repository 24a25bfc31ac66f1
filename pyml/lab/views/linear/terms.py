"""A fit's inner model: the rows and terms that it sees, and swapping it for another."""

import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.base import clone
from pyml.lab.fitting import Fit
from pyml.lab.preparation import spell_term
from pyml.lab.views import Context
from pyml.lab.views.coefficients import in_own_units
from pyml.lab.workbench import collecting
from pyml.sparse import SparseMatrix

REGRESSIONS = ("LinearRegression", "Ridge", "Lasso", "ElasticNet")
LOGISTIC = ("LogisticRegression",)
MOST_ROWS = 2000
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Sample:
    rows: Indices  # of the dataset
    Z: Any  # as the inner model sees them
    y: Labels
    share: float  # of the training rows

    @property
    def note(self) -> str:
        return f"From a sample of {len(self.rows):,} training rows. " * (self.share < 1)

    def dense(self) -> Matrix:
        if isinstance(self.Z, SparseMatrix):
            raise ValueError("A text has too many words for this. Leave the text column out.")
        return np.asarray(self.Z)

    def fitted(self, model: Any, **params: Any) -> Any:
        """A copy of the model with these parameters, fitted to the sample without warnings."""
        with collecting():
            return clone(model).set_params(**params).fit(self.Z, self.y)


def sample_of(fit: Fit, most: int = MOST_ROWS) -> Sample:
    """The training rows, or about `most` of them that include every class."""
    data = fit.data
    rows = every = np.flatnonzero(data.train)
    if len(every) > most:
        rows = np.sort(np.random.default_rng(0).choice(every, most, replace=False))
        if data.classify:
            rows = np.union1d(rows, every[np.unique(data.y[every], return_index=True)[1]])
    return Sample(rows, fit.inputs(data.X[rows]), data.y[rows], len(rows) / len(every))


def features_of(context: Context) -> str:
    return str(context.scene["model"]["params"].get("features", "plain"))


def shared_params(context: Context) -> dict[str, Any]:
    """The scene's settings that every kind of linear regression has."""
    params = context.scene["model"]["params"]
    shared = ("features", "degree", "n_knots", "fit_intercept")
    return {name: params[name] for name in shared if name in params}


def is_expanded(fit: Fit) -> bool:
    """Whether the terms are powers or splines, and not the columns themselves."""
    return fit.expansion is not None


def names_of(fit: Fit) -> list[str]:
    """The name of each term that has a weight."""
    names = [spell_term(*term) for term in fit.terms]
    if (step := fit.expansion) is None:
        return names
    spelt = step.get_feature_names_out([str(column) for column in range(len(names))])
    return ["·".join(_factor(part, names) for part in term.split()) for term in spelt]


def units_of(fit: Fit) -> Vector:
    """How far each term moves for one unit of the file's column, which may have been scaled."""
    units = np.ones(fit.core.n_features_in_)
    return units if is_expanded(fit) else in_own_units(fit, units, 0.0)[1]


def strongest(weights: Vector, Z: Any, count: int) -> Indices:
    """The terms that move the score most over these rows, in their own order."""
    spread = 1.0 if isinstance(Z, SparseMatrix) else np.asarray(Z).std(axis=0)
    return np.sort(np.argsort(-np.abs(weights) * spread, kind="stable")[:count])


def with_core(fit: Fit, core: Any) -> Fit:
    """The same preparation and wrappers around another fitted model."""
    return Fit(fit.data, replace(fit.recipe, estimator=_swapped(fit.recipe.estimator, core)))


def need_two_classes(fit: Fit) -> None:
    if fit.data.classify and len(fit.core.classes_) < 2:
        raise ValueError("There is only one class so far. Add points of a second.")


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


def _factor(part: str, names: list[str]) -> str:
    """From "0^2" to "age²", and from "0_sp_2" to "age, bump 3"."""
    if "_sp_" in part:
        column, piece = part.split("_sp_")
        return f"{names[int(column)]}, bump {int(piece) + 1}"
    column, _, power = part.partition("^")
    return names[int(column)] + power.translate(_RAISED)
