import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.playground import TWO_GROUPS

FRUIT = "mass;colour <b>;kind\n" + "".join(
    f"{100 + i % 20 + 80 * (i % 2)},5;{('red', 'green', '<img src=x>')[i % 3]};"
    f"{('apple', 'melon')[i % 2]}\n"
    for i in range(200)
)


def cell(page, row, column):
    """Columns count from the row's number, so the target is the third and the rest start at 6."""
    return page.locator(f'[aria-rowindex="{row + 1}"] [aria-colindex="{column}"]')


def paste(page, text):
    page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const options = { clipboardData, bubbles: true, cancelable: true };
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
        }""",
        text,
    )


def downloaded(lab):
    with lab.page.expect_download() as download:
        lab.press("Download the predictions")
    return pd.read_csv(io.BytesIO(download.value.path().read_bytes()), encoding="utf-8-sig")


def test_a_table_is_edited_sorted_and_filtered_like_a_spreadsheet(lab):
    page, keys = lab.page, lab.page.keyboard
    lab.open("fruit.csv", FRUIT)
    page.click("#tab-table")
    expect(cell(page, 3, 7)).to_have_text("<img src=x>")
    cell(page, 2, 6).click()
    assert lab.scene()["focus"] == {"row": 1}

    keys.type("heavy\n")
    expect(page.locator("table-tab [role=alert]")).to_contain_text('"heavy" is not a number')
    expect(cell(page, 2, 6)).to_have_text("181,5")
    assert "edits" not in lab.scene()["data"]
    keys.press("ArrowUp")
    keys.type("90,25\n91\n")
    expect(cell(page, 2, 4).get_by_label("mistake")).to_be_visible()
    page.wait_for_function("pyml.getScene().data.edits.length == 2")
    keys.press("Control+z")
    assert lab.scene()["data"]["edits"] == [[1, "mass", 90.25]]

    keys.press("Control+ArrowDown")
    paste(page, "7\tblue\n8\t\n")
    expect(cell(page, 201, 2)).to_have_text("no target")
    expect(cell(page, 201, 4)).to_have_text("apple")
    expect(cell(page, 201, 7)).to_have_text("missing")
    lab.press("Erase row")
    expect(cell(page, 200, 2)).to_have_text("erased")
    lab.press("Restore row")
    assert lab.scene()["data"]["removed"] == []

    page.select_option("#table-filter", "mistakes")
    page.get_by_role("columnheader", name="mass").click()
    expect(page.get_by_role("rowheader")).to_have_text(["200", "2"])
    lab.set(lab.scene() | {"focus": {"row": 120}})
    expect(page.locator("[role=row][aria-selected=true] [role=rowheader]")).to_have_text("121")
    expect(page.locator("[role=row][aria-selected=true]")).to_be_in_viewport()

    lab.set(lab.scene() | {"model": {"name": "LogisticRegression", "params": {"C": -1}}})
    assert lab.results()["error"]
    page.get_by_role("columnheader", name="Row").click()
    expect(cell(page, 1, 6)).to_have_text("100,5")
    expect(cell(page, 1, 4)).to_be_empty()


def test_drawn_points_and_examples_are_edited_in_the_grid(lab):
    page = lab.page
    page.click("#tab-table")
    expect(cell(page, 1, 6)).not_to_be_empty()
    added = int(page.get_by_role("grid").get_attribute("aria-rowcount"))
    cell(page, 1, 6).click()
    page.keyboard.type("0.5")
    page.keyboard.press("Tab")
    expect(cell(page, added, 6)).to_have_text("0.5")
    data = lab.scene()["data"]
    assert (data["removed"], data["X"][0][0]) == ([0], 0.5)

    lab.set(TWO_GROUPS | {"panel": {"tab": "table"}})
    expect(cell(page, 2, 3)).to_have_text("left")
    cell(page, 2, 3).click()
    assert lab.scene()["focus"] == {"x": 2, "y": 6}
    page.keyboard.type("Right\n")
    lab.press("Add a row")
    expect(cell(page, 9, 6)).to_have_text("5")
    assert lab.scene()["data"]["y"][1] == "right"
    lab.press("Erase row")
    expect(page.get_by_role("rowheader")).to_have_count(8)


@pytest.mark.parametrize(
    ("rows", "columns"), [(40, 1000), pytest.param(400_000, 2, marks=pytest.mark.slow)]
)
def test_the_far_corner_of_a_large_table_is_reached_with_few_elements(lab, rows, columns):
    table = pd.DataFrame(np.random.default_rng(0).integers(100, 999, (rows, columns)))
    table = table.add_prefix("c").assign(label=["a", "b"] * (rows // 2))
    lab.open("large.csv", table.to_csv(index=False))
    lab.page.click("#tab-table")
    cell(lab.page, 1, 3).click()
    lab.page.keyboard.press("Control+End")
    corner = cell(lab.page, rows, columns + 5)
    expect(corner).to_have_text(str(table.iloc[-1, -2]), timeout=20_000)
    expect(corner).to_be_in_viewport(ratio=0.9)
    assert lab.page.get_by_role("gridcell").count() < 600


def test_a_typed_case_and_a_second_file_get_the_models_predictions(lab):
    page = lab.page
    lab.open("fruit.csv", FRUIT + "190,5;red;\n")
    page.click("#tab-predict")
    before = lab.scene()
    verdict = page.locator(".case-answer strong")
    page.locator("typed-case").get_by_label("mass").fill("195,5")
    expect(verdict).to_have_text("melon")
    page.locator("typed-case").get_by_label("mass").fill("light")
    expect(page.locator("typed-case")).to_contain_text('"light" is not a number')
    page.locator("typed-case").get_by_label("mass").fill("100")
    page.select_option("#case-1", label="Another…")
    page.get_by_label("Another colour <b>").fill("pink")
    expect(page.locator("typed-case")).to_contain_text("No training row has this value")
    expect(verdict).to_have_text("apple")
    assert lab.scene() == before

    lab.press("Many rows")
    lacking = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"mass,note\n1,a\n2,b\n"}
    page.set_input_files("#predict-file", lacking)
    expect(page.locator("many-rows [role=alert]")).to_contain_text("colour <b>", timeout=30_000)
    page.locator("many-rows").evaluate(
        """(tab, text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "new.csv"));
            const options = { dataTransfer, bubbles: true, cancelable: true };
            tab.dispatchEvent(new DragEvent("drop", options));
        }""",
        "note;Colour <b>; MASS;kind\n=1+1;red;101,250;apple\nb;pink;190;apple\n",
    )
    expect(page.locator("#batch-score")).to_contain_text("50.0% on 2 rows")
    saved = downloaded(lab)
    assert saved["note"].tolist() == ["'=1+1", "b"]
    assert saved["predicted kind"].tolist() == ["apple", "melon"]
    assert (saved["probability of melon"] > 0.5).tolist() == [False, True]
    assert lab.scene()["data"] == before["data"]

    lab.press("Predict the 1 row with no target")
    assert downloaded(lab)[["mass", "predicted kind"]].to_numpy().tolist() == [["190,5", "melon"]]
    page.select_option("#model", label="Nearest neighbours")
    expect(page.get_by_role("button", name="Predict again")).to_be_visible()
    expect(page.locator(".batch-preview")).to_have_count(0)
