"""List the top-level modules that are loaded once Pyodide is up and the given ones are imported."""

import sys
from importlib import import_module
from pathlib import Path

from web.build.archives import install_zip


def main(numpy: str, destination: str, *modules: str) -> None:
    install_zip(numpy)
    for name in modules:
        import_module(name)
    loaded = {name.split(".")[0] for name in sys.modules}
    Path(destination).write_text("\n".join(sorted(loaded)))
