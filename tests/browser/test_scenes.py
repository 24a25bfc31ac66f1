from playwright.sync_api import expect

from tests.browser.playground import TWO_GROUPS, Playground, is_blue, is_orange, pixel_at
from web.build.paths import ROOT


def test_the_first_visit_shows_a_fitted_example_within_the_screen(lab):
    results = lab.results()
    assert (results["rows"], results["error"]) == (200, None)
    assert min(results["scores"].values()) > 0.9
    expect(lab.status).to_contain_text("Click anywhere")
    assert lab.page.evaluate("document.documentElement.scrollHeight") == 768


def test_a_scene_is_painted_when_set_scene_resolves_and_takes_defaults(lab):
    lab.set({"data": TWO_GROUPS["data"], "view": TWO_GROUPS["view"]})
    pixels = lab.pixels(sharp=False)
    assert is_blue(pixel_at(pixels, 2, 5))
    assert is_orange(pixel_at(pixels, 8, 5))
    lab.set({"task": "regression", "data": {"generator": "sine", "n": 30}})
    scene = lab.scene()
    assert (scene["version"], scene["testShare"], scene["data"]["seed"]) == (1, 0.25, 0)
    assert scene["model"] == {"name": "LinearRegression", "params": {}}
    assert (lab.results()["features"], lab.results()["target"]) == (["x"], "y")


def test_the_newest_of_many_scenes_wins(lab):
    lab.page.evaluate(
        "Promise.all([10, 20, 30, 40].map((n) => pyml.setScene({ data: { generator: 'xor', n } })))"
    )
    assert lab.results()["rows"] == 40


def test_a_bad_scene_is_refused_by_name_and_changes_nothing(lab):
    lab.set(TWO_GROUPS)
    before = lab.scene()
    for scene, words in [
        (None, "must be an object"),
        ({"version": 2}, "newer pyml"),
        ({"modle": {}}, 'no field "modle"'),
        ({"testShare": 2}, "testShare"),
        ({"model": {"name": "Oracle"}}, '"Oracle" is not a model'),
        ({"task": "regression", "model": {"name": "SVC"}}, "not a model for regression"),
        ({"data": {"generator": "moons", "n": 1e9}}, "data.n"),
        ({"data": {"X": [[1, 2]], "y": []}}, "1 rows but data.y has 0"),
        ({"data": {"X": [[1, 2], [3]], "y": [0, 1]}}, "Row 1"),
        ({"data": {"X": [[1, "2"]], "y": [0]}}, "data.X.0.1"),
        ({"data": {"X": [[1, 2], [3, 4]], "y": [0, "a"]}}, "mix text and numbers"),
        ({"data": {"X": [[i, 0] for i in range(11)], "y": list(range(11))}}, "limit is 10"),
        ({"view": {"x": [1, 1], "y": [0, 1]}}, "view.x"),
    ]:
        message = lab.page.evaluate("s => pyml.setScene(s).then(() => '', (e) => e.message)", scene)
        assert words in message
    assert lab.scene() == before


def test_the_link_carries_the_scene_and_a_reload_keeps_the_last_click(lab, new_context):
    lab.set(TWO_GROUPS)
    other = Playground(new_context().new_page())
    other.page.goto(lab.page.url)
    assert other.results() == lab.results()
    assert other.scene() == lab.scene()

    lab.click(5, 9)
    drawn = lab.scene()
    lab.page.reload()
    lab.results()
    assert lab.scene() == drawn


def test_a_damaged_link_says_so_and_keeps_the_work(lab):
    lab.set(TWO_GROUPS)
    before, address = lab.scene(), lab.page.url
    lab.page.goto(address[:-9])
    expect(lab.status.get_by_role("alert")).to_contain_text("cut short")
    assert lab.scene() == before
    lab.page.wait_for_url(address)


def test_the_stage_follows_the_theme(lab):
    lab.set(TWO_GROUPS)
    assert pixel_at(lab.pixels(), 1, 9).min() > 120
    lab.page.emulate_media(color_scheme="dark")
    expect(lab.page.get_by_role("button", name="Light theme")).to_be_visible()
    assert pixel_at(lab.pixels(), 1, 9).max() < 120
    lab.press("Light theme")
    assert pixel_at(lab.pixels(), 1, 9).min() > 120


def test_the_unbuilt_page_says_what_to_run(page):
    page.goto((ROOT / "index.html").as_uri())
    expect(page.locator("body")).to_contain_text("python build.py serve")
