import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from pyml.inference import f_test, likelihood_ratio_test, summarize
from pyml.linear_model import LinearRegression, LogisticRegression

pytestmark = pytest.mark.filterwarnings("ignore:Workbook contains no default style")
intercepts = pytest.mark.parametrize("intercept", [True, False])


def noisy(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(90, 4)) @ rng.normal(size=(4, 4)) + 1
    return X, 0.3 * X[:, 0] + rng.normal(size=90), rng.integers(1, 5, 90)


def design(X, intercept=True):
    return sm.add_constant(X) if intercept else X


def linear(X, y, weights=None, intercept=True):
    return summarize(LinearRegression(fit_intercept=intercept).fit(X, y, weights), X, y, weights)


def logistic(X, y, weights=None, intercept=True):
    model = LogisticRegression(C=np.inf, fit_intercept=intercept)
    return summarize(model.fit(X, y, weights), X, y, weights)


def assert_same_table(table, fit):
    found = table.estimate, table.std_error, table.statistic, table.p_value
    assert_allclose(found, [v.T.ravel() for v in (fit.params, fit.bse, fit.tvalues, fit.pvalues)])
    assert_allclose(np.c_[table.lower, table.upper], fit.conf_int().reshape(-1, 2))


@intercepts
@pytest.mark.parametrize("weighted", [False, True])
def test_least_squares_matches_statsmodels(intercept, weighted):
    X, y, weights = noisy(0)
    weights = weights / 7 if weighted else np.ones(90)
    table, fit = linear(X, y, weights, intercept), sm.WLS(y, design(X, intercept), weights).fit()
    assert_same_table(table, fit)
    assert_allclose([table.r_squared, table.adjusted_r_squared], [fit.rsquared, fit.rsquared_adj])
    assert_allclose([table.overall.statistic, table.overall.p_value], [fit.fvalue, fit.f_pvalue])

    new = fit.get_prediction(design(3 * X, intercept), weights=1)
    assert_allclose(np.transpose(table.confidence_interval(3 * X)[1:]), new.conf_int())
    assert_allclose(
        np.transpose(table.prediction_interval(3 * X, 0.8)[1:]), new.conf_int(obs=True, alpha=0.2)
    )

    influence = sm.OLS(fit.model.wendog, fit.model.wexog).fit().get_influence()
    assert_allclose(table.leverage, influence.hat_matrix_diag)
    assert_allclose(table.standardized_residuals, influence.resid_studentized_internal)
    assert_allclose(table.studentized_residuals, influence.resid_studentized_external)
    assert_allclose(table.cooks_distance, influence.cooks_distance[0])


@intercepts
@pytest.mark.parametrize("cuts", [[0], [-0.3, 0.8]])
def test_logistic_regression_matches_statsmodels(intercept, cuts):
    X, y, weights = noisy(1)
    y = np.digitize(y, cuts)
    table = logistic(X, y, weights, intercept)
    repeated = y.repeat(weights), design(X, intercept).repeat(weights, axis=0)
    fit = (sm.Logit if len(cuts) == 1 else sm.MNLogit)(*repeated).fit(disp=False)
    assert_same_table(table, fit)
    assert_allclose(table.odds_ratio_upper, np.exp(fit.conf_int()[..., 1].ravel()))
    assert_allclose([table.deviance, table.aic, table.bic], [-2 * fit.llf, fit.aic, fit.bic])
    if intercept:
        found = table.null_deviance, table.pseudo_r_squared, table.overall.p_value
        assert_allclose(found, [-2 * fit.llnull, fit.prsquared, fit.llr_pvalue], rtol=1e-5)


def test_nested_tests_match_statsmodels():
    X, y, _ = noisy(2)
    test = f_test(linear(X[:, :2], y), linear(X, y))
    expected = sm.OLS(y, design(X)).fit().compare_f_test(sm.OLS(y, design(X[:, :2])).fit())
    assert_allclose([test.statistic, test.p_value, test.df[0]], expected)
    test = likelihood_ratio_test(logistic(X[:, :2], y > 0), logistic(X, y > 0))
    small, large = (sm.Logit(y > 0, design(part)).fit(disp=False).llf for part in (X[:, :2], X))
    assert_allclose([test.statistic, test.p_value], [2 * (large - small), np.exp(small - large)])


