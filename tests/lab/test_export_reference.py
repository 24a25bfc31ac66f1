"""Exported scripts and notebooks are run, and their scores held against the page's."""

import csv
import io
import json
import re
import warnings
from importlib.util import find_spec

import numpy as np
import pytest

from pyml.lab import fitting
from pyml.lab.catalogue import MODELS
from pyml.lab.export import loading, rows, script
from pyml.lab.recipes import entry_of
from pyml.lab.workbench import Workbench, collecting
from tests.lab.scenes import MOONS, SINE, scene, table_scene

ODD = ['say "hi"', "back\\slash", "=1+1", '"""', "'''", "it's", "-x", "@a", "'quoted"]
WORDS = ["red", "green", "blue", "small", "large", "cheap", "dear", "old", "new"]


def mixed_rows(task, count=120):
    rng = np.random.default_rng(0)
    table = [["size", "=town", "sold", 'note """', "back\\slash", "result"]]
    for row in range(count):
        size, town, day, other = rng.normal(), rng.integers(4), rng.integers(2000), rng.normal()
        value = 2 * size + town + day / 1000 + rng.normal(0, 0.5)
        table.append(
            [
                None if row % 11 == 3 else round(size + 9, 5),
                None if row % 13 == 5 else ["Zug", "aarau", "=Bern", "it's"][town],
                None if row % 17 == 2 else np.datetime64("2015-01-01") + day,
                None if row % 19 == 1 else " ".join(rng.choice(WORDS, 7)),
                round(other + 9, 6),
                round(value, 4) if task == "regression" else ["-low", "high\\"][int(value > 2.5)],
            ]
        )
    table[8][-1] = None
    return table


def example(task, name, **params):
    return Workbench(), scene(MOONS if task == "classification" else SINE, name, task, **params)


def drawing(task, name, **params):
    """With no test rows, so it is cross-validated."""
    rng = np.random.default_rng(1)
    X = rng.uniform(0, 10, (60, 2 if task == "classification" else 1))
    if name == "CategoricalNB":
        X = X.round()
    value = X.sum(axis=1) + rng.normal(size=60)
    labels = np.array(["line\nbreak", '"""', "=b\\"])[np.digitize(value, [8, 12])]
    y = labels if task == "classification" else value
    return Workbench(), scene({"X": X.tolist(), "y": y.tolist()}, name, task, share=0, **params)


def table(task, name, count=120, **params):
    bench, chosen = table_scene(mixed_rows(task, count), name, target="result", **params)
    chosen["data"]["features"] = mixed_rows(task, 9)[0][:-1]
    assert [each.kind for each in bench.dataset(chosen).fields] == [
        *("number", "category", "date", "text", "number")
    ]
    return bench, chosen


