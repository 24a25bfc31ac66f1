"""Two whole jobs, done as docs/playground.md and docs/embedding.md describe them."""

import pytest
from playwright.sync_api import expect

from tests.browser.embedding import PLATFORM, Course, Embed
from tests.browser.playground import PHONE, Playground

pytestmark = pytest.mark.slow

CLOUDS = {"A": (2, 3), "B": (8, 3), "C": (5, 7)}
STRAY = (8, 3.1)


def test_a_student_on_a_phone_draws_asks_why_finishes_a_lesson_and_shares(new_context, site):
    context = new_context(**PHONE, permissions=["clipboard-read", "clipboard-write"])
    page = context.new_page()
    page.goto(site)
    lab = Playground(page)

    def tap(name, role="button"):
        page.get_by_role(role, name=name, exact=True).tap()

    def touch(x, y):
        page.touchscreen.tap(*lab.at(x, y))

    lab.results()
    tap("Clear")
    tap("Add a class")
    for label, (x, y) in CLOUDS.items():
        tap(label)
        for across, up in [(-1, 0), (1, 0), (0, 1.2), (0, -1.2)]:
            touch(x + across, y + up)
    tap("A")
    touch(*STRAY)
    assert lab.results()["scores"]["train"] == pytest.approx(12 / 13)

    tap("Explain", "tab")
    touch(*STRAY)
    expect(page.locator("#dock-body")).to_contain_text("predicts “B”")
    expect(page.locator(".tip")).to_contain_text("Predicts B")
    drawing = lab.scene()
    assert drawing["focus"]["row"] == 12

    tap("Lessons")
    page.locator("lesson-list li button").first.tap()
    expect(page.locator(".task")).to_contain_text("Not yet.")
    for x in (3, 5, 7):
        touch(x, 1)
    expect(page.locator(".task")).to_contain_text("Done.")
    for name in ("Next", "Most of them", "Next"):
        tap(name)
    lab.type("Neighbours, as a number", "15")
    expect(page.locator(".task")).to_contain_text("Done.")
    for name in ("Next", "Both accuracies fall", "Next", "Next", "Next"):
        tap(name)
    lab.type("Neighbours, as a number", "19")
    lab.type("Rows, as a number", "1000")
    tap("Task done: read on")
    expect(page.locator(".task .verdict")).to_be_in_viewport()
    expect(page.get_by_text("You have finished this lesson.")).to_be_visible()
    tap("Leave the lesson")

    tap("Share")
    tap("Copy")
    expect(page.locator("#share")).to_contain_text("Copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    page.close()
    page = new_context(**PHONE).new_page()
    page.goto(link)
    lab = Playground(page)
    expect(page.locator("#dock-body")).to_contain_text("predicts “B”", timeout=30_000)
    assert lab.scene() == drawing
    touch(*CLOUDS["C"])
    expect(page.locator("#dock-body")).to_contain_text("predicts “C”")


def show_overfitting(lab):
    """Only the number of neighbours can be changed, and it closes the gap between the scores."""
    overfitted = lab.results()["scores"]
    assert overfitted["train"] == 1
    expect(lab.page.locator("model-panel")).to_contain_text("Nearest neighbours")
    expect(lab.page.locator("#noise")).to_be_disabled()
    expect(lab.page.locator("#model, draw-panel button, [role=tab]")).to_have_count(0)
    lab.click(5, 5)
    lab.type("Neighbours, as a number", "15")
    results = lab.results()
    assert results["rows"] == 200
    assert results["scores"]["train"] < 1
    assert results["scores"]["test"] > overfitted["test"]


def test_a_lecturer_locks_a_demo_embeds_it_and_presents_it_offline(
    lab, new_context, tmp_path, host
):
    page = lab.page
    page.select_option("#model", label="Nearest neighbours")
    lab.type("Noise, as a number", "0.35")
    lab.type("Neighbours, as a number", "1")
    lab.press("Share")
    lab.press("Embed")
    page.get_by_label("Show: Drawing and editing").uncheck()
    page.get_by_text("All the data's settings").click()
    for tick in ("Show: Noise", "Lock: Noise", "Large type, for slides"):
        page.get_by_label(tick).check()
    preview = page.get_by_title("Preview").content_frame
    preview.locator("#noise:disabled").wait_for()
    expect(preview.locator("html")).to_have_css("font-size", "20px")
    code = page.get_by_label("HTML to paste").input_value()
    with page.expect_download() as saved:
        lab.press("Download as one file")
    saved.value.save_as(tmp_path / "demo.html")

    Course(tmp_path, host).open(page, code + PLATFORM)
    embed = Embed(page)
    expect(embed.page.locator("html")).to_have_css("font-size", "20px")
    show_overfitting(embed)
    page.close()

    hall = new_context(offline=True, viewport={"width": 1920, "height": 1080}).new_page()
    hall.goto((tmp_path / "demo.html").as_uri())
    demo = Playground(hall)
    demo.press("Projector mode")
    expect(hall.locator("html")).to_have_css("font-size", "30px")
    show_overfitting(demo)
    assert demo.stage.bounding_box()["width"] > 1200
