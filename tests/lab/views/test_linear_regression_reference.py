"""The views of linear regression, against closed forms, statsmodels and scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import linear_model

from pyml.lab.workbench import Workbench
from tests.lab.scenes import SINE, WINDOW, scene, table_scene
from tests.lab.views.opening import columns_of, figure_of, marks_of

LINE = {"generator": "line", "n": 40, "noise": 0.5, "seed": 0}


def regression(data=LINE, name="LinearRegression", **params):
    return scene(data, name, "regression", **params)


def reference(chosen, bench=None):
    X, y = (bench or Workbench()).dataset(chosen).training
    return X, y, sm.OLS(y, sm.add_constant(X)).fit()


def test_the_squares_look_square_and_are_smallest_without_a_tilt():
    figure, (_, _, ols) = figure_of("residual-squares", regression()), reference(regression())
    (squares,) = marks_of(figure["overlay"], "rects")
    assert_allclose(squares["y1"] - squares["y2"], ols.resid)
    wide = abs(squares["x2"] - squares["x1"]) * WINDOW["width"] / np.ptp(WINDOW["x"])
    assert_allclose(wide, abs(ols.resid) * WINDOW["height"] / np.ptp(WINDOW["y"]))
    (bowl,) = marks_of(figure["panels"][1], "line")
    assert bowl["x"][bowl["y"].argmin()] == 0
    assert bowl["y"].min() == pytest.approx(ols.ssr / 40)


def test_the_bands_are_those_of_statsmodels():
    single, mean = figure_of("regression-bands", regression(), level=0.8)["overlay"]["marks"]
    expected = reference(regression())[2].get_prediction(sm.add_constant(mean["x"]))
    assert_allclose(np.c_[mean["low"], mean["high"]], expected.conf_int(alpha=0.2))
    assert_allclose(np.c_[single["low"], single["high"]], expected.conf_int(obs=True, alpha=0.2))


def test_a_table_is_tested_in_its_own_names_and_units():
    bench, chosen = table_scene("diabetes", "LinearRegression")
    chosen["data"]["features"] = ["Age", "BMI", "HDL"]
    each, whole = map(columns_of, figure_of("regression-tests", chosen, bench)["panels"])
    ols = reference(chosen, bench)[2]
    assert each["Term"] == ["intercept", "Age", "BMI", "HDL"]
    assert_allclose(
        [each["Estimate"], each["t"], each["p"]], [ols.params, ols.tvalues, ols.pvalues]
    )
    assert float(whole["Value"][0]) == pytest.approx(ols.fvalue, rel=1e-3)


def test_diagnostics_point_to_the_rows_that_statsmodels_finds_influential():
    chosen = regression(LINE | {"generator": "outliers"})
    _, qq, spikes = figure_of("regression-diagnostics", chosen)["panels"]
    influence = reference(chosen)[2].get_influence()
    every, worst = marks_of(spikes, "points")
    assert_allclose(every["y"], influence.cooks_distance[0])
    assert worst["rows"][0] == influence.cooks_distance[0].argmax()
    assert_allclose(marks_of(qq, "points")[0]["y"], influence.resid_studentized_internal)


@pytest.mark.parametrize("view", ["regression-bands", "regression-tests", "regression-diagnostics"])
@pytest.mark.parametrize(
    ("name", "params"), [("Lasso", {"alpha": 0.1}), ("LinearRegression", {"solver": "sgd"})]
)
def test_inference_offers_a_fit_that_it_can_describe(view, name, params):
    params = params | {"features": "polynomial"}
    (action,) = figure_of(view, regression(name=name, **params))["actions"]
    params = ({} if action["model"] else params) | action["params"]
    assert params["features"] == "polynomial"
    assert not figure_of(view, regression(name=action["model"] or name, **params))["actions"]


def test_least_squares_and_the_end_points_spread_as_theory_says():
    x = reference(regression())[0]
    table = columns_of(figure_of("gauss-markov", regression())["panels"][1])
    expected = 0.5 * np.array([1 / np.sqrt(40 * x.var()), np.sqrt(2) / np.ptp(x)])
    assert_allclose(table["Spread"], expected, rtol=0.12)
    assert (np.abs(table["Bias"]) < 3.5 * expected / np.sqrt(300)).all()


def test_under_uneven_noise_weighted_least_squares_wins():
    chosen = regression(LINE | {"generator": "growing_noise"})
    figure = figure_of("gauss-markov", chosen, rival="precision")
    ours, theirs = columns_of(figure["panels"][1])["Spread"]
    assert theirs < ours
    assert "least squares varies more" in figure["sentence"]


@pytest.mark.parametrize("rate", [0.1, 1.2, 2])
def test_each_step_multiplies_the_distance_to_the_best_slope_by_one_minus_twice_the_rate(rate):
    figure = figure_of("loss-surface", regression(solver="gd", learning_rate=rate), step=4)
    above, best = figure["panels"][0], reference(regression())[2].params[1]
    path = marks_of(above, "points")[0]["x"]
    assert_allclose(path, best * (1 - (1 - 2 * rate) ** np.arange(5)))
    assert ("diverges" in figure["sentence"]) == (rate > 1)
    low, high = above["x"]["domain"]
    assert low < path[:3].min() < path[:3].max() < high


def test_the_paths_replace_the_stage_only_at_another_penalty():
    bench, chosen = table_scene("diabetes", "Ridge", alpha=50)
    assert not figure_of("penalty-paths", chosen, bench).get("overlay")
    other = figure_of("penalty-paths", chosen, bench, penalty="Lasso")
    assert other["overlay"]["shows"].startswith("the fit with α")


@pytest.mark.parametrize(("name", "alpha", "norm"), [("Ridge", 50, 2), ("Lasso", 5, 1)])
def test_the_fit_lies_on_its_constraint_where_no_allowed_point_has_less_loss(name, alpha, norm):
    bench, chosen = table_scene("diabetes", name, alpha=alpha)
    chosen["data"]["features"] = ["BMI", "HDL"]
    paths, constraint = figure_of("penalty-paths", chosen, bench)["panels"]
    X, y, _ = reference(chosen, bench)
    X, theirs = (X - X.mean(axis=0)) / X.std(axis=0), getattr(linear_model, name)
    first = marks_of(paths, "line")[0]
    assert first["y"][30] == pytest.approx(theirs(first["x"][30], tol=1e-10).fit(X, y).coef_[0])

    w, (shape,) = theirs(alpha, tol=1e-10).fit(X, y).coef_, marks_of(constraint, "shape")
    fit, outline = marks_of(constraint, "points")[1], np.c_[shape["x"], shape["y"]]
    assert_allclose([fit["x"][0], fit["y"][0]], w)
    assert_allclose(np.linalg.norm(outline, norm, axis=1), np.linalg.norm(w, norm))
    least = np.var(y - X @ w)
    assert np.var(y - outline @ X.T, axis=1).min() >= least - 1e-6
    ring = marks_of(constraint, "line")[1]
    on_ring = np.c_[ring["x"], ring["y"]][~np.isnan(ring["x"])]
    assert_allclose(np.var(y - on_ring @ X.T, axis=1), least, rtol=1e-7)


@pytest.mark.parametrize("features", ["polynomial", "spline"])
def test_the_weighted_basis_functions_add_up_to_the_curve(features):
    figure = figure_of("basis-functions", regression(SINE, features=features))
    *pieces, total = figure["panels"][1]["marks"]
    assert len(pieces) >= 3
    assert np.ptp(total["y"] - sum(piece["y"] for piece in pieces)) < 1e-9
