"""WCAG 2.2 AA around the tabs: axe-core's rules, and what it cannot judge."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.embedding import Embed
from tests.browser.playground import PHONE, TWO_GROUPS, Playground, overflow

LESSON = "01-learning-from-examples"
THREE_STRIPES = TWO_GROUPS | {
    "data": {"X": [[x, y] for x in (1, 5, 9) for y in (4, 6)], "y": list("aabbcc")},
    "model": {"name": "DecisionTreeClassifier"},
}
SPILLING = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.id || e.tagName)"
FOCUSED = """() => {
  const { activeElement: part } = document;
  if (part === document.body) return null;
  const { x, y, width, height } = (part.matches(".unseen") ? part.parentElement : part)
    .getBoundingClientRect();
  const middle = (Math.max(y, 0) + Math.min(y + height, innerHeight)) / 2;
  const above = document.elementFromPoint(x + width / 2, middle);
  const panel = part.closest("page-header, main > *");
  return {
    name: part.outerHTML.slice(0, 120),
    seen: Boolean(above) && (part.contains(above) || above.contains(part)),
    panel: panel.matches(".centre") ? 1 : panel.getBoundingClientRect().top + scrollY,
  };
}"""


def states(lab):
    """Puts each panel and dialog on show in turn."""
    page = lab.page
    yield "the first screen"
    page.get_by_label("Axis ranges").click()
    lab.type("x1 from", "9")
    yield "a refused range"
    page.keyboard.press("Escape")
    page.get_by_text("More settings").click()
    lab.type("Noise, as a number", "loud")
    yield "more settings, and a message"
    lab.press("Draw a distribution")
    yield "a drawn truth"
    page.select_option("#builtin", "penguins")
    page.locator("#target").wait_for()
    yield "a table"
    lab.set({"task": "regression", "controls": {"lock": ["settings", "draw"]}})
    yield "locked controls"
    lab.press("Help")
    page.get_by_text("Keys, with").click()
    yield "Help"
    lab.press("Close")
    lab.press("Share")
    lab.press("Copy as a lesson step")
    page.get_by_label("Lesson step").wait_for()
    yield "Share"
    lab.press("Embed")
    page.get_by_text("All the scores").click()
    yield "Embed"
    lab.press("Close")
    lab.press("Lessons")
    page.locator("lesson-list li").first.wait_for()
    yield "the lessons"
    page.locator("lesson-list li button").first.click()
    page.get_by_text("Hint", exact=True).click()
    yield "a task"
    lab.press("Show me")
    page.locator(".task.solved").wait_for()
    yield "a solved task"
    lab.press("Next")
    lab.press("All of them")
    yield "an answered question"


def tab_to(page, name, key="Tab"):
    wanted = page.get_by_role("button", name=name, exact=True) if isinstance(name, str) else name
    for _ in range(80):
        page.keyboard.press(key)
        if wanted.evaluate("part => part === document.activeElement"):
            return
    pytest.fail(f"{key} never reaches {name}.")


def test_axe_passes_the_first_screen_and_can_fail(lab):
    lab.results()
    assert violations(lab.page) == []
    lab.page.get_by_label("Zoom in").evaluate("b => { b.ariaLabel = b.title = ''; }")
    assert "button-name" in violations(lab.page, "view-controls")[0]


@pytest.mark.slow
@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_every_panel_and_dialog_passes_axe_and_reflows(new_context, site, screen):
    page = new_context(**screen).new_page()
    page.goto(site)
    lab, usual = Playground(page), page.viewport_size
    # A laptop at 200% zoom, and the narrowest screen that WCAG names.
    small = {"width": 320, "height": 568} if screen else {"width": 683, "height": 384}
    for state in states(lab):
        lab.results()
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == [], f"{state}, {scheme}"
        page.set_viewport_size(small)
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.locator("html, dialog, .score").evaluate_all(SPILLING) == [], state
        page.set_viewport_size(usual)
        page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.slow
def test_a_lessons_embed_shows_its_text_beside_the_stage_and_passes_axe(page, site):
    page.goto(f"{site}#lesson={LESSON}")
    for name in ("Share", "Embed"):
        Playground(page).press(name)
    preview = Embed(page)
    for width in (1366, 760):
        page.set_viewport_size({"width": width, "height": 768})
        preview.results()
        expect(preview.page.locator("#step-title")).to_be_in_viewport()
        expect(preview.stage).to_be_in_viewport()
        assert violations(preview.page) == []


@pytest.mark.slow
@pytest.mark.parametrize("size", [(390, 844), (683, 384)], ids=["phone", "zoomed"])
def test_the_focus_goes_down_the_page_and_is_never_covered(lab, size):
    page = lab.page
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    for table in (None, "penguins"):
        if table:
            page.select_option("#builtin", table)
            page.locator("#target").wait_for()
        lab.results()
        page.get_by_role("button", name="Classify").focus()
        stops = []
        while stop := page.evaluate(FOCUSED):
            stops.append(stop)
            page.keyboard.press("Tab")
        assert [stop["panel"] for stop in stops] == sorted(stop["panel"] for stop in stops)
        for _ in stops:
            page.keyboard.press("Shift+Tab")
            stops = [*stops, page.evaluate(FOCUSED)]
        assert [stop["name"] for stop in stops if stop and not stop["seen"]] == []
        assert overflow(page)[0] == 0


def test_the_main_job_needs_only_a_keyboard(lab):
    page, press = lab.page, lab.page.keyboard.press
    for name in ("Clear", "Add a class"):
        tab_to(page, name)
        press("Enter")
    tab_to(page, lab.stage, "Shift+Tab")
    for ink, way in [("1", "ArrowLeft"), ("2", "ArrowUp"), ("3", "ArrowRight")]:
        for key in (ink, f"Shift+{way}", f"Shift+{way}", "Enter", way, "Enter"):
            press(key)
    assert "class C" in lab.stage.get_attribute("aria-label")
    assert lab.scene()["data"]["y"] == list("AABBCC")

    tab_to(page, page.locator("#model"))
    page.keyboard.type("Decision")
    assert lab.results()["scores"]["train"] == 1
    assert lab.scene()["model"]["name"] == "DecisionTreeClassifier"

    explain = page.get_by_role("tab", name="Explain")
    tab_to(page, explain)
    press("Enter")
    tab_to(page, lab.stage, "Shift+Tab")
    press("Enter")
    expect(page.locator("#dock-body")).to_contain_text("“C”")
    tab_to(page, "Close the panel")
    press("Enter")
    expect(explain).to_be_focused()

    tab_to(page, "Share", "Shift+Tab")
    press("Enter")
    expect(page.get_by_role("button", name="Copy", exact=True)).to_be_focused()
    press("Escape")
    expect(page.get_by_role("button", name="Share")).to_be_focused()


def test_the_stage_is_put_in_words_and_a_result_is_said_once_the_hand_lifts(lab):
    page, said = lab.page, lab.page.locator("#stage-result")
    lab.set(THREE_STRIPES)
    names = page.locator("region-names span:visible")
    expect(names).to_have_count(3)
    for label, (low, high) in {"a": (0, 3), "b": (3, 7), "c": (7, 10)}.items():
        box = names.filter(has_text=label).bounding_box()
        assert lab.at(low, 5)[0] < box["x"] < box["x"] + box["width"] < lab.at(high, 5)[0]

    description = page.locator(f"#{lab.stage.get_attribute('aria-describedby')}")
    expect(description).to_contain_text("Class a has 2 points, centred at the left")
    expect(description).to_contain_text("b is predicted on 41% of the stage")  # 26 cells of 64
    expect(said).to_contain_text("Decision tree, trained on 6 rows. Training accuracy: 100.0%.")

    page.mouse.move(*lab.at(1, 9))
    page.mouse.down()
    page.mouse.move(*lab.at(2, 9), steps=4)
    rows = lab.results()["rows"]
    page.wait_for_timeout(800)
    expect(said).to_contain_text("on 6 rows")
    page.mouse.up()
    expect(said).to_contain_text(f"on {rows} rows")

    line = {"X": [[0], [10]], "y": [0, 8]}
    lab.set(TWO_GROUPS | {"task": "regression", "data": line, "model": {"name": "DummyRegressor"}})
    expect(description).to_contain_text("the prediction is 4, 4, 4")
    expect(names).to_have_count(0)

    lab.set(THREE_STRIPES | {"controls": {"show": ["scores.train"]}})
    expect(said).to_have_text("Decision tree, trained on 6 rows. Training accuracy: 100.0%.")

    page.emulate_media(reduced_motion="reduce")
    page.locator("#train-score").evaluate("score => score.classList.add('stale')")
    expect(page.locator("#train-score strong")).to_have_css("transition-duration", "0s")
