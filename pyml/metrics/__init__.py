"""How good predictions are."""

from pyml.metrics.classification import accuracy_score
from pyml.metrics.regression import r2_score

__all__ = ["accuracy_score", "r2_score"]
