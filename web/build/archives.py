"""Zip files as dictionaries from name to content."""

import site
import zipfile
from collections.abc import Mapping
from pathlib import Path


def read_zip(path: Path | str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_zip(path: Path | str, files: Mapping[str, bytes]) -> None:
    """Entries are stored, as gzip over the whole does better, and undated, so hashes repeat."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])


def install_zip(path: Path | str) -> None:
    """Unpack a zip of packages where this interpreter will find them."""
    with zipfile.ZipFile(path) as archive:
        archive.extractall(site.getsitepackages()[0])
