"""Following a lesson, and opening one's own."""

import pytest
from playwright.sync_api import expect

from tests.browser.playground import TWO_GROUPS, Playground
from web.build import lessons
from web.build.paths import LESSONS

FIRST = "01-learning-from-examples"
SLOWEST_MS = 90_000
OWN = """# My lesson
## Look
<script>window.ran = true</script> $x^2$
```scene
data: { table: builtin:iris }
model: { name: DecisionTreeClassifier, params: { max_depth: 1 } }
show: [open, settings.max_depth]
```
### Task
```goal
leaves >= 3
```
### Solution
```scene
model: { params: { max_depth: 2 } }
```
## Look again
"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new Error("Blocked"); } });"""
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "mine.md"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_student_follows_a_lesson_and_returns_to_their_own_work(lab):
    page = lab.page
    lab.set(TWO_GROUPS)
    lab.click(5, 9)
    own = lab.scene()
    lab.press("Lessons")
    page.locator("lesson-list li button").first.click()
    lab.press("Next")
    expect(page.locator("#test-score")).to_be_hidden()
    lab.press("All of them")
    expect(page.locator(".question")).to_contain_text("Not quite.")
    assert lab.results()["scores"] == {"train": 1, "test": 0.83}

    lab.press("Next")
    expect(page.locator(".task")).to_contain_text("Not yet.")
    lab.type("Neighbours, as a number", "10")
    expect(page.locator(".task")).to_contain_text("Done.")
    assert page.url.endswith(f"#lesson={FIRST}&step=3")

    page.reload()
    expect(page.locator("#step-title")).to_have_text("Less detail, fewer mistakes")
    expect(page.locator(".steps .done")).to_have_count(2)
    lab.press("Back")
    lab.press("Reset")
    assert lab.scene()["testShare"] == 0
    expect(page.locator(".steps .done")).to_have_count(1)

    lab.press("Leave the lesson")
    assert lab.scene() == own
    page.wait_for_url("**/#scene=*")
    lab.press("Undo")
    assert lab.scene()["data"]["X"] == TWO_GROUPS["data"]["X"]


def test_a_lecturer_opens_their_own_lesson_with_storage_blocked(page, site):
    page.add_init_script(NO_STORAGE)
    page.route("**/lessons/beside.md", lambda route: route.fulfill(body=OWN))
    page.goto(f"{site}#lesson=missing")
    lab = Playground(page)
    expect(lab.status).to_contain_text("no such lesson")
    own = lab.scene()
    assert "Line 11" in lab.open("mine.md", OWN.replace("leaves", "leafs"))["notices"][-1]
    assert "200 kB" in lab.open("mine.md", OWN * 1000)["notices"][-1]
    assert "UTF-8" in lab.open("mine.md", OWN.encode("utf-16"))["notices"][-1]
    assert lab.scene() == own

    assert lab.open("mine.md", OWN)["rows"] == 150
    expect(page.locator("lesson-pane article")).to_contain_text("<script>")
    expect(page.locator("lesson-pane math")).to_be_visible()
    lab.press("Show me")
    expect(page.locator(".task")).to_contain_text("Done.")
    lab.press("Share")
    lab.press("Copy as a lesson step")
    copied = page.get_by_label("Lesson step").input_value()
    lab.press("Close")
    solved = lab.scene()
    page.evaluate(DROP, f"# Copied\n{copied}")
    expect(page.locator("lesson-pane h2")).to_have_text("Copied")
    assert lab.scene() | {"controls": None} == solved | {"controls": None}

    page.goto(f"{site}#lesson=beside&step=2")
    expect(page.locator("#step-title")).to_have_text("Look again")
    page.goto(f"{site}#")
    expect(page.locator("lesson-pane")).to_be_hidden()
    assert lab.scene() == own


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(LESSONS.glob("*.md")), ids=lambda path: path.stem)
def test_every_step_can_be_walked(page, site, path):
    (lesson,), lab = lessons.read([path]), Playground(page)
    page.goto(f"{site}#lesson={path.stem}")

    def settle(part):
        assert lab.results()["error"] is None or not part["scene"]["data"].get("X", True)
        if part["scene"].get("panel", {}).get("view") in lessons.views():
            figure = page.locator("view-figure")
            expect(figure).to_be_visible()
            expect(figure.locator("[aria-busy=true]")).to_have_count(0, timeout=SLOWEST_MS)
            expect(figure.locator(".view-message")).to_have_count(0)

    for number, step in enumerate(lesson["steps"]):
        page.locator(".steps button").nth(number).click()
        settle(step)
        if question := step.get("question"):
            right = [choice["right"] for choice in question["choices"]].index(True)
            page.locator(".question button").nth(right).click()
            settle(question["reveal"])
        if task := step.get("task"):
            expect(page.locator(".task .verdict")).to_contain_text("Not yet.", timeout=SLOWEST_MS)
            lab.press("Show me")
            expect(page.locator(".task.solved")).to_be_visible(timeout=SLOWEST_MS)
            settle(task["solution"])
    expect(page.locator(".steps .done")).to_have_count(len(lesson["steps"]))
