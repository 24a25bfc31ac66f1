"""Which Python file goes in which bundle. A first visit waits for every byte that is not put off.

stdlib, numpy, pyml   what fitting and painting any model needs, as bytecode
tabs                  the parts of pyml.lab that only the tabs and lessons call
extras                what only students' code needs. Its files replace those of the others
"""

import re
from collections.abc import Collection, Iterator, Mapping

Files = Mapping[str, bytes]
Placed = Iterator[tuple[str, str, bytes]]  # bundle, name, content

NAMES = ("stdlib", "numpy", "pyml", "tabs", "extras")
NATIVE_ONLY = ("cli.py", "serving.py", "lab/catalogue/export.py")
TAB_PACKAGES = ("export", "lessons", "own", "sheet", "views")

_FOR_TABS = tuple(f"pyml/lab/{package}/" for package in TAB_PACKAGES)
_NEEDS_EXTRAS = re.compile(r"pyml/lab/own/(__pycache__/)?wheels\.")
_UNUSED_BY_PYML = re.compile(r"numpy/(fft/|polynomial/|testing/|ctypeslib/|matlib|linalg/lapack_)")
# The page decodes files before Python sees them.
_USUAL_ENCODING = re.compile(r"encodings/(__init__|aliases|ascii|latin_1|cp437|utf_|.*escape)")
# The package is imported from the first bundle, and would not look for the rest of itself.
_FIND_ENCODINGS = b"import encodings; encodings.__path__.append(f'{sitedir}/encodings')\n"


def of_stdlib(files: Files, needed: Collection[str]) -> Placed:
    for name, content in files.items():
        package = name.split("/")[0].removesuffix(".pyc")
        first = _USUAL_ENCODING.match(name) if package == "encodings" else package in needed
        yield "stdlib" if first else "extras", name, content
    yield "extras", "encodings.pth", _FIND_ENCODINGS


def of_numpy(documented: Files, bare: Files) -> Placed:
    """`bare` has the modules again, without their docstrings."""
    for name, content in documented.items():
        if _UNUSED_BY_PYML.match(name):
            yield "extras", name, content
            continue
        lean = bare.get(name, content)
        yield "numpy", name, lean
        if len(content) > 1.25 * len(lean):  # A docstring or two is not worth a second copy.
            yield "extras", name, content


def of_pyml(files: Files) -> Placed:
    for name, content in files.items():
        bundle = "tabs" if name.startswith(_FOR_TABS) else "pyml"
        if _NEEDS_EXTRAS.match(name):
            yield "extras", name, content
        elif name.endswith(".py"):
            # Python finds cached bytecode through its source file, but never reads that file.
            yield bundle, name, b""
            yield "extras", name, content
        else:
            yield bundle, name, content
