"""Installing wheels whose bytes the page hands over. It runs only in Pyodide."""

import sys
from importlib import import_module, metadata
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zipfile import Path as ZipPath

from pyml.lab.workbench import Workbench

_PACKAGING = "micropip._vendored.packaging.src.packaging"
_outcomes: dict[str, str | None] = {}  # by file name: why it was refused, or None


async def install(folder: str) -> None:
    """Each wheel goes in once those that it needs are in."""
    waiting = sorted(Path(folder).iterdir())
    while waiting:
        _outcomes.update({path.name: _refusal(path) for path in waiting})
        ready = next((path for path in waiting if _outcomes[path.name] is None), None)
        if ready is None:
            return
        waiting.remove(ready)
        try:
            await import_module("micropip").install(f"emfs:{ready}", deps=False)
        except Exception as error:
            _outcomes[ready.name] = f"{ready.name} could not be installed: {error}"


def outcomes(bench: Workbench) -> dict[str, str | None]:
    return _outcomes


def confine_micropip() -> None:
    """The page installs the wheels that the code names before it runs, so this only checks."""

    async def install_named(requirements: str | list[str], *_: Any, **__: Any) -> None:
        for wanted in [requirements] if isinstance(requirements, str) else requirements:
            name = wanted.rpartition("/")[2]
            if _outcomes.get(name, "absent") is not None and not _version(name):
                raise ValueError(
                    f"{wanted} cannot be downloaded from here. Open its wheel with Install, or "
                    "write out in quotes the path of a .whl file that lies beside this site."
                )

    vars(import_module("micropip"))["install"] = install_named


def _refusal(path: Path) -> str | None:
    try:
        name, _, _, tags = import_module(f"{_PACKAGING}.utils").parse_wheel_filename(path.name)
        if not any(tag.abi == "none" and tag.platform == "any" for tag in tags):
            return (
                f"{path.name} holds compiled code, which cannot run here. "
                "Use a pure-Python wheel, whose name ends in none-any.whl."
            )
        if name in ("pyml", "numpy", "micropip"):
            return f"{name} is already here, and cannot be replaced."
        (info,) = (each for each in ZipPath(path).iterdir() if each.name.endswith(".dist-info"))
        missing = [*filter(_lacks, metadata.PathDistribution(info).requires or [])]
    except (ValueError, BadZipFile):
        return f"{path.name} is not a wheel, or was renamed or damaged. Download it again."
    if missing:
        return f"{path.name} needs {', '.join(missing)}. Install a wheel for each of these first."
    return None


def _lacks(line: str) -> bool:
    needed = import_module(f"{_PACKAGING}.requirements").Requirement(line)
    if needed.marker and not needed.marker.evaluate({"extra": ""}):
        return False
    version = _version(needed.name)
    return version is None or not needed.specifier.contains(version, prereleases=True)


def _version(name: str) -> str | None:
    if name == "pyml":
        return str(sys.modules["pyml"].__version__)
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None
