"""The Evaluate and Inside tabs, as a user works them."""

from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

LOGISTIC = {"model": {"name": "LogisticRegression"}}


def open_view(lab, title):
    lab.page.get_by_role("navigation", name="Views").get_by_role("button", name=title).click()
    settle(lab)


def settle(lab):
    lab.page.wait_for_selector(".view-main[aria-busy=false] .view-panel")


def test_evaluate_follows_the_scene_sets_a_threshold_and_saves_a_chart(lab):
    page = lab.page
    lab.set(LOGISTIC)
    page.get_by_role("tab", name="Evaluate").click()
    accuracy = page.get_by_role("row", name="Accuracy")
    expect(accuracy).to_contain_text(f"{lab.results()['scores']['test']:.1%}")
    page.get_by_label("Model", exact=True).select_option("KNeighborsClassifier")
    expect(accuracy).to_contain_text(f"{lab.results()['scores']['test']:.1%}")

    open_view(lab, "Threshold and costs")
    box = page.locator("[data-option=threshold] line").evaluate(
        "line => line.getBoundingClientRect().toJSON()"
    )
    page.mouse.move(box["x"], box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] - 60, box["y"] + 40, steps=4)
    page.mouse.up()
    settle(lab)
    dragged = lab.scene()["panel"]["options"]["threshold"]
    assert 0.2 < dragged < 0.45
    lab.press("Use: The slider")
    assert lab.scene()["model"]["params"] == {"threshold": dragged}
    lab.press("Undo")
    lab.press("Undo")  # the drag was no step
    assert lab.scene()["model"]["name"] == "LogisticRegression"

    lab.set(LOGISTIC | {"panel": {"tab": "evaluate", "view": "roc"}})
    saved = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            lab.press(f"Save ROC as {kind}")
        saved[kind] = Path(download.value.path())
    svg = saved["SVG"].read_text("utf-8")
    assert all(text in svg for text in (">ROC<", "B: area 0.", "False positive rate"))
    assert "var(--" not in svg
    colours = Image.open(saved["PNG"]).convert("RGB").getcolors(10**6)
    assert (0xD9, 0x7C, 0) in [colour for count, colour in colours if count > 1000]


def test_a_long_view_can_be_cancelled_and_another_still_works(lab):
    page = lab.page
    lab.set(
        {
            "data": {"generator": "moons", "n": 3000},
            "model": {"name": "RandomForestClassifier", "params": {"n_estimators": 50}},
            "panel": {"tab": "evaluate", "view": "validation-curve"},
        }
    )
    expect(page.locator(".chart-area svg")).to_be_visible(timeout=30_000)
    page.locator(".view-status").get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    lab.set(LOGISTIC | {"testShare": 0, "panel": {"tab": "evaluate", "view": "confusion"}})
    expect(page.locator(".view-note")).to_contain_text("out-of-fold", timeout=30_000)
    lab.set({"data": {"X": [], "y": []}, "panel": {"tab": "evaluate"}})
    expect(page.locator(".view-message")).to_contain_text("needs at least 3 training points")


def test_a_files_names_stay_text_and_a_point_leads_to_its_row(lab):
    page = lab.page
    rows = [f"{i * 7 % 23},{i * 5 % 11},{3.5 * (i * 7 % 23) + i % 3 / 7}" for i in range(60)]
    lab.open("sizes.csv", "\n".join(["<i>size</i>,age,price", *rows]))
    page.get_by_label("Model", exact=True).select_option("LinearRegression")
    lab.set(lab.scene() | {"panel": {"tab": "inside", "view": "coefficients"}})
    expect(page.get_by_role("row", name="<i>size</i>")).to_contain_text("3.")
    page.get_by_role("tab", name="Evaluate").click()
    point = page.locator(".chart-area [data-row]").last
    row = int(point.get_attribute("data-row"))
    point.click()
    assert lab.scene()["focus"] == {"row": row}
    expect(page.locator(".chart-area circle")).to_have_count(2)


def test_a_change_taken_back_while_its_figure_is_on_its_way_leaves_the_first_figure(lab):
    first, second = (
        {"panel": {"tab": "truth", "view": "losses", "options": {"miss": miss}}} for miss in (1, 2)
    )
    lab.set(first)
    settle(lab)
    sentence = lab.page.locator(".view-sentence")
    words = sentence.inner_text()
    lab.page.get_by_role("button", name="Undo").evaluate(
        """async (undo, second) => {
          const asked = new Promise((resolve) => new MutationObserver(resolve).observe(
            document.querySelector(".view-main"), { attributeFilter: ["aria-busy"] }));
          pyml.setScene(second);
          await asked;
          undo.click();
          await pyml.predict([[0, 0]]); // answered after the second figure
        }""",
        second,
    )
    expect(lab.page.locator("view-figure .stale")).to_have_count(0)
    expect(sentence).to_have_text(words)
