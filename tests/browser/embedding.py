"""Course pages on an origin of their own, and links to put in them."""

import base64
import json
import zlib
from itertools import count

from tests.browser.playground import Playground, overflow

# As a learning platform does, it resizes a frame on request. It also keeps all that it hears.
PLATFORM = """<script>
  const heard = [];
  addEventListener("message", ({ source, data }) => {
    heard.push(data);
    const frame = [...document.querySelectorAll("iframe")].find((f) => f.contentWindow === source);
    if (frame && typeof data === "string") frame.height = JSON.parse(data).height;
  });
</script>"""
_HEAD = '<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">'


def fragment(scene):
    text = scene if isinstance(scene, str) else json.dumps(scene)
    return "#scene=" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def iframe(address, more=""):
    return f'<iframe src="{address}" width="100%" height="500" style="border: 0" {more}></iframe>'


class Course:
    def __init__(self, folder, host):
        self.folder, self.address, self._pages = folder, host(folder), count()

    def open(self, page, body):
        name = f"{next(self._pages)}.html"
        head = "" if body.startswith("<!doctype") else _HEAD
        (self.folder / name).write_text(head + body, "utf-8")
        page.goto(self.address + name)


class Embed(Playground):
    """The playground in a frame, with the mouse of the page around it."""

    def __init__(self, page, place=0):
        self.element = page.locator("iframe").nth(place)
        self.element.content_frame.locator("canvas#stage").wait_for()
        super().__init__(self.element.element_handle().content_frame())
        self.mouse = page.mouse

    def click(self, x, y):
        self.mouse.click(*self.at(x, y))

    def overflow(self):
        return overflow(self.page)
