"""Run pytest on the same pruned NumPy that the site ships."""

import sys
from importlib import import_module
from pathlib import Path

from web.build.archives import install_zip


def main(numpy: str, pytest_folder: str, *arguments: str) -> int:
    install_zip(numpy)
    sys.path.append(str(Path(pytest_folder).resolve()))
    # WebAssembly has no signals for faulthandler, and no file descriptors to capture.
    limits = ["--capture=sys", "-p", "no:faulthandler", "-o", "cache_dir=/tmp/pytest"]
    return int(import_module("pytest").main([*limits, *arguments]))
