"""The models that are timed, with the same settings on both sides, and their data."""

from dataclasses import dataclass, field

import numpy as np

from pyml.datasets import EXAMPLES


def spec(name, **params):
    return {"name": name, "params": params}


@dataclass
class Case:
    title: str
    model: dict
    # The page's settings for the same model, where they differ. None if the page has no such job.
    on_page: dict | None = field(default_factory=dict)
    regress: bool = False
    counts: bool = False

    def scene_model(self):
        return {
            "name": self.model["name"].split(".")[1],
            "params": self.on_page or self.model["params"],
        }

    def data(self, example, rows, seed):
        distribution = EXAMPLES[example].distribution(EXAMPLES[example].noise)
        X, y = distribution.sample(rows, random_state=seed)
        if self.regress:
            y = np.sin(2 * X[:, 0]) + X[:, 1] + np.random.default_rng(seed).normal(0, 0.2, rows)
        if self.counts:
            X = np.round(3 * np.abs(X + 2))
        return X, y


def regression(title, name, **params):
    """On two columns, as a heat map. The page's regression has one, so it is not timed there."""
    return Case(title, spec(name, **params), on_page=None, regress=True)


CASES = [
    Case("Logistic regression", spec("linear_model.LogisticRegression")),
    Case("Gaussian naive Bayes", spec("naive_bayes.GaussianNB")),
    Case("LDA", spec("discriminant_analysis.LinearDiscriminantAnalysis")),
    Case("QDA", spec("discriminant_analysis.QuadraticDiscriminantAnalysis")),
    Case("Tree", spec("tree.DecisionTreeClassifier")),
    Case("Forest of 100", spec("ensemble.RandomForestClassifier")),
    Case("RBF SVM", spec("svm.SVC")),
    Case("15-NN", spec("neighbors.KNeighborsClassifier", n_neighbors=15)),
    regression("Linear regression", "linear_model.LinearRegression"),
    regression("Regression tree", "tree.DecisionTreeRegressor"),
    regression("Regression forest of 100", "ensemble.RandomForestRegressor", max_features=1),
    regression("15-NN regression", "neighbors.KNeighborsRegressor", n_neighbors=15),
]
