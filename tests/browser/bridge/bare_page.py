"""A page that holds the bridge alone, with the site's own bundles beside it."""

import json
import shutil

from web.build import runtime
from web.build.archives import write_zip
from web.build.commands import esbuild
from web.build.paths import WEB

PAGE = """<!doctype html>
<script type="module">
  import * as bridge from "./index.js";
  Object.assign(window, bridge);
  // The real runtime, with the probes in the place of pyml's requests.
  window.loadProbes = async (options) => {
    const runtime = await bridge.loadRuntime(options);
    const probes = await (await fetch("probes.zip")).arrayBuffer();
    return { ...runtime, packages: [...runtime.packages, probes] };
  };
  window.failureOf = (promise) =>
    promise.then(() => null, (error) => ({ ...error, name: error.name, message: error.message }));
</script>"""


def write_bare_page(folder, probes):
    """Write the page into `folder`. `probes` is a Python file with a REQUESTS of its own."""
    esbuild(WEB / "src" / "python" / "index.js", outfile=folder / "index.js")
    (folder / "assets").mkdir()
    for name, bundle in json.loads(runtime.MANIFEST.read_text()).items():
        shutil.copy(runtime.PACKED / f"{name}.bin", folder / bundle["url"])
    (folder / "index.html").write_text(PAGE)
    # Python prefers a package to a module of the same name, so this hides requests.py.
    write_zip(folder / "probes.zip", {"pyml/lab/requests/__init__.py": probes.read_bytes()})
    return folder
