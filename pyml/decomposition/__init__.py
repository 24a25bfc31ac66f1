"""Fewer columns that keep most of what the table holds."""

from pyml.decomposition.pca import PCA

__all__ = ["PCA"]
