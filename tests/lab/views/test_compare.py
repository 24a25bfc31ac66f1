"""Compare and Tune, against the library's own cross-validation."""

from dataclasses import replace

import numpy as np
import pytest

from pyml.compose import ColumnTransformer
from pyml.lab.catalogue import MODELS
from pyml.lab.fitting import folds_for
from pyml.lab.recipes import recipe_for
from pyml.lab.views import Context, compare, tune
from pyml.lab.views.compare_trials import Trial, Trials, choose_measure
from pyml.lab.views.tune_ranges import search_for
from pyml.lab.workbench import Workbench, collecting
from pyml.model_selection import GridSearchCV, cross_val_score
from tests.lab.scenes import MOONS, SINE, WINDOW, scene, table_scene

QUICK = [entry for entry in MODELS if entry.module not in ("ensemble", "neural_network")]


@pytest.fixture(autouse=True)
def quick_models(monkeypatch):
    monkeypatch.setattr(compare, "MODELS", QUICK)


def figures(view, chosen, bench=None, **options):
    with collecting():
        return list(view(Context(bench or Workbench(), chosen, WINDOW), **options))


def columns(figure):
    return {column.name: column.values for column in figure.panels[-1].columns}


@pytest.mark.parametrize(
    ("table", "name", "measure", "scoring"),
    [
        ("penguins", "GaussianNB", "accuracy", "accuracy"),
        ("penguins", "KNeighborsClassifier", "balanced", "balanced_accuracy"),
        ("penguins", "DecisionTreeClassifier", "auc", "roc_auc_ovr"),
        ("breast_cancer", "SVC", "auc", "roc_auc"),
        ("penguins", "LogisticRegression", "log_loss", "neg_log_loss"),
        ("diabetes", "Ridge", "r2", "r2"),
        ("diabetes", "Lasso", "rmse", "neg_root_mean_squared_error"),
        ("diabetes", "Ridge", "mae", "neg_mean_absolute_error"),
    ],
)
def test_a_trial_equals_cross_validating_the_whole_pipeline(table, name, measure, scoring):
    bench, chosen = table_scene(table, name)
    data = bench.dataset(chosen)
    trials = Trials(data)
    trial, (kind, _) = trials.trial(chosen), choose_measure(data, measure)
    with collecting():
        list(trials.run([trial]))
        model = recipe_for(chosen, data).model
        scores = cross_val_score(model, *data.training, cv=folds_for(data), scoring=scoring)
    assert trial.summary(kind) == pytest.approx((kind.sign * scores.mean(), scores.std()))


def test_the_ranking_fills_in_and_marks_the_current_model_and_the_baseline():
    seen = figures(compare.models, scene(name="SVC", C=0.01), measure="log_loss")
    assert seen[0].progress == 0
    assert seen[-1].progress is None
    table = columns(seen[-1])
    notes = dict(zip(table["Model"], table["Note"], strict=True))
    assert notes["Support vector machine (current)"] == "It gives no probabilities."
    assert "Baseline (one guess)" in notes
    assert seen[-1].panels[0].strong == [table["Model"].index("Support vector machine (current)")]
    unscored = table["Note"].count("It gives no probabilities.")
    assert (np.diff(table["Log loss"][:-unscored]) >= 0).all()
    assert not any("Multinomial" in title for title in notes)


def test_a_failure_is_shown_as_its_sentence():
    table = columns(figures(compare.models, scene(name="SVC", C=-1))[-1])
    assert table["Note"][-1].startswith("C is -1")


def test_slow_models_are_listed_until_they_are_included(monkeypatch):
    monkeypatch.setattr(compare, "MODELS", [replace(entry, quick_rows=10) for entry in QUICK])
    figure = figures(compare.models, scene())[-1]
    assert np.isfinite(columns(figure)["Accuracy"]).sum() == 2
    assert all(note.startswith("Skipped") for note in columns(figure)["Note"][2:])
    assert figure.controls[-1].name == "slow"
    included = columns(figures(compare.models, scene(), slow=True)[-1])
    assert np.isfinite(included["Accuracy"]).sum() == len(columns(figure)["Model"])


def test_models_that_share_a_diet_share_each_folds_columns(monkeypatch):
    fitted, original = [], ColumnTransformer.fit_transform

    def counting(self, X, y=None):
        fitted.append(repr(self))
        return original(self, X, y)

    monkeypatch.setattr(ColumnTransformer, "fit_transform", counting)
    bench, chosen = table_scene("penguins")
    models = columns(figures(compare.models, chosen, bench)[-1])["Model"]
    assert len(fitted) == 5 * len(set(fitted)) < 5 * len(models)


