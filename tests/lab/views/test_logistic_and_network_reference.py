"""The views of logistic regression and of the network, against independent answers."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from pyml.datasets import EXAMPLES
from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, SINE, scene, table_scene
from tests.lab.views.opening import columns_of, figure_of, marks_of

BLOBS = MOONS | {"generator": "blobs", "noise": 0.7}
CLASSES = [name for name, example in EXAMPLES.items() if example.task == "classification"]


def logistic(data=MOONS, **params):
    return scene(data, "LogisticRegression", **params)


def reference(chosen):
    X, y = Workbench().dataset(chosen).training
    return X, y, LogisticRegression(tol=1e-10).fit(X, y)


def places(line):
    return np.c_[line["x"], line["y"]][~np.isnan(line["x"])]


@pytest.mark.parametrize("features", ["plain", "polynomial", "spline"])
@pytest.mark.parametrize("solver", ["gd", "sgd"])
@pytest.mark.parametrize("name", CLASSES)
def test_descent_converges_on_the_examples_with_the_defaults(name, solver, features):
    data = {"generator": name, "n": 200, "noise": EXAMPLES[name].noise, "seed": 0}
    fit, notices = Workbench().fit_and_notices(logistic(data, solver=solver, features=features))
    assert not notices
    best = Workbench().fit(logistic(data, features=features)).core.loss_curve_[-1]
    assert fit.core.loss_curve_.min() == pytest.approx(best, rel=0.01)


@pytest.mark.parametrize("data", [MOONS, BLOBS])
def test_the_sigmoid_of_each_score_is_the_probability(data):
    figure, (X, _, theirs) = figure_of("sigmoid", logistic(data)), reference(logistic(data))
    scores = marks_of(figure["panels"][0], "points")[0]["x"]
    assert_allclose(expit(scores), theirs.predict_proba(X)[:, -1], atol=1e-4)
    lowest = marks_of(figure["overlay"], "line")[0]
    assert_allclose(theirs.predict_proba(places(lowest))[:, -1], 0.1, atol=1e-3)


def test_the_boundary_moves_to_where_the_probability_is_the_threshold():
    figure, (X, y, theirs) = (
        figure_of("moving-threshold", logistic(), cut=0.2),
        reference(logistic()),
    )
    assert_allclose(
        theirs.predict_proba(places(figure["overlay"]["marks"][0]))[:, 1], 0.2, atol=1e-4
    )
    called = theirs.predict_proba(X)[:, 1] >= 0.2
    missed, alarms = np.sum(~called & (y == "B")), np.sum(called & (y == "A"))
    assert figure["panels"][0]["title"].startswith(f"{missed} of B missed, {alarms} of A")
    assert figure["actions"][0]["params"] == {"threshold": 0.2}


def test_odds_ratios_are_for_the_units_of_the_file_and_get_intervals_without_a_penalty():
    bench, chosen = table_scene("iris", "LogisticRegression")
    chosen["data"]["features"] = chosen["data"]["features"][1:2]
    (action,) = figure_of("odds-ratios", chosen, bench)["actions"]
    chosen["model"] = {"name": "LogisticRegression", "params": action["params"]}
    table = columns_of(figure_of("odds-ratios", chosen, bench)["panels"][1])
    X, y = bench.dataset(chosen).training
    theirs = sm.MNLogit(np.unique(y, return_inverse=True)[1], sm.add_constant(X)).fit(disp=0)
    assert_allclose(table["Odds ratio eʷ"], np.exp(theirs.params[1, -1]), rtol=1e-4)
    assert_allclose(table["95% from"] + table["to"], np.exp(theirs.conf_int()[-1, 1]), rtol=1e-4)


def test_every_solver_ends_near_the_optimum_and_newton_in_the_fewest_passes():
    above, losses = figure_of("newton-and-sgd", logistic())["panels"]
    best = reference(logistic())[2].coef_[0]
    paths = {line["name"]: places(line) for line in marks_of(above, "line")[1:]}
    assert_allclose(paths["Newton"][-1], best, rtol=1e-4)
    for name in ("SGD", "Gradient descent"):
        assert_allclose(paths[name][-1], best, atol=0.2)
    passes = {line["name"]: line["x"][-1] for line in marks_of(losses, "line") if line["name"]}
    assert min(passes, key=passes.get) == "Newton"


@pytest.mark.parametrize("tidy", [True, False])
def test_weights_keep_growing_only_on_separable_classes_without_a_penalty(tidy):
    figure = figure_of("growing-weights", logistic(), tidy=tidy)
    held, free = (line["y"] for line in marks_of(figure["panels"][0], "line"))
    assert held[-1] == pytest.approx(held[-2], rel=1e-3)
    assert (free[-1] > 1.02 * free[-2]) == tidy
    assert ("without end" in figure["sentence"]) == tidy


def test_the_weighted_hidden_units_add_up_to_the_score():
    bench, chosen = Workbench(), scene(MOONS, "MLPClassifier")
    tiles, weights = figure_of("hidden-units", chosen, bench)["panels"]
    units = np.array([tile["values"] for tile in marks_of(tiles, "heat")])
    core, side = bench.fit(chosen).core, units.shape[1]
    score = marks_of(weights, "bars")[0]["value"] @ units[:, 20, 10] + core.intercepts_[1][0]
    place = [-2 + 5 * 10.5 / side, -2 + 4 * 20.5 / side]
    assert expit(score) == pytest.approx(core.predict_proba([place])[0, 1])


@pytest.mark.parametrize(
    "chosen",
    [
        scene(MOONS, "MLPClassifier", threshold=0.3),
        scene(SINE, "MLPRegressor", "regression", solver="adam"),
    ],
)
def test_the_loss_by_epoch_falls_to_that_of_the_fitted_network(chosen):
    bench = Workbench()
    lines, fit = (
        marks_of(figure_of("loss-by-epoch", chosen, bench)["panels"][0], "line"),
        bench.fit(chosen),
    )
    for line, (X, y) in zip(lines, (fit.data.training, fit.data.testing), strict=True):
        if fit.data.classify:
            expected = log_loss(y, fit.model.predict_proba(X))
        else:
            expected = np.mean((y - fit.model.predict(X)) ** 2)
        assert line["y"][-1] == pytest.approx(expected)
        assert line["y"][0] > expected
        assert line["x"][-1] == fit.core.n_iter_