NIST = {"Norris": 1, "Pontius": 2, "NoInt1": 1, "NoInt2": 1, "Longley": 1, "Filip": 10}
NIST |= {f"Wampler{number}": 5 for number in range(1, 6)}


@pytest.mark.parametrize(("name", "degree"), NIST.items())
def test_nists_certified_standard_errors(reference_data, name, degree):
    lines = (reference_data / f"nist/{name}.dat").read_text().splitlines()
    certified = [float(line.split()[2]) for line in lines[30:60] if line.strip().startswith("B")]
    rows = np.loadtxt(lines[60:])
    X = np.hstack([rows[:, 1:] ** power for power in range(1, degree + 1)])
    table = linear(X, rows[:, 0], intercept=not name.startswith("NoInt"))
    assert_allclose(table.std_error, certified, rtol=1e-7 if name == "Filip" else 1e-12)


def test_esl_tables_3_2_and_3_3(reference_data):
    rows = pd.read_csv(reference_data / "tables/prostate.data", sep="\t", index_col=0)
    X, train = rows.iloc[:, :8], rows.train == "T"
    X = (X - X.mean()) / X.std()
    table = linear(X[train], rows.lpsa[train])
    assert table.names == ["intercept", *X.columns]
    published = [
        [2.4649, 0.6795, 0.2631, -0.1415, 0.2101, 0.3052, -0.2885, -0.0213, 0.2670],
        [0.0893, 0.1266, 0.0956, 0.1013, 0.1022, 0.1236, 0.1545, 0.1452, 0.1536],
    ]
    assert_allclose([table.estimate, table.std_error], published, atol=5e-5, rtol=0)
    z = [27.60, 5.37, 2.75, -1.40, 2.06, 2.47, -1.87, -0.15, 1.74]
    assert_allclose(table.statistic, z, atol=5e-3)
    errors = table.confidence_interval(X[~train]).fit - rows.lpsa[~train]
    assert np.mean(errors**2) == pytest.approx(0.521274, abs=5e-7)


def assert_published(rows, target, terms, decimals):
    table = logistic(rows[list(terms)[1:]], rows[target])
    assert table.names == list(terms)
    assert_allclose(np.c_[table.estimate, table.std_error].round(decimals), list(terms.values()))


def test_esl_tables_4_2_and_4_3(reference_data):
    rows = pd.read_csv(reference_data / "tables/SAheart.data", skipinitialspace=True)
    rows["famhist"] = rows.famhist == "Present"
    full = {
        "intercept": (-4.12960, 0.96419),
        "sbp": (0.00576, 0.00563),
        "tobacco": (0.07953, 0.02622),
        "ldl": (0.18478, 0.05741),
        "famhist": (0.93919, 0.22487),
        "obesity": (-0.03454, 0.02911),
        "alcohol": (0.00061, 0.00446),
        "age": (0.04254, 0.01018),
    }
    reduced = {
        "intercept": (-4.20428, 0.49835),
        "tobacco": (0.08070, 0.02551),
        "ldl": (0.16758, 0.05419),
        "famhist": (0.92412, 0.22318),
        "age": (0.04404, 0.00974),
    }
    assert_published(rows, "chd", full, 5)
    assert_published(rows, "chd", reduced, 5)


def test_isl_tables_4_1_and_4_3(reference_data):
    rows = pd.read_excel(reference_data / "tables/Default.xlsx")
    rows = rows.assign(income=rows.income / 1000, student=rows.student == "Yes")
    simple = {"intercept": (-10.651331, 0.361169), "balance": (0.005499, 0.000220)}
    full = {
        "intercept": (-10.869045, 0.492273),
        "balance": (0.005737, 0.000232),
        "income": (0.003033, 0.008203),
        "student": (-0.646776, 0.236257),
    }
    assert_published(rows, "default", simple, 6)
    assert_published(rows, "default", full, 6)


def test_the_collinear_columns_of_the_energy_table_are_named(reference_data):
    rows = pd.read_excel(reference_data / "tables/ENB2012_data.xlsx").iloc[:768]
    X = rows.iloc[:, :8]
    table = linear(X, rows.Y1)
    assert table.dependent == ["X2", "X3", "X4"]
    expected = sm.OLS(rows.Y1, design(X.drop(columns="X4"))).fit().pvalues
    expected[["X2", "X3"]] = np.nan
    assert_allclose(table.p_value, expected.reindex(["const", *X.columns]), rtol=1e-6)
