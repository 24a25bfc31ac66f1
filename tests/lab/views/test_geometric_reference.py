"""The views of support vector machines and neighbours, against scikit-learn and geometry."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial import ConvexHull
from scipy.stats import norm
from sklearn import model_selection, neighbors, svm

from pyml.lab.views.geometric.camera import Camera, plane_in_cube
from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, SINE, scene, table_scene
from tests.lab.views.opening import VIEWS, columns_of, figure_of, marks_of, reply_of

BLOBS = {"generator": "blobs", "n": 90, "noise": 0.9, "seed": 0}
CIRCLES = {"generator": "circles", "n": 80, "noise": 0.05, "seed": 0}
KNN = "KNeighborsClassifier"
PLACE = {"focus": {"x": 0.4, "y": 0.3}}


def training(chosen, bench=None):
    return (bench or Workbench()).dataset(chosen).training


def places(*marks):
    return np.vstack([np.column_stack([mark["x"], mark["y"]]) for mark in marks])


def outlines(mark):
    points = places(mark)
    return [
        part[~np.isnan(part[:, 0])]
        for part in np.split(points, np.isnan(points[:, 0]).nonzero()[0])
    ][:-1]


def holds(outline, points, room):
    sides = ConvexHull(outline).equations
    return (points @ sides[:, :2].T + sides[:, 2] <= room).all(axis=1)


def test_margin_lines_lie_at_their_scores_and_slack_ends_on_them():
    chosen = scene(MOONS, "SVC", kernel="linear")
    figure, theirs = (
        figure_of("svm-margin", chosen),
        svm.SVC(kernel="linear").fit(*training(chosen)),
    )
    *lines, slack = marks_of(figure["overlay"], "segments")
    for line, level in zip(lines, [-1, 1, 0], strict=True):
        ends = np.column_stack([line["x1"], line["y1"]])
        assert_allclose(theirs.decision_function(ends), level, atol=0.01)
    ends = np.column_stack([slack["x2"], slack["y2"]])
    assert_allclose(np.abs(theirs.decision_function(ends)), 1, atol=0.01)
    ringed = places(*marks_of(figure["overlay"], "points"))
    assert sorted(ringed.tolist()) == sorted(theirs.support_vectors_.tolist())
    assert f"{2 / np.linalg.norm(theirs.coef_):.3g} wide" in figure["note"]


@pytest.mark.parametrize("strategy", ["ovo", "ovr"])
def test_with_three_classes_the_chosen_machine_is_tallied_and_replayed(strategy):
    chosen = scene(BLOBS, "SVC", multi_class=strategy)
    X, y = training(chosen)
    used, upper = (y != "B", y == "C") if strategy == "ovo" else (y != "", y == "B")
    theirs = svm.SVC(gamma=1 / (2 * X.var()), tol=1e-6).fit(X[used], upper[used])
    margins = (2 * upper[used] - 1) * theirs.decision_function(X[used])
    tally = columns_of(figure_of("svm-margin", chosen, machine=1)["panels"][2])
    assert sum(tally["Points"]) == used.sum()
    assert tally["Points"][3] == (margins < 0).sum()
    assert sum(tally["Slack"]) == pytest.approx(np.maximum(1 - margins, 0).sum(), abs=0.02)
    (weights,) = marks_of(figure_of("svm-smo", chosen, machine=1)["panels"][0], "points")[:1]
    assert_allclose(weights["x"], margins, atol=0.01)


def test_the_tube_is_epsilon_either_side_of_the_curve():
    chosen = scene(SINE, "SVR", "regression", epsilon=0.3)
    figure, (X, y) = figure_of("svm-tube", chosen), training(chosen)
    theirs, (band,) = svm.SVR(epsilon=0.3, tol=1e-6).fit(X, y), marks_of(figure["overlay"], "band")
    curve = theirs.predict(band["x"][:, None])
    assert_allclose([band["low"], band["high"]], [curve - 0.3, curve + 0.3], atol=0.01)
    assert columns_of(figure["panels"][2])["Points"][0] == len(y) - len(theirs.support_)


def test_the_first_move_of_smo_joins_one_point_of_each_class():
    figure = figure_of("svm-smo", scene(MOONS, "SVC"), step=1)
    weights = marks_of(figure["panels"][0], "points")[0]
    assert sorted(weights["classes"]["codes"][weights["y"] > 0]) == [0, 1]
    assert figure["overlay"]["surface"]["classes"] == ["A", "B"]


@pytest.mark.parametrize("features", ["kernel", "bowl", "cone"])
def test_lifted_circles_are_parted_by_the_plane(features):
    figure = figure_of("svm-lift", scene(CIRCLES, "SVC"), features=features)
    (points,) = marks_of(figure["panels"][1], "points")
    assert ((points["y"] > 0) == points["classes"]["codes"]).all()
    behind, in_front = marks_of(figure["panels"][0], "points")
    assert sorted(behind["classes"]["labels"] + in_front["classes"]["labels"]) == ["A", "B"]
    assert len(marks_of(figure["panels"][0], "shape")) == 1


def test_a_regressors_lift_puts_its_predictions_on_the_plane():
    chosen = scene(SINE, "SVR", "regression")
    (points,) = marks_of(figure_of("svm-lift", chosen)["panels"][1], "points")
    X, y = training(chosen)
    assert_allclose(points["x"], svm.SVR(tol=1e-6).fit(X, y).predict(X), atol=0.01)


def test_the_camera_looks_from_above_and_a_diagonal_plane_cuts_a_hexagon():
    assert_allclose(Camera.around(np.eye(3), 40, 90).towards(), [0, 0, 1], atol=1e-12)
    corners = plane_in_cube(np.ones(3), 0)
    assert_allclose(np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1), [2**0.5] * 6)


@pytest.mark.parametrize("p", [1, 2, 4])
def test_the_ball_passes_through_the_kth_neighbour_in_the_scaled_columns(p):
    chosen = scene(MOONS, KNN, n_neighbors=7, p=p) | PLACE | {"scale": True}
    figure, (X, y) = figure_of("neighbours", chosen), training(chosen)
    spread, here = X.std(axis=0), np.array([[0.4, 0.3]])
    theirs = neighbors.KNeighborsClassifier(7, p=p).fit(X / spread, y)
    distances, rows = theirs.kneighbors(here / spread)
    edge = places(*marks_of(figure["overlay"], "shape"))
    assert_allclose(np.linalg.norm((edge - here) / spread, p, axis=1), distances[0, -1])
    (spokes,) = marks_of(figure["overlay"], "segments")
    assert_allclose(np.column_stack([spokes["x2"], spokes["y2"]]), X[rows[0]])
    (votes,) = marks_of(figure["panels"][1], "bars")
    assert_allclose(votes["value"], theirs.predict_proba(here / spread)[0])


def test_a_regressions_neighbours_fill_a_strip_and_are_averaged():
    drawn = {"X": [[0], [1], [3], [8]], "y": [1, 2, 6, 50]}
    chosen = scene(drawn, "KNeighborsRegressor", "regression", 0, n_neighbors=3) | PLACE
    figure = figure_of("neighbours", chosen)
    (strip,) = marks_of(figure["overlay"], "rects")
    assert_allclose([strip["x1"][0], strip["x2"][0]], [-2.2, 3])
    assert figure["sentence"].startswith("The 3 nearest points give 3.")


def test_error_against_k_has_the_errors_of_separate_fits():
    chosen = scene(MOONS | {"n": 30, "noise": 0.4}, KNN)
    data, (chart,) = Workbench().dataset(chosen), figure_of("neighbours-k", chosen)["panels"]
    curves = {line["name"]: line["y"] for line in marks_of(chart, "line")}
    for k in (1, 4, 15):
        theirs = neighbors.KNeighborsClassifier(k).fit(*data.training)
        left_out = model_selection.cross_val_score(
            theirs, *data.training, cv=model_selection.LeaveOneOut()
        )
        scores = [theirs.score(*data.training), theirs.score(*data.testing), left_out.mean()]
        assert_allclose([1 - curve[k - 1] for curve in curves.values()], scores)


@pytest.mark.parametrize("method", ["kd_tree", "ball_tree", "lsh"])
def test_the_points_in_play_lie_in_the_regions_drawn_and_are_few(method):
    chosen = scene(MOONS | {"n": 300}, KNN) | PLACE | {"scale": True}
    figure = figure_of("neighbours-search", chosen, method=method)
    shapes = [mark for mark in marks_of(figure["overlay"], "shape") if mark["color"] == "problem"]
    X, _ = training(chosen)
    room = 0.005 if method == "ball_tree" else 1e-9  # a ball is drawn as a polygon inside it
    inside = np.any([holds(region, X, room) for region in outlines(*shapes)], axis=0)
    chart, table = figure["panels"]
    (in_play,) = marks_of(chart, "bars")[1]["value"]
    if method == "ball_tree":  # balls cover others' points too, and each has one on its edge
        assert inside.sum() >= in_play
        assert all((holds(r, X, room) & ~holds(r, X, -room)).any() for r in outlines(*shapes))
    else:
        assert inside.sum() == in_play
    assert inside[np.linalg.norm((X - [0.4, 0.3]) / X.std(axis=0), axis=1).argmin()]
    here = columns_of(table)["Here"]
    assert here[0] == 300
    assert in_play <= here[table["strong"][0]] < 200


def test_distances_concentrate_as_the_root_of_the_dimension():
    figure = figure_of("neighbours-dimensions", scene(MOONS, KNN), added=200)
    bars = marks_of(figure["panels"][0], "bars")[1]
    spread = np.sqrt(bars["value"] @ (bars["at"] - 1) ** 2)
    assert spread == pytest.approx((2 * 202) ** -0.5, rel=0.15)
    (errors,) = marks_of(figure["panels"][2], "line")
    assert errors["y"][0] < 0.1 < 0.25 < errors["y"][-1]


def test_one_neighbour_settles_between_the_bayes_risk_and_the_bound():
    blobs = [{"class": c, "centre": [2 * c, 0], "spreads": [1, 1], "angle": 0} for c in (0, 1)]
    data = {"generator": "drawn", "n": 50, "seed": 0, "blobs": blobs, "priors": [1, 1]}
    chart = figure_of("neighbours-cover-hart", scene(data, KNN))["panels"][0]
    (bound, least), (many, single) = marks_of(chart, "rule"), marks_of(chart, "line")
    risk = norm.cdf(-1)
    assert_allclose([least["y"][0], bound["y"][0]], [risk, 2 * risk * (1 - risk)], atol=1e-3)
    limit = norm(1).expect(lambda x: 1 / (1 + np.exp(2 * x)), lb=-9, ub=9)  # E[2η(1 − η)]
    assert single["y"][-1] == pytest.approx(limit, abs=0.015)
    assert many["y"][-1] == pytest.approx(risk, abs=0.006)


def test_one_neighbour_doubles_the_noise_of_a_regression():
    chosen = scene(SINE, "KNeighborsRegressor", "regression")
    _, single = marks_of(figure_of("neighbours-cover-hart", chosen)["panels"][0], "line")
    assert single["y"][-1] == pytest.approx(2 * 0.2**2, rel=0.1)


@pytest.mark.parametrize(
    "axes", [["length"], ["colour", "length"], ["width", "length"], ["colour"], "pca"]
)
@pytest.mark.parametrize("target", ["kind", "weight"])
def test_every_view_draws_on_every_plane_of_a_table_with_gaps(axes, target):
    rng = np.random.default_rng(0)
    rows = [["length", "width", "colour", "kind", "weight"]] + [
        [
            round(rng.normal(i % 3), 2),
            None if i % 9 == 0 else round(rng.normal(), 2),
            ["red", "blue"][i % 2],
            "uvw"[i % 3],
            round(rng.normal(i % 3), 2),
        ]
        for i in range(45)
    ]
    for model in ["SVC", KNN] if target == "kind" else ["SVR", "KNeighborsRegressor"]:
        bench, chosen = table_scene(rows, model, target=target)
        chosen |= {"axes": axes, "focus": {"row": 0}}
        for name, view in VIEWS.items():
            if "geometric" in view.draw.__module__ and model in view.models and not view.needs:
                assert reply_of(name, chosen, bench)["refusal"] is None
