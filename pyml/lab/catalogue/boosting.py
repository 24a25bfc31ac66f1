"""Trees added one after another, each correcting those before it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pyml.lab.catalogue.entries import (
    Entry,
    Extension,
    Setting,
    both,
    classifier,
    decades,
    menu,
    slider,
)
from pyml.lab.catalogue.shared_settings import CLASS_WEIGHT, SEED
from pyml.lab.catalogue.trees import AS_IT_IS, DEPTH, LEAF_SIZE, LEAVES, MEMBERS

if TYPE_CHECKING:
    from pyml.lab.dataset import Dataset

ROUNDS = replace(MEMBERS, label="Rounds", help="Each round adds a tree. Too many can overfit.")
RATE = slider(
    "learning_rate",
    "Step size",
    [*decades(-2, 0), 2],
    "How much of each tree's correction is taken.",
)
LOSS = menu(
    "loss",
    "Loss",
    {
        "squared_error": "Squared: the mean",
        "absolute_error": "Absolute: the median",
        "quantile": "Quantile",
    },
    "",
    task="regression",
)


def _quantile(name: str) -> Setting:
    shares = [twentieths / 20 for twentieths in range(1, 20)]
    return slider(
        name,
        "Quantile",
        shares,
        "The share of points below the curve.",
        when={"loss": ["quantile"]},
        task="regression",
    )


def _with_depth(model: Any, data: "Dataset", max_depth: int | None) -> Any:
    from pyml.tree import DecisionTreeClassifier

    return model.set_params(estimator=DecisionTreeClassifier(max_depth=max_depth))


def _with_leaf_size(model: Any, data: "Dataset", min_samples_leaf: int | str) -> Any:
    """The usual 20 rows a leaf would allow a small drawing no split at all."""
    suited = min(20, max(1, len(data.training[1]) // 10))
    return model.set_params(
        min_samples_leaf=suited if min_samples_leaf == "auto" else min_samples_leaf
    )


def _with_quantile(model: Any, data: "Dataset", quantile: float) -> Any:
    return model.set_params(quantile=quantile) if model.loss == "quantile" else model


SUITED_LEAF_SIZE = replace(
    LEAF_SIZE,
    values=["auto", *LEAF_SIZE.values],
    help="The fewest rows in a leaf. “auto” is a tenth of the rows, up to 20.",
    more=True,
)

MODELS = [
    Entry(
        "ensemble",
        classifier("AdaBoostClassifier"),
        "AdaBoost",
        "Ensembles",
        "Each small tree gives more weight to the points that those before it got wrong.",
        [ROUNDS, RATE],
        extensions=[Extension([DEPTH], {"max_depth": 1}, _with_depth)],
        diet=AS_IT_IS,
    ),
    Entry(
        "ensemble",
        both("GradientBoosting"),
        "Gradient boosting",
        "Ensembles",
        "Each small tree is fitted to what those before it left unexplained.",
        [
            ROUNDS,
            RATE,
            DEPTH,
            LOSS,
            _quantile("alpha"),
            replace(LEAF_SIZE, more=True),
            slider(
                "subsample",
                "Share of rows",
                [tenths / 10 for tenths in range(1, 11)],
                "Each tree sees this much of the data.",
                more=True,
            ),
            CLASS_WEIGHT,
            SEED,
        ],
        diet=AS_IT_IS,
        variant="Classic",
    ),
    Entry(
        "ensemble",
        both("HistGradientBoosting"),
        "Gradient boosting",
        "Ensembles",
        "Boosting as in XGBoost and LightGBM: binned columns, second-order gains, best leaf first.",
        [
            replace(ROUNDS, name="max_iter"),
            RATE,
            replace(LEAVES, more=False),
            LOSS,
            slider(
                "l2_regularization",
                "Penalty",
                [0, *decades(-1, 2)],
                "Shrinks each leaf's value.",
                more=True,
            ),
            slider(
                "min_gain_to_split",
                "Smallest gain",
                [0, *decades(-2, 1)],
                "A split that gains less is not made.",
                more=True,
            ),
            slider(
                "max_bins",
                "Bins",
                [2, 4, 8, 16, 32, 64, 128, 255],
                "Cuts fall only between bins.",
                more=True,
            ),
            menu(
                "early_stopping",
                "Stop early",
                {"auto": "Above 10,000 rows", True: "Always", False: "Never"},
                "Holds out some training rows, and stops when they no longer gain.",
                more=True,
            ),
            CLASS_WEIGHT,
        ],
        diet=AS_IT_IS,
        variant="With histograms",
        extensions=[
            Extension([SUITED_LEAF_SIZE], {"min_samples_leaf": "auto"}, _with_leaf_size),
            Extension([_quantile("quantile")], {"quantile": 0.9}, _with_quantile),
        ],
    ),
]
