"""A calibrated classifier uses its members' shortcuts."""

from pyml.calibration import CalibratedClassifierCV
from pyml.grid.registry import shortcut
from pyml.grid.wrapping import through_members

shortcut(CalibratedClassifierCV)(through_members)
