"""While Python loads, and while it works."""

from playwright.sync_api import expect

from tests.browser.playground import TWO_GROUPS, Playground, is_blue, pixel_at

SLOW = {
    "data": {"generator": "spirals", "n": 19_000, "noise": 0.5},
    "model": {"name": "RandomForestClassifier", "params": {"n_estimators": 500}},
    "view": {"x": [10, 20], "y": [10, 20]},
}


def start_slow_fit(lab):
    lab.page.evaluate("scene => { window.slow = pyml.setScene(scene); }", SLOW)
    expect(lab.status.get_by_role("progressbar")).to_be_visible(timeout=20_000)


def test_one_can_draw_under_the_progress_bar_while_python_loads(page, site):
    held = []
    page.route("**/numpy*", lambda route: held.append(route))
    page.goto(site)
    lab = Playground(page)
    page.wait_for_function("document.querySelector('stage-status progress')?.position > 0.2")
    assert lab.status.get_by_role("progressbar").evaluate("bar => bar.position") < 1
    lab.click(1, 1)
    assert pixel_at(lab.pixels(sharp=False), 1, 1).tolist() == [0, 114, 178]
    held[0].continue_()
    assert lab.results()["rows"] == 201


def test_a_failed_load_says_why_and_a_retry_keeps_the_drawing(page, site):
    page.route("**/numpy*", lambda route: route.fulfill(status=503), times=1)
    page.goto(site)
    lab = Playground(page)
    expect(lab.status.get_by_role("alert")).to_contain_text("503")
    assert "503" in page.evaluate("pyml.ready.catch((error) => error.message)")
    lab.click(1, 1)
    lab.press("Try again")
    assert lab.results()["rows"] == 201


def test_a_slow_fit_shows_progress_lets_one_draw_and_can_be_cancelled(lab):
    start_slow_fit(lab)
    lab.page.wait_for_function("document.querySelector('stage-status progress')?.position > 0")
    lab.click(5, 5)
    assert is_blue(pixel_at(lab.pixels(sharp=False), 5, 5))
    lab.press("Cancel")
    assert lab.results()["error"] == "The fit was cancelled."
    assert len(lab.scene()["data"]["X"]) == 1
    lab.press("Fit again")
    expect(lab.status.get_by_role("progressbar")).to_be_visible(timeout=20_000)


def test_a_new_scene_does_not_wait_for_a_slow_fit(lab):
    start_slow_fit(lab)
    lab.set(TWO_GROUPS)
    assert lab.predict([[1, 5], [9, 5]]) == ["left", "right"]
    # Nor for one that had not begun, because its rows were still being sampled.
    lab.page.evaluate("scenes => Promise.all(scenes.map(pyml.setScene))", [SLOW, TWO_GROUPS])
    assert lab.results()["rows"] == 8
