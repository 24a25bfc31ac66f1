"""Settings that several families of models have."""

from pyml.lab.catalogue.entries import menu, slider

CLASS_WEIGHT = menu(
    "class_weight",
    "Class weights",
    {None: "Every row counts the same", "balanced": "Every class counts the same"},
    "Balancing stops a rare class from being ignored.",
    more=True,
    task="classification",
)
SEED = slider(
    "random_state", "Seed", range(21), "Another seed makes other random choices.", more=True
)
