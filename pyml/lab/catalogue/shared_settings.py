"""Settings that several families of models have."""

from pyml.lab.catalogue.entries import menu, slider

ANY_ROWS = 10_000_000

# Every classifier has this one. `recipes` applies it.
THRESHOLD = slider(
    "threshold",
    "Threshold",
    [share / 100 for share in range(1, 100)],
    "The probability from which the second class is predicted.",
    needs="a threshold",
    more=True,
    task="classification",
)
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
