"""Modelling a table of mixed kinds."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.lab import opening, stage
from pyml.lab.catalogue import MODELS
from pyml.lab.leaks import giveaways
from pyml.lab.planes import plane_for
from pyml.lab.surface import centres
from tests.lab.scenes import Lab, table_scene

WINDOW = {"x": [-1, 9], "y": [-1, 9], "width": 12, "height": 9}


def mixed(rows=160, classify=True, text=True):
    rng = np.random.default_rng(0)
    table = [["size", "colour", "age", "note", "answer"]]
    for _ in range(rows):
        size, age, colour = (
            rng.uniform(1, 8),
            rng.uniform(1, 8),
            rng.choice(["red", "green", "blue"]),
        )
        value = size + 3 * (colour == "red") + rng.normal()
        verdict = "fine" if value + rng.normal() > 6 else "poor"
        note = f"it is a very {verdict} one number {rng.integers(999)}"
        answer = ("no", "yes")[int(value > 5.5)] if classify else round(value, 2)
        row = [round(size, 2), colour, round(age, 2), note]
        table.append([None if rng.random() < 0.1 else cell for cell in row] + [answer])
    return table if text else [row[:3] + row[4:] for row in table]


def predictions_in(bench, scene, window=WINDOW):
    """The model's ordinary answers at each pixel's row."""
    fit = bench.fit(scene)
    xs, ys = centres(window["x"], window["width"]), centres(window["y"], window["height"])
    rows = plane_for(scene, fit.data).rows_at(np.tile(xs, len(ys)), np.repeat(ys, len(xs)))
    return fit.model.predict(rows)


EVERY_MODEL = [(task, name, entry) for entry in MODELS for task, name in entry.names.items()]


@pytest.mark.parametrize(("task", "name", "entry"), EVERY_MODEL, ids=[m[1] for m in EVERY_MODEL])
@pytest.mark.parametrize("text", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_model_that_is_offered_paints_the_slice_that_it_predicts(task, name, entry, text):
    bench, scene = table_scene(mixed(classify=task == "classification", text=text), name)
    if entry.needs == "only numbers":
        scene["data"]["features"] = ["size", "age"]
    if entry.needs == "whole numbers":
        scene["data"]["features"] = ["colour"]
    assert entry.needs in (None, *bench.dataset(scene).traits())
    complete = int(np.flatnonzero(~np.isnan(bench.dataset(scene).X).any(axis=1))[0])
    for axes, focus in [
        (["age", "size"], {}),
        (["size", "age"], {"row": complete}),
        (["colour", "size"], {}),
    ]:
        looked_at = scene | {"axes": axes, "focus": focus}
        result = stage.fit(bench, looked_at, WINDOW)
        assert result["error"] is None
        expected, surface = predictions_in(bench, looked_at), result["surface"]
        if task == "classification":
            assert_array_equal(np.array(result["classes"])[surface["codes"]], expected)
        else:
            assert_allclose(surface["values"], expected, rtol=1e-5, atol=1e-5)


def test_the_test_rows_take_no_part_in_the_fit():
    table = mixed()
    bench, scene = table_scene(table)
    spoiled = [
        [row, column, value]
        for row in np.flatnonzero(bench.dataset(scene).test).tolist()
        for column, value in [("size", 1e6), ("colour", "aubergine"), ("note", "unheard words")]
    ]
    query = [[None, "red", 3, "unheard fine words"], [4, "aubergine", None, None]]
    before = stage.predict(bench, scene, query)["probabilities"]
    after = stage.predict(bench, scene | {"data": scene["data"] | {"edits": spoiled}}, query)
    assert_allclose(after["probabilities"], before)


def test_trees_take_categories_and_gaps_as_they_are():
    bench, scene = table_scene(mixed(text=False), "DecisionTreeClassifier")
    fit = bench.fit(scene)
    assert fit.core.categorical_features == [2]
    assert np.isnan(fit.inputs(fit.data.X)).sum() == np.isnan(fit.data.X).sum() > 0


def test_labels_in_new_rows_match_whatever_their_case():
    bench, scene = table_scene(mixed(text=False))
    answers = stage.predict(bench, scene, [[4, label, 2] for label in ("red", " RED ", "blue")])
    red, shouted, blue = answers["probabilities"]
    assert red == shouted != blue
    with pytest.raises(ValueError, match='"size" needs a number'):
        stage.predict(bench, scene, [["big", "red", 2]])


def test_rows_with_no_target_are_counted_and_predicted_but_not_learned_from():
    table = mixed(40, text=False)
    for row in table[1:9]:
        row[-1] = None
    bench, scene = table_scene(table)
    result = Lab(bench).fit(scene)
    assert (result["rows"], result["counts"]) == (40, {"train": 24, "test": 8})
    assert any("no value in 8 rows" in notice for notice in result["notices"])
    assert any("A score on 8 rows is mostly luck" in notice for notice in result["notices"])
    assert set(bench.fit(scene).predictions[:8]) <= {"no", "yes"}


def test_edits_leave_the_test_rows_as_they_were():
    bench, scene = table_scene(mixed(40, text=False))
    before = bench.dataset(scene).test
    edits = [[0, "answer", "maybe"], [40, "size", 3], [40, "answer", "no"], [41, "answer", "no"]]
    data = bench.dataset(scene | {"data": scene["data"] | {"edits": edits, "test": [41]}})
    assert_array_equal(data.test, [*before, False, True])
    assert data.source.classes == ["no", "yes", "maybe"]


def test_the_baseline_is_the_training_rows_commonest_class():
    bench, scene = table_scene(
        [["a", "b", "y"], *([i % 7, i % 5, "ab"[i >= 30]] for i in range(40))], share=0.2
    )
    assert Lab(bench).fit(scene)["baseline"] == {"train": 0.75, "test": 0.75}


@pytest.mark.parametrize("classify", [True, False])
def test_a_column_that_gives_the_target_away_is_named_and_honest_ones_are_not(classify):
    table = mixed(classify=classify, text=False)
    bench, scene = table_scene(table)
    assert giveaways(bench.dataset(scene)) == []
    tell = (
        (lambda y: {"no": "closed", "yes": "open"}[y])
        if classify
        else (lambda y: round(3 * y + 1, 1))
    )
    bench, scene = table_scene([["copy", *table[0]], *([tell(row[-1]), *row] for row in table[1:])])
    assert giveaways(bench.dataset(scene)) == ["copy"]
    assert '"copy" alone' in Lab(bench).fit(scene)["notices"][0]


def test_an_identifier_is_left_out_and_gives_the_target_away_if_taken_in():
    bench, scene = table_scene("patients")
    assert "PatientID" not in scene["data"]["features"]
    assert any("PatientID" in notice for notice in Lab(bench).fit(scene)["notices"])
    scene["data"] = scene["data"] | {"features": ["PatientID", *scene["data"]["features"]]}
    assert giveaways(bench.dataset(scene)) == ["PatientID"]


def test_the_first_model_suits_the_table():
    chosen = {
        name: table_scene(name)[1]["model"]["name"] for name in ("iris", "messages", "diabetes")
    }
    assert chosen == {
        "iris": "LogisticRegression",
        "messages": "MultinomialNB",
        "diabetes": "LinearRegression",
    }
    bench, scene = table_scene("penguins", "GaussianNB")
    assert opening.suggest_model(bench, scene, keep=True) == "LogisticRegression"
    scene["model"]["name"] = "SVC"
    assert opening.suggest_model(bench, scene, keep=True) == "SVC"


def test_pca_places_are_the_scores_of_the_standardised_training_rows():
    bench, scene = table_scene("iris", share=0)
    rows, X = stage.rows(bench, scene | {"axes": "pca"}), bench.dataset(scene).X
    U, S, _ = np.linalg.svd((X - X.mean(axis=0)) / X.std(axis=0), full_matrices=False)
    assert_allclose(np.abs([rows["first"], rows["second"]]), np.abs(U * S).T[:2], atol=1e-9)
    assert "73% of the variance" in rows["axes"][0]["name"]


@pytest.mark.parametrize("axes", ["pca", "lda"])
def test_a_place_in_a_projection_stands_for_a_row_that_lies_there(axes):
    bench, scene = table_scene("wine")
    plane = plane_for(scene | {"axes": axes}, bench.dataset(scene))
    places = np.array([[-2.0, 0, 3], [1, 0, -1]])
    assert_allclose(plane.places(plane.rows_at(*places)), places, atol=1e-8)


def test_a_table_of_text_is_projected_and_left_unshaded():
    bench, scene = table_scene("messages")
    result = Lab(bench).fit(scene)
    assert result["scores"]["test"] > result["baseline"]["test"] + 0.05
    assert "codes" not in result["surface"]
    assert np.isfinite(stage.rows(bench, scene)["second"]).all()


def test_an_svm_with_probabilities_predicts_its_likeliest_class():
    bench, chosen = table_scene("iris", "SVC", multi_class="ovr", probability=True)
    X = np.random.default_rng(0).uniform(0, 8, (500, 4))
    answer = bench.fit(chosen).answer(X)
    likeliest = bench.fit(chosen).model.classes_[np.argmax(answer["probabilities"], axis=1)]
    assert_array_equal(answer["predictions"], likeliest)


def test_an_array_too_large_is_left_for_the_page_to_explain(monkeypatch):
    bench, chosen = table_scene("iris")
    monkeypatch.setattr(bench, "fit_and_notices", lambda _: np.empty((2**31 - 1, 2**31 - 1)))
    with pytest.raises(ValueError, match="array is too big"):
        stage.fit(bench, chosen, WINDOW)
