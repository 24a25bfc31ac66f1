"""The neural network, and the baseline that every model should beat."""

from typing import TYPE_CHECKING, Any

from pyml.base import is_classifier
from pyml.lab.catalogue.entries import Entry, Extension, both, decades, menu, slider
from pyml.lab.catalogue.shared_settings import SEED
from pyml.parameters import Count, check_parameter
from pyml.preprocessing import StandardScaler

if TYPE_CHECKING:
    from pyml.lab.dataset import Dataset


def _with_layers(model: Any, data: "Dataset", layers: int, units: int) -> Any:
    """Unless the scene gives `hidden_layer_sizes` itself, all layers are the same size."""
    check_parameter("layers", layers, Count)
    check_parameter("units", units, Count)
    if isinstance(model.hidden_layer_sizes, list | int):
        return model
    return model.set_params(hidden_layer_sizes=(units,) * layers)


def _with_standard_target(model: Any, data: "Dataset") -> Any:
    """A network starts near 0 and takes small steps, so it cannot reach a y in the thousands."""
    from pyml.compose import TransformedTargetRegressor

    return (
        model
        if is_classifier(model)
        else TransformedTargetRegressor(model, transformer=StandardScaler())
    )


LAYERS = Extension(
    [
        slider(
            "layers",
            "Hidden layers",
            range(1, 5),
            "Each layer builds on the features of the one before.",
        ),
        slider(
            "units",
            "Units in each",
            [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64],
            "Each unit learns one soft cut.",
        ),
    ],
    {"layers": 1, "units": 8},
    _with_layers,
)

MODELS = [
    Entry(
        "neural_network",
        both("MLP"),
        "Neural network",
        "Others",
        "A linear model on features that it learns for itself.",
        [
            menu(
                "activation",
                "Activation",
                {
                    "tanh": "tanh",
                    "relu": "ReLU",
                    "logistic": "Sigmoid",
                    "identity": "None (linear)",
                },
                "",
            ),
            slider(
                "alpha",
                "Penalty",
                [0, *decades(-4, 1)],
                "A larger penalty shrinks the weights, which smooths the fit.",
            ),
            menu(
                "solver",
                "Solver",
                {"lbfgs": "L-BFGS", "adam": "Adam", "sgd": "Stochastic gradient descent"},
                "How the weights are improved.",
                more=True,
            ),
            slider(
                "learning_rate_init",
                "Step size",
                decades(-4, 0),
                "Small steps are slow, and large ones overshoot.",
                when={"solver": ["adam", "sgd"]},
                more=True,
            ),
            slider(
                "max_iter",
                "Passes",
                [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000],
                "The most passes over the rows.",
                more=True,
            ),
            SEED,
        ],
        # scikit-learn's defaults are for large tables, and barely move on a few hundred points.
        defaults={
            "activation": "tanh",
            "solver": "lbfgs",
            "alpha": 0.1,
            "learning_rate_init": 0.05,
            "max_iter": 500,
        },
        extensions=[LAYERS, Extension([], {}, _with_standard_target)],
        needs_scaling=True,
        quick_rows=5000,
    ),
    Entry(
        "dummy",
        both("Dummy"),
        "Baseline",
        "Others",
        "Ignores the features, and always gives the commonest class or the mean.",
    ),
]
