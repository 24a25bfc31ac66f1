"""Models of how each class spreads, turned into a classifier by Bayes' rule."""

from typing import Any

from pyml.lab.catalogue.entries import Entry, classifier, decades, slider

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


def _naive_bayes(name: str, variant: str, about: str, **rest: Any) -> Entry:
    about = f"Treats the columns as independent within a class, {about}."
    return Entry(
        "naive_bayes", classifier(name), "Naive Bayes", "Generative", about, variant=variant, **rest
    )


def _discriminant(name: str, title: str, about: str) -> Entry:
    return Entry("discriminant_analysis", classifier(name), title, "Generative", about, [SHRINKAGE])


MODELS = [
    _naive_bayes(
        "GaussianNB",
        "Gaussian",
        "each with a bell curve of its own",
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
        "BernoulliNB",
        "Bernoulli (yes or no)",
        "each only above or below a cut",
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
