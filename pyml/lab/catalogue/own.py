"""The student's own model. The picker does not offer it: running code chooses it."""

from pyml.lab.catalogue.entries import Entry, both

OWN = Entry(
    "lab.own.model",
    both("Own"),
    "Your own model",
    "Python",
    "What the code in the Python tab put on the stage.",
    needs_scaling=True,
)
