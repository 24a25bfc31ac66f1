import html
import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pyml.serving import Handler
from tests.browser.embedding import PLATFORM, Course, Embed, fragment, iframe
from tests.browser.playground import TWO_GROUPS
from tests.browser.workers import count_workers
from web.build.paths import DIST, WEB

FIXTURES = Path(__file__).parent / "fixtures"
TALL = '<div style="height: 300vh"></div>'
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })"""
SECRETS = "salary,age,verdict\n" + "".join(
    f"{987_650 + row},{20 + row % 7},{'hush' if row < 10 else 'mum'}\n" for row in range(20)
)
ASK = """([verb, argument]) => {
  const lab = document.querySelector("pyml-lab");
  return (verb === "ready" ? lab.ready : lab[verb](argument)).catch((error) => error.message);
}"""


class WithCors(Handler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


@pytest.fixture
def course(tmp_path, host):
    return Course(tmp_path, host)


def ask(page, verb, argument=None):
    return page.evaluate(ASK, [verb, argument])


def example_page(site):
    return (FIXTURES / "course/index.html").read_text("utf-8").replace("SITE/", site) + PLATFORM


def test_a_lecturer_ticks_controls_and_pastes_the_iframe_into_a_page(lab, course):
    page = lab.page
    lab.set(TWO_GROUPS)
    lab.press("Share")
    lab.press("Embed")
    preview = page.get_by_title("Preview").content_frame
    expect(preview.locator("score-strip")).to_be_visible()
    expect(preview.locator("#model")).to_have_count(0)
    page.get_by_label("Show: Model picker").check()
    page.get_by_label("Lock: Model picker").check()
    page.get_by_text("All the tabs").click()
    page.get_by_label("Show: Table").check()
    expect(preview.get_by_role("tab")).to_have_text(["Table"])
    code = page.get_by_label("HTML to paste").input_value()
    assert len(code) < 600
    page.keyboard.press("Escape")
    expect(page.locator("iframe")).to_have_count(0)
    assert "controls" not in lab.scene()

    page.add_init_script(NO_STORAGE)
    course.open(page, code + PLATFORM + TALL)
    embed = Embed(page)
    assert embed.scene()["controls"]["lock"] == ["model"]
    expect(embed.page.locator("#model")).to_be_disabled()
    assert embed.results()["rows"] == 8
    embed.click(5, 8)
    assert embed.results()["rows"] == 9

    page.mouse.wheel(0, 100)
    page.wait_for_function("scrollY > 0")
    assert embed.scene()["view"] == TWO_GROUPS["view"]

    with page.context.expect_page() as opened:
        embed.page.get_by_role("link", name="Open full size").click()
    opened.value.wait_for_function("window.pyml?.getScene().data.X?.length === 9")


def test_the_example_course_page_drives_its_lab_until_the_student_opens_a_file(page, site, course):
    course.open(page, example_page(site))
    embed = Embed(page)
    score = ask(page, "getResults")["scores"]["test"]
    expect(page.locator("output")).to_have_text(f"{score:.0%}")
    assert ask(page, "getScene") == embed.scene()

    nearest = TWO_GROUPS | {"model": {"name": "KNeighborsClassifier", "params": {"n_neighbors": 1}}}
    assert ask(page, "setScene", nearest) is None
    assert ask(page, "predict", [[1, 5], [9, 5]]) == ["left", "right"]
    expect(page.locator("output")).to_have_text("100%")
    assert "testShare" in ask(page, "setScene", {"testShare": 2})
    assert "list of" in ask(page, "predict", [[{}]])
    table = {"data": {"table": "0123", "target": "verdict", "features": ["age"]}}
    assert "only a built-in" in ask(page, "setScene", table)

    # Another frame in the page is not obeyed, and a message that makes no sense is refused.
    page.evaluate("document.body.append(document.createElement('iframe'))")
    page.evaluate("window.target = lab.shadowRoot.querySelector('iframe').contentWindow")
    page.frames[-1].evaluate(
        "parent.target.postMessage({ pyml: 1, id: 'other', verb: 'setScene', argument: {} }, '*')"
    )
    page.evaluate(
        """[null, "x", { pyml: 1 }, { pyml: 1, id: "odd", verb: "constructor" }]
           .forEach((message) => target.postMessage(message, "*"))"""
    )
    page.wait_for_function("heard.some(({ id, error }) => id === 'odd' && /verb/.test(error))")
    assert ask(page, "getResults")["rows"] == 8

    assert embed.open("secrets.csv", SECRETS)["rows"] == 20
    expect(page.locator("output")).to_have_text("private")
    for _ in ("with the file on the stage", "after it has left"):
        for verb in ("ready", "getScene", "getResults", "setScene", "predict"):
            assert "private" in ask(page, verb, [[987_650, 20]] if verb == "predict" else {})
        embed.set(TWO_GROUPS)
    heard = page.evaluate("heard")
    assert not re.search("salary|verdict|hush|98765", json.dumps(heard))
    after = heard[heard.index({"pyml": 1, "event": "private"}) + 1 :]
    assert all(isinstance(each, str) or set(each) == {"pyml", "id", "error"} for each in after)

    # Nothing is left for the frame's next load to find.
    assert embed.page.evaluate("sessionStorage.length") == 0
    assert embed.page.evaluate("indexedDB.databases()") == []
    embed.page.evaluate("location.reload()")
    page.wait_for_function("heard.filter(({ event }) => event === 'loaded').length === 2")
    assert ask(page, "getScene")["data"]["generator"] == "moons"


@pytest.mark.slow
@pytest.mark.parametrize("way", ["scene file", "paste", "drop", "link"])
def test_every_way_in_for_rows_ends_even_a_question_under_way(page, site, course, way):
    course.open(page, f'<script src="{site}pyml-lab.js"></script>{TALL}<pyml-lab></pyml-lab>')
    assert ask(page, "getScene")["version"] == 1
    frame = page.frames[1]
    page.evaluate(  # Out of view, it is never ready.
        "() => { window.waiting = document.querySelector('pyml-lab').ready.catch(String); }"
    )
    if way == "scene file":
        frame.set_input_files("#open-file", FIXTURES / "version-1/points.pyml")
    elif way == "link":
        frame.evaluate("location.hash = 'file=licences.txt'")
    else:
        frame.evaluate(
            """([way, text]) => {
              const carried = new DataTransfer();
              if (way === "paste") carried.setData("text/plain", text);
              else carried.items.add(new File([text], "secrets.csv"));
              document.body.dispatchEvent(way === "paste"
                ? new ClipboardEvent(way, { clipboardData: carried, bubbles: true })
                : new DragEvent(way, { dataTransfer: carried, bubbles: true }));
            }""",
            [way, SECRETS],
        )
    assert "private" in page.evaluate("waiting")
    assert "private" in ask(page, "getScene")


@pytest.mark.slow
def test_a_narrow_frame_settles_on_its_height_and_lets_a_swipe_scroll(new_context, site, course):
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
    page = new_context(**phone).new_page()
    course.open(page, PLATFORM + iframe(site + fragment(TWO_GROUPS)) + TALL)
    embed = Embed(page)
    embed.results()
    touch = page.context.new_cdp_session(page)

    def swipe():
        page.evaluate("scrollTo(0, 0)")
        x, y = embed.at(5, 1)
        for step in range(12):
            kind = "touchMove" if step else "touchStart"
            points = [{"x": x, "y": y - 12 * step}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_function("scrollY > 50")
        page.wait_for_timeout(150)  # so that the page does not coast on
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    page.touchscreen.tap(*embed.at(5, 8))
    embed.page.wait_for_function("pyml.getScene().data.X.length === 9")
    swipe()
    assert len(embed.scene()["data"]["X"]) == 9
    embed.set(TWO_GROUPS | {"controls": {"lock": ["draw"]}})
    swipe()
    assert embed.scene()["view"] == TWO_GROUPS["view"]

    heights = "heard.filter((data) => typeof data === 'string').length"
    for width in (320, 700, 1100):
        page.set_viewport_size({"width": width, "height": 640})
        page.evaluate("scrollTo(0, 0)")
        settled = []
        for panel in ({}, {"panel": {"tab": "table"}}, {}):
            embed.set(TWO_GROUPS | panel)
            embed.results()
            page.wait_for_timeout(250)
            assert embed.overflow() == [0, 0]
            settled.append(int(embed.element.get_attribute("height")))
        assert settled[0] == settled[2] < settled[1]
        reports = page.evaluate(heights)
        embed.element.evaluate("frame => { frame.height = 3000; }")
        page.wait_for_timeout(200)
        assert page.evaluate(heights) == reports


@pytest.mark.parametrize("cors", [pytest.param(True, marks=pytest.mark.slow), False])
def test_it_works_in_a_sandbox_that_allows_only_scripts(page, host, site, course, cors):
    address = host(DIST, WithCors) if cors else site
    sandboxed = iframe(address + fragment(TWO_GROUPS), 'sandbox="allow-scripts"')
    course.open(page, PLATFORM + sandboxed)
    embed = Embed(page)
    assert ("pyml.html" in embed.page.url) is not cors
    embed.click(5, 8)
    assert embed.results()["rows"] == 9
    page.evaluate("frames[0].postMessage({ pyml: 1, id: 1, verb: 'getResults' }, '*')")
    page.wait_for_function("heard.some(({ value }) => value?.rows === 9)")

    embed.press("Help")
    embed.press("Close")
    expect(embed.page.get_by_role("dialog")).to_have_count(0)
    embed.page.get_by_role("link", name="Open full size").click()
    expect(embed.status).to_contain_text("may not open a tab")
    results = embed.open("secrets.csv", SECRETS)
    assert (results["rows"], results["error"]) == (20, None)
    assert "storage" not in str(results["notices"])
    embed.page.get_by_role("tab", name="Export").click()
    embed.press("Save the scene")
    expect(embed.status).to_contain_text("may not download")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1920, 1080), (700, 500)])
def test_in_a_scaled_slide_the_pointer_lands_where_it_points(new_context, site, course, size):
    size = dict(zip(("width", "height"), size, strict=True))
    page = new_context(viewport=size, screen=size).new_page()
    for name in ("reveal.js", "reveal.css"):
        shutil.copy(WEB / "node_modules/reveal.js/dist" / name, course.folder)
    course.open(
        page,
        f"""<link rel="stylesheet" href="reveal.css"><script src="reveal.js"></script>
        <div class="reveal"><div class="slides"><section>Title</section><section>
          <iframe data-src="{site}{fragment(TWO_GROUPS)}" width="900" height="640"></iframe>
        </section></div></div><script>Reveal.initialize({{ transition: "none" }})</script>""",
    )
    page.wait_for_function("Reveal.isReady()")
    page.evaluate("Reveal.next()")
    embed, scale = Embed(page), page.evaluate("Reveal.getScale()")
    assert abs(scale - 1) > 0.25

    def on_screen(part, across=0.5, down=0.5):
        part.wait_for(state="attached")  # a vertical line has no width, so it counts as hidden
        # Found and measured in one step, since a chart that redraws replaces its parts.
        box = part.evaluate_all("([part]) => part.getBoundingClientRect().toJSON()")
        frame = embed.element.bounding_box()
        return (
            frame["x"] + scale * (box["x"] + across * box["width"]),
            frame["y"] + scale * (box["y"] + down * box["height"]),
        )

    embed.results()
    page.mouse.click(*on_screen(embed.stage, 0.9, 0.2))
    embed.page.wait_for_function("pyml.getScene().data.X.length === 9")
    assert embed.scene()["data"]["X"][-1] == pytest.approx([9, 8], abs=0.1)
    assert embed.stage.evaluate("c => c.width / c.clientWidth") >= scale

    embed.set(TWO_GROUPS | {"panel": {"tab": "table"}})
    cell = embed.page.get_by_role("gridcell", name="right").first
    page.mouse.click(*on_screen(cell))
    expect(cell).to_have_id("grid-cursor")

    embed.set({"panel": {"tab": "truth", "view": "bayes-error"}})
    handle = embed.page.locator("[data-option=cut]").first
    x, y = on_screen(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 40 * scale, y, steps=4)
    page.mouse.up()
    embed.page.wait_for_function("pyml.getScene().panel.options?.cut !== undefined")
    page.wait_for_timeout(1000)
    assert on_screen(handle)[0] == pytest.approx(x - 40 * scale, abs=3)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["iframe", "pyml-lab"])
def test_ten_embeds_start_python_as_they_come_into_view_from_one_download(page, host, course, kind):
    sent = Counter()

    class Counting(Handler):
        def copyfile(self, source, output):
            sent[self.path] += 1
            super().copyfile(source, output)

    site = host(DIST, Counting)
    scene = {"controls": {"show": []}}
    element = f"<pyml-lab height=300 scene='{json.dumps(scene)}'></pyml-lab>"
    one = iframe(site + fragment(scene)).replace("500", "300") if kind == "iframe" else element
    script = f'<script src="{site}pyml-lab.js"></script>'
    course.open(page, script + one * 2 + (TALL + one) * 8)
    for place in (0, 1):
        assert Embed(page, place).results()["rows"] == 200
    assert count_workers(page) == 2
    page.locator("iframe").last.scroll_into_view_if_needed()
    assert Embed(page, 9).results()["rows"] == 200
    assert count_workers(page) == 3
    python = [count for path, count in sent.items() if re.search("wasm|numpy|stdlib", path)]
    assert python == [1, 1, 1]


@pytest.mark.slow
def test_a_table_is_embedded_as_a_file_on_the_site_and_only_from_there(page, host, course):
    folder = shutil.copytree(DIST, course.folder / "site")
    site = host(folder)
    page.goto(site)
    page.set_input_files("#open-file", FIXTURES / "version-1.pyml")
    expected = page.evaluate("pyml.getResults()")
    scene = page.evaluate("pyml.getScene()")
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Embed").click()
    assert Embed(page).results() == expected
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the scene file").click()
    saved.value.save_as(folder / saved.value.suggested_filename)
    code = page.get_by_label("HTML to paste").input_value()
    assert html.unescape(code).count("&file=scene.pyml") == 1
    course.open(page, code)
    embed = Embed(page)
    assert embed.results() == expected
    assert embed.scene()["controls"] == {"show": ["draw", "settings", "scores"]}

    (folder / "pay.csv").write_text(SECRETS)
    link = {"data": {"table": "any", "target": "verdict", "features": ["age"]}}
    page.goto(site + fragment(link | {"model": scene["model"]}) + "&file=pay.csv")
    results = page.evaluate("pyml.getResults()")
    assert (results["rows"], results["features"], results["error"]) == (20, ["age"], None)

    before, asked = page.evaluate("pyml.getScene()"), []
    page.on("request", lambda request: asked.append(request.url))
    elsewhere = f"{course.address}site/pay.csv"
    for name, words in [
        (elsewhere, "same site"),
        ("gone.csv", "could not be downloaded"),
        (elsewhere.removeprefix("http:"), "same site"),
    ]:
        page.evaluate("hash => { location.hash = hash; }", f"{fragment({})}&file={name}")
        expect(page.get_by_role("alert")).to_contain_text(words)
        assert page.evaluate("pyml.getScene()") == before
    assert elsewhere not in asked
