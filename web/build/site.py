"""Put the site together in dist/."""

import json
import shutil
from pathlib import Path
from typing import Any

from web.build import installs, licences, offline, runtime
from web.build.commands import esbuild, python_module
from web.build.paths import CACHE, DIST, GENERATED, LESSONS, PACKAGE, ROOT, STEPS, WEB
from web.build.stamps import emptied, step
from web.build.template import fill_template

_TEMPLATE = ROOT / "index.html"
_ENTRY = WEB / "src" / "main.js"
_READER_METAFILE = CACHE / "reader-metafile.json"
_STATIC = WEB / "static"
_INSTALLING = [
    '<link rel="manifest" href="manifest.json">',
    '<link rel="apple-touch-icon" href="icon-192.png">',
]
_NOT_LOADED = (
    "document.body.textContent = 'pyml could not be downloaded. Check the connection, and reload.'"
)


def build() -> Path:
    installs.for_building()
    bundles = runtime.build()
    export_catalogue()
    _bundle_reader()
    sources = [_TEMPLATE, WEB / "src", LESSONS, _STATIC, GENERATED, ROOT / "LICENSE"]
    step(
        "Bundling the page",
        lambda: _assemble(bundles),
        inputs=[*sources, WEB / "package-lock.json", STEPS],
        outputs=[DIST],
    )
    return DIST


def export_catalogue() -> None:
    output = GENERATED / "catalogue.json"
    step(
        "Exporting the catalogue",
        lambda: output.write_text(python_module("pyml.lab.catalogue", capture=True), "utf-8"),
        inputs=[PACKAGE],
        outputs=[output],
    )


def _bundle_reader() -> None:
    """The worker that reads files, as a string that the page imports when it first needs it."""
    source, script, output = WEB / "src" / "files", CACHE / "reader.js", GENERATED / "reader.json"

    def bundle() -> None:
        _READER_METAFILE.write_text(json.dumps(esbuild(source / "worker/main.js", outfile=script)))
        output.write_text(json.dumps({"source": script.read_text("utf-8")}))

    step(
        "Bundling the file reader",
        bundle,
        inputs=[source, WEB / "package-lock.json", STEPS],
        outputs=[output, _READER_METAFILE],
    )


def _assemble(bundles: dict[str, Path]) -> None:
    # Made aside, so that a failure leaves the last good site in place.
    draft = emptied(CACHE / "site")
    assets = draft / "assets"
    metafile = esbuild(_ENTRY, outdir=assets, splitting=True, entryNames="[name]-[hash]")
    for name, path in bundles.items():
        shutil.copyfile(path, draft / name)
    shutil.copytree(_STATIC, draft, dirs_exist_ok=True)

    esbuild(WEB / "src/embed/element.js", outfile=draft / "pyml-lab.js", format="iife")
    _copy_lessons(draft / "lessons")
    template = _TEMPLATE.read_text("utf-8")
    page = fill_template(template, [*_asset_tags(metafile["outputs"]), *_INSTALLING])
    (draft / "index.html").write_text(page, "utf-8")
    workers = [json.loads(path.read_text()) for path in (runtime.WORKER_METAFILE, _READER_METAFILE)]
    bundled = [path for bundle in (metafile, *workers) for path in bundle["inputs"]]
    (draft / "licences.txt").write_text(licences.collect([*bundled, *offline.PACKAGES]), "utf-8")
    offline.add_one_file(draft, _ENTRY, template, bundles)
    offline.add_service_worker(draft)

    if DIST.exists():
        shutil.rmtree(DIST)
    draft.rename(DIST)


def _copy_lessons(folder: Path) -> None:
    shutil.copytree(LESSONS, folder)
    names = sorted(path.stem for path in folder.glob("*.md"))
    (folder / "index.json").write_text(json.dumps(names, indent=2), "utf-8")


def _preloading() -> str:
    """JavaScript that asks for Python, unless the page has already. A frame waits to be in view."""
    manifest = json.loads(runtime.MANIFEST.read_text())
    urls = [manifest[name]["url"] for name in runtime.FIRST]
    link = "{ rel: 'preload', as: 'fetch', crossOrigin: '', href }"
    add = f"document.head.append(Object.assign(document.createElement('link'), {link}))"
    return f"if (parent === window && !window.pyml) for (const href of {urls}) {add}"


def _asset_tags(outputs: dict[str, Any]) -> list[str]:
    def url(path: str) -> str:
        return f"assets/{Path(path).name}"

    entry = _ENTRY.relative_to(ROOT).as_posix()
    script, facts = next(item for item in outputs.items() if item[1].get("entryPoint") == entry)
    styles = [facts["cssBundle"]] if "cssBundle" in facts else []
    chunks = [each["path"] for each in facts["imports"] if each["kind"] == "import-statement"]
    largest, *rest = sorted([script, *chunks], key=lambda path: -outputs[path]["bytes"])
    return [
        *(f'<link rel="stylesheet" href="{url(style)}">' for style in styles),
        # Python's downloads start once the scripts no longer need the line, before these have run.
        f'<link rel="modulepreload" href="{url(largest)}" onload="{_preloading()}">',
        *(f'<link rel="modulepreload" href="{url(chunk)}">' for chunk in rest),
        f'<script type="module" src="{url(script)}" onerror="{_NOT_LOADED}"></script>',
    ]
