"""The static site: a first visit, no network, and a new release."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pyml.serving import Handler, NeverStale
from tests.browser.offline.tour import LESSON, tour
from tests.browser.playground import Playground
from web.build import offline
from web.build.paths import DIST

STORED = "navigator.serviceWorker.controller?.state === 'activated'"


@pytest.fixture
def served(host, tmp_path):
    """A copy of the site, on a host that logs the files that it sends and can be cut off."""

    class Host(Handler):
        folder = Path(shutil.copytree(DIST, tmp_path / "ml"))
        sent = []  # noqa: RUF012
        reachable = True

        def send_head(self):
            return super().send_head() if self.reachable else None

        def copyfile(self, source, output):
            self.sent.append(Path(source.name))
            super().copyfile(source, output)

    Host.address = host(tmp_path, Host) + "ml/"
    return Host


@pytest.fixture
def context(new_context):
    return new_context(service_workers="allow")


def visit(context, address):
    page = context.new_page()
    page.goto(address)
    page.wait_for_function(STORED, timeout=90_000)
    return page


def release(folder, title):
    """Replace the site as a new build would: the page differs, and the lazy scripts are gone."""
    page = folder / "index.html"
    page.write_text(page.read_text().replace("<title>", f"<title>{title} "))
    for path in (*folder.glob("assets/index-*.html"), *folder.glob("assets/table-tab-*.js")):
        path.unlink()
    offline.add_service_worker(folder)


def test_first_visit_is_small_on_a_host_that_does_not_know_python_s_types(page, served):
    served.extensions_map = Handler.extensions_map | dict.fromkeys(
        (".bin", ".wasm", ".mjs", ".json"), "text/plain"
    )
    page.add_init_script("""navigator.serviceWorker.register = async () => {
        window.storingFrom = performance.now();
    }""")
    page.goto(served.address, wait_until="domcontentloaded")
    ready = page.evaluate("pyml.ready.then(() => performance.now())")
    assert sum(path.stat().st_size for path in served.sent) < 10_000_000
    assert len(set(served.sent)) == len(served.sent)
    assert page.wait_for_function("window.storingFrom").json_value() >= ready - 1
    assert Playground(page).results()["scores"]["test"] > 0.8


def test_after_one_visit_everything_works_with_no_network(context, served):
    first = visit(context, served.address)
    bundles = [path.name for path in served.sent if path.suffix == ".bin"]
    assert sorted(bundles) == sorted(path.name for path in DIST.glob("assets/*.bin"))
    assert "pyml.html" not in [path.name for path in served.sent]
    manifest = context.new_cdp_session(first).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == served.address
    first.close()

    served.reachable = False
    context.new_cdp_session(page := context.new_page()).send("Network.clearBrowserCache")
    page.goto(f"{served.address}?from=course")
    tour(page)


@pytest.mark.slow
def test_new_release_waits_for_open_pages_and_then_replaces_the_old_whole(context, served):
    old = visit(context, served.address)
    release(served.folder, "Second")
    old.evaluate("""async () => {
        window.registration = await navigator.serviceWorker.ready;
        await registration.update();
    }""")
    old.wait_for_function("registration.waiting")
    old.get_by_role("tab", name="Table").click()
    expect(old.get_by_role("grid")).to_be_visible(timeout=30_000)
    old.reload()
    assert not old.title().startswith("Second")
    old.goto("about:blank")
    old.wait_for_timeout(2000)  # Nothing is left open to say when the new worker takes over.

    served.reachable = False
    new = visit(context, served.address)
    assert new.title().startswith("Second")
    kept = new.evaluate("""async () => {
        const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
        return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
    }""")
    assert sum("assets/index-" in url and url.endswith(".html") for url in kept) == 1
    assert not any("table-tab" in url and url.endswith(".js") for url in kept)


@pytest.mark.slow
def test_half_uploaded_release_is_not_taken(context, served):
    page = visit(context, served.address)
    (chunk := served.folder / "assets" / "chunk-new.js").write_text("export {};")
    release(served.folder, "Second")
    chunk.write_text("<h1>Not found</h1>")
    outcome = page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => { installing.onstatechange = resolve; });
        return installing.state;
    }""")
    assert outcome == "redundant"


@pytest.mark.slow
def test_lecturer_s_own_and_edited_lessons_stay_fresh_and_are_kept_for_offline(context, served):
    page = visit(context, served.address)
    own = served.folder / "lessons" / "own.md"
    read = "name => fetch(`lessons/${name}`).then((response) => response.text())"
    own.write_text(LESSON.read_text("utf-8"), "utf-8")
    page.evaluate(read, "own.md")
    page.wait_for_timeout(1100)  # The host dates its files to the second.
    own.write_text("Changed")
    own.with_name("index.json").write_text('["own"]')
    own.with_name(LESSON.name).write_text("Edited")
    for served.reachable in (True, False):
        assert [page.evaluate(read, name) for name in ("own.md", LESSON.name, "index.json")] == [
            "Changed",
            "Edited",
            '["own"]',
        ]


@pytest.mark.slow
def test_local_server_shows_a_new_build_on_the_first_reload(context, host, served):
    page = visit(context, host(served.folder, NeverStale))
    release(served.folder, "Second")
    page.reload()
    assert page.title().startswith("Second")


@pytest.mark.slow
def test_frame_registers_no_service_worker(page, served):
    (served.folder / "course.html").write_text('<iframe src="./" width="900" height="600">')
    page.goto(f"{served.address}course.html")
    Playground(page.frames[1]).results()
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert served.folder / "sw.js" not in served.sent
