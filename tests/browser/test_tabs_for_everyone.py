"""The tabs without a mouse, without colour, without sight, and at every size."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.playground import catalogue

EXAMPLES = {
    "classification": {"generator": "moons", "n": 60, "noise": 0.25, "seed": 0},
    "regression": {"generator": "sine", "n": 40, "noise": 0.25, "seed": 0},
}
PENGUINS = {
    "table": "builtin:penguins",
    "target": "Species",
    "features": ["Bill length (mm)", "Flipper length (mm)", "Island"],
}
USUAL = ["LogisticRegression", "LinearRegression", "DecisionTreeClassifier"]
SPARING = {"n_estimators": 10, "max_iter": 30}
# Between them they have every kind of panel, a player, a handle and linked points.
EVERY_KIND = ["explain", "split-gains", "member", "base-models", "regression-tests"]
OTHER_TABS = [
    ({"tab": "table"}, "[role=gridcell] .class-mark"),
    ({"tab": "columns"}, "columns-tab table"),
    ({"tab": "predict"}, ".case-answer strong"),
    ({"tab": "predict", "view": "file"}, "#predict-file"),
    ({"tab": "python"}, ".cm-line:has-text('import')"),
    ({"tab": "export"}, "pre[aria-busy=false]"),
]
SWATCHES = """legend => [...legend.querySelectorAll("svg")].map(
    (swatch) => swatch.innerHTML.replace(/<!--.*?-->|var\\(--(?!paper|ink).*?\\)/g, ""))"""
SPILL = """() => Math.max(...[document.documentElement, document.querySelector("#dock-body")].map(
    (box) => box.scrollWidth - box.clientWidth))"""


def scene_for(name, model=None, **options):
    """A small scene that the view applies to."""
    listed = catalogue()
    (view,) = (each for each in listed["views"] if each["name"] == name)
    models = {each["name"]: each for each in listed["models"]}
    model = model or next(
        each
        for each in [*USUAL, *view["models"]]
        if each in (view["models"] or USUAL) and view["task"] in (None, models[each]["task"])
    )
    task, settings = models[model]["task"], {each["name"] for each in models[model]["settings"]}
    wanted = {each["name"]: each["values"][0] for each in view["when"]}
    if model not in USUAL:
        wanted |= SPARING
    return {
        "task": task,
        "data": PENGUINS if name == "telling" else EXAMPLES[task],
        "model": {"name": model, "params": {n: v for n, v in wanted.items() if n in settings}},
        "panel": {"tab": view["tab"], "view": name, "options": options},
    }


def settle(page):
    page.wait_for_selector(".view-main[aria-busy=false] .view-panel", timeout=90_000)
    page.wait_for_function(
        """[...document.querySelectorAll(".view-panel")].every((panel) =>
            panel.querySelector(".view-scroll, .chart-area > svg, [role=tree]"))"""
    )
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")


def show(lab, name, model=None, **options):
    lab.set(scene_for(name, model, **options))
    settle(lab.page)


def check_access(page):
    """In both themes, and at 320 px, which is also 1280 px at a zoom of 400%."""
    assert not violations(page, "#dock-body")
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 320, "height": 600})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert page.evaluate(SPILL) == 0
    assert not violations(page, "#dock-body")
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 1366, "height": 768})


def check_legends(page):
    for legend in page.locator(".chart-legend").all():
        swatches = legend.evaluate(SWATCHES)
        assert len(set(swatches)) == len(swatches), f"Told by colour: {legend.all_inner_texts()}"


def test_every_tab_and_kind_of_panel_is_accessible(lab):
    page, kinds = lab.page, set()
    for name in EVERY_KIND:
        show(lab, name, "Ridge" if name == "regression-tests" else None)
        kinds |= set(re.findall(r"view-panel of-(\w+)", page.inner_html("#dock-body")))
        check_access(page)
    assert kinds == {"chart", "table", "formula", "text", "thumbnails", "tree"}
    for panel, ready in OTHER_TABS:
        lab.set({"data": PENGUINS, "model": {"name": "LogisticRegression"}, "panel": panel})
        page.wait_for_selector(ready, state="attached")
        check_access(page)
        if panel["tab"] == "table":
            page.get_by_role("grid").press("Enter")
            expect(page.locator("data-grid input")).to_be_focused()
            assert not violations(page, "#dock-body")


@pytest.mark.slow
def test_every_view_is_accessible_and_its_series_differ_without_colour(lab):
    page = lab.page
    for place, view in enumerate(catalogue()["views"]):
        page.emulate_media(color_scheme=["light", "dark"][place % 2])
        show(lab, view["name"])
        assert not violations(page, "#dock-body"), view["name"]
        check_legends(page)
        for chart in page.locator(".chart-area").all():
            words = chart.get_attribute("aria-label")
            assert re.search(r"\d", words), view["name"]
            assert not re.search(r"undefined|NaN|null", words), words


def test_charts_work_by_keyboard_and_say_what_they_show(lab):
    page = lab.page
    show(lab, "losses", miss=1)
    check_legends(page)
    chart = page.locator(".view-panel", has_text="For numbers")
    words = chart.get_by_role("img").get_attribute("aria-label")
    assert words.startswith("For numbers. Loss against Miss, y − z. ")
    assert "a line from 9 at −3 to 9 at 3, lowest 0 at 0." in words
    handle = chart.get_by_role("slider")
    handle.press("ArrowRight")
    assert 1 < lab.scene()["panel"]["options"]["miss"] < 1.3
    handle.press("Home")
    expect(handle).to_have_attribute("aria-valuetext", "−3")
    expect(handle).to_be_focused()
    chart.get_by_role("img").click()  # no dragging is needed
    assert abs(lab.scene()["panel"]["options"]["miss"]) < 1

    show(lab, "prediction-errors")
    points = page.get_by_role("slider", name="Points of Residuals")
    points.press("End")
    row = int(re.match(r"Row (\d+)", points.get_attribute("aria-valuetext"))[1]) - 1
    assert row == page.locator(".chart-area").last.locator("[data-row]").evaluate_all(
        "all => +all.sort((a, b) => b.getCTM().e - a.getCTM().e)[0].dataset.row"
    )
    points.press("Enter")
    assert lab.scene()["focus"] == {"row": row}
    sentence = page.locator(".view-sentence").inner_text()
    expect(page.locator(".view-main").get_by_role("status")).to_have_text(sentence)

    page.emulate_media(reduced_motion="reduce")
    show(lab, "loss-by-epoch", step=0)
    page.get_by_role("button", name="Play").press("Enter")
    page.wait_for_function("pyml.getScene().panel.options.step > 1")
    assert lab.scene()["panel"]["options"]["step"] > 2  # it takes a few long strides

    lab.set({"panel": {"tab": "python"}})
    editor = page.get_by_role("textbox", name="Python code")
    editor.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("region", name="Output")).to_be_focused()


def test_charts_trees_and_the_grid_grow_for_a_projector(lab):
    page = lab.page
    page.set_viewport_size({"width": 1920, "height": 1080})
    parts = [
        (scene_for("split-gains"), [".chart-area text", "[role=treeitem]"]),
        (scene_for("split-gains") | {"panel": {"tab": "table"}}, ["data-grid [role=row]"]),
    ]
    for scene, selectors in parts:
        lab.set(scene)
        usual = [page.locator(each).first.bounding_box()["height"] for each in selectors]
        lab.press("Projector mode")
        for selector, height in zip(selectors, usual, strict=True):
            page.wait_for_function(
                "([q, h]) => document.querySelector(q).getBoundingClientRect().height > 1.4 * h",
                arg=[selector, height],
            )
        lab.press("Projector mode")
