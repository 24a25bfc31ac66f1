import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml import progress
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

NAN = np.nan


def column(*values):
    return [[value] for value in values]


@pytest.mark.parametrize(
    "x", [(0, 1e-7), (1.7e9, 1.7e9 + 30), (1, np.nextafter(1, 2)), (-1.7e308, 1.7e308), (0, 5e-324)]
)
def test_any_two_different_values_are_told_apart(x):
    model = DecisionTreeClassifier().fit(column(*x), [0, 1])
    assert model.get_n_leaves() == 2
    assert_array_equal(model.predict(column(*x)), [0, 1])


def test_a_constant_column_gives_one_leaf_with_the_mean():
    model = DecisionTreeRegressor().fit(column(*[7] * 5), [1, 2, 3, 4, 5])
    assert (model.get_n_leaves(), model.get_depth()) == (1, 0)
    assert_array_equal(model.predict(column(0, NAN)), [3, 3])
    assert_array_equal(model.feature_importances_, [0])


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(),
        DecisionTreeClassifier(criterion="entropy"),
        DecisionTreeRegressor(),
    ],
)
def test_xor_is_learned_although_the_first_split_gains_nothing(model):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert_array_equal(model.fit(X, y).predict(X), y)


def test_a_tie_in_a_leaf_goes_to_the_first_class():
    assert DecisionTreeClassifier().fit(column(1, 1), ["b", "a"]).predict(column(1)) == ["a"]


def test_a_tie_between_fractional_weights_goes_to_the_first_class():
    model = DecisionTreeClassifier().fit(column(1, 1, 1), ["a", "b", "b"], [0.3, 0.1, 0.2])
    assert model.predict(column(1)) == ["a"]


@pytest.mark.parametrize(("scale", "origin"), [(1e-9, 0), (1, 1.7e9), (1e12, 0)])
def test_the_unit_and_origin_of_y_do_not_change_the_splits(scale, origin):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(80, 3)), rng.integers(0, 1000, 80)
    expected = DecisionTreeRegressor().fit(X, y).tree_
    tree = DecisionTreeRegressor().fit(X, y * scale + origin).tree_
    assert_array_equal(tree.threshold, expected.threshold)
    assert tree.impurity[0] == pytest.approx(y.var() * scale**2)


def test_a_huge_outlier_does_not_blur_the_other_rows():
    x = np.arange(41.0)
    y = np.append(x[:40] >= 17, 1e36)
    model = DecisionTreeRegressor().fit(x[:, None], y)
    assert_array_equal(model.tree_.threshold[model.tree_.feature == 0], [39.5, 16.5])


@pytest.mark.parametrize("scale", [1e-150, 1e-12, 1e150])
def test_only_the_ratios_of_weights_matter(scale):
    rng = np.random.default_rng(0)
    X, y, weights = rng.normal(size=(50, 2)), rng.integers(0, 3, 50), rng.uniform(1, 2, 50)
    expected = DecisionTreeClassifier().fit(X, y, weights).tree_.threshold
    assert_array_equal(
        DecisionTreeClassifier().fit(X, y, weights * scale).tree_.threshold, expected
    )


def test_targets_whose_squares_would_overflow_are_refused():
    with pytest.raises(ValueError, match=r"y reaches 1e\+200"):
        DecisionTreeRegressor().fit(column(0, 1), [0, -1e200])


def test_class_weights_multiply_the_rows_weights():
    X, y = column(0, 0, 0, 0), ["a", "a", "a", "b"]
    assert_allclose(DecisionTreeClassifier(class_weight="balanced").fit(X, y).predict_proba(X), 0.5)
    model = DecisionTreeClassifier(class_weight={"b": 6}).fit(X, y, [1, 1, 1, 2])
    assert_allclose(model.predict_proba(X[:1]), [[0.2, 0.8]])


def test_drawn_columns_that_are_constant_do_not_stop_a_tree():
    X = np.zeros((20, 30))
    X[:, 17] = np.arange(20)
    y = np.arange(20) % 3
    assert DecisionTreeClassifier(max_features=1, random_state=0).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("max_surrogates", [0, 5])
@pytest.mark.parametrize("categorical", [None, [0]])
def test_missingness_itself_can_be_the_split(max_surrogates, categorical):
    X, y = column(1, 1, NAN, NAN), [0, 0, 1, 1]
    model = DecisionTreeClassifier(max_surrogates=max_surrogates, categorical_features=categorical)
    assert_array_equal(model.fit(X, y).predict([*X, [50]]), [*y, 0])
    assert "feature_0 is missing" in export_text(model)


def test_a_column_with_no_values_is_ignored():
    X = np.column_stack([np.full(4, NAN), np.arange(4)])
    model = DecisionTreeClassifier().fit(X, [0, 0, 1, 1])
    assert_array_equal(model.feature_importances_, [0, 1])


