import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pyml.lab.sources import hold_out
from tests.browser.playground import TWO_GROUPS, Playground

rng = np.random.default_rng(0)
FRUIT = pd.DataFrame(
    {
        "mass (g)": np.round(rng.normal(150, 20, 60) + np.tile([0, 70], 30), 3),
        "width <b>m</b>": np.round(rng.normal(0.07, 0.005, 60), 6),
        "days": np.round(rng.uniform(1, 3, 60), 2),
        "kind": ["apple", "<img src=x>"] * 30,
    }
)
CSV = FRUIT.to_csv(index=False)


def test_penguins_give_what_scikit_learn_gives_on_the_same_training_rows(lab, reference_data):
    path = reference_data / "tables" / "penguins.csv"
    assert lab.open(path.name, path.read_bytes())["target"] == "species"
    lab.page.select_option("#model", label="Nearest neighbours")
    lab.page.select_option("#feature-1", "body_mass_g")
    results = lab.results()
    assert (results["rows"], results["features"]) == (344, ["bill_length_mm", "body_mass_g"])
    assert "missing in 2 rows" in results["notices"][0]
    expect(lab.page.locator(".axes .y")).to_contain_text("5000")

    table = pd.read_csv(path)
    X, y = table[results["features"]].to_numpy(), table["species"].to_numpy(str)
    test = hold_out(y, 0.25, stratify=True)
    theirs = make_pipeline(SimpleImputer(), StandardScaler(), KNeighborsClassifier()).fit(
        X[~test], y[~test]
    )
    assert results["scores"]["test"] == pytest.approx(theirs.score(X[test], y[test]))
    queries = rng.uniform([32, 2700], [60, 6300], (200, 2))
    assert lab.predict(queries) == theirs.predict(queries).tolist()


def test_a_dropped_file_opens_and_its_text_stays_text(lab):
    lab.page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "<i>fruit.csv"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        CSV,
    )
    assert lab.results()["features"] == ["mass (g)", "width <b>m</b>"]
    expect(lab.page.locator(".axis-name.up")).to_have_text("width <b>m</b>")
    expect(lab.page.locator(".chips")).to_contain_text("<img src=x>")
    expect(lab.page.locator("data-panel")).to_contain_text("<i>fruit.csv")


def test_a_number_target_switches_to_regression_in_the_files_units(lab):
    lab.open("fruit.csv", CSV)
    lab.type("Test share, as a number", "0")
    lab.page.select_option("#target", "days")
    expect(lab.page.get_by_role("button", name="Regress")).to_have_attribute("aria-pressed", "true")
    line = np.polyfit(FRUIT["mass (g)"], FRUIT["days"], 1)
    assert lab.predict([[100], [300]]) == pytest.approx(np.polyval(line, [100, 300]))


def test_rows_survive_a_reload_but_reach_neither_the_link_nor_another_tab(lab, context):
    lab.open("fruit.csv", CSV)
    lab.click(1, 1)
    before = lab.results()
    assert before["rows"] == 61
    lab.page.reload()
    assert lab.results() == before
    assert len(lab.scene()["data"]["X"]) == 1

    lab.press("Share")
    other = Playground(context.new_page())
    other.page.goto(lab.page.get_by_label("Link").input_value())
    assert "open the file again" in other.results()["error"]
    assert other.open("fruit.csv", CSV) == before


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 9, "table"),
        ("name,colour\nrose,red\niris,blue\n", "number"),
    ],
    ids=["empty", "binary", "no numbers"],
)
def test_a_file_that_cannot_be_used_is_refused_and_the_work_stays(lab, content, words):
    lab.set(TWO_GROUPS)
    before = lab.scene()
    assert lab.open("odd.csv", content)["scores"]["train"] == 1
    expect(lab.status.get_by_role("alert")).to_contain_text(words)
    assert lab.scene() == before
