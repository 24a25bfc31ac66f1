import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets
from sklearn import ensemble as reference
from sklearn.model_selection import ShuffleSplit

from pyml import ensemble


def fit_both(name, classes, gaps=False, kinds=False, **settings):
    """Values that survive scikit-learn's float32, and weights under which no two cuts tie."""
    rng = np.random.default_rng(0)
    X = rng.integers(-4000, 4000, (600, 4)) / 1024
    if kinds:
        X[:, 2] = rng.integers(0, 4, 600)
    y = X[:, 0] * X[:, 1] + 4 * np.sin(2 * X[:, 2]) + 4 * rng.normal(size=600)
    y = np.digitize(y, [-2, 3][: classes - 1]) if classes else y
    if gaps:
        X[:, :2][rng.random((600, 2)) < 0.2] = np.nan
    weights = rng.uniform(0.5, 2, 600)
    return [getattr(m, name)(**settings).fit(X, y, weights) for m in (ensemble, reference)], X


@pytest.mark.parametrize("classes", [2, 3])
def test_adaboost_equals_scikit_learns(classes):
    (ours, theirs), X = fit_both("AdaBoostClassifier", classes, n_estimators=30, learning_rate=0.7)
    assert_allclose(ours.estimator_weights_, theirs.estimator_weights_)
    assert_allclose(ours.estimator_errors_, theirs.estimator_errors_)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_)
    for method in ("staged_decision_function", "staged_predict_proba", "staged_predict"):
        assert_allclose(*(list(getattr(model, method)(X)) for model in (ours, theirs)), atol=1e-12)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_gradient_boosting_equals_scikit_learns(classes):
    name = "GradientBoostingClassifier" if classes else "GradientBoostingRegressor"
    (ours, theirs), X = fit_both(name, classes, n_estimators=20, min_samples_leaf=10)
    method = "decision_function" if classes else "predict"
    assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-9)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_)
    assert_allclose(ours.train_score_ * (2 if classes == 2 else 1), theirs.train_score_)


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"l2_regularization": 2.0, "max_leaf_nodes": 8, "max_bins": 32},
        {"gaps": True, "max_depth": 4},
        {"kinds": True, "categorical_features": [2], "max_depth": 1},
    ],
    ids=str,
)
def test_histogram_boosting_equals_scikit_learns(classes, settings):
    name = "HistGradientBoosting" + ("Classifier" if classes else "Regressor")
    (ours, theirs), X = fit_both(name, classes, max_iter=8, **settings)
    method = "predict_proba" if classes else "predict"
    # scikit-learn keeps its gradients in float32.
    assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=1e-5)


@pytest.fixture
def table(request):
    name = request.param
    if hasattr(datasets, f"load_{name}"):
        return getattr(datasets, f"load_{name}")(return_X_y=True)
    folder = request.getfixturevalue("reference_data") / "tables"
    if name == "heart":
        frame = pd.read_csv(folder / "SAheart.data", index_col=0)
        frame["famhist"] = frame["famhist"] == "Present"
    elif name == "wine_quality":
        frame = pd.read_csv(folder / "winequality-red.csv", sep=";").drop_duplicates()
    else:
        frame = pd.read_csv(folder / "titanic.csv")
        frame["Sex"] = frame["Sex"] == "male"
        frame = frame[["Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Survived"]]
    cells = frame.to_numpy(dtype=float)
    return cells[:, :-1], cells[:, -1]


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


FOREST, THIRD = {"n_estimators": 40}, {"n_estimators": 40, "max_features": 1 / 3}
STOCHASTIC = {"n_estimators": 40, "subsample": 0.6, "max_features": "sqrt"}
EARLY = {"max_iter": 40, "early_stopping": True, "max_features": 0.5}


@pytest.mark.parametrize(
    ("name", "settings", "table"),
    [
        ("RandomForestClassifier", FOREST, "breast_cancer"),
        ("RandomForestClassifier", FOREST, "titanic"),
        ("RandomForestRegressor", THIRD, "diabetes"),
        ("GradientBoostingClassifier", STOCHASTIC, "heart"),
        ("GradientBoostingRegressor", STOCHASTIC | {"loss": "absolute_error"}, "diabetes"),
        ("HistGradientBoostingRegressor", EARLY, "diabetes"),
        slow("RandomForestClassifier", FOREST, "digits"),
        slow("RandomForestClassifier", FOREST, "heart"),
        slow("RandomForestRegressor", THIRD, "wine_quality"),
        slow("GradientBoostingClassifier", STOCHASTIC, "wine"),
        slow("GradientBoostingClassifier", STOCHASTIC, "breast_cancer"),
        slow("GradientBoostingRegressor", STOCHASTIC, "wine_quality"),
        slow("HistGradientBoostingClassifier", EARLY, "titanic"),
        slow("HistGradientBoostingClassifier", EARLY, "breast_cancer"),
        slow("HistGradientBoostingRegressor", EARLY | {"loss": "absolute_error"}, "wine_quality"),
    ],
    indirect=["table"],
)
def test_held_out_scores_match_scikit_learns_within_sampling_noise(name, settings, table):
    X, y = table
    leads = []
    for seed, (train, test) in enumerate(ShuffleSplit(12, test_size=0.3, random_state=0).split(X)):
        models = [getattr(m, name)(random_state=seed, **settings) for m in (ensemble, reference)]
        ours, theirs = (model.fit(X[train], y[train]).score(X[test], y[test]) for model in models)
        leads.append(ours - theirs)
    # A paired t test at the 1% level.
    assert abs(np.mean(leads)) <= 3.1 * np.std(leads, ddof=1) / np.sqrt(len(leads))
