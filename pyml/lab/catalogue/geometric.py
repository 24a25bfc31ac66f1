"""Models built on distances between points: neighbours and support vector machines."""

from pyml.lab.catalogue.entries import (
    Entry,
    Setting,
    both,
    classifier,
    decades,
    menu,
    regressor,
    slider,
)
from pyml.lab.catalogue.shared_settings import CLASS_WEIGHT

FAMILY = "Distances and margins"

NEIGHBOURS = [
    slider(
        "n_neighbors",
        "Neighbours",
        [*range(1, 16), 17, 19, 21, 25, 31, 41, 51, 75, 101, 151, "sqrt", "cv"],
        "A few follow every point, and many smooth the picture. The last two stops choose for you.",
        words={"sqrt": "√n", "cv": "by CV"},
    ),
    menu(
        "weights",
        "Votes",
        {"uniform": "All count the same", "distance": "Nearer ones count more"},
        "",
    ),
    slider(
        "p",
        "Distance",
        [1, 1.5, 2, 3, 4, 8],
        "1 is Manhattan distance, and 2 is Euclidean.",
        more=True,
    ),
    menu(
        "algorithm",
        "Search",
        {
            "auto": "The fastest exact one",
            "brute": "Every distance",
            "kd_tree": "KD-tree",
            "ball_tree": "Ball tree",
            "lsh": "Hashing (approximate)",
        },
        "Only hashing can change the answer.",
        more=True,
    ),
]


def _kernel_settings(cost: Setting) -> list[Setting]:
    polynomial = {"kernel": ["poly"]}
    return [
        menu(
            "kernel",
            "Kernel",
            {"linear": "Linear", "poly": "Polynomial", "rbf": "Gaussian (RBF)"},
            "",
        ),
        cost,
        slider(
            "gamma",
            "Sharpness",
            ["scale", *decades(-2, 3)],
            "With a larger value, each point reaches less far. “scale” suits the data's spread.",
            when={"kernel": ["rbf"]},
        ),
        slider("degree", "Degree", range(1, 9), "The highest power.", when=polynomial),
        slider(
            "coef0",
            "Constant",
            [0, 0.1, 0.5, 1, 2, 5],
            "The weight of the lower powers.",
            when=polynomial,
            more=True,
        ),
    ]


MODELS = [
    Entry(
        "neighbors",
        both("KNeighbors"),
        "Nearest neighbours",
        FAMILY,
        "Asks the training points that lie closest.",
        NEIGHBOURS,
        needs_scaling=True,
    ),
    Entry(
        "svm",
        classifier("SVC"),
        "Support vector machine",
        FAMILY,
        "The boundary with the widest margin between the classes.",
        [
            *_kernel_settings(
                slider(
                    "C",
                    "Cost of a mistake",
                    [*decades(-2, 3), "inf"],
                    "A high cost gives a narrow margin. At ∞ no point may enter it.",
                    words={"inf": "∞"},
                )
            ),
            CLASS_WEIGHT,
        ],
        # The shading needs each pair's score, and not only the votes.
        defaults={"coef0": 1, "decision_function_shape": "ovo"},
        needs_scaling=True,
    ),
    Entry(
        "svm",
        regressor("SVR"),
        "Support vector machine",
        FAMILY,
        "The flattest curve that keeps the points within a tube.",
        [
            *_kernel_settings(
                slider(
                    "C",
                    "Cost of a miss",
                    decades(-2, 4),
                    "A high cost bends the curve towards points outside the tube.",
                )
            ),
            slider(
                "epsilon", "Tube radius", [0, *decades(-2, 2)], "A smaller residual costs nothing."
            ),
        ],
        defaults={"coef0": 1},
        needs_scaling=True,
    ),
]
