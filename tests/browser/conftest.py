"""The built site on a local server, a browser to open it in, and a guard over every test."""

import threading
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from pyml.serving import HOST, Handler, Server
from tests.browser.playground import Playground
from web.build import chromium
from web.build.paths import DIST

SUB_PATH = "courses/ml/"


class UnderSubPath(Handler):
    """Serves nothing at the root, so that an address that is not relative fails."""

    def send_head(self):
        if not self.path.startswith(f"/{SUB_PATH}"):
            return self.send_error(404)
        self.path = self.path.replace(SUB_PATH, "", 1)
        return super().send_head()


@pytest.fixture(scope="session")
def host():
    """A function that serves a folder until the tests end, and returns its address."""
    with ExitStack() as servers:

        def serve(folder, handler=Handler):
            server = servers.enter_context(Server(folder, 0, handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            servers.callback(server.shutdown)
            return server.address

        yield serve


@pytest.fixture(scope="session")
def site(host):
    """The address of dist/, ending in a slash."""
    if not (DIST / "index.html").exists():
        pytest.fail("The site is not built. Run: python build.py", pytrace=False)
    return host(DIST, UnderSubPath) + SUB_PATH


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    if browser_name != "chromium":
        return browser_type_launch_args
    no_other_hosts = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"
    return {
        **browser_type_launch_args,
        "executable_path": chromium.find(),
        "args": [no_other_hosts, "--disable-quic"],
    }


@pytest.fixture(autouse=True)
def page_faults():
    """Uncaught errors and requests to other hosts. Any that are left here fail the test."""
    faults = []
    yield faults
    assert not faults, "\n".join(faults)


@pytest.fixture
def new_context(new_context, page_faults):
    """Playwright's own fixture, from which `context` and `page` come, with the guard attached."""

    def check_host(request):
        if urlsplit(request.url).hostname not in (None, HOST):  # data: and blob: have no host.
            page_faults.append(f"Request to another host: {request.url}")

    def record_error(event):
        page_faults.append(f"Uncaught error: {event.error.stack or event.error.message}")

    def guarded(**options):
        usual = {"viewport": {"width": 1366, "height": 768}, "service_workers": "block"}
        context = new_context(**usual | options)
        context.on("request", check_host)
        context.on("weberror", record_error)
        return context

    return guarded


@pytest.fixture
def lab(page, site):
    """The playground, with its first picture painted."""
    page.goto(site)
    page.evaluate("pyml.ready")
    return Playground(page)