@pytest.mark.parametrize("sign", [1, -1])
def test_a_missing_value_follows_the_surrogate(sign):
    x = np.arange(10.0)
    echo = sign * np.array([0, 1, 2, 7, 3, 4, 5, 6, 8, 9])
    model = DecisionTreeClassifier().fit(np.column_stack([x, echo]), x > 3)
    assert model.get_depth() == 1
    for fitted in (model, pickle.loads(pickle.dumps(model))):
        queries = [[NAN, 0], [NAN, sign * 9], [NAN, NAN]]
        assert_array_equal(fitted.predict(queries), [False, True, True])
    assert_allclose(model.tree_.surrogates.agreement, [0.9])
    assert_array_equal(model.tree_.surrogates.reverse, [sign < 0])


def test_a_category_can_be_the_surrogate():
    X = [[x, kind] for x, kind in enumerate("acacbdbdbd")]
    model = DecisionTreeClassifier(categorical_features=[1]).fit(X, np.arange(10) > 3)
    assert model.tree_.feature[0] == 0
    assert_array_equal(model.predict([[None, kind] for kind in "abcd"]), [0, 1, 0, 1])


def test_without_surrogates_no_training_rows_are_kept():
    X, y = np.eye(4), [0, 0, 1, 1]
    assert DecisionTreeClassifier(max_surrogates=0).fit(X, y).tree_.training is None


def test_one_split_takes_any_subset_and_unseen_categories_join_the_heavier_side():
    X = column(*"abcdeabcdee")
    y = [kind in "bd" for (kind,) in X]
    model = DecisionTreeClassifier(max_depth=1, categorical_features=[True]).fit(X, y)
    assert model.score(X, y) == 1
    assert_array_equal(model.predict(column("new", None)), [False, False])
    assert_array_equal(model.categories_[0], list("abcde"))
    assert export_text(model, feature_names=["kind"]).startswith("|--- kind in {b, d}\n")


def test_with_many_classes_the_subset_that_isolates_any_one_class_is_found():
    kinds = np.arange(60) % 6
    for y in ([1, 0, 2, 0, 1, 0], [2, 1, 0, 1, 2, 1], [0, 2, 1, 2, 0, 2]):
        model = DecisionTreeClassifier(max_depth=1, categorical_features=[0])
        leaves = model.fit(kinds[:, None], np.take(y, kinds)).apply(column(*range(6)))
        assert_array_equal(leaves == leaves[1], [0, 1, 0, 1, 0, 1])


def test_hundreds_of_categories_keep_their_codes_apart():
    kinds = np.arange(600)[:, None]
    y = np.random.default_rng(0).integers(0, 2, 600)
    assert (
        DecisionTreeClassifier(max_depth=1, categorical_features=[0]).fit(kinds, y).score(kinds, y)
        == 1
    )


@pytest.mark.parametrize("given", [[2], ["age"], [-1], [True], [0.5], "auto"])
def test_a_categorical_column_that_does_not_exist_is_named(given):
    with pytest.raises(ValueError, match=r"categorical_features holds .* not one of X's 2 columns"):
        DecisionTreeClassifier(categorical_features=given).fit(np.eye(2), [0, 1])


def test_an_identifier_is_refused_as_a_categorical_column():
    with pytest.raises(ValueError, match="Column 0 has 1,025 categories"):
        DecisionTreeRegressor(categorical_features=[0]).fit(column(*range(1025)), range(1025))


def test_the_decision_path_runs_from_the_root_to_the_leaf():
    X = column(0, 1, 2, 3)
    model = DecisionTreeRegressor().fit(X, [0, 0, 10, 12])
    assert_array_equal(model.apply(X), [1, 1, 3, 4])
    expected = [[1, 1, 0, 0, 0], [1, 1, 0, 0, 0], [1, 0, 1, 1, 0], [1, 0, 1, 0, 1]]
    assert_array_equal(model.decision_path(X).toarray(), expected)


def test_a_tree_deeper_than_the_recursion_limit_is_grown_and_written():
    X, y = np.arange(1100.0)[:, None], np.arange(1100) % 2
    model = DecisionTreeClassifier().fit(X, y)
    assert model.get_depth() == 1099
    assert export_text(model, max_depth=2000).count("class") == 1100


def test_export_text_names_what_is_wrong():
    model = DecisionTreeClassifier().fit(np.eye(2), [0, 1])
    with pytest.raises(ValueError, match="feature_names has 1 names but the tree needs 2"):
        export_text(model, feature_names=["x"])
    with pytest.raises(TypeError, match="one decision tree, not a list"):
        export_text([model])


def test_a_fit_reports_its_progress():
    rng, heard = np.random.default_rng(0), []
    with progress.watch(heard.append):
        DecisionTreeRegressor().fit(rng.normal(size=(200, 2)), rng.normal(size=200))
    assert len(heard) > 5
    assert heard[-1] > 0.9
