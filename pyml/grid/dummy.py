"""A baseline ignores the points, so they need not be laid out."""

from pyml.arrays import Matrix
from pyml.dummy import DummyClassifier, DummyRegressor
from pyml.grid.lattice import Grid
from pyml.grid.registry import shortcut


@shortcut(DummyClassifier, DummyRegressor)
def same_everywhere(model: DummyClassifier | DummyRegressor, grid: Grid) -> Matrix:
    return model._answer(grid.size)
