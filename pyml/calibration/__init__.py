"""Turn scores into probabilities that can be taken at their word, and check that they can."""

from pyml.calibration.classifier import CalibratedClassifierCV
from pyml.calibration.reliability import calibration_curve

__all__ = ["CalibratedClassifierCV", "calibration_curve"]
