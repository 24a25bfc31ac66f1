"""A regressor with a transformed target uses the shortcut of the one inside it."""

from pyml.compose import TransformedTargetRegressor
from pyml.grid.registry import shortcut
from pyml.grid.wrapping import through_members

shortcut(TransformedTargetRegressor)(through_members)
