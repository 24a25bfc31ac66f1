"""The Evaluate views' numbers, against scikit-learn on the same rows."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict, validation_curve
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from pyml.lab.fitting import folds_for
from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, SINE, scene
from tests.lab.views.opening import columns_of, figure_of, marks_of

RNG = np.random.default_rng(0)
THREE = {
    "X": (RNG.normal(size=(120, 2)) + np.arange(120)[:, None] % 3).tolist(),
    "y": ["a", "b", "c"] * 40,
}
both_ways = pytest.mark.parametrize("share", [0.25, 0], ids=["test rows", "out of fold"])


def splits(data):
    return list(folds_for(data).split(*data.training))


def judged(chosen, model, method="predict"):
    data = Workbench().dataset(chosen)
    if chosen["testShare"]:
        return data.testing[1], getattr(model.fit(*data.training), method)(data.testing[0])
    X, y = data.training
    return y, cross_val_predict(model, X, y, cv=splits(data), method=method)


@both_ways
def test_the_confusion_matrix_and_its_scores(share):
    chosen = scene(THREE, "GaussianNB", share=share)
    truth, predicted = judged(chosen, GaussianNB())
    figure = figure_of("confusion", chosen)
    matrix, by_class, overall = figure["panels"]
    assert matrix["marks"][0]["text"] == metrics.confusion_matrix(truth, predicted).ravel().tolist()
    precision, recall, *_ = metrics.precision_recall_fscore_support(truth, predicted)
    assert_allclose(columns_of(by_class)["Precision"], precision)
    assert_allclose(columns_of(by_class)["Recall"], recall)
    assert_allclose(columns_of(overall)["Model"][0], metrics.accuracy_score(truth, predicted))
    assert_allclose(columns_of(overall)["Baseline"], 1 / 3)
    assert ("out-of-fold" in figure["note"]) == (share == 0)


@both_ways
@pytest.mark.parametrize(
    ("data", "classes"), [(MOONS, {"B": 1}), (THREE, {"a": 0, "b": 1, "c": 2})]
)
def test_roc_precision_and_calibration_curves(share, data, classes):
    chosen = scene(data, "GaussianNB", share=share)
    truth, p = judged(chosen, GaussianNB(), "predict_proba")
    rocs, precisions = (marks_of(chart, "line") for chart in figure_of("roc", chosen)["panels"])
    calibrations = marks_of(figure_of("calibration", chosen, bins=4)["panels"][0], "points")
    for label, roc, pr, dots in zip(classes, rocs[1:], precisions, calibrations, strict=True):
        side = truth == label, p[:, classes[label]]
        assert_allclose([roc["x"], roc["y"]], metrics.roc_curve(*side)[:2])
        assert roc["name"] == f"{label}: area {metrics.roc_auc_score(*side):.3f}"
        assert_allclose([pr["y"], pr["x"]], metrics.precision_recall_curve(*side)[:2])
        assert_allclose([dots["y"], dots["x"]], calibration_curve(*side, n_bins=4))


def test_each_threshold_makes_the_mistakes_listed_and_the_best_is_cheapest_out_of_fold():
    chosen = scene(MOONS, "GaussianNB")
    chart, table = figure_of("threshold", chosen, miss=5, threshold=0.8)["panels"]
    listed = columns_of(table)
    assert listed["Threshold"][:2] == [0.8, 0.1667]
    truth, p = judged(chosen | {"testShare": 0}, GaussianNB(), "predict_proba")
    for row, action in enumerate(table["actions"]):
        counts = metrics.confusion_matrix(truth == "B", p[:, 1] >= action["params"]["threshold"])
        assert (listed["False alarms"][row], listed["Misses"][row]) == (counts[0, 1], counts[1, 0])
        using = scene(MOONS, "GaussianNB", **action["params"])
        fit = Workbench().fit(using)
        counts = metrics.confusion_matrix(fit.data.testing[1], fit.predictions[fit.data.test])
        said = re.search(
            r"(\d+) false alarms? and (\d+) miss", figure_of("threshold", using)["note"]
        )
        assert tuple(map(int, said.groups())) == (counts[0, 1], counts[1, 0])

    def cost(threshold):
        return np.mean(np.where(p[:, 1] >= threshold, truth == "A", 5 * (truth == "B")))

    least = min(map(cost, p[:, 1]))
    assert cost(listed["Threshold"][2]) == pytest.approx(least)
    assert chart["marks"][0]["y"].min() == pytest.approx(least)


@pytest.mark.parametrize("name", ["threshold", "learning-curve", "validation-curve"])
def test_what_guides_a_choice_never_sees_the_test_rows(name):
    test = list(range(30))
    labels = ["a", "b"] * 60
    charts = [
        figure_of(name, scene({"X": THREE["X"], "y": y, "test": test}, "GaussianNB"))["panels"]
        for y in (labels, labels[1:31] + labels[30:])
    ]
    np.testing.assert_equal(*charts)


@both_ways
def test_prediction_errors(share):
    chosen = scene(SINE, "LinearRegression", "regression", share)
    truth, predicted = judged(chosen, LinearRegression())
    _, residuals, table = figure_of("prediction-errors", chosen)["panels"]
    (points,) = marks_of(residuals, "points")
    assert_allclose(points["y"], truth - predicted)
    assert_allclose(Workbench().dataset(chosen).y[points["rows"].astype(int)], truth)
    scores = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    assert_allclose(columns_of(table)["Model"], [score(truth, predicted) for score in scores])


@both_ways
def test_importance_ranks_the_columns(share):
    X = np.random.default_rng(1).normal(size=(2000, 3))
    y = X @ [1, 0, 2]
    chosen = scene({"X": X.tolist(), "y": y.tolist()}, "LinearRegression", "regression", share)
    listed = columns_of(figure_of("importance", chosen)["panels"][1])
    falls = permutation_importance(LinearRegression().fit(X, y), X, y, random_state=0)
    assert listed["Column"] == ["x3", "x1", "x2"]
    assert_allclose(listed["Fall in R²"], falls.importances_mean[[2, 0, 1]], rtol=0.12, atol=1e-3)


def test_the_validation_curve_and_the_end_of_the_learning_curve():
    chosen = scene(MOONS | {"n": 200}, "KNeighborsClassifier", n_neighbors=5)
    data = Workbench().dataset(chosen)
    (chart,) = figure_of("validation-curve", chosen)["panels"]
    words = chart["x"]["categories"]
    assert words == sorted(words, key=int)
    odd = [place for place, word in enumerate(words) if int(word) % 2]
    expected = validation_curve(
        KNeighborsClassifier(),
        *data.training,
        param_name="n_neighbors",
        param_range=[int(words[place]) for place in odd],
        cv=splits(data),
    )
    ends = marks_of(figure_of("learning-curve", chosen)["panels"][0], "line")
    for line, end, scores in zip(marks_of(chart, "line"), ends, expected, strict=True):
        assert_allclose(line["y"][odd], scores.mean(axis=1))
        assert_allclose(end["y"][-1], line["y"][words.index("5")])
