"""A walk through every part of the page that loads late."""

import re

from playwright.sync_api import expect

from tests.browser.playground import Playground
from web.build.paths import LESSONS

LESSON = min(LESSONS.glob("*.md"))
TABLE = "size,kind\n" + "".join(f"{row},{'ab'[row // 15]}\n" for row in range(30))
PATIENTLY = {"timeout": 90_000}


def open_lesson(page):
    page.evaluate("name => { location.hash = `lesson=${name}&step=2`; }", LESSON.stem)
    expect_lesson(page)


def expect_lesson(page):
    second_step = re.findall(r"^## (.*)", LESSON.read_text("utf-8"), re.MULTILINE)[1]
    expect(page.locator("lesson-pane")).to_contain_text(second_step, **PATIENTLY)


def save_copy(page, path):
    Playground(page).press("Share")
    with page.expect_download(**PATIENTLY) as saved:
        Playground(page).press("Download for offline use")
    saved.value.save_as(path)
    page.keyboard.press("Escape")
    return path


def tour(page):
    lab = Playground(page)
    assert lab.results()["scores"]["test"] > 0.8
    page.get_by_role("tab", name="Evaluate").click()
    expect(page.locator("view-figure").locator("svg, table").first).to_be_visible(**PATIENTLY)
    page.get_by_role("tab", name="Python").click()
    lab.press("Run")
    expect(page.get_by_role("region", name="Output")).to_contain_text("Test accuracy", **PATIENTLY)
    assert lab.open("sizes.csv", TABLE)["rows"] == 30
    open_lesson(page)
