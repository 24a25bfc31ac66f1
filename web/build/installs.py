"""Install what the build and the tests need, all inside the project's folder."""

import json
import shutil
import sys
from pathlib import Path

from web.build.commands import BuildError, python_module, run
from web.build.paths import BIOME, CACHE, NODE_MODULES, PYODIDE, ROOT, STEPS, VENV, WEB, in_venv
from web.build.stamps import emptied, step

OLDEST_NODE = 20
REQUIREMENTS = ROOT / "requirements-dev.txt"
WHEELS = CACHE / "wheels"
PYTEST_FOR_PYODIDE = CACHE / "pytest-for-pyodide"

_NETWORK_ADVICE = "Check the message above and your network, then run the same command again."


def for_building() -> None:
    _check_node()
    _create_venv()
    # Installing without the development packages would remove them, so once there they stay.
    _install_npm_packages(development=BIOME.exists())
    step(
        "Installing NumPy",
        lambda: _pip("install", "numpy", "--constraint", REQUIREMENTS),
        inputs=[REQUIREMENTS],
        outputs=[in_venv("numpy-config")],
    )
    step(
        "Downloading the wheels for the browser",
        _download_wheels,
        inputs=[STEPS / "wheels.txt", PYODIDE / "package.json"],
        outputs=[WHEELS],
    )


def for_testing() -> None:
    _check_node()
    _create_venv()
    _install_npm_packages(development=True)
    step(
        "Installing the test tools and reference libraries",
        lambda: _pip("install", "--requirement", REQUIREMENTS),
        inputs=[REQUIREMENTS],
        outputs=[in_venv("pytest")],
    )
    step(
        "Installing pytest for Pyodide",
        lambda: _pip(
            *("install", "pytest", "--constraint", REQUIREMENTS),
            *("--no-compile", "--target", emptied(PYTEST_FOR_PYODIDE)),
        ),
        inputs=[REQUIREMENTS],
        outputs=[PYTEST_FOR_PYODIDE],
    )


def _check_node() -> None:
    version = run("node", "--version", capture=True).strip() if shutil.which("node") else ""
    if not version or int(version.removeprefix("v").split(".")[0]) < OLDEST_NODE:
        found = f"this is {version}" if version else "it is not on PATH"
        raise BuildError(
            f"Building pyml needs Node {OLDEST_NODE} or newer, but {found}. "
            "Install it from https://nodejs.org/ and run the same command again."
        )


def _create_venv() -> None:
    if not in_venv("python").exists():
        run(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    if not in_venv("pip").exists():
        advice = "On Debian and Ubuntu, first run: sudo apt install python3-venv"
        python_module("ensurepip", "--default-pip", capture=True, advice=advice)


def _pip(*arguments: str | Path) -> None:
    quietly = ("--quiet", "--disable-pip-version-check")
    python_module("pip", *arguments, *quietly, advice=_NETWORK_ADVICE)


def _install_npm_packages(*, development: bool) -> None:
    scope = "--include=dev" if development else "--omit=dev"
    # Unlike `npm ci`, this changes only what differs from the lock file.
    command = ("npm", "install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", scope)
    step(
        "Installing npm packages",
        lambda: run(*command, cwd=WEB, advice=_NETWORK_ADVICE),
        inputs=[WEB / "package.json", WEB / "package-lock.json", scope],
        outputs=[NODE_MODULES / ".package-lock.json"],
    )


def _download_wheels() -> None:
    target = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    _pip(
        *("download", "--requirement", STEPS / "wheels.txt", "--require-hashes", "--no-deps"),
        *("--only-binary=:all:", "--implementation", "cp", "--python-version", target["python"]),
        *("--platform", f"pyemscripten_{target['abi_version']}_wasm32"),
        *("--dest", emptied(WHEELS)),
    )
