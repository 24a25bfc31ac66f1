"""Many classes from classifiers of two."""

from pyml.multiclass.strategies import OneVsOneClassifier, OneVsRestClassifier

__all__ = ["OneVsOneClassifier", "OneVsRestClassifier"]
