import math
from statistics import NormalDist

import numpy as np
import pytest

from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, WINDOW, scene, table_scene
from tests.lab.views.opening import columns_of, figure_of, marks_of, reply_of

PHI = NormalDist().cdf
TWO_APART = {
    "generator": "drawn",
    "noise": 0,
    "blobs": [{"class": c, "centre": [2 * c, 0], "spreads": [1, 1], "angle": 0} for c in (0, 1)],
    "priors": [1, 1],
    "n": 80,
    "seed": 0,
}
LINE = {"generator": "line", "n": 50, "noise": 0.5, "seed": 0}  # y = 0.5 + 0.6x, with Var x = 3
MEAN = scene(LINE, "DummyRegressor", "regression")


def named(marks, name):
    (mark,) = (mark for mark in marks if mark["name"].startswith(name))
    return mark


def temperatures():
    bench, chosen = table_scene("patients")
    data = bench.dataset(chosen)
    X, y = data.training
    return bench, chosen, X[:, data.features.index("Temperature")], y


@pytest.mark.parametrize("cost", [1, 4])
def test_the_bayes_boundary_and_risk_follow_the_costs(cost):
    figure, cut = figure_of("bayes", scene(TWO_APART), cost=cost), 1 - math.log(cost) / 2
    boundary = named(figure["overlay"]["marks"], "Bayes")["x"]
    np.testing.assert_allclose(boundary[~np.isnan(boundary)], cut, atol=1e-4)
    least, excess, expected, *_ = figure["panels"][1]["columns"][1]["values"]
    assert least == pytest.approx((PHI(-cut) + cost * PHI(cut - 2)) / 2, abs=5e-4)
    assert expected == pytest.approx(least + excess)
    assert [a["params"] for a in figure["actions"]] == ([{"threshold": 0.2}] if cost == 4 else [])


def test_a_constant_class_loses_one_whole_side_of_the_boundary():
    figure = figure_of("bayes", scene(TWO_APART | {"priors": [3, 1]}, "DummyClassifier"))
    lost = named(figure["overlay"]["marks"], "Where")
    ends = lost["x"].reshape(-1, 3)[:, :2]
    np.testing.assert_allclose(ends - [1 + math.log(3) / 2, WINDOW["x"][1]], 0, atol=0.02)
    assert [np.nanmin(lost["low"]), np.nanmax(lost["high"])] == WINDOW["y"]
    assert columns_of(figure["panels"][1])["Error rate"][2] == pytest.approx(0.25, abs=1e-3)


def test_absolute_risks_of_the_mean():
    y = Workbench().dataset(MEAN).training[1]
    table = columns_of(figure_of("bayes", MEAN, loss="absolute")["panels"][1])
    least, *_, training = table["Mean absolute error"]
    assert least == pytest.approx(0.5 * math.sqrt(2 / math.pi))
    assert training == pytest.approx(np.abs(y - y.mean()).mean())


@pytest.mark.parametrize("name", ["bayes", "resample", "bias-variance", "more-rows"])
def test_without_a_truth_a_view_says_how_to_get_one(name):
    bench, table = table_scene("patients")
    assert "behind a table, so choose an example" in reply_of(name, table, bench)["refusal"]
    assert "undo the edits" in reply_of(name, scene(MOONS | {"removed": [0]}))["refusal"]


def test_resampled_means_have_the_lines_variance_as_their_bias():
    figure = figure_of("resample", MEAN, samples=100)
    bias, variance, noise = (bar["value"][0] for bar in marks_of(figure["panels"][1], "bars"))
    assert (bias, noise) == pytest.approx((0.36 * 3, 0.25), abs=0.01)
    assert variance == pytest.approx((0.36 * 3 + 0.25) / 50, rel=0.35)
    again = figure_of("resample", MEAN, **figure["actions"][0]["options"])
    assert again["overlay"]["marks"][0]["y"][0] != figure["overlay"]["marks"][0]["y"][0]


def test_more_neighbours_have_more_bias_and_less_variance():
    figure = figure_of("bias-variance", scene(LINE, "KNeighborsRegressor", "regression"))
    (chart,) = figure["panels"]
    counts = np.array(chart["x"]["categories"], dtype=int)
    bias, variance = (named(chart["marks"], name)["y"] for name in ("Bias", "Variance"))
    assert counts[0] == 1
    assert variance[0] == pytest.approx(0.25, rel=0.25)  # one row's noise
    fitted = ~np.isnan(bias)
    assert bias[0] < 0.02
    flat = 3 * counts[fitted][-1] / 50  # the fit is level for this far from each end
    assert bias[fitted][-1] == pytest.approx(0.36 * flat**3 / 9, rel=0.2)
    assert variance[fitted][-1] < variance[0] / 3


