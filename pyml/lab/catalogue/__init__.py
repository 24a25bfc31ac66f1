"""The one table of models. The page builds its picker and its controls from it."""

from pyml.lab.catalogue.entries import Entry
from pyml.lab.catalogue.models import MODELS

__all__ = ["MODELS", "Entry"]
