"""What the built page itself takes: from a new scene to its picture, and frames during a drag."""

from statistics import median

FRAMES = 90

_EDIT = """async (scene) => {
    const start = performance.now();
    await pyml.setScene(scene);
    return performance.now() - start;
}"""

# One pointer move a frame, as a mouse gives. The result is the gaps between frames.
_DRAG = """async (frames) => {
    const stage = document.querySelector("#stage");
    const box = stage.getBoundingClientRect();
    const gaps = [];
    let before = await new Promise(requestAnimationFrame);
    for (let i = 0; i < frames; i++) {
        const clientX = box.x + box.width * (0.5 + 0.3 * Math.sin(i / 10));
        const clientY = box.y + box.height * (0.5 + 0.3 * Math.sin(i / 7));
        const move = { clientX, clientY, buttons: 1, isPrimary: true };
        stage.dispatchEvent(new PointerEvent("pointermove", move));
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - before);
        before = now;
    }
    return gaps;
}"""


def edit_ms(page, case, samples):
    """The median time from `setScene` to the painted picture, with the scores worked out."""
    scenes = [
        {"data": {"X": X.tolist(), "y": y.tolist(), "test": [0]}, "model": case.scene_model()}
        for X, y in samples
    ]
    return median([page.evaluate(_EDIT, scene) for scene in scenes][1:])


def frames_per_second(page):
    """The frame rate while a new point is dragged around the current scene."""
    box = page.locator("#stage").bounding_box()
    page.get_by_role("button", name="Pen", exact=True).click()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.get_by_role("button", name="Move", exact=True).click()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    before = page.evaluate("pyml.getScene().data.X")
    gaps = page.evaluate(_DRAG, FRAMES)
    assert page.evaluate("pyml.getScene().data.X") != before, "The drag moved no point."
    page.mouse.up()
    page.mouse.move(0, 0)
    return 1000 * len(gaps) / sum(gaps)
