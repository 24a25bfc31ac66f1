"""Gaussian classes with full covariances: one shared (LDA), or one for each class (QDA)."""

from pyml.discriminant_analysis.linear import LinearDiscriminantAnalysis
from pyml.discriminant_analysis.quadratic import QuadraticDiscriminantAnalysis

__all__ = ["LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"]
