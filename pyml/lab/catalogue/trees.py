"""The decision tree, and forests of them."""

from pyml.lab.catalogue.entries import Diet, Entry, both, decades, menu, slider, switch
from pyml.lab.catalogue.shared_settings import CLASS_WEIGHT, SEED

AS_IT_IS = Diet("codes", gaps=True)
NO_LIMIT = {None: "no limit"}

DEPTH = slider(
    "max_depth",
    "Depth",
    [*range(1, 13), 15, 20, None],
    "The most questions on the way to a leaf.",
    words=NO_LIMIT,
)
LEAF_SIZE = slider(
    "min_samples_leaf",
    "Smallest leaf",
    [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100],
    "The fewest rows that a leaf may hold.",
)
LEAVES = slider(
    "max_leaf_nodes",
    "Leaves",
    [*range(2, 11), 12, 15, 20, 31, 50, 100, None],
    "The most leaves. The best splits are made first.",
    words=NO_LIMIT,
    more=True,
)
CRITERION = menu(
    "criterion",
    "Impurity",
    {"gini": "Gini", "entropy": "Entropy"},
    "What each split tries to lower.",
    more=True,
    task="classification",
)
MEMBERS = slider(
    "n_estimators",
    "Trees",
    [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500],
    "More trees steady the average.",
)

MODELS = [
    Entry(
        "tree",
        both("DecisionTree"),
        "Decision tree",
        "Trees",
        "Asks about one column at a time, which cuts the plane into boxes.",
        [
            DEPTH,
            LEAF_SIZE,
            slider(
                "ccp_alpha",
                "Pruning",
                [0, *decades(-4, 0), "cv"],
                "Splits that gain less than this are cut off. The last stop chooses for you.",
                words={"cv": "by CV"},
            ),
            CRITERION,
            LEAVES,
            slider(
                "min_samples_split",
                "Smallest split",
                [2, 3, 5, 10, 20, 50, 100],
                "A node with fewer rows stays a leaf.",
                more=True,
            ),
            slider(
                "min_impurity_decrease",
                "Smallest gain",
                [0, *decades(-4, 0)],
                "A split that gains less is not made.",
                more=True,
            ),
            CLASS_WEIGHT,
        ],
        diet=AS_IT_IS,
    ),
    Entry(
        "ensemble",
        both("RandomForest"),
        "Random forest",
        "Trees",
        "Averages many trees, each grown on a resample of the rows.",
        [
            MEMBERS,
            DEPTH,
            LEAF_SIZE,
            slider(
                "max_features",
                "Columns to try",
                ["sqrt", 1, 2, None],
                "How many columns, drawn at random, each split may choose from.",
                words={"sqrt": "√d", None: "all"},
                more=True,
                task="classification",
            ),
            switch(
                "bootstrap",
                "Resample the rows",
                "Without this, every tree sees the same rows.",
                more=True,
            ),
            CRITERION,
            CLASS_WEIGHT,
            SEED,
        ],
        diet=AS_IT_IS,
    ),
]
