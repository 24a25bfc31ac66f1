import tracemalloc
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml import model_selection as select
from pyml import progress
from pyml.base import is_fitted
from pyml.dummy import DummyClassifier, DummyRegressor
from pyml.exceptions import DegenerateDataWarning, PymlWarning
from pyml.neighbors import KNeighborsClassifier
from pyml.svm import SVC

X, y = np.zeros((6, 1)), np.array([1.0, 2, 3, 4, 5, 9])
ERROR = "neg_mean_absolute_error"
CONSTANT = DummyRegressor(strategy="constant")


def test_leaving_one_out_predicts_the_mean_of_the_others():
    model = DummyRegressor()
    assert_allclose(select.cross_val_predict(model, X, y, cv=select.LeaveOneOut()), (24 - y) / 5)
    assert not is_fitted(model)


def test_predictions_return_to_the_order_of_the_rows_with_weights_cut_to_match():
    odd = np.arange(6) % 2 == 1
    weights = {"sample_weight": [1, 1, 0, 0, 0, 1]}
    cv = [(odd, ~odd), (~odd, odd)]
    assert_allclose(
        select.cross_val_predict(DummyRegressor(), X, y, cv=cv, params=weights), [5.5, 1] * 3
    )


@pytest.mark.parametrize("labels", ["abbbcc", "abbbbb", "aaaaab", "abbccddd"])
@pytest.mark.parametrize("method", ["predict_proba", "predict_log_proba", "decision_function"])
def test_a_class_missing_from_a_fold_keeps_its_column_and_comes_last(labels, method):
    classes = sorted(set(labels))
    rare = min(classes, key=labels.count)
    points = [[classes.index(label)] for label in labels]
    model = SVC() if method == "decision_function" else DummyClassifier()
    with pytest.warns(DegenerateDataWarning, match=f"Class '{rare}'"):
        result = select.cross_val_predict(model, points, list(labels), cv=2, method=method)
    if result.ndim == 1:
        result = np.column_stack([-result, result])
    assert result.shape == (len(labels), len(classes))
    assert result[labels.index(rare)].argmin() == classes.index(rare)
    if method == "decision_function":
        assert np.isfinite(result).all()
    else:
        assert_allclose((result if method == "predict_proba" else np.exp(result)).sum(axis=1), 1)


def test_a_search_refits_the_first_of_the_best_on_all_rows():
    search = select.GridSearchCV(CONSTANT, {"constant": [0, 4, 3, 9]}, scoring=ERROR, cv=2)
    search.fit(X, y)
    assert (search.best_params_, search.best_score_) == ({"constant": 4}, -2)
    assert search.cv_results_["rank_test_score"].tolist() == [3, 1, 1, 4]
    assert search.score(X, y) == -2
    assert not hasattr(search, "predict_proba")
    assert not hasattr(search.set_params(refit=False).fit(X, y), "predict")


def test_a_candidate_that_fails_is_reported_and_ranked_last():
    search = select.GridSearchCV(CONSTANT, {"constant": [None, 4]}, cv=2)
    with pytest.warns(PymlWarning, match="2 of 4 fits.*constant needs a value"):
        search.fit(X, y)
    assert search.cv_results_["rank_test_score"].tolist() == [2, 1]
    with pytest.raises(ValueError, match="constant needs a value"):
        search.set_params(error_score="raise").fit(X, y)
    assert not is_fitted(search)


def test_a_function_may_pick_the_winner():
    search = select.GridSearchCV(CONSTANT, {"constant": [4, 99]}, cv=2, refit=lambda results: 1)
    assert search.fit(X, y).predict([[0]]) == 99


def test_searching_over_whole_models_leaves_them_untouched():
    inner = DummyRegressor()
    search = select.GridSearchCV(select.GridSearchCV(None, {}, cv=2), {"estimator": [inner]}, cv=2)
    assert search.fit(X, y).predict([[0]]) == 4
    assert not is_fitted(inner)


def test_a_search_reports_progress_once_from_zero_to_one():
    seen = []
    with progress.watch(seen.append):
        select.GridSearchCV(CONSTANT, {"constant": [1, 2]}, cv=2).fit(X, y)
    assert_allclose(sorted({round(share, 9) for share in seen}), [0.2, 0.4, 0.6, 0.8, 1])


def test_leave_one_out_does_not_hold_rows_times_rows():
    rows = np.arange(600.0)
    tracemalloc.start()
    select.cross_val_predict(DummyRegressor(), rows[:, None], rows, cv=select.LeaveOneOut())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 600 * 600 * 2


def test_a_learning_curve_shuffles_rows_that_are_grouped_by_class_unless_told_not_to():
    labels = np.arange(150) // 50
    grouped = labels[:, None] + np.linspace(0, 0.1, 150)[:, None]
    curve = partial(select.learning_curve, KNeighborsClassifier(1), grouped, labels)
    assert curve(train_sizes=[30, 60])[2].min() == 1
    with pytest.warns(DegenerateDataWarning, match="shuffle=True"):
        assert curve(train_sizes=[30, 60], shuffle=False)[2].max() == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: select.cross_val_score(CONSTANT, X, y), "constant needs a value"),
        (lambda: select.cross_val_score(CONSTANT, X, y, scoring=["r2"]), "scoring is"),
        (
            lambda: select.cross_val_predict(CONSTANT, X, y, cv=select.ShuffleSplit()),
            "exactly once",
        ),
        (lambda: select.GridSearchCV(CONSTANT, {"constant": 1}).fit(X, y), r"Write \[1\]"),
        (lambda: select.GridSearchCV(CONSTANT, {"constant": []}).fit(X, y), "no values"),
        (lambda: select.GridSearchCV(CONSTANT, {"C": [1]}).fit(X, y), "no parameter 'C'"),
        (lambda: select.GridSearchCV(CONSTANT, {}, scoring=["r2"]).fit(X, y), "deciding one"),
        (lambda: select.learning_curve(CONSTANT, X, y, train_sizes=[9]), "from 1 to 4"),
        (lambda: select.learning_curve(CONSTANT, X, y, train_sizes=[1.5]), "shares above 0"),
    ],
)
def test_misuse_gets_a_sentence(call, message):
    with pytest.raises(ValueError, match=message):
        call()