@pytest.mark.parametrize("view", [compare.models, tune.tune])
@pytest.mark.parametrize(("table", "name"), [("penguins", "SVC"), ("diabetes", "Lasso")])
def test_spoiling_the_test_rows_changes_nothing(view, table, name):
    bench, chosen = table_scene(table, name)
    data = bench.dataset(chosen)
    spoiled = [data.features[column] for column in data.columns("number")]
    wrong = data.y[data.train][0].item() if data.classify else 1e9
    edits = [
        [row, column, value]
        for row in np.flatnonzero(data.test).tolist()
        for column, value in [*((each, -1e6) for each in spoiled), (data.target, wrong)]
    ]
    other = chosen | {"data": chosen["data"] | {"edits": edits}}
    before, after = (columns(figures(view, each, bench)[-1]) for each in (chosen, other))
    assert (bench.dataset(other).testing[1] == wrong).all()
    for column in before.keys() - {"Time"}:
        np.testing.assert_array_equal(before[column], after[column])


def test_each_thumbnail_is_its_own_models():
    items = figures(compare.boundaries, scene())[-1].panels[0].items
    classes = {item.caption: len(np.unique(item.surface["codes"])) for item in items}
    assert classes.pop("Baseline (one guess)") == 1
    assert set(classes.values()) == {2}


def test_tune_finds_what_a_grid_search_finds_and_is_then_content():
    bench, chosen = Workbench(), scene(name="SVC", C=0.01)
    data = bench.dataset(chosen)
    grid = search_for(chosen, data).grid
    search = GridSearchCV(recipe_for(chosen, data).model, grid, cv=folds_for(data))
    figure = figures(tune.tune, chosen, bench)[-1]
    assert figure.actions[0].params == search.fit(*data.training).best_params_
    assert columns(figure)["Accuracy"][0] == pytest.approx(search.best_score_)
    assert not figures(tune.tune, scene(name="SVC", **search.best_params_), bench)[-1].actions


@pytest.mark.parametrize(("name", "setting"), [("Lasso", "alpha"), ("SVR", "C")])
def test_ranges_follow_the_unit_of_y(name, setting):
    def values(unit):
        points = {"X": [[x] for x in range(12)], "y": [unit * x * x for x in range(12)]}
        chosen = scene(points, name, "regression")
        return np.array(search_for(chosen, Workbench().dataset(chosen)).grid[setting])

    np.testing.assert_allclose(values(1000), 1000 * values(1))


@pytest.mark.parametrize(
    ("task", "name"),
    [
        pytest.param(task, name, marks=[] if entry in QUICK else [pytest.mark.slow])
        for entry in MODELS
        for task, name in entry.names.items()
        if entry.needs in (None, "only numbers") and not name.startswith(("Vo", "St"))
        if any(s.control == "slider" for part in (entry, *entry.extensions) for s in part.settings)
    ],
)
def test_every_setting_of_a_search_can_be_fitted(task, name):
    data = (MOONS if task == "classification" else SINE) | {"n": 20}
    assert "Note" not in columns(figures(tune.tune, scene(data, name, task))[-1])


def test_tune_marks_the_starting_setting_as_the_one_in_use():
    figure = figures(tune.tune, scene(name="LogisticRegression"))[-1]
    (row,) = figure.panels[-1].strong
    assert columns(figure)["Freedom"][row] == "1"
    assert figure.panels[-1].actions[row] is None


def test_tune_offers_no_gain_too_small_to_show():
    data = Workbench().dataset(scene())
    best, current = (Trial(scene(), [{"accuracy": x}], done=True) for x in (0.8041, 0.8039))
    sentence, gains = tune._verdict(best, current, choose_measure(data, "accuracy")[0])
    assert sentence == "No setting that was tried beats the current one's 80.4%."
    assert not gains


def test_a_model_that_runs_out_of_memory_leaves_the_others_their_scores(monkeypatch):
    def fit(*_):
        raise MemoryError

    monkeypatch.setattr("pyml.svm.SVC.fit", fit)
    table = columns(figures(compare.models, scene())[-1])
    assert list(table["Note"]).count("It ran out of memory.") == 1
    assert np.isfinite(table["Accuracy"]).sum() > 5
