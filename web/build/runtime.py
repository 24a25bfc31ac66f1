"""Make the bundles from which the page starts Python.

    worker   the worker's JavaScript, with Pyodide's
    wasm     the interpreter
    stdlib   the part of the standard library that Pyodide, NumPy and pyml use
    numpy    NumPy, without its tests and build tools
    pyml     this package
    extras   micropip and the rest of the standard library; not loaded at the start

Each is gzipped here and unpacked by the page, so the host need not compress anything.
"""

import ast
import gzip
import json
import sys
from pathlib import Path

from web.build.archives import read_zip, write_zip
from web.build.commands import BuildError, esbuild, in_pyodide
from web.build.installs import WHEELS
from web.build.paths import CACHE, GENERATED, PACKAGE, PYODIDE, STEPS, WEB
from web.build.stamps import digest, emptied, step

COMPILED = CACHE / "compiled"
BUNDLES = CACHE / "bundles"
PACKED = CACHE / "packed"
MANIFEST = GENERATED / "bundles.json"
WORKER_METAFILE = CACHE / "worker-metafile.json"

# What a trace of imports misses, because a function imports it only when it is called.
_IMPORTED_LATE = (
    *("numpy.fft", "numpy.linalg", "numpy.ma", "numpy.polynomial", "numpy.random", "numpy.typing"),
    *("_ast_unparse", "_pylong", "_strptime", "difflib", "hashlib", "pprint"),
)
_THIS_FILE = Path(__file__)


def build() -> dict[str, Path]:
    """Bring every bundle up to date. Returns them by the names that they have on the site."""
    compile_libraries()
    _split_stdlib(_needed_modules())
    _compile_pyml()
    _bundle_worker()
    sources = {
        "worker": BUNDLES / "worker.js",
        "wasm": PYODIDE / "pyodide.asm.wasm",
        "stdlib": BUNDLES / "stdlib.zip",
        "numpy": COMPILED / "numpy.zip",
        "pyml": BUNDLES / "pyml.zip",
        "extras": BUNDLES / "extras.zip",
    }
    manifest, files = {}, {}
    for name, source in sources.items():
        packed = _pack(name, source)
        # Not .gz, which some hosts label with Content-Encoding, so that the browser unpacks it.
        url = f"{name}-{digest([packed])[:10]}.bin"
        manifest[name] = {"url": url, "size": packed.stat().st_size}
        files[url] = packed
    GENERATED.mkdir(exist_ok=True)
    MANIFEST.write_text(json.dumps(manifest))
    return files


def compile_libraries() -> None:
    step(
        "Compiling the standard library and NumPy",
        lambda: in_pyodide("compile_libraries", WHEELS, emptied(COMPILED)),
        inputs=[WHEELS, *_script_inputs("compile_libraries")],
        outputs=[COMPILED],
    )


def stdlib_imports(package: Path) -> list[str]:
    """The standard-library modules that a package imports anywhere, inside functions too."""
    names: set[str] = set()
    for path in package.rglob("*.py"):
        try:
            tree = ast.parse(path.read_bytes())
        except SyntaxError as error:
            raise BuildError(f"{path}, line {error.lineno}: {error.msg}") from error
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return sorted(name for name in names if name.split(".")[0] in sys.stdlib_module_names)


def _script_inputs(script: str) -> list[Path]:
    shared = [STEPS / "in_pyodide" / "bytecode.py", STEPS / "archives.py", PYODIDE / "package.json"]
    return [STEPS / "in_pyodide" / f"{script}.py", *shared]


def _needed_modules() -> set[str]:
    imported, listing = CACHE / "imported-by-pyml.txt", CACHE / "needed-modules.txt"
    step(
        "Reading the imports of pyml",
        lambda: imported.write_text("\n".join(stdlib_imports(PACKAGE))),
        inputs=[PACKAGE, _THIS_FILE],
        outputs=[imported],
    )
    modules = [*imported.read_text().split(), *_IMPORTED_LATE]
    step(
        "Tracing the modules that they need",
        lambda: in_pyodide("trace_imports", COMPILED / "numpy.zip", listing, *modules),
        inputs=[*modules, WHEELS, *_script_inputs("trace_imports")],
        outputs=[listing],
    )
    return set(listing.read_text().split())


def _split_stdlib(needed: set[str]) -> None:
    def split() -> None:
        first, later = {}, read_zip(COMPILED / "micropip.zip")
        for name, content in read_zip(COMPILED / "stdlib.zip").items():
            if name.split("/")[0].removesuffix(".pyc") in needed:
                first[name] = content
            else:
                later[name] = content
        write_zip(BUNDLES / "stdlib.zip", first)
        write_zip(BUNDLES / "extras.zip", later)

    step(
        "Splitting the standard library",
        split,
        inputs=[*sorted(needed), COMPILED, _THIS_FILE],
        outputs=[BUNDLES / "stdlib.zip", BUNDLES / "extras.zip"],
    )


def _compile_pyml() -> None:
    step(
        "Compiling pyml",
        lambda: in_pyodide("compile_pyml", PACKAGE, BUNDLES / "pyml.zip"),
        inputs=[PACKAGE, *_script_inputs("compile_pyml")],
        outputs=[BUNDLES / "pyml.zip"],
    )


def _bundle_worker() -> None:
    source, output = WEB / "src" / "python", BUNDLES / "worker.js"

    def bundle() -> None:
        # Pyodide imports these only when it finds itself under Node.
        metafile = esbuild(source / "worker" / "main.js", outfile=output, external=["node:*", "ws"])
        WORKER_METAFILE.write_text(json.dumps(metafile))

    step(
        "Bundling the worker",
        bundle,
        inputs=[source, WEB / "package-lock.json", STEPS / "esbuild.mjs", _THIS_FILE],
        outputs=[output, WORKER_METAFILE],
    )


def _pack(name: str, source: Path) -> Path:
    packed = PACKED / f"{name}.bin"
    step(
        f"Compressing {name}",
        lambda: packed.write_bytes(gzip.compress(source.read_bytes(), mtime=0)),
        inputs=[source],
        outputs=[packed],
    )
    return packed
