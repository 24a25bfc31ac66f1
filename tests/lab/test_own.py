import sys
from types import SimpleNamespace

import numpy as np
import pytest

from pyml.lab import recipes, stage
from pyml.lab.own import running, script
from pyml.lab.views.context import Context
from pyml.lab.views.registry import all_views
from pyml.lab.workbench import Workbench, collecting
from tests.lab.scenes import SINE, WINDOW, Lab, scene, table_scene

NEAREST = """
class Nearest:
    def fit(self, X, y):
        self.X, self.y = X, y
    def predict(self, X):
        return list(self.y[((X[:, None] - self.X) ** 2).sum(axis=2).argmin(axis=1)])
"""
BACKWARDS = """
from pyml.naive_bayes import GaussianNB
class Backwards:
    def fit(self, X, y):
        self.inner = GaussianNB().fit(X, y)
        self.classes_ = self.inner.classes_[::-1]
    def predict(self, X):
        return self.inner.predict(X)
    def predict_proba(self, X):
        return self.inner.predict_proba(X)[:, ::-1]
stage(Backwards())
"""
MESSAGES = [
    ["words", "size", "colour", "kind"],
    *(
        [f"{words} now {i}", i % 7 or None, "rgb"[i % 3], kind]
        for i, (words, kind) in enumerate([("win big cash", "spam"), ("see you soon", "ham")] * 30)
    ),
]


@pytest.fixture(autouse=True)
def printed(monkeypatch):
    """What a student's worker sends to the page. All that running code changes is put back."""
    shown = []
    monkeypatch.setitem(sys.modules, "pyml_page", SimpleNamespace(show=shown.append))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(recipes, "_ENTRIES", dict(recipes._ENTRIES))
    return shown


def own(given):
    name = "OwnClassifier" if given["task"] == "classification" else "OwnRegressor"
    return given | {"model": {"name": name, "params": {}}}


def staging(code, given, bench=None):
    lab = Lab(bench)
    assert running.run(lab.bench, given, code)["staged"]
    return lab, lab.fit(own(given))


@pytest.mark.parametrize(
    ("source", "name"),
    [
        (None, "SVC"),
        ("iris", "KNeighborsClassifier"),
        (MESSAGES, "LogisticRegression"),
        (MESSAGES, "MixedNB"),
        (MESSAGES, "DecisionTreeClassifier"),
    ],
)
def test_the_script_repeats_the_score_and_stages_the_same_picture(source, name, printed):
    bench, given = table_scene(source, name) if source else (Workbench(), scene(name=name))
    built_in = stage.fit(bench, given, WINDOW)
    code = script.write(bench, given).replace("# stage", "stage")
    _, staged = staging(code, given, bench)
    assert f"Test accuracy: {built_in['scores']['test']:.3f}" in "".join(printed)
    assert staged["scores"] == built_in["scores"]
    assert (staged["surface"]["codes"] == built_in["surface"]["codes"]).all()


@pytest.mark.parametrize(
    "given",
    [
        scene(name="KNeighborsClassifier", n_neighbors=1),
        scene(SINE, "KNeighborsRegressor", "regression", n_neighbors=1),
    ],
)
def test_a_bare_object_is_scored_and_cross_validated_like_its_built_in_twin(given):
    lab, result = staging(NEAREST + "stage(Nearest())", given)
    assert result["scores"] == pytest.approx(Lab().fit(given)["scores"])
    assert lab.cross_validate(own(given)) == pytest.approx(Lab().cross_validate(given))


def test_probabilities_follow_the_models_own_order_of_classes():
    lab, _ = staging(BACKWARDS, scene())
    twin = Lab()
    twin.fit(scene(name="GaussianNB"))
    ours, theirs = (each.predict([[0, 1], [1, 0]])["probabilities"] for each in (lab, twin))
    np.testing.assert_allclose(ours, theirs)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "given"),
    [
        (NEAREST + "stage(Nearest())", scene()),
        (BACKWARDS, scene()),
        (NEAREST + "stage(Nearest())", scene(SINE, "Ridge", "regression")),
    ],
)
def test_every_general_view_draws_or_says_why_not(code, given):
    lab, result = staging(code, given)
    refused = {}
    for view in all_views():
        suits = view.task in (None, given["task"]) and set(view.needs) <= set(result["traits"])
        if suits and not view.models:
            try:
                with collecting():
                    next(view.figures(Context(lab.bench, own(given), WINDOW), {})).plain()
            except ValueError as error:
                refused[view.name] = str(error)
    assert not {"models", "boundaries", "resample", "confusion"} & set(refused)


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("return 1 / 0", "M.predict raised ZeroDivisionError at line 3, “def predict"),
        ("raise SystemExit", "M.predict raised SystemExit at line 3"),
        ("pass", "M.predict returned None for"),
        ("return [7] * len(X)", "M.predict gave 7, which is not a class in y"),
    ],
)
def test_a_models_fault_is_a_sentence(body, sentence):
    code = f"class M:\n    def fit(self, X, y): pass\n    def predict(self, X): {body}\nstage(M())"
    assert sentence in staging(code, scene())[1]["error"]


@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("def f(:", "SyntaxError"),
        ("from pyml.svm import SVC\nSVC(C=-1).fit(X, y)", "C is -1"),
        ("stage(dict)", "Write stage(dict())"),
        ("stage(X)", "ndarray has no fit"),
    ],
)
def test_a_traceback_has_only_the_students_line(code, ending):
    trace = running.run(Workbench(), scene(), code)["traceback"]
    assert ending in trace
    assert trace.count("File ") == trace.count('File "<your code>"') == 1
    assert code.splitlines()[-1] in trace


def test_output_is_cut_and_the_data_cannot_be_changed(printed):
    bench = Workbench()
    running.run(bench, scene(), "X[:] = 0\nfor _ in range(10**4): print('x' * 99)")
    assert len("".join(printed)) == running.MOST_CHARACTERS + len(running.CUT)
    assert bench.dataset(scene()).training[0].any()


def test_a_worker_that_ran_no_code_says_to_press_run():
    assert "press Run" in Lab().fit(own(scene()))["error"]