def page_score(bench, chosen):
    data = bench.dataset(chosen)
    with collecting():
        if data.test.any():
            return fitting.evaluate(bench.fit(chosen))["scores"]["test"]
        return fitting.cross_validate(chosen, data)["score"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(bench, chosen, library, notebook=False):
        monkeypatch.chdir(tmp_path)
        files = script.files(bench, chosen, library, notebook)
        for name, text in files.items():
            (tmp_path / name).write_bytes(text.encode())
        if notebook:
            cells = json.loads(files["model.ipynb"])["cells"]
            pieces = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        else:
            pieces = [files["model.py"]]
        names = {"files": files}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for piece in pieces:
                exec(piece, names)
        return names

    return run


def check(run, bench, chosen, notebook=False):
    expected = page_score(bench, chosen)
    assert run(bench, chosen, "pyml", notebook)["score"] == pytest.approx(expected, abs=1e-6)
    if not find_spec(f"sklearn.{entry_of(chosen).module}"):
        with pytest.raises(ValueError, match="scikit-learn has no"):
            script.preview(bench, chosen, "sklearn")
        return
    theirs = run(bench, chosen, "sklearn", not notebook)
    preview = script.preview(bench, chosen, "sklearn")
    assert not re.search(r"^(from|import) pyml", preview["code"], re.MULTILINE)
    assert ("not equal" in preview["promise"]) != preview["exact"]
    assert theirs["score"] == pytest.approx(expected, abs=5e-4 if preview["exact"] else 0.2)


def every_case():
    models = [(task, name) for entry in MODELS for task, name in entry.names.items()]
    refused = {"GaussianNB": [table], "MultinomialNB": [example], "CategoricalNB": [example, table]}
    for place, (task, name) in enumerate(models):
        for turn, source in enumerate([example, drawing, table]):
            if source not in refused.get(name, []):
                marks = [] if (place + turn) % 4 == 0 else [pytest.mark.slow]
                yield pytest.param(source, task, name, marks=marks)


@pytest.mark.parametrize(("source", "task", "name"), list(every_case()))
def test_the_program_repeats_the_score(run, source, task, name):
    check(run, *source(task, name), notebook=len(name) % 2 == 0)


@pytest.mark.parametrize(
    ("source", "name", "params"),
    [
        (example, "LogisticRegression", {"features": "polynomial", "threshold": 0.3}),
        (example, "LogisticRegression", {"solver": "sgd", "C": "inf"}),
        (table, "LogisticRegression", {"l1_ratio": 0.5, "class_weight": "balanced"}),
        (example, "LinearRegression", {"features": "polynomial", "degree": 12}),
        (example, "Ridge", {"features": "spline"}),
        (drawing, "SVC", {"multi_class": "ovr", "kernel": "poly", "degree": 2}),
        (example, "SVC", {"probability": True}),
        (example, "KNeighborsClassifier", {"n_neighbors": "cv", "space": "pca"}),
        (example, "KNeighborsClassifier", {"algorithm": "lsh", "space": "nca"}),
        (table, "DecisionTreeClassifier", {"ccp_alpha": "cv"}),
        (example, "GaussianNB", {"var_smoothing": 0.5}),
        (example, "QuadraticDiscriminantAnalysis", {"shrinkage": 0.3}),
        (example, "GradientBoostingClassifier", {"class_weight": "balanced", "n_estimators": 5}),
        (example, "HistGradientBoostingRegressor", {"min_gain_to_split": 0.1, "max_iter": 20}),
        (example, "VotingClassifier", {"voting": "soft", "svm": True}),
    ],
)
def test_settings_carry_over(run, source, name, params):
    task = next(task for entry in MODELS for task, known in entry.names.items() if known == name)
    check(run, *source(task, name, **params))


@pytest.mark.parametrize(
    "name", ["LogisticRegression", "SVC", "GaussianNB", "KNeighborsClassifier", "BernoulliNB"]
)
def test_a_deterministic_model_promises_an_equal_score(name):
    assert script.preview(*example("classification", name), "sklearn")["exact"]


@pytest.mark.parametrize("library", ["pyml", "sklearn"])
@pytest.mark.parametrize("inline", [True, False])
def test_odd_names_and_labels_are_read_back_exactly(run, monkeypatch, library, inline):
    monkeypatch.setattr(loading, "MOST_INLINE_CELLS", 10**6 * inline)
    bench, chosen = table("classification", "LogisticRegression")
    chosen["data"]["edits"] = [[row, "=town", label] for row, label in enumerate(ODD)]
    names, data = run(bench, chosen, library), bench.dataset(chosen)
    assert list(names["X_train"].columns) == data.features
    assert list(names["y_test"]) == data.testing[1].tolist()
    held = names["X_train"].iloc[:, [0, 1, 2, 4]].to_numpy()
    np.testing.assert_array_equal(held, data.training[0][:, [0, 1, 2, 4]])
    assert names["score"] == page_score(bench, chosen)
    if not inline:
        cells = [
            cell for row in csv.reader(io.StringIO(names["files"]["data.csv"])) for cell in row
        ]
        assert "'=1+1" in cells
        assert not [cell for cell in cells if cell.startswith(("=", "@", "-", "+"))]


@pytest.mark.parametrize("count", [80, 6000])
def test_an_edited_example_travels_without_pandas(run, count):
    edits = {"n": count, "removed": [0, -1], "X": [[0, 0], [1, 1]], "y": ["B", ODD[3]], "test": [0]}
    bench, chosen = Workbench(), scene(MOONS | edits)
    names, data = run(bench, chosen, "pyml"), bench.dataset(chosen)
    assert "pd" not in names
    assert ("data.csv" in names["files"]) == (count > 80)
    np.testing.assert_array_equal(names["X_train"], data.training[0])
    np.testing.assert_array_equal(names["y_test"], data.testing[1])


def test_a_drawn_distributions_points_travel_in_the_script(run):
    blobs = [{"class": c, "centre": [2 * c, 0], "spreads": [1, 1], "angle": 0} for c in (0, 1)]
    drawn = {"generator": "drawn", "blobs": blobs, "priors": [1, 1], "n": 40, "seed": 0}
    bench, chosen = Workbench(), scene(drawn)
    assert run(bench, chosen, "pyml")["score"] == page_score(bench, chosen)


@pytest.mark.parametrize("source", ["diabetes", "penguins"])
@pytest.mark.parametrize("share", [0, 0.25])
def test_scaled_values_that_lie_on_a_cut_fall_as_on_the_page(run, source, share):
    name = "BaggingRegressor" if source == "diabetes" else "BaggingClassifier"
    bench, chosen = table_scene(source, name, share)
    assert run(bench, chosen, "pyml")["score"] == page_score(bench, chosen)


def test_a_tiny_drawing_keeps_its_folds_in_scikit_learn(run):
    points = {"X": [[1, 4], [2, 6], [6, 5], [9, 4], [8, 6], [4, 5]], "y": [True] * 3 + [False] * 3}
    check(run, Workbench(), scene(points, "LogisticRegression", share=0))


def test_the_columns_hold_edits_and_the_split():
    bench, chosen = table("classification", "LogisticRegression")
    chosen["data"] |= {"edits": [[0, "size", 1.5], [120, "size", 7]], "removed": [1]}
    found = rows.columns(bench, chosen)
    columns = dict(zip(found["names"], found["columns"], strict=True))
    assert (columns["size"][0], columns["size"][-1], len(columns["size"])) == (1.5, 7, 120)
    assert columns["sold"][0] == str(mixed_rows("classification")[1][2])
    assert columns["split"].count("") == 2
    assert columns["split"].count("test") == bench.dataset(chosen).test.sum()


def test_a_tree_on_one_column_of_words_is_not_promised_the_same_score():
    bench, chosen = table("regression", "DecisionTreeRegressor")
    chosen["data"] |= {"features": ['note """'], "removed": list(range(1, 120, 19))}
    assert "equally good splits" in script.preview(bench, chosen, "sklearn")["promise"]


def test_folds_that_scikit_learn_would_refuse_are_explained():
    points = {"X": [[x, x % 3] for x in range(9)], "y": list("aaaaaaaab")}
    with pytest.raises(ValueError, match="A class has one row"):
        script.preview(Workbench(), scene(points, "LogisticRegression", share=0), "sklearn")
