import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.exceptions import ConvergenceWarning, NotFittedError
from pyml.inference import f_test, likelihood_ratio_test, summarize
from pyml.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from pyml.naive_bayes import GaussianNB
from pyml.pipeline import make_pipeline
from pyml.preprocessing import PolynomialFeatures


def linear(X, y, **options):
    return summarize(LinearRegression().fit(X, y), X, y, **options)


def logistic(X, y, **options):
    return summarize(LogisticRegression(C=np.inf).fit(X, y > 0), X, y > 0, **options)


both = pytest.mark.parametrize("summary_of", [linear, logistic])


def noisy(seed=0, rows=60):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3))
    return X, X @ [1, -0.5, 0] + rng.normal(size=rows)


def test_a_line_has_the_textbook_standard_errors():
    table = linear([[0], [1], [2], [3]], [0, 2, 1, 3])  # RSS = 1.8 and Σ(x − x̄)² = 5
    assert_allclose(table.estimate, [0.3, 0.8])
    assert_allclose(table.std_error**2, [0.9 * (1 / 4 + 1.5**2 / 5), 0.9 / 5])
    assert_allclose([table.r_squared, table.adjusted_r_squared], [0.64, 0.46])
    assert_allclose([table.p_value[1], table.overall.p_value], 0.2)  # with 2 df, p = 1 − |r|


def test_a_two_by_two_table_has_woolfs_standard_error():
    X, y, counts = [[0], [0], [1], [1]], ["no", "yes"] * 2, np.array([30, 10, 15, 20])
    table = summarize(LogisticRegression(C=np.inf).fit(X, y, counts), X, y, counts)
    assert_allclose(table.odds_ratio, [1 / 3, 4])
    assert_allclose(table.std_error[1] ** 2, (1 / counts).sum())
    assert "75 rows, for the odds of 'yes' against 'no'" in str(table)


@both
def test_the_printed_table_has_a_line_for_each_term(summary_of):
    table = summary_of(*noisy(), feature_names=["age", "dose", "height"], confidence=0.9)
    header, *lines = str(table).splitlines()[2:7]
    assert [line.split()[0] for line in lines] == ["intercept", "age", "dose", "height"]
    assert {"p-value", "5%", "95%"} <= set(header.split())
    fields = ("estimate", "std_error", "statistic", "p_value", "lower", "upper")
    printed = np.array([line.split()[1:7] for line in lines], dtype=float)
    assert_allclose(printed.T, [getattr(table, name) for name in fields], rtol=5e-3)
    assert str(pickle.loads(pickle.dumps(table))) == str(table)


@both
def test_tests_of_slopes_do_not_depend_on_units_or_origins(summary_of):
    X, y = noisy()
    moved = summary_of(X * [1e-7, 1e9, 60] + [0, 5e9, 1.7e9], y)
    assert_allclose(moved.statistic[1:], summary_of(X, y).statistic[1:], rtol=1e-6)


@both
def test_dependent_columns_are_named_and_the_rest_keep_their_tests(summary_of):
    X, y = noisy()
    table, plain = summary_of(np.c_[X, X[:, 0] + 2 * X[:, 1]], y), summary_of(X, y)
    assert table.dependent == ["x0", "x1", "x3"]
    assert "dependent columns: x0, x1, x3" in str(table)
    assert np.isnan(table.p_value[[1, 2, 4]]).all()
    assert_allclose(table.p_value[[0, 3]], plain.p_value[[0, 3]])
    assert table.overall.df == plain.overall.df


@both
def test_a_constant_column_cannot_be_told_from_the_intercept(summary_of):
    table = summary_of(np.full((60, 1), 3.0), noisy()[1])
    assert np.isnan([*table.p_value, table.overall.p_value]).all()
    assert table.dependent == ["x0"]


def test_there_is_no_interval_where_the_data_are_silent():
    interval = linear([[2], [2], [2]], [1, 2, 3]).confidence_interval([[2], [5]])
    assert_allclose(interval.upper, [2 + 4.302653 / np.sqrt(3), np.nan], rtol=1e-6)


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[1], [2], [3], [4]], [0, 0, 1, 1], r'"x0" (complete'),
        (np.c_[[1, 2, 3, 4, 2, 3], [0, 0, 0, 0, 1, 1]], [0, 1, 0, 1, 1, 1], r'"x1" in 2 rows'),
    ],
)
def test_separation_is_reported_and_leaves_no_p_values(X, y, cause):
    with pytest.warns(ConvergenceWarning):
        model = LogisticRegression(C=np.inf).fit(X, y)
    table = summarize(model, X, y)
    assert f"separable by column {cause}" in str(table)
    assert np.isnan([*table.p_value, *table.std_error, table.overall.p_value]).all()


