"""The arithmetic that Explain shows must come to the model's own answer."""

import math
import re
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.lab.catalogue import MODELS
from pyml.lab.fitting import Fit
from pyml.lab.planes import plane_for
from pyml.lab.preparation import Preparation
from pyml.lab.recipes import Recipe
from pyml.lab.views.explain.case import Case
from pyml.lab.views.explain.models import _EXPLAINERS, prediction, work_out
from pyml.lab.views.explain.notation import from_log, tex
from pyml.lab.views.explain.working import MOST_CLASSES, Sum
from pyml.lab.workbench import Workbench, collecting
from pyml.linear_model import LogisticRegression
from tests.lab.scenes import MOONS, SINE, WINDOW, scene, table_scene
from tests.lab.views.opening import columns_of, figure_of, marks_of

SMALL = {"n_estimators": 12, "max_iter": 12}
EVERY_MODEL = [(name, task, {}) for entry in MODELS for task, name in entry.names.items()]
CLASSIFIERS = [
    ("LogisticRegression", {"features": "polynomial", "degree": 2, "threshold": 0.2}),
    ("LogisticRegression", {"features": "spline", "class_weight": "balanced"}),
    ("BernoulliNB", {"binarize": 0.5, "threshold": 0.8}),
    ("LinearDiscriminantAnalysis", {"shrinkage": "auto"}),
    ("QuadraticDiscriminantAnalysis", {"shrinkage": 0.3, "threshold": 0.1}),
    ("KNeighborsClassifier", {"n_neighbors": 4, "threshold": 0.25}),
    ("KNeighborsClassifier", {"n_neighbors": 12, "space": "pca", "p": 1}),
    ("KNeighborsClassifier", {"space": "nca", "weights": "distance"}),
    ("KNeighborsClassifier", {"n_neighbors": "cv", "algorithm": "lsh"}),
    ("SVC", {"kernel": "linear"}),
    ("SVC", {"kernel": "poly", "probability": True}),
    ("SVC", {"probability": True, "threshold": 0.7}),
    ("SVC", {"multi_class": "ovr"}),
    ("SVC", {"multi_class": "ovr", "probability": True}),
    ("DecisionTreeClassifier", {"max_depth": 2, "class_weight": "balanced", "threshold": 0.1}),
    ("RandomForestClassifier", {"n_estimators": 2}),
    ("AdaBoostClassifier", {"max_depth": 3, "learning_rate": 0.5}),
    ("GradientBoostingClassifier", {"subsample": 0.5}),
    *(("BaggingClassifier", {"member": m, "n_estimators": 4}) for m in ("linear", "svm")),
    ("BaggingClassifier", {"member": "neighbours", "max_samples": 0.2}),
    ("VotingClassifier", {"svm": True}),
    ("VotingClassifier", {"svm": True, "voting": "soft"}),
    ("StackingClassifier", {"svm": True}),
    ("MLPClassifier", {"layers": 3, "units": 12, "activation": "relu"}),
]
REGRESSORS = [
    ("LinearRegression", {"fit_intercept": False, "solver": "gd"}),
    ("Ridge", {"features": "polynomial", "degree": 2}),
    ("Lasso", {"features": "spline", "alpha": 0.01}),
    ("KNeighborsRegressor", {"weights": "distance", "n_neighbors": 9}),
    ("SVR", {"kernel": "linear"}),
    ("SVR", {"epsilon": 100}),
    ("GradientBoostingRegressor", {"loss": "quantile"}),
    ("BaggingRegressor", {"member": "svm", "n_estimators": 4}),
    ("StackingRegressor", {"svm": True}),
    ("MLPRegressor", {"layers": 2, "activation": "logistic"}),
]
VARIANTS = [(name, "classification", params) for name, params in CLASSIFIERS] + [
    (name, "regression", params) for name, params in REGRESSORS
]


@cache
def table(classes):
    """Numbers, a category and a text, all with gaps."""
    rng = np.random.default_rng(0)
    rows = [["size {0}", "age_%", "colour", "note", "target"]]
    for i in range(48):
        size, colour = round(rng.normal(50, 10), 1), rng.choice(["red", "green", "blue"])
        note = " ".join(rng.choice(["win", "cash", "see", "you", "at", "noon", "free", "tea"], 6))
        value = size + 8 * (colour == "red") + 5 * ("win" in note) + rng.normal(0, 3)
        cells = [size, int(rng.integers(18, 80)), colour, note]
        if i % 12 < 4:
            cells[i % 12] = None
        label = ["low", "mid", "high"][min(int(value > 52) + int(value > 60), classes - 1)]
        rows.append([*cells, label if classes else round(value, 2)])
    return rows


