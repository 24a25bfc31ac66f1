"""Make the bundles from which the page starts Python.

    worker   the worker's JavaScript, with Pyodide's
    wasm     the interpreter

The rest hold Python files, as contents.py shares them out.
Each is gzipped here and unpacked by the page, so the host need not compress anything.
"""

import ast
import gzip
import json
import sys
from pathlib import Path

from web.build import contents
from web.build.archives import read_zip, write_zip
from web.build.commands import BuildError, esbuild, in_pyodide
from web.build.installs import WHEELS
from web.build.paths import CACHE, GENERATED, PACKAGE, PYODIDE, STEPS, WEB
from web.build.stamps import digest, emptied, step

COMPILED = CACHE / "compiled"
BUNDLES = CACHE / "bundles"
FIRST = ("worker", "wasm", "numpy", "stdlib", "pyml")  # the worker starts while the rest arrive
PACKED = CACHE / "packed"
MANIFEST = GENERATED / "bundles.json"
WORKER_METAFILE = CACHE / "worker-metafile.json"

# What a trace of imports misses, because a function imports it only when it is called.
_IMPORTED_LATE = (
    *("numpy.linalg", "numpy.ma", "numpy.random", "numpy.typing"),
    *("_ast_unparse", "_pylong", "_strptime", "difflib", "hashlib", "pprint"),
)
_COMPILED_PYML = CACHE / "compiled-pyml.zip"
_CONTENTS = STEPS / "contents.py"
_THIS_FILE = Path(__file__)


def build() -> dict[str, Path]:
    """Bring every bundle up to date. Returns them by their addresses on the site."""
    compile_libraries()
    _compile_pyml()
    _share_out(_needed_modules())
    _bundle_worker()
    sources = {
        "worker": BUNDLES / "worker.js",
        "wasm": PYODIDE / "pyodide.asm.wasm",
        **{name: BUNDLES / f"{name}.zip" for name in contents.NAMES},
    }
    manifest: dict[str, object] = {}
    files = {}
    for name, source in sources.items():
        packed = _pack(name, source)
        # Not .gz, which some hosts label with Content-Encoding, so that the browser unpacks it.
        url = f"assets/{name}-{digest([packed])[:10]}.bin"
        manifest[name] = {"url": url, "size": packed.stat().st_size}
        files[url] = packed
    GENERATED.mkdir(exist_ok=True)
    MANIFEST.write_text(json.dumps(manifest))
    (GENERATED / "tab-packages.json").write_text(json.dumps(contents.TAB_PACKAGES))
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
        if path.relative_to(package).as_posix() in contents.NATIVE_ONLY:
            continue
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
    return [STEPS / "in_pyodide" / f"{script}.py", STEPS / "pyodide.mjs", *shared]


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


def _share_out(needed: set[str]) -> None:
    def share_out() -> None:
        compiled = {path.stem: read_zip(path) for path in COMPILED.iterdir()}
        bundles: dict[str, dict[str, bytes]] = {name: {} for name in contents.NAMES}
        bundles["extras"] |= compiled["micropip"]
        for bundle, name, content in (
            *contents.of_stdlib(compiled["stdlib"], needed),
            *contents.of_numpy(compiled["numpy"], compiled["numpy-bare"]),
            *contents.of_pyml(read_zip(_COMPILED_PYML)),
        ):
            bundles[bundle][name] = content
        for bundle, files in bundles.items():
            write_zip(BUNDLES / f"{bundle}.zip", files)

    step(
        "Sharing Python out among the bundles",
        share_out,
        inputs=[*sorted(needed), COMPILED, _COMPILED_PYML, _CONTENTS, _THIS_FILE],
        outputs=[BUNDLES / f"{name}.zip" for name in contents.NAMES],
    )


def _compile_pyml() -> None:
    step(
        "Compiling pyml",
        lambda: in_pyodide("compile_pyml", PACKAGE, _COMPILED_PYML),
        inputs=[PACKAGE, _CONTENTS, *_script_inputs("compile_pyml")],
        outputs=[_COMPILED_PYML],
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
