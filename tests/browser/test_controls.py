"""A scene's `controls` hide and lock parts of the page."""

from playwright.sync_api import expect

from tests.browser.playground import TWO_GROUPS

PASTE = """() => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", "a,b\\n1,2\\n3,4\\n5,7");
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_controls_are_hidden_locked_and_kept(lab):
    page, narrow = lab.page, lab.stage.bounding_box()["width"]
    lab.set({"controls": {"show": ["scores.test"]}})
    expect(page.locator(".score:visible")).to_have_count(1)
    expect(page.locator("button:visible, input:visible, select:visible")).to_have_count(0)
    assert lab.stage.bounding_box()["width"] > narrow + 500

    lock = ["draw", "open", "zoom", "settings.C", "header.undo"]
    lab.set(TWO_GROUPS | {"controls": {"lock": lock}})
    before = lab.scene()
    expect(page.locator("#setting-C")).to_be_disabled()
    expect(page.locator("#model")).to_be_enabled()
    lab.drag((5, 2), (6, 3))
    for key in ("p", "Enter", "Delete", "+", "Control+z"):
        lab.stage.press(key)
    page.evaluate(PASTE)
    lab.results()
    assert lab.scene() | {"focus": None} == before | {"focus": None}

    controls = {"show": ["task", "examples", "open"], "lock": ["zoom"]}
    lab.set({"controls": controls})
    page.locator(".tiles button").first.click()
    lab.press("Regress")
    assert (
        lab.open("line.csv", "a,b\n" + "".join(f"{i},{i * 1.5}\n" for i in range(30)))["rows"] == 30
    )
    assert lab.scene()["controls"] == controls
