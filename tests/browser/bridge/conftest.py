from pathlib import Path

import pytest

from pyml.serving import Handler
from tests.browser.bridge.bare_page import write_bare_page


class OpenToFrames(Handler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


@pytest.fixture(scope="session")
def bridge_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bridge")
    write_bare_page(folder, Path(__file__).with_name("probes.py"))
    (folder / "framed.html").write_text('<iframe sandbox="allow-scripts" src="index.html">')
    return folder


@pytest.fixture(scope="session")
def bridge_site(host, bridge_folder):
    return host(bridge_folder, OpenToFrames)


@pytest.fixture
def bridge(page, bridge_site):
    page.goto(bridge_site)
    return page


@pytest.fixture
def running(bridge):
    """The page, with `runtime` loaded and `python` started."""
    bridge.evaluate("""async () => {
        window.runtime = await loadProbes();
        window.python = await startPython(runtime);
    }""")
    return bridge
