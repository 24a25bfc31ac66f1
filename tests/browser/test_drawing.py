import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.playground import (
    BLANK,
    TWO_GROUPS,
    VIEW,
    Playground,
    is_blue,
    is_orange,
    pixel_at,
)


def test_clicks_make_training_points_and_a_boundary_between_them(lab):
    lab.set(BLANK | {"model": {"name": "LogisticRegression"}})
    expect(lab.status).to_contain_text("draw points")
    lab.click(2, 3)
    lab.click(2, 7)
    expect(lab.status).to_contain_text("another class")
    lab.press("B")
    lab.click(8, 3)
    lab.click(8, 7)
    data = lab.scene()["data"]
    assert_allclose(data["X"], [[2, 3], [2, 7], [8, 3], [8, 7]], atol=0.03)
    assert (data["y"], data["test"]) == (["A", "A", "B", "B"], [])
    pixels = lab.pixels()
    assert is_blue(pixel_at(pixels, 1, 5))
    assert is_orange(pixel_at(pixels, 9, 5))
    dark = np.flatnonzero(pixels[len(pixels) // 2].max(axis=1) < 150)
    assert 1 <= len(dark) <= 3
    assert abs(dark.mean() - pixels.shape[1] / 2) < 3
    results = lab.results()
    assert (results["scores"], results["crossValidated"]) == ({"train": 1, "test": 1}, True)
    expect(lab.page.locator("#test-score")).to_contain_text("Cross-validated")


def test_a_click_on_an_example_adds_one_training_row(lab):
    before = lab.results()["rows"]
    lab.click(5, 9)
    assert lab.results()["rows"] == before + 1
    expect(lab.page.locator("#train-score")).to_contain_text(f"{before + 1} rows")
    lab.press("Remove my edits")
    assert lab.results()["rows"] == before


def test_test_points_are_hollow_and_mistakes_are_ringed(lab):
    lab.set(TWO_GROUPS)
    lab.page.get_by_label("Test pen").check()
    lab.click(2, 8)
    lab.click(8, 8)
    assert lab.results()["scores"] == {"train": 1, "test": 0.5}
    pixels = lab.pixels()
    assert pixel_at(pixels, 2, 8).min() > 240
    assert pixel_at(pixels, 2, 6).tolist() == [0, 114, 178]

    def ringed(x, y):
        return min(pixel_at(pixels, x + dx / 100, y).max() for dx in range(9, 17)) < 130

    assert (ringed(8, 8), ringed(2, 8)) == (True, False)


def test_spray_move_erase_and_clear_each_undo_in_one_step(lab):
    lab.set(TWO_GROUPS)
    history = [lab.scene()["data"]]
    lab.press("Spray")
    lab.drag((4, 8.5), (6, 8.5))
    history.append(lab.scene()["data"])
    cloud = np.array(history[-1]["X"][8:])
    assert len(cloud) >= 6
    assert np.abs(cloud - [5, 8.5]).max() < 1.6

    lab.press("Move")
    lab.drag((1, 4), (1, 1))
    history.append(lab.scene()["data"])
    assert_allclose(history[-1]["X"][0], [1, 1], atol=0.03)

    lab.press("Erase")
    lab.drag((6.5, 4), (9.5, 4))
    history.append(lab.scene()["data"])
    assert history[-1]["X"][4:6] == [[8, 6], [7, 5]]
    assert history[-1]["y"].count("right") == 2

    lab.press("Clear")
    assert lab.results()["rows"] == 0
    for data in reversed(history):
        lab.press("Undo")
        assert lab.scene()["data"] == data
    lab.page.keyboard.press("Control+Shift+Z")
    assert lab.scene()["data"] == history[1]


def test_an_examples_own_points_can_be_moved_and_erased(lab):
    lab.set({"data": {"generator": "moons", "n": 30}, "view": {"x": [-90, 110], "y": [-90, 110]}})
    lab.press("Move")
    lab.drag((4.52, 4.51), (9, 9))
    data = lab.scene()["data"]
    assert (len(data["removed"]), len(data["X"])) == (1, 1)
    assert_allclose(data["X"], [[90, 90]], atol=1)
    lab.press("Erase")
    lab.click(4.52, 4.51)
    assert len(lab.scene()["data"]["removed"]) == 130


def test_drawing_keeps_the_rows_that_a_share_held_out(lab):
    lab.set(TWO_GROUPS | {"testShare": 0.25})
    lab.click(1, 1)
    expect(lab.page.locator("#train-score")).to_contain_text("7 rows")
    expect(lab.page.locator("#test-score")).to_contain_text("2 rows")


def test_the_keyboard_draws_moves_and_erases(lab):
    lab.set(BLANK)
    lab.stage.focus()
    for key in ["Enter", "Shift+ArrowRight", "2", "Space"]:
        lab.page.keyboard.press(key)
    data = lab.scene()["data"]
    assert (data["X"][0], data["y"]) == ([5, 5], ["A", "B"])
    for key in ["m", "Enter", "Shift+ArrowUp", "Enter"]:
        lab.page.keyboard.press(key)
    moved = lab.scene()["data"]["X"][1]
    assert moved[0] == data["X"][1][0] > 5
    assert moved[1] > 5.5
    lab.page.keyboard.press("Delete")
    assert lab.scene()["data"]["y"] == ["A"]


def test_undo_in_the_middle_of_a_drag_ends_the_drag(lab):
    lab.set(TWO_GROUPS)
    lab.click(5, 9)
    lab.press("Move")
    lab.page.mouse.move(*lab.at(5, 9))
    lab.page.mouse.down()
    lab.page.keyboard.press("Control+Z")
    lab.page.mouse.move(*lab.at(6, 8))
    lab.page.mouse.up()
    assert lab.scene()["data"] == TWO_GROUPS["data"]


def test_ten_classes_can_be_drawn_and_no_more(lab):
    lab.set(BLANK | {"model": {"name": "DecisionTreeClassifier"}})
    for place in range(10):
        if place:
            lab.press("B" if place == 1 else "Add a class")
        lab.click(place + 0.5, 5)
    expect(lab.page.get_by_role("button", name="Add a class")).to_have_count(0)
    assert lab.predict([[place + 0.5, 1] for place in range(10)]) == list("ABCDEFGHIJ")
    pixels = lab.pixels()
    assert len({tuple(pixel_at(pixels, place + 0.5, 1)) for place in range(10)}) == 10


def test_regression_draws_its_curve_and_residuals(lab):
    lab.set(BLANK | {"task": "regression"})
    for x, y in [(2, 1), (2, 3), (8, 7), (8, 9)]:
        lab.click(x, y)
    assert_allclose(lab.predict([[0], [5]]), [0, 5], atol=0.05)
    pixels = lab.pixels()
    assert pixel_at(pixels, 5, 5).max() < 150
    assert any(is_orange(pixel_at(pixels, 2 + dx / 100, 1.5)) for dx in range(-3, 4))
    assert pixel_at(pixels, 5, 8).tolist() == [255, 255, 255]


def test_the_view_pans_zooms_and_takes_typed_ranges(lab):
    lab.set(TWO_GROUPS)
    lab.press("Move")
    lab.drag((5, 9), (7, 8))
    view = lab.scene()["view"]
    assert_allclose([view["x"], view["y"]], [[-2, 8], [1, 11]], atol=0.03)
    lab.page.mouse.move(*lab.at(5, 5))
    lab.page.mouse.wheel(0, -500)
    lab.page.wait_for_function("pyml.getScene().view.x[0] > 0")
    assert_allclose(lab.scene()["view"]["x"], [0.5, 5.5], atol=0.05)

    lab.page.get_by_label("Axis ranges").click()
    lab.type("x1 from", "200")
    expect(lab.page.locator(".ranges")).to_contain_text("larger one second")
    lab.type("x1 to", "300")
    assert lab.scene()["view"]["x"] == [200, 300]
    expect(lab.page.locator(".axes .x")).to_contain_text("260")
    assert is_orange(pixel_at(lab.pixels(), 0.1, 5))
    assert lab.scene()["data"] == TWO_GROUPS["data"]


def test_hovering_shows_the_prediction_and_its_probabilities(lab):
    lab.set(TWO_GROUPS | {"model": {"name": "KNeighborsClassifier"}})
    lab.page.mouse.move(*lab.at(8, 8))
    expect(lab.page.locator(".tip")).to_contain_text("Predicts right")
    expect(lab.page.locator(".tip .share")).to_have_text(["right80%", "left20%"])


def test_on_a_phone_a_finger_draws_and_two_fingers_zoom(new_context, site):
    context = new_context(
        viewport={"width": 390, "height": 844},
        has_touch=True,
        is_mobile=True,
        device_scale_factor=2,
    )
    lab = Playground(context.new_page())
    lab.page.goto(site)
    lab.set(TWO_GROUPS)
    assert lab.page.evaluate("document.documentElement.scrollWidth") == 390
    lab.page.touchscreen.tap(*lab.at(3, 8))
    assert_allclose(lab.scene()["data"]["X"][8:], [[3, 8]], atol=0.06)
    assert lab.pixels().shape[1] >= 2 * lab.stage.bounding_box()["width"]

    touches = context.new_cdp_session(lab.page)
    for kind, places in [("Start", [4]), ("Start", [4, 6]), ("Move", [3, 7]), ("End", [])]:
        points = [dict(zip("xy", lab.at(x, 2), strict=True), id=i) for i, x in enumerate(places)]
        touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    scene = lab.scene()
    assert len(scene["data"]["X"]) == 9
    assert scene["view"] != VIEW
    assert_allclose(scene["view"]["x"], [2.5, 7.5], atol=0.1)
