"""Gather the licence of everything that the site ships."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from web.build.archives import read_zip
from web.build.commands import BuildError
from web.build.installs import WHEELS
from web.build.paths import PACKAGE, PYODIDE, ROOT, STEPS

# The texts that no installed package carries.
_KEPT_HERE = STEPS / "licences"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NPM_PACKAGE = re.compile(r".*node_modules/(@[^/]+/)?[^/]+")
_RULE = "=" * 80


def collect(bundled: Iterable[str]) -> str:
    """The text of licences.txt, given the path of every file that esbuild bundled."""
    packages = {ROOT / found[0] for path in bundled if (found := _NPM_PACKAGE.match(path))}
    python = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]["python"]
    sections = [
        ("pyml", (ROOT / "LICENSE").read_text("utf-8")),
        ("Tables", (PACKAGE / "datasets" / "data" / "README.md").read_text("utf-8")),
        (f"CPython {python}", (_KEPT_HERE / "cpython.txt").read_text("utf-8")),
        ("Libraries inside Pyodide", (_KEPT_HERE / "inside-pyodide.txt").read_text("utf-8")),
        *(section for wheel in sorted(WHEELS.glob("*.whl")) for section in _of_wheel(wheel)),
        *(_of_npm_package(folder) for folder in sorted(packages)),
    ]
    return "\n".join(f"{_RULE}\n{title}\n{_RULE}\n\n{text.strip()}\n" for title, text in sections)


def _of_wheel(wheel: Path) -> Iterator[tuple[str, str]]:
    name, version, *_ = wheel.name.split("-")
    seen = set()
    for path, content in read_zip(wheel).items():
        if _LICENCE_FILE.search(Path(path).name) and content not in seen:
            seen.add(content)
            yield f"{name} {version}: {path.split('/licenses/')[-1]}", content.decode()


def _of_npm_package(folder: Path) -> tuple[str, str]:
    package = json.loads((folder / "package.json").read_bytes())
    kept = _KEPT_HERE / f"{folder.name}.txt"
    files = sorted(path for path in folder.iterdir() if _LICENCE_FILE.match(path.name))
    if not files and not kept.exists():
        raise BuildError(
            f"The npm package {package['name']} has no licence file. "
            f"Save its licence as {kept.relative_to(ROOT)}."
        )
    text = "\n".join(path.read_text("utf-8") for path in files or [kept])
    return f"{package['name']} {package['version']}", text
