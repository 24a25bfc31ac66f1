"""Replace the source of the standard library, NumPy and micropip with bytecode, and prune them."""

import re
import sys
from pathlib import Path

from web.build.archives import read_zip, write_zip
from web.build.in_pyodide.bytecode import compiled

_RUNS = re.compile(r"\.(py|so)$|\.dist-info/METADATA$")
_ADDS_DOCSTRINGS = re.compile(r"/_add_newdocs(_scalars)?\.py$")
_UNUSED = re.compile(r"/(tests|f2py|_examples|_pyinstaller)/|_tests\.cpython|/conftest\.py$")
# Students look up NumPy's docstrings and Pyodide reads its own. The rest only slow the download.
_DOCUMENTED = ("numpy/", "micropip/", "pyodide/", "_pyodide/")


def main(wheels: str, destination: str) -> None:
    stdlib = next(entry for entry in sys.path if entry.endswith(".zip"))
    write_zip(Path(destination, "stdlib.zip"), _as_bytecode(read_zip(stdlib)))
    for wheel in Path(wheels).glob("*.whl"):
        name = wheel.name.split("-")[0]
        write_zip(Path(destination, f"{name}.zip"), _as_bytecode(read_zip(wheel)))
        if name == "numpy":
            write_zip(Path(destination, "numpy-bare.zip"), _without_docstrings(read_zip(wheel)))


def _without_docstrings(files: dict[str, bytes]) -> dict[str, bytes]:
    # These do nothing but give docstrings to what is written in C.
    emptied = dict.fromkeys(filter(_ADDS_DOCSTRINGS.search, files), b"")
    return _as_bytecode(files | emptied, documented=())


def _as_bytecode(
    files: dict[str, bytes], documented: tuple[str, ...] = _DOCUMENTED
) -> dict[str, bytes]:
    kept = {name: files[name] for name in files if _RUNS.search(name) and not _UNUSED.search(name)}
    for name in [name for name in kept if name.endswith(".py")]:
        kept[f"{name}c"] = compiled(name, kept.pop(name), docstrings=name.startswith(documented))
    return kept
