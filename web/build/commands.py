"""Run other programs, turning their failures into one sentence."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from web.build.paths import ROOT, STEPS, in_venv


class BuildError(Exception):
    """A failure whose message is all that the person at the terminal needs."""


def run(
    *command: str | Path,
    cwd: Path = ROOT,
    env: Mapping[str, str] | None = None,
    capture: bool = False,
    output: IO[str] | None = None,
    advice: str = "Its own message is above.",
) -> str:
    """Run a command to its end, and return what it printed if `capture` is set."""
    program, *arguments = map(str, command)
    found = shutil.which(program)  # Also finds npm.cmd on Windows.
    if found is None:
        raise BuildError(f"{program} was not found. Install it, or add its folder to PATH.")
    finished = subprocess.run(
        [found, *arguments],
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        stdout=subprocess.PIPE if capture else output,
        encoding="utf-8",
    )
    if finished.returncode:
        shown = " ".join([Path(program).name, *arguments[:3]])
        raise BuildError(f"`{shown[:120]}` failed with status {finished.returncode}. {advice}")
    return finished.stdout or ""


def python_module(*arguments: str | Path, **options: Any) -> str:
    """`python -m …` in the project's virtual environment."""
    return run(in_venv("python"), "-m", *arguments, **options)


def in_pyodide(script: str, *arguments: str | Path, **options: Any) -> None:
    """Run a script of in_pyodide/ under Node, in the project's folder."""
    portable = [a.relative_to(ROOT).as_posix() if isinstance(a, Path) else a for a in arguments]
    run("node", STEPS / "pyodide.mjs", script, *portable, **options)


def esbuild(entry: Path, **options: object) -> dict[str, Any]:
    """Bundle and minify `entry`. Returns esbuild's metafile, with paths relative to the project."""
    request = json.dumps({"entryPoints": [entry], **options}, default=str)
    metafile: dict[str, Any] = json.loads(run("node", STEPS / "esbuild.mjs", request, capture=True))
    return metafile
