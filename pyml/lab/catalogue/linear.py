"""Least squares, its penalised forms, and logistic regression."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from pyml.lab.catalogue.entries import (
    Diet,
    Entry,
    Extension,
    Value,
    classifier,
    decades,
    menu,
    regressor,
    slider,
    switch,
)
from pyml.lab.catalogue.shared_settings import ANY_ROWS, CLASS_WEIGHT
from pyml.parameters import Count, check_parameter
from pyml.pipeline import make_pipeline
from pyml.preprocessing import PolynomialFeatures, SplineTransformer, StandardScaler

if TYPE_CHECKING:
    from pyml.lab.dataset import Dataset


def _with_features(model: Any, data: "Dataset", features: str, degree: int, n_knots: int) -> Any:
    check_parameter("features", features, Literal["plain", "polynomial", "spline"])
    if features == "plain":
        return model
    if features == "spline":
        return make_pipeline(SplineTransformer(n_knots, include_bias=False), model)
    check_parameter("degree", degree, Count)
    # Powers of centred columns keep their digits, and scaled powers share a penalty fairly.
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), powers, StandardScaler(), model)


FEATURES = Extension(
    [
        menu(
            "features",
            "Features",
            {
                "plain": "The columns as they are",
                "polynomial": "Powers and products",
                "spline": "Cubic splines",
            },
            "With more features, a linear model can bend.",
        ),
        slider(
            "degree",
            "Degree",
            range(1, 16),
            "The highest power.",
            when={"features": ["polynomial"]},
        ),
        slider(
            "n_knots",
            "Knots",
            range(2, 31),
            "Where the cubic pieces join.",
            when={"features": ["spline"]},
        ),
    ],
    {"features": "plain", "degree": 3, "n_knots": 5},
    _with_features,
)

_DESCENT: dict[Value, str] = {"gd": "Gradient descent", "sgd": "Stochastic gradient descent"}
_DESCENDING = {"solver": list(_DESCENT)}
DESCENT = [
    slider(
        "learning_rate",
        "Step size",
        ["auto", *decades(-4, 1)],
        "Small steps are slow, and large ones overshoot.",
        when=_DESCENDING,
        more=True,
    ),
    slider(
        "max_iter",
        "Passes",
        [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000],
        "The most passes over the rows.",
        when=_DESCENDING,
        more=True,
    ),
]
INTERCEPT = switch(
    "fit_intercept", "Fit an intercept", "Without one, the line goes through the origin.", more=True
)
ALPHA = slider("alpha", "Penalty", decades(-5, 4), "A larger penalty shrinks the weights more.")
L1_RATIO = slider(
    "l1_ratio",
    "Share of L1",
    [tenths / 10 for tenths in range(11)],
    "At 0 the weights only shrink (L2). Towards 1, some become exactly zero (L1).",
)


def _regression(name: str, variant: str, about: str, **rest: Any) -> Entry:
    return Entry(
        "linear_model",
        regressor(name),
        "Linear regression",
        "Linear",
        about,
        variant=variant,
        diet=Diet("contrasts", "few" if name == "LinearRegression" else "tf-idf"),
        quick_rows=ANY_ROWS,
        extensions=[FEATURES],
        **rest,
    )


MODELS = [
    _regression(
        "LinearRegression",
        "Least squares",
        "The line with the smallest sum of squared residuals.",
        settings=[
            menu(
                "solver",
                "Solver",
                {"exact": "Closed form", **_DESCENT},
                "How the minimum is found.",
                more=True,
            ),
            *DESCENT,
            INTERCEPT,
        ],
    ),
    _regression(
        "Ridge",
        "Ridge (L2 penalty)",
        "Least squares, with a price on the squares of the weights.",
        settings=[ALPHA, INTERCEPT],
        needs_scaling=True,
    ),
    _regression(
        "Lasso",
        "Lasso (L1 penalty)",
        "Least squares, with a price on the sizes of the weights that sets some to zero.",
        settings=[ALPHA, INTERCEPT],
        needs_scaling=True,
    ),
    _regression(
        "ElasticNet",
        "Elastic net (both)",
        "Least squares, with a mix of the ridge and lasso penalties.",
        settings=[ALPHA, L1_RATIO, INTERCEPT],
        needs_scaling=True,
    ),
    Entry(
        "linear_model",
        classifier("LogisticRegression"),
        "Logistic regression",
        "Linear",
        "Turns a weighted sum of the features into a probability.",
        [
            slider(
                "C",
                "Freedom",
                [*decades(-3, 4), "inf"],
                "A smaller value shrinks the weights. At ∞ there is no penalty.",
                words={"inf": "∞"},
            ),
            replace(L1_RATIO, more=True),
            CLASS_WEIGHT,
            menu(
                "solver",
                "Solver",
                {"newton": "Newton's method", **_DESCENT},
                "How the minimum is found.",
                more=True,
            ),
            *DESCENT,
        ],
        # 100 passes are plenty for Newton's method, but leave gradient descent short of the end.
        defaults={"max_iter": 2000},
        extensions=[FEATURES],
        needs_scaling=True,
        diet=Diet("contrasts", "tf-idf"),
        quick_rows=ANY_ROWS,
    ),
]
