"""The views of ensembles, against scikit-learn and plain arithmetic."""

import numpy as np
from numpy.testing import assert_allclose
from sklearn import ensemble, linear_model, metrics, model_selection, neighbors

from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, SINE, scene
from tests.lab.views.opening import columns_of, figure_of, marks_of


def opened(view, chosen, **options):
    bench = Workbench()
    return figure_of(view, chosen, bench, **options), bench.fit(chosen)


def lines_of(chart):
    return {line["name"]: line["y"] for line in marks_of(chart, "line")}


def test_a_members_halos_count_its_draws():
    figure, fit = opened("member", scene(MOONS, "RandomForestClassifier"), step=3)
    rows, counts = np.unique(fit.core.estimators_samples_[3], return_counts=True)
    (halos,) = marks_of(figure["overlay"], "points")
    assert_allclose(halos["x"], fit.data.training[0][rows, 0])
    assert_allclose((halos["size"] / halos["size"].min()) ** 2, counts)


def test_the_out_of_bag_curve_ends_at_the_forests_own_score():
    figure, fit = opened("out-of-bag", scene(MOONS, "RandomForestClassifier", oob_score=True))
    lines = lines_of(figure["panels"][0])
    assert_allclose(lines["Out of bag"][-1], 1 - fit.core.oob_score_)
    assert_allclose(1 - lines["Test"], [*fit.core.staged_score(*fit.data.testing)])


def test_members_that_see_the_same_rows_and_columns_are_fully_correlated():
    same = scene(SINE, "RandomForestRegressor", "regression", bootstrap=False, n_estimators=5)
    assert "ρ = 1.00" in figure_of("member-correlation", same)["sentence"]


def test_importances_are_scikit_learns():
    figure, fit = opened("tree-importances", scene(MOONS, "AdaBoostClassifier", n_estimators=5))
    theirs = ensemble.AdaBoostClassifier(n_estimators=5).fit(*fit.data.training)
    (bars,) = marks_of(figure["panels"][0], "bars")
    assert_allclose(bars["value"], np.sort(theirs.feature_importances_)[::-1])


def test_adaboost_gives_half_the_weight_to_the_last_trees_mistakes():
    chosen = scene(MOONS, "AdaBoostClassifier", n_estimators=5)
    figure, fit = opened("adaboost-rounds", chosen, step=1)
    X, y = fit.data.training
    theirs = ensemble.AdaBoostClassifier(n_estimators=5).fit(X, y)
    areas = marks_of(figure["overlay"], "points")[0]["size"] ** 2
    assert_allclose(areas[theirs.estimators_[0].predict(X) != y].sum(), areas.sum() / 2)
    lines = lines_of(figure_of("adaboost-bound", chosen)["panels"][0])
    errors = theirs.estimator_errors_
    assert_allclose(lines["Bound"], np.cumprod(2 * np.sqrt(errors * (1 - errors))))
    assert_allclose(1 - lines["Training"], [*theirs.staged_score(X, y)])


def test_residuals_and_losses_are_scikit_learns():
    chosen = scene(SINE, "GradientBoostingRegressor", "regression", n_estimators=10)
    figure, fit = opened("pseudo-residuals", chosen, step=4)
    (X, y), (X_test, y_test) = fit.data.training, fit.data.testing
    theirs = ensemble.GradientBoostingRegressor(n_estimators=10).fit(X, y)
    before = [*theirs.staged_predict(X)][3]
    assert_allclose(marks_of(figure["panels"][0], "points")[0]["y"], y - before, atol=1e-9)
    assert_allclose(figure["overlay"]["marks"][-1]["y1"], before, atol=1e-9)
    losses = [metrics.mean_squared_error(y_test, p) / 2 for p in theirs.staged_predict(X_test)]
    assert_allclose(lines_of(figure_of("boosting-loss", chosen)["panels"][0])["Test"][1:], losses)


def test_a_band_holds_about_the_share_that_it_aims_at():
    for name in ("GradientBoostingRegressor", "HistGradientBoostingRegressor"):
        figure = figure_of(
            "quantile-bands", scene(SINE | {"n": 600}, name, "regression"), cover=0.6
        )
        assert_allclose(columns_of(figure["panels"][1])["Training"], [0.2, 0.6, 0.2], atol=0.04)
        (band,) = marks_of(figure["overlay"], "band")
        assert np.median(band["high"] - band["low"]) > 0.1


def test_the_stacks_weights_are_scikit_learns_with_and_without_folds():
    chosen = scene(SINE, "StackingRegressor", "regression", tree=False)
    figure, fit = opened("leaky-stacking", chosen)
    X, y = fit.data.training
    models = linear_model.LinearRegression(), neighbors.KNeighborsRegressor()
    held = [model_selection.cross_val_predict(model, X, y, cv=fit.core.cv or 5) for model in models]
    seen = [model.fit(X, y).predict(X) for model in models]
    expected = [linear_model.Ridge(y.var()).fit(np.transpose(a), y).coef_ for a in (held, seen)]
    assert_allclose([bars["value"] for bars in marks_of(figure["panels"][1], "bars")], expected)
    (bars,) = marks_of(figure_of("meta-weights", chosen)["panels"][0], "bars")
    assert_allclose(bars["value"], expected[0])
    scores = columns_of(figure_of("base-models", chosen)["panels"][1])["Test"]
    assert_allclose(scores[:2], [model.score(*fit.data.testing) for model in models])


def test_a_stack_trusts_the_right_members_on_points_drawn_from_left_to_right():
    x = np.linspace(0, 12, 100)
    drawn = {"X": x[:, None].tolist(), "y": np.sin(x).tolist()}
    figure, fit = opened("meta-weights", scene(drawn, "StackingRegressor", "regression"))
    tree, line, neighbours = marks_of(figure["panels"][0], "bars")[0]["value"]
    assert_allclose([tree + neighbours, line], [1, 0], atol=0.1)
    assert fit.model.score(*fit.data.testing) > 0.9


def test_a_boosted_step_has_the_colours_of_the_classes_that_it_favours():
    def heat(chosen, **options):
        panel = figure_of("pseudo-residuals", chosen, **options)["panels"][0]
        return marks_of(panel, "heat")[0]

    X = [[-1, 0], [0.5, 0], [2, 0]] * 4
    two = heat(scene({"X": X, "y": list("aab") * 4}, "GradientBoostingClassifier", share=0))
    assert two["sides"] == ("a", "b")
    assert two["values"][0, 0] < 0 < two["values"][0, -1]
    three = scene({"X": X, "y": list("abc") * 4}, "GradientBoostingClassifier", share=0)
    assert heat(three, label="c")["sides"] == (None, "c")
