"""What the built page itself takes to follow the pointer, alone and in another site's frame."""

import secrets
from statistics import median

from tests.benchmarks.report import figure

COLUMNS = [
    "Model",
    "Pointer to boundary (ms)",
    "Slowest (ms)",
    "Tasks over 50 ms",
    "Drag (frames/s)",
]
MOVES, FRAMES = 15, 90

# A new picture's shading is prepared with putImageData. The stage's next drawImage shows it.
_WATCH = """() => {
    if (window.dragTo) return;
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const put = prototype.putImageData;
    let prepared = false;
    prototype.putImageData = function (image, ...rest) {
        put.call(this, image, ...rest);
        if (image.width <= 256) prepared = true;
    };
    const draw = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...given) {
        draw.apply(this, given);
        if (prepared) setTimeout(window.painted);
        prepared = false;
    };
    window.longTasks = 0;
    new PerformanceObserver((list) => (longTasks += list.getEntries().length)).observe({
        type: "longtask",
    });
    const stage = document.querySelector("#stage");
    window.dragTo = (step) => {
        const box = stage.getBoundingClientRect();
        const clientX = box.x + box.width * (0.5 + 0.3 * Math.sin(step / 10));
        const clientY = box.y + box.height * (0.5 + 0.3 * Math.sin(step / 7));
        const move = { clientX, clientY, buttons: 1, isPrimary: true };
        stage.dispatchEvent(new PointerEvent("pointermove", move));
    };
}"""

# Browsers deliver pointer moves at the start of a frame.
_LATENCIES = """async (moves) => {
    const times = [];
    for (let step = 1; step <= moves; step++) {
        // The last move's picture must be out of the way, or it would be taken for this one's.
        await pyml.getResults();
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        const start = performance.now();
        await new Promise((resolve) => ((window.painted = resolve), dragTo(7 * step)));
        times.push(performance.now() - start);
    }
    return times;
}"""

_DRAG = """async (frames) => {
    const start = await new Promise(requestAnimationFrame);
    let now;
    for (let step = 0; step < frames; step++) {
        dragTo(step);
        now = await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (now - start);
}"""


def _grab_a_point(frame, case):
    X, y = case.data("moons", 299, secrets.randbelow(2**30))
    scene = {"data": {"X": X.tolist(), "y": y.tolist(), "test": [0]}, "model": case.scene_model()}
    frame.evaluate("scene => pyml.setScene(scene)", scene)
    box, mouse = frame.locator("#stage").bounding_box(), frame.page.mouse
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    frame.get_by_role("button", name="Pen", exact=True).click()
    mouse.click(*middle)
    frame.get_by_role("button", name="Move", exact=True).click()
    mouse.move(*middle)
    mouse.down()
    frame.wait_for_selector("#stage[data-picture=sharp]")


def measure(frame, cases):
    """`frame` holds the playground. A training point is dragged in it."""
    frame.evaluate(_WATCH)
    for case in cases:
        if case.on_page is None:
            continue
        _grab_a_point(frame, case)
        before = frame.evaluate("(longTasks = 0), pyml.getScene().data.X")
        times = frame.evaluate(_LATENCIES, MOVES)
        rate = frame.evaluate(_DRAG, FRAMES)
        long_tasks = frame.evaluate("longTasks")
        assert frame.evaluate("pyml.getScene().data.X") != before, "The drag moved no point."
        frame.page.mouse.up()
        frame.page.mouse.move(0, 0)
        yield [
            case.title,
            figure(median(times)),
            figure(max(times)),
            str(long_tasks),
            f"{rate:.0f}",
        ]
