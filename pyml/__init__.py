"""Supervised learning on NumPy, with scikit-learn's import paths and names."""

__version__ = "0.1.0"
