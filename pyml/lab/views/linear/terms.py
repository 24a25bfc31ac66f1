"""A fit's inner model: the rows and terms that it sees."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Matrix, Vector
from pyml.base import clone
from pyml.lab.fitting import Fit
from pyml.lab.views import Context
from pyml.lab.views.coefficients import in_own_units
from pyml.lab.views.sampling import some_of
from pyml.lab.workbench import collecting
from pyml.sparse import SparseMatrix

REGRESSIONS = ("LinearRegression", "Ridge", "Lasso", "ElasticNet")
LOGISTIC = ("LogisticRegression",)
MOST_ROWS = 2000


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
    every = np.flatnonzero(data.train)
    rows = every[some_of(len(every), most)]
    if data.classify and len(rows) < len(every):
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


def units_of(fit: Fit) -> Vector:
    """How far each term moves for one unit of the file's column, which may have been scaled."""
    units = np.ones(fit.core.n_features_in_)
    return units if is_expanded(fit) else in_own_units(fit, units, 0.0)[1]


def strongest(weights: Vector, Z: Any, count: int) -> Indices:
    """The terms that move the score most over these rows, in their own order."""
    spread = 1.0 if isinstance(Z, SparseMatrix) else np.asarray(Z).std(axis=0)
    return np.sort(np.argsort(-np.abs(weights) * spread, kind="stable")[:count])


def need_two_classes(fit: Fit) -> None:
    if fit.data.classify and len(fit.core.classes_) < 2:
        raise ValueError("There is only one class so far. Add points of a second.")
