"""Add to a built site what it needs to work with no network."""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from web.build.commands import esbuild, run
from web.build.paths import CACHE, STEPS, WEB
from web.build.stamps import digest, emptied, files_in
from web.build.template import fill_template

_SOURCE = WEB / "src" / "offline"
_UNPACKING = '<p id="unpacking">Opening pyml. If this stays, the file is incomplete.</p>'
# Bundled here, after the licences that these files carry are collected.
PACKAGES = [
    f"web/node_modules/{name}"
    for name in (
        "fflate",
        "workbox-core",
        "workbox-precaching",
        "workbox-routing",
        "workbox-strategies",
    )
]


def add_one_file(site: Path, entry: Path, template: str, bundles: Iterable[str]) -> None:
    """Write pyml.html, and the parts from which the page writes its own copies of it."""
    work = emptied(CACHE / "one-file")
    esbuild(entry, outfile=work / "page.js")  # In one piece, since a blob cannot import chunks.
    esbuild(_SOURCE / "one-file/start.js", outfile=work / "start.js", format="iife")
    script, styles = (
        _add_asset(site, "one-file", ".bin", gzip.compress((work / name).read_bytes(), mtime=0))
        for name in ("page.js", "page.css")
    )
    start = (work / "start.js").read_text("utf-8")
    body = f'<!-- files --><script data-script="{script}" data-styles="{styles}">{start}</script>'
    lessons = [path.relative_to(site).as_posix() for path in files_in(site / "lessons")]
    recipe = {
        "shell": fill_template(template, []).replace("</body>", f"{_UNPACKING}\n{body}\n</body>"),
        "paths": [script, styles, *bundles, *lessons, "licences.txt"],
    }
    (site / "one-file.json").write_text(json.dumps(recipe), "utf-8")
    run("node", STEPS / "write-one-file.mjs", site)


def add_service_worker(site: Path) -> None:
    """Write sw.js, which lists the files of this release."""
    # A host's cache may still hold the last release's index.html, but not a file of this name.
    page = _add_asset(site, "index", ".html", (site / "index.html").read_bytes())
    left_out = [site / name for name in ("index.html", "pyml.html", "sw.js")]
    files = [_entry(site, path) for path in files_in(site) if path not in left_out]
    # Too long for a command line on Windows.
    release = CACHE / "release.json"
    release.write_text(json.dumps({"page": page, "files": files}))
    worker = _SOURCE / "worker" / "main.js"
    esbuild(worker, outfile=site / "sw.js", format="iife", alias={"pyml-release": release})


def _add_asset(site: Path, stem: str, ending: str, content: bytes) -> str:
    url = f"assets/{stem}-{hashlib.sha256(content).hexdigest()[:10]}{ending}"
    (site / url).write_bytes(content)
    return url


def _entry(site: Path, path: Path) -> dict[str, str | None]:
    url = path.relative_to(site).as_posix()
    if not url.startswith("assets/"):
        return {"url": url, "revision": digest([path])[:10]}
    # With no revision, Workbox takes a file from the browser's cache if the page has fetched it.
    entry: dict[str, str | None] = {"url": url, "revision": None}
    if path.suffix != ".html":  # Some hosts add to pages.
        checksum = base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        entry["integrity"] = f"sha256-{checksum}"
    return entry
