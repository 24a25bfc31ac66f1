"""A hand on the page, which takes any of the controls that are there at that moment."""

from tests.browser.playground import Playground

PATIENCE_MS = 120_000
# One round trip, where a locator would take several and then wait for the page to keep still.
USABLE = """(selector) => [...document.querySelectorAll(selector)].filter((element) =>
  element.checkVisibility() && !element.matches(":disabled"))"""
PLACE = f"""([selector, which]) => {{
  const usable = ({USABLE})(selector);
  const element = usable[Math.floor(which * usable.length)];
  element?.scrollIntoView({{ block: "nearest", inline: "nearest" }});
  const name = element?.ariaLabel ?? (element?.id || element?.textContent.trim());
  return element && {{ ...element.getBoundingClientRect().toJSON(), name }};
}}"""
CHOOSE = f"""([selector, which, option, avoided]) => {{
  const usable = ({USABLE})(selector);
  const menu = usable[Math.floor(which * usable.length)];
  const options = [...menu?.options ?? []].filter(({{ value }}) => !value.match(avoided));
  if (!options.length) return null;
  menu.value = options[Math.floor(option * options.length)].value;
  const choice = `${{menu.id}} ${{menu.value}}`;
  for (const name of ["input", "change"]) menu.dispatchEvent(new Event(name, {{ bubbles: true }}));
  return choice;
}}"""


class Hand(Playground):
    """Each method does nothing if the page has no such control."""

    def __init__(self, page):
        super().__init__(page)
        self.random = None
        self.log = []
        self.own_work = None  # While a lesson is open, what must come back after it.

    def find(self, selector):
        return self.page.evaluate(PLACE, [selector, self.random.random()])

    def tap(self, selector):
        if box := self.find(selector):
            self.log.append(f"click {box['name'][:40]}")
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return bool(box)

    def stroke(self, selector, length):
        """Press anywhere on an element, and drag for up to this share of it."""
        if not (box := self.find(selector)):
            return
        start = [self.random.uniform(0.1, 0.9) for _ in "xy"]
        end = [share + self.random.uniform(-length, length) for share in start]
        self.log.append(f"drag on {box['name'][:20]} from {start} to {end}")
        first, last = (
            (box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)
        )
        self.page.mouse.move(*first)
        self.page.mouse.down()
        if length:
            self.page.mouse.move(*last, steps=2)
        self.page.mouse.up()

    def choose(self, selector, avoided="^$"):
        draws = self.random.random(), self.random.random()
        if choice := self.page.evaluate(CHOOSE, [selector, *draws, avoided]):
            self.log.append(f"choose {choice}")

    def write(self, selector, texts):
        text = self.random.choice(texts)
        if self.tap(selector):
            self.log.append(f"type {text!r}")
            if self.page.evaluate("document.activeElement.matches('input')"):
                self.page.keyboard.press("Control+a")
            self.page.keyboard.type(f"{text}\n")

    def give(self, name, content):
        if self.page.locator("#open-file:enabled").count():
            self.log.append(f"open {name}")
            file = {"name": name, "mimeType": "text/plain", "buffer": content}
            self.page.set_input_files("#open-file", file)

    def wait(self, promise):
        """The value of a promise, which must come."""
        late = f"new Promise((_, reject) => setTimeout(reject, {PATIENCE_MS}, Error('It hangs.')))"
        return self.page.evaluate(f"Promise.race([{promise}, {late}])")

    def work(self):
        """The scene once any file is open, without how it is looked at, which undo leaves out."""
        self.wait("pyml.ready")
        looks = ("view", "panel", "focus")
        return {name: value for name, value in self.scene().items() if name not in looks}