@pytest.mark.parametrize("y", [[1, 3, 5, 7, 9], [0.1, 0.2, 0.3, 0.4, 0.5], [0.1] * 5, [0] * 5])
def test_an_exact_fit_says_so(y):
    table = linear(1.7e9 + np.arange(5)[:, None], y)
    assert_array_equal(table.std_error, 0)
    assert "The fit is exact" in str(table)
    assert np.isnan(table.cooks_distance).all()
    assert len(table.qq_points().rows) == 0


def test_diagnostics_equal_leaving_each_row_out():
    X, y = noisy(rows=12)
    table, design = linear(X, y), np.c_[np.ones(12), X]
    for row in range(12):
        others = np.arange(12) != row
        coef, rss, *_ = np.linalg.lstsq(design[others], y[others])
        moved = ((design @ coef - table.fitted) ** 2).sum() / (4 * table.sigma**2)
        spread = 1 + design[row] @ np.linalg.inv(design[others].T @ design[others]) @ design[row]
        surprise = (y[row] - design[row] @ coef) / np.sqrt(rss[0] / 7 * spread)
        assert_allclose(
            [table.cooks_distance[row], table.studentized_residuals[row]], [moved, surprise]
        )


def test_a_row_that_the_fit_must_pass_through_has_no_residual_to_judge():
    table = linear([[0], [0], [0], [1]], [1, 2, 4, 9])
    assert_allclose(table.leverage, [1 / 3, 1 / 3, 1 / 3, 1])
    assert np.isnan(table.cooks_distance).tolist() == [False, False, False, True]
    points = table.qq_points()
    assert_array_equal(points.rows, [0, 1, 2])
    assert_allclose(points.expected, [-0.967422, 0, 0.967422], atol=1e-6)


def test_a_pipeline_is_summarised_by_the_columns_that_reach_its_model():
    X, y = noisy()
    x = X[:, :1]
    model = make_pipeline(PolynomialFeatures(2, include_bias=False), LinearRegression()).fit(x, y)
    table, plain = summarize(model, x, y, feature_names=["dose"]), linear(np.c_[x, x**2], y)
    assert table.names == ["intercept", "dose", "dose^2"]
    assert_allclose(table.prediction_interval([[3]]), plain.prediction_interval([[3, 9]]))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (LogisticRegression(), "penalised: C is 1.*C=np.inf"),
        (LogisticRegression(C=np.inf, class_weight="balanced"), "class_weight"),
        (Ridge(), "Ridge is penalised"),
        (Lasso(), "Lasso is penalised"),
        (GaussianNB(), "no summary of this GaussianNB"),
    ],
)
def test_other_fits_are_refused_with_the_reason(model, message):
    X, y = noisy()
    with pytest.raises(ValueError, match=message):
        summarize(model.fit(X, y > 0), X, y > 0)


@pytest.mark.parametrize(
    "Model", [LinearRegression, lambda **kw: LogisticRegression(C=np.inf, **kw)]
)
def test_only_the_best_fit_to_the_given_rows_is_summarised(Model):
    (X, y), (other_X, other_y) = noisy(), noisy(1)
    model = Model().fit(X, y > 0)
    with pytest.raises(ValueError, match="not the best fit to these rows"):
        summarize(model, other_X, other_y > 0)
    with pytest.raises(NotFittedError):
        summarize(Model(), X, y > 0)
    descended = Model(solver="gd", max_iter=5000).fit(X, y > 0)
    assert_allclose(summarize(descended, X, y > 0).p_value, summarize(model, X, y > 0).p_value)


def test_what_cannot_be_summarised_is_named():
    X, y = noisy()
    with pytest.raises(ValueError, match="nothing is left over"):
        linear(X[:4], y[:4])
    with pytest.raises(ValueError, match="only one class"):
        logistic(X, abs(y))
    with pytest.raises(ValueError, match="3 columns"):
        linear(X, y, feature_names=["a"])
    with pytest.raises(ValueError, match="confidence is 95"):
        linear(X, y, confidence=95)


@pytest.mark.parametrize(
    ("summary_of", "test"), [(linear, f_test), (logistic, likelihood_ratio_test)]
)
def test_only_nested_models_on_the_same_rows_are_compared(summary_of, test):
    X, y = noisy()
    small, large = summary_of(X[:, :1], y), summary_of(X[:, :2], y)
    rescaled = summary_of(3 * X[:, :1] + 7, y)
    assert test(rescaled, large).p_value == pytest.approx(test(small, large).p_value)
    with pytest.raises(ValueError, match="smaller model first"):
        test(large, small)
    with pytest.raises(ValueError, match="not nested"):
        test(summary_of(X[:, 2:], y), large)
    with pytest.raises(ValueError, match="same rows"):
        test(summary_of(X[1:, :1], y[1:]), large)
    with pytest.raises(TypeError, match="what summarize returns"):
        test(LinearRegression(), large)
