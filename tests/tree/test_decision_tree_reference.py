import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import tree as reference

from pyml import tree

TASKS = [
    ("DecisionTreeClassifier", "gini"),
    ("DecisionTreeClassifier", "entropy"),
    ("DecisionTreeRegressor", "squared_error"),
]


def fit_both(name, gaps=False, **settings):
    """Values that survive scikit-learn's float32, and weights under which no two cuts tie."""
    rng = np.random.default_rng(0)
    X = rng.integers(-4000, 4000, (500, 4)) / 1024
    y = X[:, 0] * X[:, 1] + 2 * X[:, 2] + 3 * rng.normal(size=500)
    y = np.digitize(y, [-3, 3]) if name.endswith("Classifier") else y
    if gaps:
        X[rng.random(X.shape) < 0.2] = np.nan
    data = X, y, rng.uniform(0.5, 2, 500)
    ours = getattr(tree, name)(max_surrogates=0, **settings).fit(*data)
    return ours, getattr(reference, name)(random_state=0, **settings).fit(*data), data


@pytest.mark.parametrize(("name", "criterion"), TASKS)
@pytest.mark.parametrize(
    "settings",
    [
        {"max_depth": 4},
        {"max_leaf_nodes": 20},
        {"min_samples_leaf": 0.02},
        {"min_samples_split": 0.1},
        {"min_weight_fraction_leaf": 0.03},
        {"min_impurity_decrease": 0.01, "min_samples_leaf": 8},
        {"ccp_alpha": 0.01, "min_samples_leaf": 8},
    ],
    ids=str,
)
def test_trees_equal_scikit_learns(name, criterion, settings):
    ours, theirs, (X, _, _) = fit_both(name, criterion=criterion, **settings)
    for options in ({"show_weights": True, "decimals": 4}, {"max_depth": 1, "spacing": 2}):
        assert tree.export_text(ours, **options) == reference.export_text(theirs, **options)
    assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-10)
    for array in ("impurity", "n_node_samples", "weighted_n_node_samples", "value"):
        along_paths = [
            model.decision_path(X).toarray()
            @ getattr(model.tree_, array).reshape(model.tree_.node_count, -1)
            for model in (ours, theirs)
        ]
        assert_allclose(*along_paths, atol=1e-9)


@pytest.mark.parametrize(("name", "criterion"), TASKS)
def test_without_surrogates_missing_values_go_where_scikit_learn_sends_them(name, criterion):
    ours, theirs, (X, _, _) = fit_both(name, True, criterion=criterion, min_samples_leaf=12)
    assert_allclose(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize(("name", "criterion"), TASKS)
def test_the_pruning_path_equals_scikit_learns(name, criterion):
    ours, theirs, data = fit_both(name, criterion=criterion, min_samples_leaf=8)
    path, expected = (model.cost_complexity_pruning_path(*data) for model in (ours, theirs))
    # scikit-learn splits some pure nodes, misled by rounding, and lists undoing that as a step.
    real = np.append(True, expected.ccp_alphas[1:] > 1e-15)
    assert_allclose(path.ccp_alphas, expected.ccp_alphas[real], atol=1e-12)
    assert_allclose(path.impurities, expected.impurities[real], atol=1e-12)


@pytest.mark.parametrize("by", ["dtype", "name"])
def test_the_titanic_table_is_taken_as_it_is(reference_data, by):
    table = pd.read_csv(reference_data / "tables" / "titanic.csv")
    X, y = table[["Pclass", "Sex", "Age", "SibSp", "Fare", "Embarked"]], table["Survived"]
    model = tree.DecisionTreeClassifier(ccp_alpha="cv")
    if by == "dtype":
        X = X.astype({"Sex": "category", "Embarked": "category"})
    else:
        model.set_params(categorical_features=X.columns[[1, 5]])
    model.fit(X[:600], y[:600])
    assert tree.export_text(model).startswith("|--- Sex in {female}")
    assert model.score(X[600:], y[600:]) > np.mean((X["Sex"] == "female")[600:] == y[600:])
    assert_array_equal(model.predict(X.to_numpy()), model.predict(X))
