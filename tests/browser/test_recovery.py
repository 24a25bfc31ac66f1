"""A worker that dies, storage that refuses, a second tab, and downloads that break off."""

import time

import pytest
from playwright.sync_api import expect

from pyml.serving import Handler
from tests.browser.embedding import fragment
from tests.browser.offline.tour import TABLE, open_lesson
from tests.browser.playground import Playground
from tests.browser.walk.files import GOOD
from tests.browser.walk.hand import Hand
from tests.browser.walk.judge import judge
from tests.browser.workers import SILENT
from web.build.paths import DIST

PATIENTLY = {"timeout": 90_000}
FOREST = {
    "data": {"generator": "spirals", "n": 4000, "noise": 0.5},
    "model": {"name": "RandomForestClassifier"},
}
# `terminate` fires no event, and the page does not know that it was called.
KILLER = """(names) => {
  window.victims = names;
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.name && message.name === victims[0]) {
      const kill = ({ data }) => data.share && victims.shift() && this.terminate();
      this.addEventListener("message", kill, { once: true });
    }
    post.call(this, message, ...rest);
  };
}"""
BLOCKED = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })"""
FILL = """for (const storage of [sessionStorage, localStorage])
  for (let size = 2 ** 22, count = 0; size >= 1; )
    try { storage.setItem(count++, "x".repeat(size)); } catch { size /= 2; }"""


def doom(lab, *requests):
    """Kill the workers that get these requests, each at its first report of progress."""
    lab.page.evaluate(KILLER, requests)


def test_a_worker_killed_in_mid_fit_is_replaced_without_a_click(lab):
    doom(lab, "stage.fit")
    lab.set(FOREST)
    assert lab.page.evaluate("victims") == []
    assert lab.results()["error"] is None
    assert judge(Hand(lab.page)) == "picture"


@pytest.mark.slow
def test_a_fit_that_kills_two_workers_waits_to_be_asked_again(lab):
    doom(lab, "stage.fit", "stage.fit")
    lab.set(FOREST)
    assert lab.results()["error"] == "Python stopped unexpectedly."
    lab.press("Fit again")
    assert lab.results()["scores"]["train"] > 0.99


@pytest.mark.slow
def test_a_worker_that_is_busy_and_silent_is_left_to_finish(lab):
    lab.set({"code": SILENT, "panel": {"tab": "python"}})
    lab.press("Run")
    expect(lab.page.get_by_role("region", name="Output")).to_contain_text("Awake", **PATIENTLY)


def check_that_work_outlasts_reloads(lab):
    lab.page.set_default_timeout(PATIENTLY["timeout"])
    lab.click(5, 9)
    drawing = lab.scene()
    assert len(drawing["data"]["X"]) == 1
    lab.page.reload()  # Before the address has caught up.
    lab.stage.wait_for()
    assert lab.scene() == drawing
    lab.press("Regress")
    open_lesson(lab.page)
    lab.page.reload()
    lab.press("Leave the lesson")
    assert lab.scene()["task"] == "regression"
    lab.press("Classify")
    assert lab.scene() == drawing

    assert "storage is full or blocked" in lab.open("sizes.csv", TABLE)["notices"][-1]
    edited = lab.scene()
    edited["data"]["edits"] = [[0, "size", 99]]
    lab.set(edited)
    lab.page.reload()
    assert "file" in lab.results()["error"]
    assert lab.open("sizes.csv", TABLE)["rows"] == 30
    assert lab.scene()["data"]["edits"] == [[0, "size", 99]]


@pytest.mark.slow
def test_with_storage_blocked_only_a_file_must_be_opened_again(page, site):
    page.add_init_script(BLOCKED)
    page.goto(site)
    check_that_work_outlasts_reloads(Playground(page))


@pytest.mark.slow
def test_with_storage_full_only_a_file_must_be_opened_again(page, site):
    page.add_init_script(FILL)
    page.goto(site)
    check_that_work_outlasts_reloads(Playground(page))


@pytest.mark.slow
def test_two_tabs_keep_their_own_files_and_share_the_progress_in_a_lesson(lab, context, site):
    other = Playground(context.new_page())
    other.page.goto(site)
    tabs = dict(zip(GOOD, (lab, other), strict=True))
    results = {name: tab.open(name, GOOD[name]) for name, tab in tabs.items()}
    assert [each["target"] for each in results.values()] == ["fruit", "rent"]
    for tab in tabs.values():
        open_lesson(tab.page)
    lab.page.locator(".question button").first.click()
    other.press("Next")
    other.press("Show me")
    expect(other.page.locator(".task")).to_contain_text("Done.", **PATIENTLY)
    for name, tab in tabs.items():
        tab.page.reload()
        expect(tab.page.locator(".steps .done")).to_have_count(2, **PATIENTLY)
        tab.press("Leave the lesson")
        assert tab.results() == results[name]


@pytest.fixture
def flaky(host):
    """The site, on a host that hangs up halfway through the files whose names start so."""

    class Host(Handler):
        cut = ()

        def copyfile(self, source, output):
            content = source.read()
            broken = self.path.rpartition("/")[2].startswith(self.cut)
            output.write(content[: len(content) // 2] if broken else content)

    Host.address = host(DIST, Host)
    return Host


@pytest.mark.slow
def test_each_download_that_breaks_off_says_so_and_comes_at_the_next_try(page, flaky):
    lab = Playground(page)
    flaky.cut = "main-"
    page.goto(flaky.address)
    expect(page.locator("body")).to_contain_text("could not be downloaded")

    flaky.cut = ("wasm-", "tabs-", "extras-", "table-tab-", "background-")
    page.reload()
    expect(lab.status).to_contain_text("incomplete or damaged", **PATIENTLY)
    lab.click(1, 1)
    flaky.cut = flaky.cut[1:]
    lab.press("Try again")
    assert lab.results()["rows"] == 201

    def recovers(attempt, words, outcome):
        attempt()
        expect(page.locator("main")).to_contain_text(words, **PATIENTLY)
        flaky.cut = flaky.cut[1:]
        attempt()
        expect(outcome).to_be_visible(**PATIENTLY)
        expect(page.locator("pyml-dock")).not_to_contain_text(words)

    def reopen(tab):
        if page.locator(f"#tab-{tab}[aria-selected=true]").count():
            page.click(f"#tab-{tab}")
        page.click(f"#tab-{tab}")

    recovers(lambda: reopen("evaluate"), "incomplete", page.locator("figure-panels").first)
    reopen("python")
    expect(page.locator("python-tab")).to_contain_text("X_test", **PATIENTLY)
    output = page.get_by_role("region", name="Output").get_by_text("Test accuracy")
    recovers(lambda: lab.press("Run"), "incomplete", output)

    # Not every browser asks twice for a script, so what is promised is a reload.
    reopen("table")
    expect(lab.status).to_contain_text("could not be downloaded")
    lab.press("Dismiss")
    assert "could not be downloaded" in lab.open("sizes.csv", TABLE)["notices"][-1]
    flaky.cut = ()
    page.reload()
    lab.stage.wait_for()
    assert lab.scene()["panel"] == {"tab": "table"}
    expect(page.get_by_role("grid")).to_be_visible(**PATIENTLY)
    assert lab.results()["rows"] == 201
    assert lab.open("sizes.csv", TABLE)["rows"] == 30


@pytest.mark.slow
def test_fits_do_not_wait_for_the_tabs_code(lab):
    held = []
    lab.page.route("**/tabs-*.bin", lambda route: held.append(route))
    with lab.page.expect_request("**/tabs-*.bin"):
        lab.page.click("#tab-evaluate")
    lab.click(5, 5)
    assert lab.results()["rows"] == 201
    held[0].continue_()  # Had the fit waited for the download to stall, this would be too late.
    expect(lab.page.locator("figure-panels").first).to_be_visible(**PATIENTLY)
    assert len(held) == 1


@pytest.mark.slow
def test_a_link_is_followed_even_if_the_page_writes_its_address_at_that_moment(page, site):
    page.goto(site)
    page.evaluate(
        "hash => { location.hash = hash; history.replaceState(null, '', '#'); }",
        fragment({"task": "regression"}),
    )
    page.wait_for_function("pyml.getScene().task === 'regression'")


@pytest.mark.slow
def test_a_slow_reload_keeps_the_last_click(page, host):
    class Slow(Handler):
        def send_head(self):
            time.sleep(2 if self.path == "/" else 0)  # The old page writes its address meanwhile.
            return super().send_head()

    page.route("**/*.bin", lambda route: None)  # Python is not needed.
    page.goto(host(DIST, Slow), wait_until="domcontentloaded")
    lab = Playground(page)
    lab.click(5, 5)
    page.reload(wait_until="domcontentloaded")
    lab.stage.wait_for()
    assert len(lab.scene()["data"].get("X", [])) == 1


@pytest.mark.slow
def test_a_fit_that_was_undone_on_its_way_is_never_shown(lab):
    lab.pixels()  # Python is then idle, so the next fit is sent at once.
    shown = lab.page.evaluate("""async () => {
        const score = document.querySelector("#train-score strong");
        await pyml.getResults();
        const shown = new Set([score.textContent]);
        const changes = { subtree: true, characterData: true, childList: true };
        new MutationObserver(() => shown.add(score.textContent)).observe(score, changes);
        pyml.setScene({ model: { name: "DummyClassifier" } });
        await null;
        dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
        await pyml.predict([[0, 0]]);
        return [...shown];
    }""")
    assert len(shown) == 1
