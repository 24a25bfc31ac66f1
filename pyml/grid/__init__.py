"""Exact shortcuts for predicting on a regular grid.

answers = OnGrid(model, Grid(xs, ys))
answers.predict()           # equal to model.predict(Grid(xs, ys).points()), but sooner
"""

from pyml.grid.answers import OnGrid, has_shortcut
from pyml.grid.lattice import Grid

__all__ = ["Grid", "OnGrid", "has_shortcut"]