def test_a_plain_line_is_swept_over_polynomial_degrees():
    chosen = scene(LINE, "LinearRegression", "regression")
    (action,) = figure_of("bias-variance", chosen, samples=10)["actions"]
    assert action["params"] == {"features": "polynomial", "degree": 1}


def test_training_and_expected_risk_lie_either_side_of_the_noise_by_p_over_n():
    figure = figure_of("more-rows", scene(LINE, "LinearRegression", "regression"), samples=100)
    training, expected = (named(figure["panels"][0]["marks"], n) for n in ("Training", "Expected"))
    n = training["x"][2:]
    np.testing.assert_allclose(training["y"][2:], 0.25 * (1 - 2 / n), rtol=0.1)
    np.testing.assert_allclose(expected["y"][2:] - 0.25, 0.25 * 2 / n, rtol=0.35)


def test_the_losses_are_read_off_at_the_handles():
    figure = figure_of("losses", scene(), miss=-2, margin=-1)
    names = [line["name"] for chart in figure["panels"] for line in marks_of(chart, "line")]
    assert names == [
        *("0-1: 1.00", "Hinge: 2.00", "Logistic: 1.31", "Exponential: 2.72"),
        *("Squared: 4.00", "Absolute: 2.00", "Quantile 0.9: 0.20"),
    ]


def test_the_best_constants_are_the_mean_the_median_and_the_fullest_bar():
    bench, chosen, values, _ = temperatures()
    figure = figure_of("constant", chosen, bench, feature="Temperature", guess=38)
    (bars,) = marks_of(figure["panels"][0], "bars")
    mode = bars["at"][bars["value"].argmax()]
    best = columns_of(figure["panels"][2])["Value"]
    assert best == pytest.approx([values.mean(), np.median(values), mode])
    own = named(figure["panels"][1]["marks"], "Yours")["y"]
    assert own == pytest.approx(values.var() + (values.mean() - 38) ** 2)


def test_an_intervals_probability_as_area_and_as_frequency():
    bench, chosen, values, y = temperatures()
    figure = figure_of("densities", chosen, bench, feature="Temperature", low=38.5, high=37)
    table = columns_of(figure["panels"][1])
    for label, area, share in zip(table["Class"], table["Area"], table["Frequency"], strict=True):
        own = values[y == label]
        bell = NormalDist(own.mean(), own.std())
        assert area == pytest.approx(bell.cdf(38.5) - bell.cdf(37), abs=1e-4)
        assert share == pytest.approx(((own >= 37) & (own <= 38.5)).mean())


def test_a_cuts_true_error_is_two_normal_tails():
    X, y = Workbench().dataset(scene(TWO_APART)).training
    table = columns_of(figure_of("bayes-error", scene(TWO_APART), cut=0.5)["panels"][1])
    assert table["Truth"][:2] == pytest.approx([(PHI(-0.5) + PHI(-1.5)) / 2, PHI(-1)], abs=1e-3)
    assert table["Frequency"][0] == pytest.approx(((X[:, 0] > 0.5) != (y == "B")).mean())


def test_the_best_cuts_leave_the_patients_only_the_bayes_error():
    bench, chosen, *_ = temperatures()
    first = figure_of("bayes-error", chosen, bench, feature="Temperature")
    best = figure_of(
        "bayes-error", chosen, bench, feature="Temperature", **first["actions"][0]["options"]
    )
    added = [columns_of(figure["panels"][1])["Area"][2] for figure in (first, best)]
    assert added[0] > 0.02
    assert added[1] < 0.001


def test_epistemic_variance_fades_and_aleatoric_variance_settles():
    bench, chosen, values, y = temperatures()
    figure = figure_of("posterior", chosen, bench, feature="Temperature", group="V", step=7)
    parts = named(figure["panels"][2]["marks"], "Epistemic")
    np.testing.assert_allclose(parts["high"] - parts["low"], parts["low"] / (parts["x"] + 0.5))
    assert parts["low"][-1] == pytest.approx(values[y == "V"][:60].var(), rel=0.15)
    (seen,) = marks_of(figure["panels"][1], "points")
    assert seen["x"].tolist() == values[y == "V"][:7].tolist()