def situations(name, task):
    rng = np.random.default_rng(1)
    codes = np.arange(60) % 5
    counts = rng.poisson(2 + np.column_stack([codes, codes % 2 * 3])).tolist()
    if task == "classification":
        yield Workbench(), scene(MOONS, name)
        yield Workbench(), scene({"X": counts, "y": codes.tolist()}, name)
    else:
        yield Workbench(), scene(SINE, name, task)
    for classes in (2, 3) if task == "classification" else (0,):
        yield table_scene(table(classes), name, target="target")
    if name in ("CategoricalNB", "GaussianNB"):
        bench, chosen = table_scene(table(2), name, target="target")
        chosen["data"]["features"] = ["age_%", "colour" if name == "CategoricalNB" else "size {0}"]
        yield bench, chosen


def check_table(part):
    """The lines shown, with the one for the rest, come to the last line and to the total."""
    shown = part.table(4)
    if not isinstance(part, Sum):
        return
    assert len(shown.columns[0].values) <= 7
    for column in shown.columns[-min(len(part.outputs), MOST_CLASSES) :]:
        *terms, total = [as_log(v) if part.logs else v for v in column.values]
        written_out = part.logs and any(isinstance(v, str) for v in column.values)
        tolerance = 0.03 if written_out else 1e-9 * (1 + np.abs(terms).sum())
        assert sum(terms) == pytest.approx(total, abs=tolerance)
        assert total == pytest.approx(part.total[part.outputs.index(column.name)], abs=tolerance)


def as_log(value):
    if not isinstance(value, str):
        return math.log(value)
    digits, power = value.replace("−", "-").split("e")
    return math.log(float(digits)) + int(power) * math.log(10)


def stem(name):
    return name.removesuffix("Classifier").removesuffix("Regressor")


def test_every_explainer_belongs_to_a_model():
    assert set(_EXPLAINERS) - {stem(name) for name, _, _ in EVERY_MODEL} == {"OneVsRest"}


def check_row(fit, plane, row, has_explainer=True):
    case = Case(fit, row, plane, WINDOW)
    working, predicted = work_out(case), fit.model.predict(row)[0]
    if not has_explainer:  # a new model may do without
        assert prediction(working, case) == predicted
        return
    assert working.lines, "only the generic explanation has no formula"
    if not fit.data.classify:
        assert prediction(working, case) == pytest.approx(predicted, rel=1e-8, abs=1e-9)
        assert working.lines[-1].endswith(tex(working.result[0]))
    else:
        assert prediction(working, case) == predicted
        assert (working.meaning == "Probability") == hasattr(fit.model, "predict_proba")
        if working.meaning == "Probability":
            assert_allclose(working.result, fit.model.predict_proba(row)[0], atol=1e-7)
        elif working.meaning == "Score":
            scores = np.ravel(fit.model.decision_function(row))
            assert_allclose(working.result[-len(scores) :], scores, atol=1e-7)
    for line in working.lines:
        assert line.count("{") == line.count("}")
        assert not re.search(r"\b(nan|inf)\b", line)
    for part in working.parts[working.main], working.parts[-1]:
        check_table(part)


def check_model(name, task, params, places):
    entry = next(entry for entry in MODELS if name in entry.names.values())
    known = entry.estimator(task)(**entry.defaults).get_params()
    small = {key: value for key, value in SMALL.items() if key in known and name[:2] != "SV"}
    checked = 0
    for bench, chosen in situations(name, task):
        chosen["model"]["params"] = small | params
        data = bench.dataset(chosen)
        if entry.needs not in (None, *data.traits()):
            continue
        fit, plane, rng = bench.fit(chosen), plane_for(chosen, data), np.random.default_rng(2)
        # Cells from different rows make places where no point is.
        mixed = np.column_stack([rng.choice(column, places) for column in data.X.T])
        if not data.is_table and not entry.needs:
            mixed *= rng.uniform(-1, 4, mixed.shape)
        with collecting():
            for row in np.vstack([data.X[:places], mixed]):
                check_row(fit, plane, row[None], stem(name) in _EXPLAINERS)
        checked += 1
    assert checked


@pytest.mark.parametrize(("name", "task", "params"), EVERY_MODEL + VARIANTS, ids=str)
def test_the_working_comes_to_the_models_answer(name, task, params):
    check_model(name, task, params, places=3)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "task", "params"), EVERY_MODEL + VARIANTS, ids=str)
def test_the_working_comes_to_the_models_answer_in_many_places(name, task, params):
    check_model(name, task, params, places=24)


def drawn(X, y, name, at, task="classification", **params):
    chosen = scene({"X": X, "y": y}, name, task, share=0, **params)
    return figure_of("explain", chosen | {"focus": dict(zip("xy", at, strict=False))})


