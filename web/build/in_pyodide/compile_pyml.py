"""Pack pyml as source, which students read and tracebacks quote, with its bytecode beside it."""

from importlib.util import cache_from_source
from pathlib import Path

from web.build.archives import write_zip
from web.build.contents import NATIVE_ONLY
from web.build.in_pyodide.bytecode import compiled
from web.build.stamps import files_in


def main(package: str, destination: str) -> None:
    files = {path.as_posix(): path.read_bytes() for path in files_in(Path(package))}
    for name in NATIVE_ONLY:
        del files[f"{package}/{name}"]
    for name in [name for name in files if name.endswith(".py")]:
        files[cache_from_source(name)] = compiled(name, files[name])
    write_zip(destination, files)
