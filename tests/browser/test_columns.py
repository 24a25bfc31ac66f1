"""The Columns tab: what the page understood of a table, and changing it."""

import base64
import json
import re
import zlib

from playwright.sync_api import expect

TOWNS = "Report, March\nРост;code;note;kind\n" + "".join(
    f"{row},5;{row % 3};<b>n{row}</b>;{'ab'[row % 2]}\n" for row in range(40)
)


def open_columns(lab):
    lab.page.get_by_role("tab", name="Columns").click()
    return lab.page.locator("columns-tab")


def test_a_file_can_be_read_another_way_even_after_a_reload(lab):
    lab.open("towns.csv", TOWNS.encode("cp1251"))
    tab = open_columns(lab)
    expect(tab.get_by_label("Separator")).to_have_value(";")
    expect(tab.get_by_label("Header row")).to_have_value("2")
    expect(tab.get_by_label("Notices about the table")).to_contain_text("Report, March")
    expect(tab.get_by_label("Kind of note")).to_have_value("ignored")
    expect(tab).to_contain_text("<b>n0</b>")

    tab.get_by_label("Kind of code").select_option("category")
    lab.page.wait_for_function("location.hash && pyml.getScene().data.kinds")
    assert lab.scene()["data"]["kinds"] == [["code", "category"]]
    lab.results()
    lab.page.wait_for_timeout(600)  # for the address to catch up
    lab.page.reload()
    expect(tab.get_by_label("Kind of code")).to_have_value("category", timeout=30_000)

    tab.get_by_label("Encoding").select_option("windows-1251")
    lab.results()
    expect(tab.get_by_role("rowheader", name="Рост")).to_be_visible()
    tab.get_by_label("Separator").select_option("|")
    lab.results()
    expect(lab.page.get_by_text("is not a table with that separator")).to_be_visible()
    expect(tab.get_by_label("Separator")).to_have_value(";")

    tab.get_by_label("Target").select_option("Рост")
    expect(tab.get_by_label("Task")).to_have_value("regression")


def test_a_thousand_columns_can_be_searched(lab):
    names = ",".join(f"gene{place}" for place in range(1000))
    rows = (",".join(str(row * place % 17 + row / 8) for place in range(1000)) for row in range(12))
    lab.open("genes.csv", "\n".join([names, *rows]))
    tab = open_columns(lab)
    expect(tab.get_by_role("rowheader")).to_have_count(50)
    tab.get_by_label("Find a column").fill("GENE987")
    tab.get_by_label("Kind of gene987").select_option("ignored")
    assert set(names.split(",")) - set(lab.scene()["data"]["features"]) == {"gene987", "gene999"}


def linked(lab):
    lab.press("Share")
    packed = lab.page.get_by_label("Link", exact=True).input_value().split("#scene=")[1]
    lab.page.keyboard.press("Escape")
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "===")))


def test_a_files_values_stay_out_of_links_and_its_edits_go_to_the_other_task(lab):
    rows = (f"-{row},5;{1990 + row * 7 % 20};secret {'abc'[row % 3]}" for row in range(40))
    lab.open("private.csv", "\n".join(["debt;built;class", *rows]))
    open_columns(lab).get_by_label("Task").select_option("regression")
    lab.results()
    lab.page.get_by_label("Task", exact=True).last.select_option("classification")

    private = {"view": {"x": [-41, 1], "y": [1989, 2010]}, "focus": {"row": 2, "x": -3, "y": 1997}}
    panel = {"tab": "inside", "view": "coefficients"}
    scene = lab.scene() | private | {"panel": panel | {"options": {"score": "“secret b”"}}}
    scene["data"]["edits"] = [[0, "debt", -7]]
    lab.set(scene)
    link = linked(lab)
    assert (link["panel"], link["focus"], "view" in link) == (panel, {"row": 2}, False)
    lab.page.reload()
    lab.results()
    assert lab.scene() == scene
    expect(lab.page.get_by_role("button", name="Select", pressed=True)).to_be_visible()
    lab.press("Moons")
    assert linked(lab)["panel"] == panel
    lab.press("Undo")
    lab.results()

    open_columns(lab).get_by_label("Task").select_option("regression")
    assert lab.results()["target"] == "built"
    assert lab.scene()["data"]["edits"] == [[0, "debt", -7]]
    lab.page.get_by_role("tab", name="Predict").click()
    expect(lab.page.locator(".case-answer strong")).to_have_text(re.compile(r"^\d{4}$"))
    lab.page.get_by_role("button", name="Many rows").click()
    second = {"name": "new.csv", "mimeType": "text/csv"}
    cells = b"debt;class;note\n-1,5;secret a;-1+2\n-1e-5;secret b;-A1\n"
    lab.page.set_input_files("#predict-file", second | {"buffer": cells})
    with lab.page.expect_download() as saving:
        lab.press("Download the predictions")
    _, first, last = saving.value.path().read_text("utf-8-sig").splitlines()
    assert first.startswith(""""-1,5",secret a,"'-1+2",""")
    assert last.startswith("""-1e-5,secret b,"'-A1",""")