def test_a_line_is_worked_out_with_its_own_numbers():
    figure = drawn([[0], [1], [2]], [1, 3, 5], "LinearRegression", [1.5], "regression")
    columns = columns_of(figure["panels"][0])
    assert columns["w × x"] == pytest.approx([1, 3, 4])
    assert columns["Weight w"][1] == pytest.approx(2)
    assert figure["panels"][1]["lines"][-1] == r"\hat y = 1 + 3 = 4"
    assert "= 1.5, the model predicts 4." in figure["sentence"]


def test_prior_times_likelihood_is_the_textbooks():
    X, y = [[-1], [1], [1], [3], [1], [3]], ["a", "a", "b", "b", "b", "b"]
    columns = columns_of(drawn(X, y, "QuadraticDiscriminantAnalysis", [0])["panels"][0])
    peak = 1 / math.sqrt(2 * math.pi)
    assert columns["a"] == pytest.approx([1 / 3, peak, 1, peak / 3])
    assert columns["b"] == pytest.approx([2 / 3, peak, math.exp(-2), 2 / 3 * peak * math.exp(-2)])


def test_the_neighbours_are_listed_and_ringed_and_a_tie_is_named():
    X, y = [[0, 0], [0, 2], [5, 5]], ["b", "a", "a"]
    figure = drawn(X, y, "KNeighborsClassifier", [0, 0.5], n_neighbors=2)
    assert columns_of(figure["panels"][0])["Distance"][:2] == [0.5, 1.5]
    assert marks_of(figure["overlay"], "points")[0]["y"].tolist() == [0, 2]
    assert "predicts “a”, since a tie goes to the first class" in figure["sentence"]


def test_the_leafs_box_holds_the_places_that_reach_the_leaf():
    bench, chosen = Workbench(), scene(MOONS, "DecisionTreeClassifier", max_depth=4)
    rng = np.random.default_rng(0)
    places = rng.uniform([-2, -2], [3, 2], (500, 2))
    leaves = bench.fit(chosen).core.apply(places)
    for (x, y), leaf in zip(places[:10], leaves, strict=False):
        figure = figure_of("explain", chosen | {"focus": {"x": x, "y": y}}, bench)
        (box,) = marks_of(figure["overlay"], "rects")
        low, high = np.hstack([box["x1"], box["y1"]]), np.hstack([box["x2"], box["y2"]])
        assert (((places > low) & (places <= high)).all(axis=1) == (leaves == leaf)).all()


def test_a_scaled_row_is_shown_in_the_files_names_and_units():
    bench, chosen = table_scene(table(2), "LogisticRegression", target="target")
    figure = figure_of("explain", chosen | {"focus": {"row": 1}}, bench, terms=50)
    columns = columns_of(figure["panels"][0])
    values = dict(zip(columns["Term"], columns["Value"], strict=True))
    assert values["size {0}"] == table(2)[2][0]
    assert values["age_%"] == "missing"
    assert figure["sentence"].startswith("For row 2,")
    assert "filled with the mean" in figure["note"]


def test_a_subclass_gets_the_plain_explanation_of_its_own_answer():
    class Contrary(LogisticRegression):
        def _raw(self, X):
            return -super()._raw(X)

    chosen = scene()
    data = Workbench().dataset(chosen)
    model = Contrary().fit(*data.training)
    fit = Fit(data, Recipe(Preparation(None, [], [], None), model))
    case = Case(fit, data.X[:1], plane_for(chosen, data), WINDOW)
    working = work_out(case)
    assert prediction(working, case) == model.predict(case.row)[0]
    assert_allclose(working.result, model.predict_proba(case.row)[0])
    assert working.parts[0].table(4).columns[1].values == data.X[0].tolist()


def test_a_product_too_small_for_a_float_keeps_its_digits():
    assert tex(from_log(math.log(2.5) - 1000 * math.log(10))) == r"2.5\cdot 10^{-1000}"


def test_on_one_axis_the_place_is_a_line_across_the_classes():
    figure = drawn([[0], [1], [4]], ["a", "a", "b"], "KNeighborsClassifier", [2], n_neighbors=1)
    (rule,) = figure["overlay"]["marks"]
    assert (rule["kind"], rule["x"].tolist()) == ("rule", [2])


def test_with_many_classes_a_chart_takes_the_place_of_their_table():
    bench, chosen = table_scene(table(3), "MLPClassifier", target="target", max_iter=5)
    last = [figure_of("explain", chosen, bench, chart=on)["panels"][-1] for on in (False, True)]
    assert [panel["kind"] for panel in last] == ["table", "chart"]


def test_before_any_click_a_table_explains_a_training_row_and_an_example_a_place():
    bench, chosen = table_scene("penguins", "DecisionTreeClassifier")
    first = np.flatnonzero(bench.dataset(chosen).train)[0]
    assert figure_of("explain", chosen, bench)["sentence"].startswith(f"For row {first + 1}, ")
    assert figure_of("explain", scene())["sentence"].startswith("At x1 = ")
