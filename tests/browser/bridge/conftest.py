"""A page that holds the bridge alone, with the site's own bundles beside it."""

import json
import shutil
from pathlib import Path

import pytest

from web.build import runtime
from web.build.archives import write_zip
from web.build.commands import esbuild
from web.build.paths import WEB
from web.build.server import Handler

PAGE = """<!doctype html>
<script type="module">
  import * as bridge from "./index.js";
  Object.assign(window, bridge);
  // The real runtime, with probes.py in the place of pyml's requests.
  window.loadProbes = async (options) => {
    const runtime = await bridge.loadRuntime(options);
    const probes = await (await fetch("probes.zip")).arrayBuffer();
    return { ...runtime, packages: [...runtime.packages, probes] };
  };
  window.failureOf = (promise) =>
    promise.then(() => null, (error) => ({ ...error, name: error.name, message: error.message }));
</script>"""


class OpenToFrames(Handler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


@pytest.fixture(scope="session")
def bridge_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bridge")
    esbuild(WEB / "src" / "python" / "index.js", outfile=folder / "index.js")
    for name, bundle in json.loads(runtime.MANIFEST.read_text()).items():
        shutil.copy(runtime.PACKED / f"{name}.bin", folder / bundle["url"])
    (folder / "index.html").write_text(PAGE)
    (folder / "framed.html").write_text('<iframe sandbox="allow-scripts" src="index.html">')
    # Python prefers a package to a module of the same name, so this hides requests.py.
    probes = Path(__file__).with_name("probes.py").read_bytes()
    write_zip(folder / "probes.zip", {"pyml/lab/requests/__init__.py": probes})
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
