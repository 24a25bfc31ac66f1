"""Every model on the page, in the picker's order."""

from pyml.lab.catalogue import generative, geometric, linear, trees

MODELS = [*linear.MODELS, *generative.MODELS, *geometric.MODELS, *trees.MODELS]
