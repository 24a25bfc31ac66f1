"""Models built on distances between points: neighbours and support vector machines."""

from typing import TYPE_CHECKING, Any, Literal

from pyml.lab.catalogue.entries import (
    Entry,
    Extension,
    Setting,
    both,
    classifier,
    decades,
    menu,
    regressor,
    slider,
    switch,
)
from pyml.lab.catalogue.shared_settings import CLASS_WEIGHT
from pyml.parameters import check_parameter
from pyml.pipeline import make_pipeline

if TYPE_CHECKING:
    from pyml.lab.dataset import Dataset

FAMILY = "Distances and margins"


def _with_space(model: Any, data: "Dataset", space: str) -> Any:
    from pyml.decomposition import PCA
    from pyml.neighbors import NeighborhoodComponentsAnalysis

    check_parameter("space", space, Literal["plain", "pca", "nca"])
    if space == "plain":
        return model
    step = (
        PCA(max(1, len(data.fields) // 2)) if space == "pca" else NeighborhoodComponentsAnalysis()
    )
    return make_pipeline(step, model)


def _with_strategy(model: Any, data: "Dataset", multi_class: str) -> Any:
    check_parameter("multi_class", multi_class, Literal["ovo", "ovr"])
    model.decision_function_shape = "lead"  # the shading needs a smooth score for each class
    # With probabilities there is one curve for each class either way, so the page offers one way.
    if multi_class == "ovo" or model.probability:
        return model
    from pyml.multiclass import OneVsRestClassifier

    return OneVsRestClassifier(model)


SPACE = Extension(
    [
        menu(
            "space",
            "Measure distances",
            {
                "plain": "In the columns as they are",
                "pca": "Along the widest directions (PCA)",
                "nca": "In a learned metric (NCA)",
            },
            "PCA keeps half of the directions. NCA stretches those that tell the classes apart.",
            more=True,
            task="classification",
        )
    ],
    {"space": "plain"},
    _with_space,
)
STRATEGY = Extension(
    [
        menu(
            "multi_class",
            "Several classes",
            {"ovo": "One against one", "ovr": "One against the rest"},
            "A machine for each pair of classes, or one for each class.",
            needs="many classes",
            when={"probability": [False]},
            more=True,
        ),
    ],
    {"multi_class": "ovo"},
    _with_strategy,
)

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
        extensions=[SPACE],
        needs_scaling=True,
        quick_rows=5000,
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
            switch(
                "probability",
                "Give probabilities",
                "Fits a sigmoid to the scores of held-out rows (Platt scaling).",
                more=True,
            ),
            CLASS_WEIGHT,
        ],
        defaults={"coef0": 1},
        extensions=[STRATEGY],
        needs_scaling=True,
        quick_rows=5000,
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
        quick_rows=5000,
    ),
]
