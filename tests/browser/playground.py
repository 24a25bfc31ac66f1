"""The page, as the tests use it."""

import base64
import io
import json

import numpy as np
from PIL import Image

from web.build.paths import GENERATED

VIEW = {"x": [0, 10], "y": [0, 10]}
BLANK = {"data": {"X": [], "y": []}, "view": VIEW}
TWO_GROUPS = {
    "data": {
        "X": [[1, 4], [2, 6], [3, 5], [2, 4], [9, 4], [8, 6], [7, 5], [8, 4]],
        "y": ["left"] * 4 + ["right"] * 4,
    },
    "model": {"name": "LogisticRegression"},
    "testShare": 0,
    "view": VIEW,
}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def catalogue():
    return json.loads((GENERATED / "catalogue.json").read_text("utf-8"))


def overflow(page):
    """How far a page or a frame scrolls, across and down."""
    return page.evaluate(
        """() => { const { scrollWidth, scrollHeight } = document.documentElement;
                   return [scrollWidth - innerWidth, scrollHeight - innerHeight]; }"""
    )


def is_blue(pixel):
    return pixel[2] > pixel[0] + 8


def is_orange(pixel):
    return pixel[0] > pixel[2] + 8


class Playground:
    def __init__(self, page):
        self.page = page
        self.stage = page.locator("canvas#stage")
        self.status = page.locator("stage-status")

    def set(self, scene):
        self.page.evaluate("scene => pyml.setScene(scene)", scene)

    def scene(self):
        return self.page.evaluate("pyml.getScene()")

    def results(self):
        return self.page.evaluate("pyml.getResults()")

    def predict(self, X):
        return self.page.evaluate("X => pyml.predict(X)", np.asarray(X).tolist())

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def type(self, label, text):
        box = self.page.get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")

    def open(self, name, content):
        data = content.encode() if isinstance(content, str) else content
        self.page.set_input_files(
            "#open-file", {"name": name, "mimeType": "text/csv", "buffer": data}
        )
        return self.results()

    def at(self, x, y):
        """The place on the screen of a point in VIEW."""
        box = self.stage.bounding_box()
        return box["x"] + box["width"] * x / 10, box["y"] + box["height"] * (1 - y / 10)

    def click(self, x, y):
        self.page.mouse.click(*self.at(x, y))

    def drag(self, start, end):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=8)
        self.page.mouse.up()

    def pixels(self, sharp=True):
        """The canvas as (rows, columns, RGB), with the top row first."""
        if sharp:
            self.page.evaluate("pyml.ready")
            self.page.wait_for_selector("#stage:not([data-picture=draft])")
        self.page.evaluate("new Promise(requestAnimationFrame)")
        address = self.stage.evaluate("canvas => canvas.toDataURL()")
        png = io.BytesIO(base64.b64decode(address.split(",")[1]))
        return np.asarray(Image.open(png).convert("RGB")).astype(int)


def pixel_at(pixels, x, y):
    """The pixel at a point in VIEW."""
    return pixels[int(len(pixels) * (1 - y / 10)), int(pixels.shape[1] * x / 10)]
