"""What a user does, and how often. Most moves do not wait. Those that could lose work check it."""

from playwright.sync_api import expect

from tests.browser.walk.files import BAD, GOOD
from tests.browser.walk.hand import PATIENCE_MS
from web.build.paths import LESSONS

SLOW_MODELS = "MLP|Stacking|Voting|Bagging|Boosting"
TYPED = ["0", "1", "2", "3", "7", "20", "0.5", "0,25", "-1", "", "many"]
LEAVE = "[aria-label='Leave the lesson']"
MOVES = {}


def move(weight):
    def add(function):
        MOVES[function] = weight
        return function

    return add


@move(18)
def draw(hand):
    hand.stroke("#stage", hand.random.choice([0, 0, 0.1, 0.3]))


@move(3)
def draw_by_key(hand):
    hand.stage.focus()
    for key in hand.random.choices(["ArrowUp", "ArrowLeft", "Enter", "Delete", "Escape"], k=3):
        hand.log.append(f"press {key}")
        hand.page.keyboard.press(key)


@move(9)
def take_a_tool_or_class(hand):
    hand.tap("draw-panel :is(button, input)")


@move(6)
def slide(hand):
    hand.stroke("main input[type=range]:not(#rows)", hand.random.choice([0, 0.2]))


@move(4)
def type_a_setting(hand):
    hand.write("main input.value", TYPED)


@move(4)
def change_a_setting(hand):
    hand.choose("model-panel select:not(#model)")
    hand.tap("model-panel :is(summary, button, [type=checkbox])")


@move(7)
def switch_model(hand):
    hand.choose("#model", SLOW_MODELS if hand.random.random() < 0.9 else "^$")


@move(4)
def switch_task(hand):
    hand.tap("[aria-label=Task] button[aria-pressed=false]")


@move(5)
def pick_an_example(hand):
    hand.tap("[aria-label=Examples] button")


@move(1)
def pick_a_table(hand):
    hand.choose("#builtin", "^$|messages|cancer|house")


@move(3)
def choose_columns(hand):
    hand.choose("data-panel select:not(#builtin), columns-tab li select, columns-tab tr select")


@move(3)
def open_a_good_file(hand):
    name = hand.random.choice(list(GOOD))
    hand.give(name, GOOD[name].encode())


@move(1.5)
def open_a_bad_file(hand):
    name, before = hand.random.choice(list(BAD)), hand.work()
    hand.give(name, BAD[name])
    assert hand.work() == before


@move(5)
def open_a_tab(hand):
    hand.tap(f"[role=tab]{':not(#tab-compare)' if hand.random.random() < 0.8 else ''}")


@move(6)
def use_a_view(hand):
    hand.tap("views-tab :is(button, [type=checkbox])")


@move(3)
def edit_the_table(hand):
    if hand.tap("#tab-table[aria-selected=false]"):
        expect(hand.page.locator("table-tab [role=grid]")).to_be_attached(timeout=PATIENCE_MS)
    if hand.random.random() < 0.3:
        hand.tap("table-tab :is(button, [role=columnheader])")
    else:
        hand.write("table-tab [role=gridcell]", [*TYPED, "apple"])


@move(3)
def zoom(hand):
    hand.tap("view-controls > button")


@move(8)
def undo_or_redo(hand):
    for name in hand.random.choices(["Undo", "Undo", "Redo"], k=hand.random.randint(1, 3)):
        hand.tap(f"page-header [aria-label={name}]")


@move(4)
def change_and_take_back(hand):
    before = hand.work()
    hand.random.choice([draw, slide, switch_model, switch_task, pick_an_example, pick_a_table])(
        hand
    )
    after = hand.work()
    if after != before and hand.tap("page-header [aria-label=Undo]"):
        assert hand.work() == before
        hand.tap("page-header [aria-label=Redo]")
        assert hand.work() == after


@move(1)
def switch_task_and_back(hand):
    before = hand.work()
    for _ in range(2):
        switch_task(hand)
        after = hand.work()
    assert after == before


@move(2)
def cancel(hand):
    hand.tap(":is(stage-status, score-strip, .view-status) button")


@move(0.3)
def cancel_a_slow_fit(hand):
    if hand.find("#rows") and hand.find("#model"):
        hand.choose("#model", "^(?!RandomForest)")
        hand.write("[aria-label^='Rows,']", ["30000"])
        hand.page.wait_for_timeout(hand.random.uniform(100, 1000))
        cancel(hand)
        hand.write("[aria-label^='Rows,']", ["50"])


@move(1)
def start_a_lesson(hand):
    if hand.own_work is None:
        hand.own_work = hand.work()
        name = hand.random.choice(sorted(LESSONS.glob("*.md"))).stem
        hand.log.append(f"open {name}")
        hand.page.evaluate("name => { location.hash = `lesson=${name}`; }", name)
        expect(hand.page.locator(LEAVE)).to_be_visible(timeout=PATIENCE_MS)


@move(12)
def follow_the_lesson(hand):
    if hand.own_work is not None:
        hand.tap("lesson-pane :is(nav, .question, .task) button")


@move(5)
def leave_the_lesson(hand):
    if hand.own_work is not None:
        hand.log.append("leave")
        hand.page.locator(LEAVE).click(timeout=PATIENCE_MS)
        assert hand.work() == hand.own_work
        hand.own_work = None


@move(0.6)
def reload(hand):
    before = hand.work()
    hand.log.append("reload")
    hand.page.reload()
    if hand.own_work is None:
        assert hand.work() == before
    else:
        expect(hand.page.locator(LEAVE)).to_be_visible(timeout=PATIENCE_MS)
