"""The `pyml` command: run the playground on this computer, or write it out for hosting."""

import argparse
import hashlib
import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from pyml import __version__, serving

SITE = Path(__file__).with_name("_site")
# The files that an export wrote, with their hashes, by which the next one knows its own.
RECORD = ".pyml-export.json"


def export(site: Path, folder: Path, *, force: bool = False) -> list[str]:
    """Copy the site, in place of an earlier export. Returns others' files that were overwritten."""
    new, earlier = _hashes(site), _recorded(folder)
    present = {name: _hash(folder / name) for name in new | earlier if (folder / name).is_file()}
    ours = {name for name, found in present.items() if found in (new.get(name), earlier.get(name))}
    in_the_way = sorted(name for name in new if name in present and name not in ours)
    if in_the_way and not force:
        raise SystemExit(
            f"Nothing was written. These files in {folder} are not as pyml left them, and would be "
            f"overwritten: {', '.join(in_the_way)}. Choose another folder, or add --force."
        )
    shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in ours - new.keys():
        (folder / name).unlink()
    (folder / RECORD).write_text(json.dumps(new, indent=1), "utf-8")
    return in_the_way


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _hashes(site: Path) -> dict[str, str]:
    files = sorted(path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): _hash(path) for path in files}


def _recorded(folder: Path) -> dict[str, str]:
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}
    inside = folder.resolve()
    return {name: record[name] for name in record if inside in (folder / name).resolve().parents}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pyml", description=__doc__)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the playground to this computer")
    serve.add_argument("--port", type=int, help="default: 8000, or a free port if that is busy")
    write = commands.add_parser("export", help="write the site into a folder, for any static host")
    write.add_argument("folder", type=Path, metavar="DIR")
    write.add_argument("--force", action="store_true", help="overwrite files that are not pyml's")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    if not SITE.is_dir():
        sys.exit("This copy of pyml has no built site. In a checkout, run: python build.py serve")
    if options.command == "serve":
        serving.serve(SITE, options.port)
        return
    try:
        overwritten = export(SITE, options.folder, force=options.force)
    except OSError as error:
        sys.exit(
            f"The site cannot be written to {options.folder} ({error}). Choose another folder."
        )
    for name in overwritten:
        print(f"Overwrote {name}")
    print(f"The site is in {options.folder}")
