"""The Columns tab: what the page understood of a table, and changing it."""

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
    expect(tab.get_by_role("rowheader", name="Рост")).to_be_visible()
    tab.get_by_label("Separator").select_option("|")
    expect(lab.page.get_by_text("is not a table")).to_be_visible()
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
