"""Skip a step when neither its inputs nor its outputs have changed since it last succeeded."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from web.build.paths import CACHE

STAMPS = CACHE / "stamps"


def files_in(folder: Path) -> list[Path]:
    """Every file below `folder`, in a fixed order, without Python's bytecode caches."""
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return sorted(path for path in found if path.is_file())


def digest(items: Iterable[Path | str]) -> str:
    """One hash of these texts, files and folders. It depends on contents, never on dates."""
    total = hashlib.sha256()
    for item in items:
        if isinstance(item, str):
            content = item.encode()
        elif item.is_dir():
            named = ((path.relative_to(item).as_posix(), path) for path in files_in(item))
            content = digest(part for pair in named for part in pair).encode()
        else:
            content = item.read_bytes() if item.exists() else b"\0missing"
        total.update(hashlib.sha256(content).digest())
    return total.hexdigest()


def step(
    title: str,
    action: Callable[[], object],
    *,
    inputs: Sequence[Path | str],
    outputs: Sequence[Path],
) -> None:
    """Run `action` unless its stamp shows that the outputs were made from these inputs."""
    stamp = STAMPS / title.lower().replace(" ", "-")
    # Taken before the action, so that a file saved while it runs is seen as changed next time.
    made_from = digest(inputs)
    if stamp.exists() and stamp.read_text() == made_from + digest(outputs):
        return
    print(f"{title}...", flush=True)
    stamp.unlink(missing_ok=True)
    STAMPS.mkdir(parents=True, exist_ok=True)
    for output in outputs:
        output.parent.mkdir(parents=True, exist_ok=True)
    action()
    stamp.write_text(made_from + digest(outputs))


def emptied(folder: Path) -> Path:
    """`folder`, with nothing left in it from an earlier run."""
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder
