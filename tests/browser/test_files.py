import base64
import json
import zlib

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from pyml.lab.sources import hold_out
from tests.browser.axe import violations
from tests.browser.embedding import fragment
from tests.browser.playground import TWO_GROUPS, VIEW, Playground, is_blue, is_orange, pixel_at

rng = np.random.default_rng(0)
FRUIT = pd.DataFrame(
    {
        "mass (g)": np.round(rng.normal(150, 20, 60) + np.tile([0, 50], 30), 3),
        "width <b>m</b>": np.round(rng.normal(0.07, 0.005, 60), 6),
        "days": np.round(rng.uniform(1, 3, 60), 2),
        "kind": ["apple", "<img src=x>"] * 30,
    }
)
CSV = FRUIT.to_csv(index=False)


def open_reference(lab, reference_data, name):
    path = reference_data / "tables" / name
    return lab.open(name, path.read_bytes()), pd.read_csv(path)


def test_two_columns_of_penguins_give_what_scikit_learn_gives(lab, reference_data):
    results, table = open_reference(lab, reference_data, "penguins.csv")
    assert results["target"] == "species"
    lab.page.select_option("#model", label="Nearest neighbours")
    lab.page.select_option("#axis-1", label="body_mass_g")
    expect(lab.page.locator(".axes .y")).to_contain_text("5000")
    lab.press("Only 2")
    results = lab.results()
    assert (results["rows"], results["features"]) == (344, ["bill_length_mm", "body_mass_g"])
    expect(lab.page.locator("model-panel")).to_contain_text("filled with the mean")
    expect(lab.page.locator("stage-legend")).to_contain_text("Not drawn: 2")

    X, y = table[results["features"]].to_numpy(), table["species"].to_numpy(str)
    test = hold_out(y, 0.25, stratify=True)
    theirs = make_pipeline(SimpleImputer(), StandardScaler(), KNeighborsClassifier()).fit(
        X[~test], y[~test]
    )
    assert results["scores"]["test"] == pytest.approx(theirs.score(X[test], y[test]))
    queries = rng.uniform([32, 2700], [60, 6300], (200, 2))
    assert lab.predict(queries) == theirs.predict(queries).tolist()


def test_titanic_gives_scikit_learns_score_with_no_other_click(lab, reference_data):
    results, table = open_reference(lab, reference_data, "titanic.csv")
    numbers, categories = ["Pclass", "Age", "SibSp", "Parch", "Fare"], ["Sex", "Embarked"]
    assert sorted(results["features"]) == sorted(numbers + categories)
    assert any("PassengerId" in notice for notice in results["notices"])
    y = table["Survived"].to_numpy()
    test = hold_out(y, 0.25, stratify=True)
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
        (OneHotEncoder(drop="first", handle_unknown="ignore"), categories),
    )
    theirs = make_pipeline(prepare, LogisticRegression(tol=1e-8)).fit(table[~test], y[~test])
    assert results["scores"]["test"] == pytest.approx(theirs.score(table[test], y[test]))
    assert results["baseline"] == pytest.approx((y[test] == 0).mean())


def test_selecting_a_row_moves_the_slice_through_it(lab):
    rows = [
        f"{1 + i % 8},{1 + i // 8},{side},{side}"
        for i, side in enumerate(["west", "east", "east"] * 20)
    ]
    lab.open("sides.csv", "\n".join(["across,up,shore,label", *rows]))
    lab.set(lab.scene() | {"view": VIEW})
    expect(lab.page.locator("stage-legend")).to_contain_text("the other column at typical values")
    assert is_blue(pixel_at(lab.pixels(), 9.5, 9.5))
    lab.click(4, 1)
    expect(lab.page.locator("stage-legend")).to_contain_text("as in row 4")
    assert is_orange(pixel_at(lab.pixels(), 9.5, 9.5))
    assert lab.results()["rows"] == 60


def test_a_dropped_file_or_pasted_cells_open_and_their_text_stays_text(lab):
    lab.page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "<i>fruit.csv"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        CSV,
    )
    dropped = lab.results()
    expect(lab.page.locator(".axis-name.up")).to_have_text("width <b>m</b>")
    expect(lab.page.locator(".chips")).to_contain_text("<img src=x>")
    expect(lab.page.locator("data-panel")).to_contain_text("<i>fruit.csv")
    lab.page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        FRUIT.to_csv(index=False, sep="\t"),
    )
    assert lab.results() == dropped
    expect(lab.page.locator("data-panel")).to_contain_text("Pasted cells")


def test_a_number_target_is_a_curve_on_one_column_and_a_heat_map_on_two(lab):
    lab.open("fruit.csv", CSV)
    lab.type("Test share, as a number", "0")
    lab.page.select_option("#target", "days")
    expect(lab.page.get_by_role("button", name="Regress")).to_have_attribute("aria-pressed", "true")
    lab.press("Only 1")
    line = np.polyfit(FRUIT["mass (g)"], FRUIT["days"], 1)
    assert lab.predict([[100], [300]]) == pytest.approx(np.polyval(line, [100, 300]))

    lab.set(
        {
            "task": "regression",
            "data": {"X": [[1, 1], [9, 1], [1, 9]], "y": [0, 1, 0]},
            "testShare": 0,
            "view": VIEW,
        }
    )
    pixels = lab.pixels()
    assert is_blue(pixel_at(pixels, 0.5, 5))  # the scale runs from purple to yellow
    assert is_orange(pixel_at(pixels, 9.5, 5))


def test_rows_and_edits_survive_a_reload_but_reach_neither_the_link_nor_another_tab(lab, context):
    unedited = lab.open("fruit.csv", CSV)
    lab.press("Pen")
    lab.click(1, 1)
    lab.page.select_option("#axis-1", label="days")
    edited = lab.results()
    assert edited["rows"] == 61
    expect(lab.page.locator("data-panel")).to_contain_text("60 rows, 1 added")
    lab.page.reload()
    assert lab.results() == edited

    lab.press("Share")
    other = Playground(context.new_page())
    other.page.goto(lab.page.get_by_label("Link").input_value())
    assert "open the file again" in other.results()["error"]
    assert set(other.scene()["data"]) == {"table", "reading", "columns", "target", "features"}
    assert other.open("fruit.csv", CSV) == unedited
    assert other.scene()["axes"] == ["mass (g)", "days"]


def test_every_built_in_table_beats_its_baseline(lab):
    for name in lab.page.locator("#builtin option").evaluate_all(
        "all => all.slice(1).map((o) => o.value)"
    ):
        lab.page.select_option("#builtin", name)
        results = lab.results()
        assert lab.scene()["data"]["table"] == f"builtin:{name}"
        assert results["scores"]["test"] > results["baseline"] + 0.05, name


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 9, "not a"),
        ("Dear all,\nThe lecture is at ten.\n", "table"),
    ],
    ids=["empty", "binary", "prose"],
)
def test_a_file_that_cannot_be_used_is_refused_and_the_work_stays(lab, content, words):
    lab.set(TWO_GROUPS)
    before = lab.scene()
    assert lab.open("odd.csv", content)["scores"]["train"] == 1
    expect(lab.status.get_by_role("alert")).to_contain_text(words)
    assert lab.scene() == before


def test_a_first_row_taken_for_names_stays_out_of_the_address_and_links_still_work(lab, context):
    rows = (f"{'xyz'[i % 3]},{'pq'[i % 2]},{'uv'[i % 3 > 0]}" for i in range(30))
    content = "\n".join(["Ann Secret,Secret Street,secret flu", *rows])
    opened = lab.open("ward.csv", content)
    assert opened["target"] == "secret flu"
    lab.set(lab.scene() | {"axes": ["Secret Street"]})
    scene, link = lab.scene(), lab.page.url
    assert "secret" not in json.dumps(scene_of(link)).lower()

    lab.set(TWO_GROUPS)
    lab.page.goto(link)
    lab.page.wait_for_function("pyml.getScene().data.table")
    assert (lab.results(), lab.scene()) == (opened, scene)

    other = Playground(context.new_page())
    named = {"table": "0", "target": "Secret Street", "features": ["secret flu"]}
    other.page.goto(link.split("#")[0] + fragment({"data": named}))
    assert "open the file again" in other.results()["error"]
    assert other.open("ward.csv", content)["features"] == ["secret flu"]


def scene_of(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split("=")[1] + "===")))


def test_a_refused_file_can_be_read_another_way_and_keeps_its_genotypes_apart(lab):
    rows = (f"{('AA', 'Aa', 'aa')[i % 3]} {('red', 'pink', 'white')[i % 3]}" for i in range(30))
    lab.open("peas.txt", "Notes\n" * 40 + "\n".join(["gène colour", *rows]))
    lab.press("Read it another way")
    box = lab.page.get_by_role("dialog", name="Read the file another way")
    box.get_by_label("Separator").select_option(label="Spaces")
    box.get_by_label("Header row").select_option("41")
    assert violations(lab.page) == []
    box.get_by_role("button", name="Open").click()
    assert lab.results()["features"] == ["gène"]
    assert lab.page.evaluate("pyml.predict([['Aa'], ['aa'], ['AA']])") == ["pink", "white", "red"]
