"""Where the build reads and writes. Git ignores every folder that it writes."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "pyml"
WEB = ROOT / "web"
STEPS = WEB / "build"
LESSONS = WEB / "lessons"

CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
GENERATED = WEB / "generated"
NODE_MODULES = WEB / "node_modules"
BIOME = NODE_MODULES / "@biomejs" / "biome" / "bin" / "biome"
PYODIDE = NODE_MODULES / "pyodide"
VENV = ROOT / ".venv"


def in_venv(program: str) -> Path:
    return VENV / "Scripts" / f"{program}.exe" if os.name == "nt" else VENV / "bin" / program
