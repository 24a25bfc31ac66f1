"""Models of how each class spreads, turned into a classifier by Bayes' rule."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pyml.lab.catalogue.entries import Diet, Entry, Extension, classifier, decades, slider
from pyml.lab.catalogue.shared_settings import ANY_ROWS

if TYPE_CHECKING:
    from pyml.lab.dataset import Dataset

SHRINKAGE = slider(
    "shrinkage",
    "Shrinkage",
    [None, *(twentieths / 20 for twentieths in range(1, 21)), "auto"],
    "Weakens the correlations, which steadies the fit when rows are few.",
)
SMOOTHING = slider(
    "alpha",
    "Smoothing",
    decades(-2, 2),
    "A count added to every value, so that none is impossible.",
)


MOST_CODES = 12


def _with_kinds(model: Any, data: "Dataset") -> Any:
    """Where no table gives the kinds, a column of a few whole numbers holds categories."""
    if model.categorical_features is None and not data.is_table:
        distinct = [np.unique(column[column == column]) for column in data.training[0].T]
        coded = [len(v) <= MOST_CODES and all((v >= 0) & (v % 1 == 0)) for v in distinct]
        model.categorical_features = np.flatnonzero(coded).tolist()
    return model


def _naive_bayes(name: str, variant: str, about: str, **rest: Any) -> Entry:
    about = f"Treats the columns as independent within a class, {about}."
    return Entry(
        "naive_bayes",
        classifier(name),
        "Naive Bayes",
        "Generative",
        about,
        variant=variant,
        quick_rows=ANY_ROWS,
        **rest,
    )


def _discriminant(name: str, title: str, about: str) -> Entry:
    return Entry(
        "discriminant_analysis",
        classifier(name),
        title,
        "Generative",
        about,
        [SHRINKAGE],
        diet=Diet("contrasts"),
        quick_rows=ANY_ROWS,
    )


MODELS = [
    _naive_bayes(
        "GaussianNB",
        "Gaussian",
        "each with a bell curve of its own",
        needs="only numbers",
        settings=[
            slider(
                "var_smoothing",
                "Added variance",
                [1e-9, *decades(-3, 1)],
                "Widens every bell curve by this share of the column's variance.",
            )
        ],
    ),
    _naive_bayes(
        "MixedNB",
        "Mixed",
        "each modelled to suit its kind",
        settings=[SMOOTHING],
        extensions=[Extension([], {}, _with_kinds)],
        diet=Diet("codes", "counts", gaps=True),
    ),
    _naive_bayes(
        "BernoulliNB",
        "Bernoulli (yes or no)",
        "each only above or below a cut",
        diet=Diet(words="counts"),
        settings=[
            slider(
                "binarize",
                "Cut",
                [quarters / 4 for quarters in range(-8, 21)],
                "A larger value counts as yes.",
            ),
            SMOOTHING,
        ],
    ),
    _naive_bayes(
        "MultinomialNB",
        "Multinomial (counts)",
        "each a count of something",
        settings=[SMOOTHING],
        needs="no negatives",
        diet=Diet(words="counts"),
    ),
    _naive_bayes(
        "CategoricalNB",
        "Categorical",
        "each a category",
        settings=[SMOOTHING],
        needs="whole numbers",
        diet=Diet("codes"),
    ),
    _discriminant(
        "LinearDiscriminantAnalysis",
        "Linear discriminant (LDA)",
        "Gaussian classes that share one shape, so the boundaries are straight.",
    ),
    _discriminant(
        "QuadraticDiscriminantAnalysis",
        "Quadratic discriminant (QDA)",
        "Gaussian classes with a shape each, so the boundaries curve.",
    ),
]
