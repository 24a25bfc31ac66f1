"""A threshold changes only how answers are read, so the wrapped model's shortcut serves it."""

from pyml.arrays import Matrix
from pyml.grid.answers import OnGrid
from pyml.grid.lattice import Grid
from pyml.grid.registry import shortcut
from pyml.model_selection.threshold import FixedThresholdClassifier


@shortcut(FixedThresholdClassifier)
def _wrapped_answers(model: FixedThresholdClassifier, grid: Grid) -> Matrix:
    return model._gather(OnGrid(model.estimator_, grid))
