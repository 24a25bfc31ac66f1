"""Every model on the page, in the picker's order."""

from pyml.lab.catalogue import boosting, committees, generative, geometric, linear, others, trees

_FAMILIES = [linear, generative, geometric, trees, boosting, committees, others]
MODELS = [entry for family in _FAMILIES for entry in family.MODELS]
