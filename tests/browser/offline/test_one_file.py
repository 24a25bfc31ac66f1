"""pyml.html, and the copies of it that Share saves."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.offline.tour import TABLE, expect_lesson, open_lesson, save_copy, tour
from tests.browser.playground import TWO_GROUPS, Playground
from web.build.paths import DIST

MOST_BYTES = 16_000_000


@pytest.fixture
def alone(tmp_path):
    """The file, with nothing beside it."""
    shutil.copy(DIST / "pyml.html", tmp_path)
    return tmp_path / "pyml.html"


def record_requests(page):
    urls = []
    page.context.on("request", lambda request: urls.append(request.url))
    return lambda: [url for url in urls if not url.startswith(("blob:", "data:"))]


def open_copy(new_context, path):
    assert path.stat().st_size <= MOST_BYTES
    page = new_context().new_page()
    page.goto(path.as_uri())
    return Playground(page)


def test_one_file_opens_from_disk_and_saves_a_copy_with_the_scene(page, new_context, alone):
    assert alone.stat().st_size <= MOST_BYTES
    requests = record_requests(page)
    page.goto(alone.as_uri())
    lab = Playground(page)
    lab.set(TWO_GROUPS)
    lab.press("Help")
    page.locator("summary", has_text="Licences").click()
    expect(page.get_by_role("textbox", name="Licences")).to_have_value(
        (DIST / "licences.txt").read_text("utf-8")
    )
    page.keyboard.press("Escape")
    path, scene = save_copy(page, alone.with_name("copy.html")), lab.scene()
    assert requests() == [alone.as_uri()]
    page.close()

    copy = open_copy(new_context, path)
    assert copy.predict([[1, 5], [9, 5]]) == ["left", "right"]
    assert copy.scene() == scene


@pytest.mark.slow
def test_one_file_is_the_whole_product(page, alone):
    requests = record_requests(page)
    page.goto(alone.as_uri())
    tour(page)
    assert requests() == [alone.as_uri()]


@pytest.mark.slow
def test_copy_holds_a_file_s_rows_and_says_so_or_else_the_lesson(lab, new_context, tmp_path):
    warning = lab.page.get_by_text("It includes all of your file's rows")
    expect(warning).to_have_count(0)
    before = lab.open("sizes.csv", TABLE)
    with_rows = save_copy(lab.page, tmp_path / "rows.html")
    expect(warning).to_have_count(1)
    open_lesson(lab.page)
    with_lesson = save_copy(lab.page, tmp_path / "lesson.html")
    expect(warning).to_have_count(0)

    assert open_copy(new_context, with_rows).results() == before
    expect_lesson(open_copy(new_context, with_lesson).page)


@pytest.mark.slow
def test_one_file_runs_in_a_sandbox_with_no_cors_header(page, host, alone):
    frame = '<iframe sandbox="allow-scripts" src="pyml.html" width="900" height="600"></iframe>'
    alone.with_name("index.html").write_text(frame)
    address, requests = host(alone.parent), record_requests(page)
    page.goto(address)
    assert page.frames[1].evaluate("origin") == "null"
    assert Playground(page.frames[1]).results()["scores"]["test"] > 0.8
    assert requests() == [address, f"{address}pyml.html"]
