"""Support vector machines."""

from pyml.svm.classifier import SVC
from pyml.svm.regressor import SVR

__all__ = ["SVC", "SVR"]
