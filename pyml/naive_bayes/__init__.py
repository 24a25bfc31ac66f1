"""Naive Bayes: within a class, the columns are taken to be independent."""

from pyml.naive_bayes.gaussian import GaussianNB

__all__ = ["GaussianNB"]
