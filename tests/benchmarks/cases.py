"""The models that are timed, with the same settings on both sides, and their data."""

from dataclasses import dataclass

import numpy as np

from pyml.datasets import EXAMPLES, GaussianClasses

_ANGLES = 2 * np.pi * np.arange(5) / 5
FIVE_CLASSES = GaussianClasses(
    1.5 * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), [0.3 * np.eye(2)] * 5
)


def spec(name, **params):
    return {"name": name, "params": params}


@dataclass
class Case:
    title: str
    model: dict
    # The page's settings for the same model, where they differ. None if the page has no such job.
    on_page: dict | str | None = "same"
    regress: bool = False
    counts: bool = False

    def scene_model(self):
        return {
            "name": self.model["name"].split(".")[1],
            "params": self.model["params"] if self.on_page == "same" else self.on_page,
        }

    def data(self, example, rows, seed):
        distribution = FIVE_CLASSES if example == "five" else EXAMPLES[example].distribution()
        X, y = distribution.sample(rows, random_state=seed)
        if self.regress:
            y = np.sin(2 * X[:, 0]) + X[:, 1] + np.random.default_rng(seed).normal(0, 0.2, rows)
        if self.counts:
            X = np.round(3 * X + 3).clip(1, 5)
        return X, y


def regression(title, name, **params):
    """On two columns, as a heat map. The page's regression has one, so it is not timed there."""
    return Case(title, spec(name, **params), on_page=None, regress=True)


def expanded(name):
    powers = spec("preprocessing.PolynomialFeatures", degree=5)
    return spec("pipeline.Pipeline", steps=[["powers", powers], ["model", spec(name)]])


MEMBERS = [
    ["tree", spec("tree.DecisionTreeClassifier")],
    ["linear", spec("linear_model.LogisticRegression")],
    ["neighbours", spec("neighbors.KNeighborsClassifier")],
]
NETWORK = {
    "hidden_layer_sizes": [8],
    "activation": "tanh",
    "solver": "lbfgs",
    "alpha": 0.1,
    "max_iter": 500,
}

ELEVEN = [
    Case("Logistic regression", spec("linear_model.LogisticRegression")),
    Case("Gaussian naive Bayes", spec("naive_bayes.GaussianNB")),
    Case("LDA", spec("discriminant_analysis.LinearDiscriminantAnalysis")),
    Case("QDA", spec("discriminant_analysis.QuadraticDiscriminantAnalysis")),
    Case("Tree", spec("tree.DecisionTreeClassifier")),
    Case("Forest of 100", spec("ensemble.RandomForestClassifier")),
    Case("RBF SVM", spec("svm.SVC")),
    Case("15-NN", spec("neighbors.KNeighborsClassifier", n_neighbors=15)),
    Case("AdaBoost 50", spec("ensemble.AdaBoostClassifier")),
    Case("Gradient boosting 100", spec("ensemble.GradientBoostingClassifier")),
    Case("Histogram boosting 100", spec("ensemble.HistGradientBoostingClassifier")),
]
OTHER_CLASSIFIERS = [
    Case("Bernoulli naive Bayes", spec("naive_bayes.BernoulliNB")),
    Case("Multinomial naive Bayes", spec("naive_bayes.MultinomialNB"), counts=True),
    Case("Categorical naive Bayes", spec("naive_bayes.CategoricalNB"), counts=True),
    Case("SGD classifier", spec("linear_model.SGDClassifier"), on_page=None),
    Case("Linear SVM", spec("svm.SVC", kernel="linear")),
    Case("Cubic SVM", spec("svm.SVC", kernel="poly", coef0=1)),
    Case(
        "Calibrated SVM",
        spec("calibration.CalibratedClassifierCV", estimator=spec("svm.SVC"), ensemble=False),
        on_page=None,
    ),
    Case(
        "15-NN by distance",
        spec("neighbors.KNeighborsClassifier", n_neighbors=15, weights="distance"),
    ),
    Case("Bagging of 10 trees", spec("ensemble.BaggingClassifier")),
    Case("Voting", spec("ensemble.VotingClassifier", estimators=MEMBERS), on_page={}),
    Case("Stacking", spec("ensemble.StackingClassifier", estimators=MEMBERS), on_page={}),
    Case("Network of 8 units", spec("neural_network.MLPClassifier", **NETWORK)),
    Case("Logistic, degree 5", expanded("linear_model.LogisticRegression"), on_page=None),
]
REGRESSORS = [
    regression("Linear regression", "linear_model.LinearRegression"),
    regression("Regression tree", "tree.DecisionTreeRegressor"),
    regression("Regression forest of 100", "ensemble.RandomForestRegressor", max_features=1),
    regression("15-NN regression", "neighbors.KNeighborsRegressor", n_neighbors=15),
    regression("Ridge", "linear_model.Ridge"),
    regression("Lasso", "linear_model.Lasso", alpha=0.01),
    regression("Elastic net", "linear_model.ElasticNet", alpha=0.01),
    regression("RBF SVR", "svm.SVR"),
    regression("Boosted regression 100", "ensemble.GradientBoostingRegressor"),
    regression("Histogram regression 100", "ensemble.HistGradientBoostingRegressor"),
    regression("Network regression", "neural_network.MLPRegressor", **NETWORK),
]


def chosen(cases, words):
    return [case for case in cases if any(word in case.title.lower() for word in words)]
