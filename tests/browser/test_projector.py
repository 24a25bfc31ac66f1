"""Projector mode."""

import pytest
from playwright.sync_api import expect

from tests.browser.embedding import Course, Embed
from tests.browser.playground import TWO_GROUPS, Playground, overflow

ONE_BLUE = TWO_GROUPS | {"data": {"X": [[2, 5], [8, 5], [9, 5]], "y": list("ABB"), "test": [2]}}
TICK_SIZE = "tick => parseFloat(getComputedStyle(tick).fontSize)"


def sizes(lab):
    """Of a tick's label, the legend's text, and the blue point's mark."""
    pixels = lab.pixels()
    in_full_colour = (pixels[..., 0] < 40) & (pixels[..., 2] > 150)
    texts = [lab.page.locator(part).first for part in (".axes text", "stage-legend")]
    return [*(text.evaluate(TICK_SIZE) for text in texts), in_full_colour.any(axis=0).sum()]


def test_it_enlarges_type_and_marks_and_leaves_most_of_the_screen_to_the_stage(lab):
    page = lab.page
    lab.set(ONE_BLUE)
    usual = sizes(lab)
    lab.press("Projector mode")
    for width, height, least in [(1920, 1080, 1.8), (1280, 720, 1.25), (1024, 768, 1.25)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("stage.width === Math.ceil(stage.getBoundingClientRect().width)")
        assert all(now >= least * before for now, before in zip(sizes(lab), usual, strict=True))
        box = lab.stage.bounding_box()
        assert box["width"] > 0.55 * width
        assert box["height"] > 0.55 * height
        assert overflow(page) == [0, 0]

    page.reload()
    button = page.get_by_role("button", name="Projector mode")
    expect(button).to_have_attribute("aria-pressed", "true")
    button.click()
    expect(page.locator("html")).to_have_css("font-size", "16px")


@pytest.mark.slow
def test_a_link_or_an_element_starts_in_it_without_passing_it_on(page, site, tmp_path, host):
    page.goto(f"{site}?projector")
    lab, root = Playground(page), page.locator("html")
    expect(root).to_have_css("font-size", "20px")
    lab.press("Share")
    expect(page.get_by_label("Link")).to_be_visible()
    assert page.get_by_label("Link").input_value().startswith(f"{site}#scene=")
    page.goto(site)
    expect(root).to_have_css("font-size", "16px")

    lab.press("Projector mode")
    labs = "<pyml-lab projector></pyml-lab><pyml-lab></pyml-lab>"
    Course(tmp_path, host).open(page, f'<script src="{site}pyml-lab.js"></script>{labs}')
    for place, size in enumerate(["20px", "16px"]):
        expect(Embed(page, place).page.locator("html")).to_have_css("font-size", size)
